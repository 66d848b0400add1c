"""A service that comes back with its demo archived, and with a ruleset that fails on import."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.redis_servers import eventually
from tests.services import RemoteFight, ServiceProcess
from tests.viewer.reader import END, button, choose, forgive, glance, played, rows

BRAWL = {
    "ruleset": "brawl",
    "options": {"order": ["ana", "bo"]},
    "combatants": [{"id": id, "name": id.title(), "sheet": {"grit": 9}} for id in ("ana", "bo")],
}
PASS = {"actor": "ana", "action": "pass"}


def archive(api, id):
    def archived():
        api.post("/v1/sweeps", json={"feed_age": 0.001})
        return api.post(f"/v1/encounters/{id}/archivals").is_success

    eventually(archived)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("restart")
    plugin = shutil.copy(Path(__file__).parents[2] / "examples/ruleset/tussle_brawl.py", folder)
    info = folder / "tussle_brawl-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: tussle-brawl\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[tussle.rulesets]\nbrawl = tussle_brawl:RULESET\n")
    env = {"PYTHONPATH": os.pathsep.join((str(folder), os.environ.get("PYTHONPATH", "")))}
    with ServiceProcess("--demo", "--data", folder / "data", env=env) as service:
        service.demo_events = RemoteFight(service.api, "demo").events()
        played(service.api.fight("running", BRAWL), PASS)
        played(service.api.fight("old", BRAWL), PASS, END)
        for id in ("demo", "old"):
            archive(service.api, id)
        service.stop()
        Path(plugin).write_text("import a_package_that_is_not_installed\n")
        service.start()
        yield service


def test_a_start_with_the_demo_restores_it_from_the_archive_and_plays_nothing_twice(service, page):
    assert "The winner is Sookie" in service.output
    assert RemoteFight(service.api, "demo").events() == service.demo_events
    page.goto(service.link)
    expect(glance(page)).to_contain_text("Verified")
    expect(page.get_by_text("This fight is archived")).to_have_count(0)


def test_the_other_rulesets_can_be_played_beside_a_broken_one(service, page):
    page.goto(service.link.replace("fights/demo", ""))
    page.get_by_role("combobox", name="Fight").select_option(label="My own characters")
    expect(page.get_by_role("combobox", name="Rules", exact=True)).not_to_contain_text("brawl")
    for sheet, name in zip(page.get_by_label("Paste a sheet").all(), ("Ana", "Bo"), strict=True):
        sheet.fill(f"name: {name}\nsheet: {{health: 50}}")
    button(page, "Play as Ana").click()
    choose(page, "Pass")
    expect(rows(page, "Ana: pass")).to_be_visible()


@pytest.mark.parametrize("id", ["running", "old"])
def test_a_fight_of_the_broken_ruleset_can_be_found_and_read_and_says_why_not_more(
    service, page, id
):
    page.goto(service.link.replace("fights/demo", ""))
    page.get_by_role("combobox", name="Ruleset").select_option("brawl")
    page.get_by_role("link", name=f"Fight {id}").click()
    expect(rows(page, "Ana: pass")).to_be_visible()
    expect(page.get_by_text("rules cannot be loaded. You can read")).to_be_visible()
    expect(glance(page)).to_contain_text("neither proved nor disproved")
    expect(rows(page, "Fails verification")).to_have_count(0)
    expect(page.get_by_text("Do not trust this record")).to_have_count(0)
    expect(button(page, "Play this fight")).to_have_count(0)
    if id == "old":
        forgive(page, "410")

"""The first screen starts a new fight."""

from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.redis_servers import eventually
from tests.services import RemoteFight, ServiceProcess
from tests.viewer.reader import (
    END,
    PHONE,
    button,
    choose,
    confirm,
    forgive,
    glance,
    headline,
    option,
    play,
    recap,
    rows,
)
from tussle.events.commands import Setup
from tussle.events.validation import parse
from tussle.simulation.bout import play_out
from tussle.statemachine import registry
from tussle.viewer.newcomers import examples

GUARD = next(Path(__file__).parents[1].rglob("guard.gcs"))
DUELS = [each for each in examples() if "content" not in each["setup"]]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    archive = tmp_path_factory.mktemp("archive")
    with ServiceProcess("--memory", "--demo", "--archive", archive) as service:
        yield service


def opened(demo, page):
    expect(play(page)).to_be_visible()
    return RemoteFight(demo.api, page.url.rpartition("/")[2])


def autopilots(fight):
    return [who["name"] for who in fight.state["combatants"].values() if who.get("autopilot")]


def test_one_click_on_the_printed_link_signs_in_and_leaves_no_key_in_the_address(demo, open_page):
    fresh, turned_away = open_page(), open_page()
    turned_away.goto(demo.url)
    expect(turned_away.get_by_role("heading", name="Sign in")).to_be_visible()
    for page in (fresh, turned_away):
        page.goto(demo.link)
        expect(glance(page)).to_contain_text("Verified")
        assert page.url == f"{demo.url}/#/fights/demo"
    fresh.reload()
    expect(glance(fresh)).to_contain_text("Verified")


def test_every_ruleset_has_an_example():
    assert sorted(each["setup"]["ruleset"] for each in DUELS) == ["3d6", "d20", "opposed"]
    assert {each["setup"]["ruleset"] for each in examples()} <= set(registry.names())


@pytest.mark.parametrize("name", ["boss.yaml", "wrestling.yaml"])
def test_the_examples_with_content_are_copies_of_the_manuals(name):
    original = Path(__file__).parents[2] / "examples" / "content" / name
    assert files("tussle.viewer").joinpath("examples", name).read_text() == original.read_text()


@pytest.mark.parametrize("example", DUELS, ids=lambda each: each["setup"]["ruleset"])
def test_each_side_of_an_example_wins_at_least_three_fights_in_ten(example):
    setup = parse(Setup, example["setup"] | {"options": {"end_when": "last_team"}})
    wins = Counter(play_out(setup, "even", n, 60).state.winner for n in range(40))
    assert min(wins[who.id] for who in setup.combatants) >= 12, wins


def test_a_newcomer_plays_the_autopilot_and_a_rematch_also_once_the_demo_is_archived(
    demo, open_page
):
    def archived():
        demo.api.post("/v1/sweeps", json={"feed_age": 0.001})
        return demo.api.post("/v1/encounters/demo/archivals").is_success

    eventually(archived)
    page = open_page(viewport=PHONE)
    page.goto(demo.link.replace("fights/demo", ""))
    expect(button(page, "Play as Edda")).to_be_in_viewport()
    page.get_by_role("link", name="Watch the example replay").click()
    expect(glance(page)).to_contain_text("Verified")
    forgive(page, "410")
    expect(button(page, "Play as Rurik")).to_be_in_viewport()
    button(page, "Play as Rurik").click()
    fight = opened(demo, page)
    assert autopilots(fight) == ["Edda"]
    # They start out of reach, so whoever goes first, Rurik gets a turn.
    choose(page, "Pass")
    expect(rows(page, "Rurik: pass")).to_be_visible()

    fight.send(END)
    button(page, "Rematch").click()
    expect(option(page, "Pass")).to_be_visible()
    again = opened(demo, page)
    assert (again.id != fight.id, autopilots(again)) == (True, ["Edda"])


def start_example(demo, page, title, name):
    page.goto(demo.link.replace("fights/demo", ""))
    page.get_by_role("combobox", name="Fight").select_option(label=title)
    page.get_by_role("combobox", name="Against").select_option(label="A friend, by link")
    button(page, f"Play as {name}").click()
    return opened(demo, page)


def test_the_wrestling_bout_is_won_by_a_count_of_three(demo, open_page):
    page = open_page(viewport=PHONE)
    fight = start_example(demo, page, "A wrestling bout (opposed)", "Marisol")
    resting = {"actor": "dunstan", "action": "pass"}
    for action, rolls in (
        ("tie_up", {"marisol.contest": 6, "dunstan.contest": 1}),
        ("body_slam", {"dunstan.check": 1}),
    ):
        if fight.state["turn"] == "dunstan":
            fight.send(resting)
        command = next(each for each in fight.options() if each["action"] == action)
        fight.send(command | {"rolls": rolls})
    fight.send(resting)
    expect(page.locator(".board .position")).to_have_text("mount")
    choose(page, "Hook the leg")
    expect(recap(page).last).to_contain_text("both shoulders on the mat")
    while (state := fight.state)["status"] == "active":
        fight.send({"actor": state["turn"], "action": "pass"})
    expect(headline(page)).to_have_text("You win")
    expect(recap(page).last).to_contain_text("Dunstan is out (pinfall)")


def test_the_boss_is_fought_with_a_spell_whose_area_is_shown(demo, open_page):
    page = open_page(viewport=PHONE)
    fight = start_example(demo, page, "The kiln warden (d20)", "Oswin")
    eventually(lambda: fight.state["turn"] != "brenna" or fight.state["pending"])
    while (state := fight.state)["turn"] != "oswin" or state["pending"]:
        asked = state["pending"] and state["pending"]["actor"]
        fight.post({"actor": asked or state["turn"], "action": "decline" if asked else "pass"})
    option(page, "Fireball").click()
    expect(confirm(page)).to_contain_text("The warden")
    expect(page.locator(".area").first).to_be_visible()
    confirm(page).click()
    expect(play(page).locator(".vitals > li", has_text="Oswin")).to_contain_text("Mana9 / 12")
    expect(rows(page, "Oswin: fireball")).to_have_count(1)


def test_two_friends_play_a_pasted_and_an_uploaded_character(demo, open_page):
    host, friend = open_page(), open_page(viewport=PHONE)
    host.goto(demo.link.replace("fights/demo", ""))
    host.get_by_role("combobox", name="Fight").select_option(label="My own characters")
    host.get_by_role("combobox", name="Against").select_option(label="A friend, by link")
    host.get_by_label("Time for each choice").select_option(label="2 minutes")
    first, second = (host.get_by_role("group", name=f"{n} character") for n in ("First", "Second"))
    first.get_by_label("Paste a sheet").fill("st: 10\ndx: lots\nht: 10")
    expect(first.get_by_role("alert")).to_contain_text("Line 2: “dx” must be a whole number")
    forgive(host, "400")
    first.get_by_label("Paste a sheet").fill("name: Иван\nsheet: {st: 10, dx: 20, ht: 20}")
    second.get_by_label("Or upload a file").set_input_files(GUARD)
    button(host, "Play as Иван").click()

    friend.goto(host.get_by_label("Your friend's link").input_value())
    fight = opened(demo, friend)
    assert "tsl_" not in friend.url and autopilots(fight) == []
    assert fight.state["deadline"] is None
    button(host, "Start the clock").click()
    expect(headline(friend)).to_have_text("Waiting for Иван")
    choose(host, "Pass")
    choose(friend, "Pass")
    expect(host.get_by_label("Your friend's link")).to_be_hidden()
    fight.send({"action": "surrender", "target": "fighter_2"})
    expect(headline(host)).to_have_text("You win")
    expect(headline(friend)).to_have_text("Иван wins")

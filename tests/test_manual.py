"""The manual's examples run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from tests.services import ServiceProcess
from tussle import Fight
from tussle.cli import app

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])

# Their Python blocks are excerpts of the source and of examples, which have tests of their own.
EXCERPTS = {"architecture.md", "writing-a-ruleset.md"}

SERVERLESS = {"README.md", "scenarios.md", "simulating.md", "translating.md"}

# Their readers have set a key of their own.
FOR_OPERATORS = {"operations.md"}

STRICT = 'set -euo pipefail; curl() { command curl --fail-with-body "$@"; }\n'


def fenced(page, *tags):
    found = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    return [code for tag, code in found if tag in tags]


def has_code(page):
    return fenced(page, "sh") or (page.name not in EXCERPTS and fenced(page, "python"))


def relative(page):
    return str(page.relative_to(ROOT))


@contextmanager
def demo_for(page, folder):
    if page.name in SERVERLESS:
        yield "no-service:"
    else:
        with ServiceProcess("--demo", "--data", folder / ".tussle") as service:
            yield service.url


@pytest.mark.parametrize("page", [page for page in PAGES if has_code(page)], ids=relative)
def test_the_code_on_a_page_runs_beside_the_demo(page, tmp_path):
    for folder in ("examples", "tests", "docs"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    with demo_for(page, tmp_path) as url:
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        env = {name: value for name, value in os.environ.items() if not name.startswith("TUSSLE_")}
        env |= {"TUSSLE_URL": url, "PATH": path}
        if page.name in FOR_OPERATORS:
            env["TUSSLE_API_KEY"] = (tmp_path / ".tussle" / "api-key").read_text().strip()
        printed = ""
        for tag, program in (("sh", ["bash", "-c"]), ("python", [sys.executable, "-c"])):
            code = "".join(fenced(page, tag))
            if not code or (tag == "python" and page.name in EXCERPTS):
                continue
            code = code.replace("http://127.0.0.1:8000", url).replace("scripts/run", "tussle")
            command = [*program, STRICT + code if tag == "sh" else code]
            done = subprocess.run(
                command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=300
            )
            assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
            printed += done.stdout
    if page.name == "tutorial.md":
        shown = "".join(fenced(page, "text")).splitlines()
        assert shown and [line for line in shown if line not in printed] == []


@pytest.mark.parametrize(
    ("ruleset", "weapon"), [("3d6", "staff"), ("d20", "sword"), ("opposed", "staff")]
)
def test_the_sheet_on_a_rulesets_page_can_fight(ruleset, weapon):
    [sheet] = fenced(ROOT / f"docs/rules/{ruleset}.md", "yaml")
    fight = Fight({"ruleset": ruleset, "combatants": [{"id": "a", "sheet": yaml.safe_load(sheet)}]})
    assert fight.state["combatants"]["a"]["holding"] == [weapon]


def test_the_content_in_the_guide_can_be_played():
    content = {}
    for block in fenced(ROOT / "docs/your-own-game.md", "yaml"):
        for section, named in yaml.safe_load(block).items():
            content.setdefault(section, {}).update(named)
    combatants = [{"id": id, "sheet": {"st": 10, "dx": 10, "ht": 10}} for id in "ab"]
    fight = Fight({"ruleset": "3d6", "content": content, "combatants": combatants})
    fight.act("a", "hex", target="b")
    fight.act("b", "decline", rolls={"b.check": 11})
    assert "poisoned" in fight.state["combatants"]["b"]["conditions"]
    fight.act("b", "fireball", onto=[5, 0])
    assert [len(zone["squares"]) for zone in fight.state["zones"]] == [9]


def test_the_positions_in_the_guide_end_in_a_pinfall():
    content = yaml.safe_load(fenced(ROOT / "docs/your-own-game.md", "yaml")[-1])
    combatants = [{"id": id, "sheet": {"st": 10, "dx": 10, "ht": 10}} for id in "ab"]
    options = {"order": ["a", "b"], "end_when": "last_team"}
    fight = Fight(
        {"ruleset": "3d6", "content": content, "combatants": combatants, "options": options}
    )
    fight.act("a", "tackle", target="b", rolls={"a.attack": 4})
    fight.act("b", "pass")
    fight.act("a", "hook_leg", target="b")
    for actor in "babab":
        fight.act(actor, "pass")
    assert (fight.result()["winner"], fight.result()["cause"]) == ("a", "pinfall")


def test_the_rules_in_the_readme_can_be_played():
    [rules] = fenced(ROOT / "README.md", "yaml")
    combatants = [{"id": id, "sheet": {"st": 10, "dx": 10, "ht": 10}} for id in "ab"]
    fight = Fight({"ruleset": "3d6", "combatants": combatants} | yaml.safe_load(rules))
    fight.act("a", "slam", target="b", rolls={"a.attack": 4})
    fight.act("b", "fireball", onto=[5, 0])
    assert fight.state["holds"][0]["position"] == "mount"
    assert fight.state["combatants"]["b"]["pools"] == {"mana": 10 - 3}
    fight.send({"action": "undo"})
    assert fight.state["holds"] == []


def test_the_scenario_in_the_guide_passes(tmp_path):
    [scenario] = fenced(ROOT / "docs/scenarios.md", "yaml")
    (tmp_path / "trip.yaml").write_text(scenario)
    assert CliRunner().invoke(app, ["run", str(tmp_path / "trip.yaml")]).exit_code == 0


def test_the_picture_of_the_layers_is_the_order_that_imports_keep():
    tool = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]
    layers = {
        each["containers"][0]: re.findall(r"\w+", " ".join(each["layers"]))
        for each in tool["importlinter"]["contracts"]
        if each["type"] == "layers"
    }
    drawn = {}
    for line in fenced(ROOT / "docs/architecture.md", "text")[0].splitlines():
        names = re.match(r" *(\w+(?:, \w+)*)", line)[1].split(", ")
        package = f"tussle.{drawn['tussle'][-1]}" if line.startswith(" ") else "tussle"
        drawn.setdefault(package, []).extend(names)
    assert drawn == {package: layers[package] for package in drawn}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    plain = (re.sub(r"\]\(.*?\)", "", heading.lower()) for heading in headings)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in plain}


@pytest.mark.parametrize("page", PAGES, ids=relative)
def test_every_link_leads_to_a_file_and_a_heading(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page for page in map(relative, PAGES) if f"({page})" not in readme] == ["README.md"]

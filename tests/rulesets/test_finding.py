"""Rulesets from other packages, shown on examples/ruleset, and a core that knows no names."""

import ast
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.random_fights import RULESETS
from tussle import Fight
from tussle.errors import Invalid, StoreUnavailable
from tussle.events.commands import Command, Setup, Stamp
from tussle.events.validation import parse
from tussle.projections.state import Encounter
from tussle.scenarios.files import read_scenarios
from tussle.scenarios.runner import play
from tussle.statemachine import registry
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.continuation import Continuation
from tussle.statemachine.creation import founding, opening

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/ruleset"
BRAWL = {
    "ruleset": "brawl",
    "options": {"order": ["ana", "bo"]},
    "combatants": [{"id": "ana", "sheet": {"grit": 9}}, {"id": "bo", "sheet": {"grit": 9}}],
}


def test_a_ruleset_is_unknown_until_its_package_is_installed(install):
    with pytest.raises(Invalid, match='Unknown ruleset "brawl"'):
        Fight(BRAWL)
    install()
    assert registry.names() == ["3d6", "brawl", "d20", "opposed"]
    assert Fight(BRAWL).state["ruleset"] == "brawl"


def test_the_example_passes_its_scenario(install):
    install()
    [scenario] = read_scenarios(EXAMPLE / "scenario.yaml")
    assert play(scenario, Fight) == []


def test_a_ward_from_the_content_absorbs_the_example_s_damage(install):
    install()
    fight = Fight(BRAWL | {"content": {"statuses": {"warded": {"absorbs": 3}}}})
    fight.send({"action": "set_condition", "target": "bo", "condition": "warded"})
    fight.send({"action": "damage", "target": "bo", "amount": 5})
    assert fight.state["combatants"]["bo"]["hp"] == 9 - (5 - 3)


def test_the_autopilot_and_the_odds_need_nothing_from_a_ruleset(install):
    install()
    [punch] = [o for o in Fight(BRAWL).options(odds=True) if o["command"]["action"] == "punch"]
    assert punch["odds"]["fraction"] == "1/2"
    combatants = [who | {"autopilot": True} for who in BRAWL["combatants"]]
    fight = Fight(BRAWL | {"combatants": combatants, "options": {"end_when": "last_team"}}, seed=1)
    assert fight.state["winner"] in ("ana", "bo")


def test_a_house_rule_is_checked(install):
    install()
    with pytest.raises(Invalid, match=r"\$.options.duck_needs"):
        Fight(BRAWL | {"options": {"duck_needs": 7}})


def begun_under(version):
    seed = Seed(b"s")
    created = replace(founding("old", parse(Setup, BRAWL), ""), ruleset_version=version)
    record = Continuation(Encounter(), b"", seed)
    record.append(opening(created, seed, Stamp(0)), 0)
    return record


@pytest.mark.parametrize(("version", "prone_may_duck"), [(1, True), (2, False), (3, False)])
def test_a_fight_keeps_the_version_that_it_began_under(install, version, prone_may_duck):
    install()
    record = begun_under(version)
    record.play(Command("set_condition", target="bo", condition="prone"), 0)
    record.play(Command("punch", "ana", target="bo", rolls={"ana.attack": 6}), 0)
    assert (record.state.pending is not None) == prone_may_duck


def test_a_new_fight_takes_the_latest_version_and_a_missing_one_is_named(install):
    install()
    assert Fight(BRAWL).events()[0]["data"]["ruleset_version"] == 4
    with pytest.raises(Invalid, match='Version 5 of the ruleset "brawl" is not installed'):
        Fight(BRAWL | {"ruleset_version": 5})


def test_a_stored_fight_from_a_newer_release_is_left_to_another_worker(install):
    install()
    with pytest.raises(StoreUnavailable, match=r"Version 5 .* needs an upgrade"):
        begun_under(5)


def test_an_entry_point_must_be_a_ruleset_of_that_name_and_cannot_replace_ours(install):
    install(alias="tussle_brawl:RULESET", die="tussle_brawl:D6", opposed="tussle_brawl:RULESET")
    for name in ("alias", "die"):
        with pytest.raises(Invalid, match="must be a Ruleset instance with that name"):
            registry.find(name)
    assert "trip" in registry.find("opposed").by_name


def test_the_guide_quotes_the_example_as_it_is():
    blocks = re.findall(
        r"```(?:python|toml)\n(.*?)```", (ROOT / "docs/writing-a-ruleset.md").read_text(), re.DOTALL
    )
    files = [
        f
        for name in ("ruleset", "extension", "wards")
        for f in (ROOT / "examples" / name).glob("*.*")
    ]
    source = "".join(file.read_text() for file in files)
    assert len(blocks) > 3
    assert [block for block in blocks if block not in source] == []


def branches_on_a_name(source):
    """The lines that compare with, match on or look up by a ruleset's name."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare | ast.MatchValue):
            parts = ast.walk(node)
        elif isinstance(node, ast.Dict):
            parts = node.keys
        else:
            continue
        if any(isinstance(part, ast.Constant) and part.value in RULESETS for part in parts):
            yield node.lineno


@pytest.mark.parametrize(
    "source",
    ['a == "d20"', 'a in ("3d6", "x")', '{"opposed": f}[a]', 'match a:\n case "d20": pass'],
)
def test_a_branch_on_a_name_is_noticed(source):
    assert list(branches_on_a_name(source))


def test_nothing_outside_rulesets_branches_on_a_rulesets_name():
    files = [path for path in (ROOT / "tussle").rglob("*.py") if "rulesets" not in path.parts[-4:]]
    files.remove(Path(registry.__file__))
    assert len(files) > 40
    assert [(path, line) for path in files for line in branches_on_a_name(path.read_text())] == []

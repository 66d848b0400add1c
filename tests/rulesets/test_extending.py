"""Extensions of the shipped rulesets, shown on examples/extension."""

import ast
from pathlib import Path

import pytest

from tests.services import KEY, checked, serving
from tussle import Fight
from tussle.audit.bundle import write_bundle
from tussle.audit.receipts import Keyring
from tussle.audit.verify import verify_bundle
from tussle.errors import Invalid
from tussle.rules import IllegalTransition
from tussle.rulesets import three_d6
from tussle.scenarios.characters import read_sheet
from tussle.scenarios.files import read_scenarios
from tussle.scenarios.runner import play
from tussle.statemachine import registry

EXAMPLE = Path(__file__).parents[2] / "examples/extension"
GUARD = Path(__file__).parent / "three_d6/guard.gcs"
PLAIN = {"st": 10, "dx": 12, "ht": 10}
MORE = {name: f"tests.rulesets.extensions:{name.upper()}" for name in ("tails", "wraps", "moods")}
BROKEN = {"gone": "no_such_module:RULESET", "dangling": "tests.rulesets.extensions:DANGLING"}


def duel(ruleset, ana, bo):
    combatants = [{"id": "ana", "sheet": ana}, {"id": "bo", "sheet": bo}]
    return Fight(
        {"ruleset": ruleset, "combatants": combatants, "options": {"turns": "free"}}, seed=1
    )


def test_the_example_is_short_and_imports_only_public_modules():
    source = (EXAMPLE / "tussle_fangs.py").read_text()
    imports = {
        node.module for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)
    }
    assert len(source.splitlines()) < 60
    assert imports == {"tussle", "tussle.rules", "tussle.rulesets"}


def test_the_example_passes_its_scenario_is_told_in_its_words_and_verifies(install):
    install("extension")
    [scenario], fights = read_scenarios(EXAMPLE / "scenario.yaml"), []
    assert play(scenario, lambda setup: fights.append(Fight(setup)) or fights[0]) == []
    [fight] = fights
    assert "bo feels the venom spread (bite)." in [line["text"] for line in fight.timeline()]
    fight.send({"action": "end"})
    assert verify_bundle(
        b"".join(write_bundle("fight", fight.record.payloads, Keyring.generate()))
    ).ok


def test_stock_rules_read_the_sheet_of_an_extension_also_after_a_join(install):
    install("extension")
    fight = duel("fangs", PLAIN | {"venom": 1}, PLAIN)
    fight.send({"action": "join", "combatant": {"id": "cy", "sheet": PLAIN | {"venom": 2}}})
    assert {"strike", "bite"} <= {option["command"]["action"] for option in fight.options("cy")}
    with pytest.raises(Invalid, match="unknown field `venom`"):
        duel("3d6", PLAIN | {"venom": 1}, PLAIN)
    assert "bite" not in three_d6.RULESET.by_name


def test_an_extension_changes_the_meaning_of_no_sheet_file_and_keeps_the_importer(
    install, tmp_path
):
    install("extension", **MORE)
    (plain := tmp_path / "plain.yaml").write_text("{st: 10, dx: 10, ht: 10}")
    (adder := tmp_path / "adder.yaml").write_text("{st: 3, dx: 10, ht: 10, venom: 2}")
    assert [read_sheet(file).ruleset for file in (plain, adder, GUARD)] == ["3d6", "fangs", "3d6"]
    assert read_sheet(GUARD, "fangs") == read_sheet(GUARD)._replace(ruleset="fangs")


def test_a_new_kind_of_hold_is_no_telekinesis_and_a_new_modifier_counts(install):
    install(**MORE)
    fight = duel(
        "tails", PLAIN | {"attacks": 3, "weapons": [{"id": "club", "damage": "1d"}]}, PLAIN
    )
    fight.act("ana", "grapple", target="bo", using="tail", rolls={"ana.attack": 4})
    ana = fight.state["combatants"]["ana"]
    assert (ana["holding"], ana["position"], fight.state["holds"][0]["using"]) == (
        ["club"],
        [1, 0],
        "tail",
    )
    roll = next(e for e in fight.act("ana", "strike", target="bo") if e["type"] == "roll")
    assert roll["data"]["modifiers"]["slimy"] == 1


def test_an_extension_of_d20_adds_an_entry_an_attack_and_a_hold(install):
    install(**MORE)
    sheet = {"level": 1, "attacks": 3, "hp": 20}
    fight = duel("wraps", sheet | {"actions": {"wrap": 1}}, sheet)
    fight.act("ana", "wrap", target="bo", rolls={"ana.attack": 12})
    fight.act("bo", "decline")
    assert fight.state["combatants"]["bo"]["conditions"] == ["wrapped"]
    fight.act("ana", "strike", target="bo", rolls={"ana.attack": 12})
    assert fight.act("bo", "dodge")[2]["data"]["modifiers"] == {"in_wrapping": -5}


def test_a_machine_has_triggers_of_its_own_and_an_illegal_one_is_an_error(install):
    install(**MORE)
    fight = duel("moods", {"health": 5}, {"health": 5})
    with pytest.raises(IllegalTransition, match='"boil" leads nowhere from "none"'):
        fight.act("ana", "boil")
    fight.send({"action": "set_condition", "target": "ana", "condition": "cross"})
    seen = []
    for trigger in ("boil", "calm_down"):
        fight.act("ana", trigger)
        seen.append(fight.state["combatants"]["ana"]["conditions"])
    assert seen == [["raging"], []]


def test_an_extension_replaces_a_record_of_the_same_name_and_names_the_version_beneath_it(install):
    install(**MORE)
    assert (registry.find("moods").by_name["stand"].cost, registry.find("moods").version) == (0, 1)
    with pytest.raises(ValueError, match="has no version 9"):
        three_d6.RULESET.extended("x", based_on=9)
    with pytest.raises(TypeError, match='no attribute "sheets"'):
        three_d6.RULESET.extended("x", based_on=2, sheets=None)


def test_a_broken_plugin_breaks_nothing_else(install, tmp_path, caplog):
    install("extension", **BROKEN)
    (plain := tmp_path / "plain.yaml").write_text("{st: 10, dx: 10, ht: 10}")
    assert (read_sheet(plain).ruleset, read_sheet(GUARD).ruleset) == ("3d6", "3d6")
    with serving(api_key=KEY) as api:
        listed = {each["name"]: each for each in checked(api.get("/v1/rulesets"))["rulesets"]}
        assert list(listed) == ["3d6", "d20", "fangs", "opposed"]
        assert listed["fangs"]["machines"]["envenomed"] == ["none", "envenomed"]
        assert api.get("/").is_success and api.get("/openapi.json").is_success
    for name, why in ("gone", "No module named"), ("dangling", "which is not declared"):
        with pytest.raises(Invalid, match=f'"{name}" cannot be loaded.*{why}'):
            duel(name, {}, {})
        assert f'"{name}" cannot be loaded' in caplog.text

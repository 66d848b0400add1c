"""Each Requires and Special line, on both sides, and a scenario file for each entry."""

from pathlib import Path

import pytest
import yaml

from tests.rulesets.d20.records import ENTRIES, NUMBERS
from tussle import Fight
from tussle.errors import Invalid, NotAllowed
from tussle.statemachine import registry

SCENARIOS = Path(__file__).parents[2] / "scenarios" / "d20"

# The least level, the other entries, and the advanced attacks of which one is needed.
REQUIRES = {
    "automatic_throw": (10, {"throw": 1}, []),
    "automatic_death_blow": (20, {"death_blow": 4}, []),
    "automatic_dodge": (12, {"multiple_dodge": 1}, []),
    "automatic_hold": (8, {"hold": 1}, []),
    "automatic_joint_lock": (10, {"hold": 1, "joint_lock": 1}, []),
    "automatic_knockout": (5, {"knockout": 1}, []),
    "back_flip_attack": (1, {"back_flip": 1}, ["axe_kick", "backhand", "snap_kick"]),
    "critical_throw": (3, {"throw": 1}, []),
    "break_fall": (1, {"roll_with_impact": 1}, []),
    "cartwheel_attack": (1, {}, ["axe_kick", "knife_hand", "wheel_kick"]),
    "circular_parry": (4, {}, []),
    "drop_kick": (4, {}, ["snap_kick", "crescent_kick"]),
    "grab_kick": (6, {}, ["snap_kick"]),
    "parry_hand_attack": (4, {}, ["backhand", "knife_hand", "palm_strike"]),
    "parry_power_block": (6, {"tackle": 1}, []),
    "reverse_turning_kick": (6, {}, ["snap_kick"]),
    "critical_strike": (3, {}, []),
    "critical_strike_behind": (6, {"critical_strike": 1}, []),
    "death_blow": (8, {}, []),
    "handstand_attack": (1, {}, ["axe_kick", "snap_kick"]),
    "hold": (4, {}, []),
    "joint_lock": (4, {"hold": 1}, []),
    "knockout": (2, {}, []),
    "knockout_behind": (6, {"knockout": 1}, []),
    "leap_attack": (4, {}, []),
    "multiple_dodge": (6, {}, []),
    "pin": (3, {"tackle": 1}, []),
}
# Their least level is that of an entry which they require, so an error names that one.
LEVEL_INHERITED = {"automatic_death_blow": "death_blow", "joint_lock": "hold"}
ADVANCED = {"backhand", "knife_hand", "palm_strike", "snap_kick"}
ADVANCED |= {"crescent_kick", "wheel_kick", "axe_kick"}
CHOICES = {"advanced_attack", "improve_combat_action", "weapon_kata"}


def fight_with(level=6, **sheet):
    plain = {"level": level, "attacks": 4, "hp": 20}
    combatants = [{"id": "ana", "sheet": plain | sheet}, {"id": "bo", "sheet": plain}]
    return Fight({"ruleset": "d20", "combatants": combatants, "options": {"turns": "free"}})


def refusal(level=6, **sheet):
    with pytest.raises(Invalid) as error:
        fight_with(level, **sheet)
    return error.value.detail


def names(entry, detail):
    return f"(`{entry}`, entry {NUMBERS[entry]})" in detail


def test_there_are_fifty_entries_and_a_scenario_file_for_each_under_its_number():
    assert len(ENTRIES) == 50
    files = sorted(path.stem for path in SCENARIOS.glob("[0-9]*.yaml"))
    assert files == [f"{number:02}_{name}" for name, number in NUMBERS.items()]


@pytest.mark.parametrize("name", ENTRIES)
def test_an_entry_has_scenarios_for_success_failure_and_restrictions(name):
    text = (SCENARIOS / f"{NUMBERS[name]:02}_{name}.yaml").read_text()
    kinds = {scenario["title"].partition(":")[0] for scenario in yaml.safe_load_all(text)}
    assert kinds == {"Success", "Failure", "Restriction"}


@pytest.mark.parametrize("name", REQUIRES)
def test_an_entry_needs_exactly_what_its_requires_line_says(name):
    level, others, one_of = REQUIRES[name]
    actions, advanced = {name: 1, **others}, one_of[:1]
    for choice in one_of or [None]:
        fight_with(level, actions=actions, advanced_attacks=[choice] if choice else [])
    if level > 1:
        detail = refusal(level - 1, actions=actions, advanced_attacks=advanced)
        assert names(LEVEL_INHERITED.get(name, name), detail)
    if others:
        assert names(name, refusal(level, actions={name: 1}, advanced_attacks=advanced))
    if one_of:
        wrong = sorted(ADVANCED - set(one_of))
        assert names(name, refusal(level, actions=actions, advanced_attacks=wrong))


@pytest.mark.parametrize("name", sorted(set(ENTRIES) - set(REQUIRES) - CHOICES))
def test_any_other_entry_is_open_at_level_1_and_only_once(name):
    fight_with(1, actions={name: 1})
    assert names(name, refusal(20, actions={name: 2}))


@pytest.mark.parametrize(
    ("name", "level", "most"),
    [
        ("critical_throw", 9, 3),
        ("critical_strike", 12, 4),
        ("death_blow", 12, 2),
        ("knockout", 12, 6),
        ("pin", 8, 2),
    ],
)
def test_a_special_line_limits_the_selections_by_level(name, level, most):
    others = REQUIRES[name][1]
    fight_with(level, actions={name: most, **others})
    assert names(name, refusal(level, actions={name: most + 1, **others}))


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("advanced_attack", {"advanced_attacks": ["backhand", "snap_kick"]}),
        ("improve_combat_action", {"improved": {"strike": 1, "dodge": 1}}),
        (
            "weapon_kata",
            {
                "katas": ["club", "axe"],
                "weapons": [{"id": id, "damage": "1d6"} for id in ("club", "axe")],
            },
        ),
    ],
)
def test_a_count_in_actions_must_cover_the_choices(name, choices):
    fight_with(**choices)
    fight_with(actions={name: 2}, **choices)
    fight_with(actions={name: 3}, **choices)
    fight_with(actions={name: 1})
    assert names(name, refusal(actions={name: 1}, **choices))


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ({"actions": {"Joint Lock": 1}}, 'Did you mean "joint_lock"?'),
        ({"advanced_attacks": ["snapkick"]}, 'Did you mean "snap_kick"?'),
        ({"bonuses": {"strik": 1}}, 'Did you mean "strike"?'),
        ({"bonuses": {"death_blow": 1}}, "has no roll of its own"),
        ({"improved": {"dodg": 1}}, 'Did you mean "dodge"?'),
        ({"attacks": 0}, "sheet.attacks"),
        ({"spd": 10**9}, "sheet.spd"),
        ({"weapons": [{"id": "axe", "damage": "lots"}]}, "is not dice"),
        ({"weapons": [{"id": "axe", "damage": "101d6"}]}, "at most 100 dice"),
        ({"weapons": [{"id": "axe", "damage": "1d6", "min_range": 2}]}, "beyond its `range`"),
        ({"weapons": [{"id": "caught_arrow", "damage": "1d6"}]}, "another id"),
    ],
)
def test_a_mistake_on_a_sheet_is_explained(sheet, said):
    assert said in refusal(**sheet)


@pytest.mark.parametrize(
    "name", sorted(set(registry.find("d20").by_name) & set(ENTRIES) - {"strike", "grab", "move"})
)
def test_an_action_that_is_not_on_the_sheet_is_refused_by_name(name):
    aim = {"target": "bo", "targets": ["bo"], "to": [0, 1]}
    [field] = registry.find("d20").by_name[name].needs
    with pytest.raises(NotAllowed, match=f"ana does not know {name.replace('_', ' ').title()}"):
        fight_with().act("ana", name, **{field: aim[field]})

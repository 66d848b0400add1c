import json

import pytest

from tussle.errors import Invalid
from tussle.scenarios.files import locate_scenarios, read_scenarios

CLEAN = """\
title: Neck Snap at Dawn
ruleset: 3d6
options: {turns: free, obstacles: [[3, -1]], end_when: last_team}
labels: {Table: High Stakes}
combatants:
  - id: Ana
    name: Ana the RED
    sheet:
      st: 12
      dx: 12
      ht: 10
      hard_to_kill: 2
      clothed: false
      skills: {sumo_wrestling: 13}
      armor: [{dr: 2, kind: force_field, parts: [left_arm]}]
      weapons: [{id: Old Club, damage: 2d6+1, type: crushing, skill: 12}]
  - {id: "007", sheet: {st: null, dx: 10, ht: 10, hp: 9}}
steps:
  - actor: Ana
    action: grapple
    target: "007"
    part: left_arm
    rolls: {Ana.attack: 10}
    answers: {"007": [retreat_dodge]}
    expect: {combatants: {Ana: {is: [grappling], holding: [Old Club]}}, holds: [{part: left_arm}]}
  - {actor: Ana, action: neck_snap, target: "007", refused: not_allowed}
"""


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(text):
        (tmp_path / "f.yaml").write_text(text, encoding="utf-8")
        return read_scenarios("f.yaml")

    return read


def edited(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new, 1)


def test_ids_names_titles_and_labels_stay_as_typed(read):
    (scenario,) = read(CLEAN)
    ana, other = scenario.setup["combatants"]
    assert (scenario.title, ana["id"], ana["name"]) == ("Neck Snap at Dawn", "Ana", "Ana the RED")
    assert ana["sheet"]["weapons"] == [
        {"id": "Old Club", "damage": "2d6+1", "type": "crushing", "skill": 12}
    ]
    assert other == {"id": "007", "sheet": {"st": None, "dx": 10, "ht": 10, "hp": 9}}
    assert scenario.setup["labels"] == {"Table": "High Stakes"}
    assert scenario.steps[1].command == {"actor": "Ana", "action": "neck_snap", "target": "007"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ruleset: 3d6", "RULESET: 3D6"),
        ("st: 12", "ST: '12'"),
        ("st: 12", "st: +12.0"),
        ("st: null", "st: None"),
        ("hard_to_kill", "Hard to Kill"),
        ("hard_to_kill", "hardToKill"),
        ("clothed: false", "clothed: 'FALSE'"),
        ("clothed: false", "clothed: no"),
        ("sumo_wrestling", "Sumo Wrestling"),
        ("force_field", "Force-Field"),
        ("[left_arm]", "Left Arm"),
        ("2d6+1", "2D6 + 1"),
        ("skill: 12", "skill: '12'"),
        ("[3, -1]", "['3', −1]"),
        ("last_team", "Last Team"),
        ('id: "007"', "id: 007"),
        ("actor: Ana", "actor: ana"),
        ("neck_snap", "Neck Snap"),
        ("part: left_arm", "part: Left Arm"),
        ("Ana.attack: 10", "ANA.Attack: '10'"),
        ("retreat_dodge", "Retreat Dodge"),
        ("is: [grappling]", "Is: Grappling"),
        ("holding: [Old Club]", "holding: [old_club]"),
        ("not_allowed", "Not Allowed"),
        ("title:", "$schema: scenario.json\nx-notes: [1]\ntitle:"),
    ],
)
def test_another_spelling_gives_the_same_scenario(read, old, new):
    # Compared as text, since 12.0 == 12 and 0 == False.
    assert repr(read(edited(old, new))) == repr(read(CLEAN))


def test_a_natural_weapon_can_be_named_as_an_attack(read):
    step = "  - {actor: Ana, action: strike, target: 007, attack: %s}"
    attacks = [
        read(CLEAN + step % name)[0].steps[-1].command["attack"] for name in ("old club", "Kick")
    ]
    assert attacks == ["Old Club", "kick"]


def test_the_order_of_fields_does_not_matter(read):
    head, steps = CLEAN.split("steps:")
    assert read(f"steps:{steps}{head}") == read(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3d6", "3d8", '2:10: unknown ruleset "3d8". Did you mean "3d6"?'),
        ("steps", "stpes", '18:1: unknown field "stpes". Did you mean "steps"?'),
        ("turns", "turn", '3:11: unknown field "turn". Did you mean "turns"?'),
        ("free", "fre", '3:18: unknown `turns` "fre". Did you mean "free"?'),
        ("skills", "skils", '14:7: unknown field "skils". Did you mean "skills"?'),
        ("grapple", "graple", '20:13: unknown action "graple". Did you mean "grapple"?'),
        ("part: left_arm", "part: lft arm", '22:11: unknown part "lft arm". Did you mean "left_'),
        ("actor: Ana", "actor: Anna", '19:12: unknown combatant "Anna". Did you mean "Ana"?'),
        ("Ana.attack", "Ana.atack", '23:13: unknown purpose "atack". Did you mean "attack"?'),
        ("Ana.attack", "attack", "23:13: a roll is written as <combatant>.<purpose>"),
        ("[grappling]", "[grapling]", '25:38: unknown condition "grapling". Did you mean "grappl'),
        ("retreat_dodge", "doge", '24:23: unknown answer "doge". Did you mean "dodge"?'),
        ("not_allowed", "endid", '26:61: unknown error code "endid". Did you mean "ended"?'),
        ("id: Ana", "id: no", '6:9: YAML reads no as false, not as an id. Put it in quotes: "no".'),
        ("dx: 12", "ST: 13", "10:7: 'ST' is given twice, first on line 9."),
        ("st: 12", "st: 1 2", '9:11: `st` must be a whole number, but is "1 2".'),
        ("st: 12", "st: 12.5", '9:11: `st` must be a whole number, but is "12.5".'),
        ("dx: 12", "dx:", "10:10: `dx` must be a whole number, but is empty."),
        ("dx: 12", "dx: -3", "10:11: `dx`: Expected `int` >= "),
        ("      dx: 12\n", "", "9:7: this needs the field `dx`."),
        ("hp: 9", "hp:9", '17:51: put a space after the colon: "hp: 9".'),
        ("2d6+1", "2x6", '16:17: "2x6" is not dice.'),
        ("[3, -1]", "[3]", "3:36: `obstacles` must be a list of 2 values."),
    ],
)  # fmt: skip
def test_a_mistake_gets_its_place_and_a_suggestion(read, old, new, message):
    with pytest.raises(Invalid) as caught:
        read(edited(old, new))
    assert caught.value.detail.startswith(f"f.yaml:{message}")


def test_a_name_that_fits_two_combatants_is_not_guessed(read):
    text = edited('id: "007"', "id: ANA").replace("actor: Ana", "actor: ana")
    with pytest.raises(Invalid, match='Did you mean "ANA" or "Ana"'):
        read(text)


def test_a_step_that_expects_invalid_keeps_its_mistakes(read):
    step = "  - {actor: ANA, action: fly, to: [1], high: 3, amount: -1, refused: Invalid}"
    (scenario,) = read(CLEAN + step)
    wanted = {"actor": "Ana", "action": "fly", "to": [1], "high": 3, "amount": -1}
    assert scenario.steps[-1].command == wanted


def test_the_expectations_of_such_a_step_are_still_checked(read):
    with pytest.raises(Invalid, match='unknown field "rund"'):
        read(CLEAN + "  - {action: fly, refused: invalid, expect: {rund: 1}}")


@pytest.mark.parametrize(
    "setup",
    [
        {"ruleset": "chess", "combatants": []},
        {"combatants": 3},
        {"ruleset": "3d6", "extra": 1, "options": 4, "combatants": [{"id": "a", "sheet": 5}, 6]},
        {"ruleset": "3d6", "combatants": [{"id": "a", "sheet": {"st": "many", "luck": 1}}]},
    ],
)
def test_a_scenario_that_expects_to_be_refused_keeps_its_mistakes(read, setup):
    (scenario,) = read(json.dumps(setup | {"refused": "invalid"}))
    assert (scenario.setup, scenario.refused) == (setup, "invalid")


def test_someone_who_joins_can_be_named_from_then_on(read):
    join = "  - {action: join, combatant: {id: Cy, sheet: {ST: 9, dx: 9, ht: 9}}}\n"
    act = "  - {actor: cy, action: pass}\n"
    assert read(CLEAN + join + act)[0].steps[-1].command["actor"] == "Cy"
    with pytest.raises(Invalid, match='unknown combatant "cy"'):
        read(CLEAN + act + join)


def test_several_scenarios_and_their_steps_have_places(read):
    read(f"---\n{CLEAN}---\n---\n{CLEAN}")
    lines = [[place.line for place in each.places] for each in locate_scenarios("f.yaml")]
    assert lines == [[2, 20, 27], [30, 48, 55]]


def test_a_json_list_holds_several_scenarios(read):
    one = {"ruleset": "opposed", "combatants": [{"id": "a", "sheet": {"health": 1}}]}
    assert [each.setup for each in read(json.dumps([one, one]))] == [one, one]


@pytest.mark.parametrize(("text", "message"), [("# later\n", "holds no"), ("hello", "a mapping")])
def test_a_file_with_no_scenario_is_a_mistake(read, text, message):
    with pytest.raises(Invalid, match=message):
        read(text)

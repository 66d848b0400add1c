import pytest

from tussle import Fight, limits
from tussle.errors import Invalid

ANA, BO, CY = ({"id": id, "sheet": {"health": 10}} for id in ("ana", "bo", "cy"))


def create(**fields):
    return Fight({"ruleset": "opposed", "combatants": [ANA, BO]} | fields)


def test_by_default_each_is_a_team_named_by_its_id_and_the_first_faces_the_rest():
    combatants = create(combatants=[ANA, BO, CY]).state["combatants"]
    assert [(who["name"], who["team"], who["position"]) for who in combatants.values()] == [
        ("ana", "ana", [0, 0]),
        ("bo", "bo", [1, 0]),
        ("cy", "cy", [1, 0]),
    ]


def armed(*ids):
    return {
        "id": "ana",
        "sheet": {"health": 1, "weapons": [{"id": i, "damage": "d4"} for i in ids]},
    }


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"ruleset": "oposed"}, 'Did you mean "opposed"'),
        ({"combatants": []}, r"\$.combatants"),
        ({"combatants": [ANA] * (limits.COMBATANTS + 1)}, r"\$.combatants"),
        ({"combatants": [ANA, ANA]}, 'Two combatants have the id "ana"'),
        ({"combatants": [ANA, BO | {"sheet": {"health": 0}}]}, r"\$.combatants\[1\].sheet.health"),
        ({"combatants": [armed("axe", "axe")]}, 'Two items have the id "axe"'),
        ({"combatants": [ANA | {"sheet": {"health": 1, "skills": {"A": 1, "a": 2}}}]}, "twice"),
        ({"options": {"order": ["ana"]}}, "exactly once"),
        ({"options": {"order": ["ana", "bo", "bo"]}}, "exactly once"),
        ({"options": {"order": ["ana", "zed"]}}, 'Unknown combatant "zed"'),
        ({"options": {"turn": "free"}}, 'Did you mean "turns"'),
        ({"options": {"turn_seconds": 0}}, r"\$.options.turn_seconds"),
        ({"options": {"turn_seconds": float("nan")}}, r"\$.options.turn_seconds"),
        ({"options": {"unarmed_damage": "lots"}}, "is not dice"),
        ({"options": {"obstacles": [[1, 0]]}}, r"is an obstacle - at `\$.combatants\[1\]"),
        ({"rolls": {"ana.initiative": 5}}, "1d4 shows 1 to 4"),
    ],
)
def test_a_bad_setup_is_invalid_and_the_cause_is_named(fields, cause):
    with pytest.raises(Invalid, match=cause):
        create(**fields)

import pytest

from tests.rulesets.three_d6.duel import PSYCHIC, Duel

BO = {"hp": 20, "skills": {"acrobatics": 12}, "weapons": [{"id": "rod", "damage": "1d"}]}


def attack(posture):
    return lambda f: f.set("ana", posture).do("ana", "strike", "bo").level("ana", "attack")


def defense(answer, condition="alert"):
    def level(fight):
        fight.set("bo", condition).do("ana", "strike", "bo", answer=answer)
        return fight.level("bo", "defense")

    return level


def unseen(purpose):
    def level(fight):
        fight.do("ana", "grapple", "bo", using="telekinesis", answer="parry")
        return fight.level("bo", purpose)

    return level


def grip(fight):
    return fight.do("bo", "break_free", "ana").level("ana", "contest")


def pin(fight):
    return fight.grab().set("bo", "prone").do("ana", "pin", "bo", ana_contest=3)


def after(amount, **fields):
    return lambda fight: fight.hurt("bo", amount, **fields).bo["conditions"]


@pytest.mark.parametrize(
    ("option", "value", "outcome", "expected"),
    [
        ("prone_attack_penalty", 1, attack("prone"), 11),
        ("kneeling_attack_penalty", 1, attack("kneeling"), 11),
        ("prone_defense_penalty", 1, defense("dodge", "prone"), 8),
        ("kneeling_defense_penalty", 1, defense("dodge", "kneeling"), 8),
        ("stunned_penalty", 1, defense("dodge", "stunned"), 8),
        ("retreat_dodge_bonus", 5, defense("retreat_dodge"), 14),
        ("retreat_bonus", 5, defense("retreat_parry"), 14),
        ("acrobatic_bonus", 5, defense("acrobatic_dodge"), 14),
        ("invisible_penalty", 1, unseen("defense"), 8),
        ("notice_penalty", 1, unseen("check"), 9),
        ("hold_bonus", 1, lambda fight: grip(fight.grab()), 11),
        ("pin_bonus", 1, lambda fight: grip(pin(fight)), 11),
        ("max_shock", 6, lambda fight: fight.hurt("bo", 9).bo["marks"]["shock"], 6),
        ("knockout_margin", 1, after(11, bo_knockdown=13), ["prone", "unconscious"]),
        ("certain_death_multiple", 1, after(40), ["dead", "prone"]),
        ("burning_at", 1, after(1, type="burning"), ["burning", "shock"]),
        ("ablaze_at", 4, after(4, type="burning"), ["ablaze", "shock"]),
        ("flesh_burns_at", 1, after(1, type="burning"), ["ablaze", "shock"]),
        ("ablaze_readies", 1, lambda f: after(0)(f.set("bo", "ablaze").do("bo", "extinguish")), []),
    ],
)
def test_a_house_rule_replaces_its_number(option, value, outcome, expected):
    assert outcome(Duel(PSYCHIC, BO, **{option: value})) == expected


def test_a_table_can_make_items_catch_sooner():
    bo = {"weapons": [{"id": "rod", "damage": "1d", "material": "wood"}]}
    fight = Duel(bo=bo, items_burn_at=2).hurt("bo", 2, type="burning")
    assert fight.next_round().bo["holding"] == []

"""What whole fights tell, where one event alone would mislead or say nothing."""

import pytest

from tests.projections.test_secrecy import view
from tests.projections.test_secret_pairs import FIGHTER, PERSON
from tussle import Fight


def duel(ruleset, sheet, bo=(), version=None, **options):
    pair = [{"id": "Ana", "sheet": sheet}, {"id": "Bo", "sheet": sheet | dict(bo)}]
    pair = [who | {"id": who["id"].lower(), "name": who["id"]} for who in pair]
    setup = {"ruleset": ruleset, "combatants": pair, "options": {"turns": "free"} | options}
    return Fight(setup | {"ruleset_version": version}, seed=1, clock=lambda: 0)


def story(fight):
    return [line["text"] for line in fight.timeline()]


def test_a_fire_that_rolls_below_zero_says_why_it_still_hurts():
    fight = duel("3d6", PERSON)
    fight.send({"action": "set_condition", "target": "bo", "condition": "burning"})
    fight.send({"action": "end_round", "rolls": {"bo.damage": 2}})
    told = story(fight)
    roll = told.index(
        "Bo rolls damage (burning): scripted 2 on 1d6, -4 = -2; fire always does at least 1."
    )
    assert told[roll + 1] == "Bo loses 1 HP, leaving 11 (fire, torso)."


def test_a_stun_that_rolled_2_lasts_2_rounds_after_the_one_that_does_not_count():
    fight = duel("d20", FIGHTER | {"attacks": 1}, turns="ordered", order=["bo", "ana"])
    fight.act("bo", "pass")
    fight.act("ana", "strike", target="bo", declare="knockout", rolls={"ana.attack": 20})
    fight.act("bo", "decline", rolls={"bo.pain": 20, "ana.duration": 2})
    timers = [line["text"] for line in fight.timeline() if line["type"] == "status"]
    assert timers[0] == 'Bo\'s status "stunned" lasts until a round next ends, then 2 more rounds.'


def test_a_trip_of_someone_who_is_down_says_why_nothing_comes_of_it():
    fight = duel("opposed", {"health": 10})
    fight.send({"action": "set_condition", "target": "bo", "condition": "prone"})
    fight.act("ana", "trip", target="bo", rolls={"ana.contest": 4, "bo.contest": 1})
    assert story(fight)[-1] == "Bo is on the ground already."


def thrown(answer, natural, version=None, **options):
    known = dict.fromkeys(("throw", "roll_with_impact", "break_fall", "maintain_balance"), 1)
    fight = duel("d20", FIGHTER | {"actions": known}, version=version, **options)
    fight.act("ana", "throw", target="bo", rolls={"ana.attack": 10})
    fight.act("bo", "decline")
    fight.act("bo", answer, rolls={"bo.deflection": natural})
    return [line["text"] for line in fight.timeline() if line["type"] == "remark"]


@pytest.mark.parametrize(
    ("answer", "natural", "told"),
    [
        ("break_fall", 11, ["Bo's break fall works, and the blow does no damage."]),
        ("break_fall", 10, []),
        (
            "maintain_balance",
            11,
            ["Bo keeps their balance, and the blow does not knock them down."],
        ),
        ("maintain_balance", 10, []),
    ],
)
def test_a_deflection_that_leaves_no_other_event_is_told(answer, natural, told):
    assert thrown(answer, natural) == told
    assert thrown(answer, natural, version=2) == []


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"bounds": [[0, 0], [1, 1]]}, ["The edge of the arena stops Bo short."]),
        ({"obstacles": [[2, 0]]}, ["An obstacle stops Bo short."]),
        ({"bounds": [[0, 0], [2, 1]]}, []),
    ],
)
def test_a_throw_that_is_cut_short_says_by_what(options, told):
    assert thrown("break_fall", 1, **options) == told


def test_an_attack_from_behind_is_told():
    fight = duel("d20", FIGHTER)
    fight.act("bo", "move", to=[2, 0], pace="shuffle")
    fight.act("ana", "strike", target="bo", to=[1, 0], rolls={"ana.attack": 10})
    assert "Ana's attack comes from behind Bo." in story(fight)


def test_a_skipped_turn_is_followed_by_its_reason():
    fight = duel("3d6", PERSON | {"attacks": 1}, turns="ordered", order=["ana", "bo"])
    fight.send({"action": "set_condition", "target": "bo", "condition": "paralyzed"})
    fight.act("ana", "pass")
    told = story(fight)
    assert told[told.index("Bo's turn is skipped.") + 1] == "Bo is paralyzed, and cannot act."


def test_the_end_of_a_mark_says_what_has_ended():
    fight = duel("d20", FIGHTER)
    fight.act("ana", "move", to=[0, 1], pace="shuffle")
    fight.send({"action": "end_round"})
    assert "Ana's move no longer helps their defence." in story(fight)


def test_a_burning_item_is_named():
    fight = duel(
        "3d6",
        PERSON | {"hp": 40},
        bo={"weapons": [{"id": "staff", "damage": "1d6", "skill": 10, "material": "wood"}]},
    )
    fight.send({"action": "damage", "target": "bo", "amount": 10, "type": "burning"})
    assert "The staff catches fire in Bo's hands." in story(fight)


def test_a_status_whose_level_is_no_strength_has_words_of_its_own():
    fight = duel("3d6", PERSON)
    fight.send({"action": "damage", "target": "bo", "amount": 7, "part": "left_arm"})
    assert 'Bo\'s status "crippled left arm" keeps that part from being used.' in story(fight)


def with_content(content, *conditions, ruleset="d20", sheet=FIGHTER):
    pair = [{"id": id.lower(), "name": id, "sheet": sheet} for id in ("Ana", "Bo")]
    pair[1]["carry"] = {"conditions": list(conditions)}
    setup = {"ruleset": ruleset, "combatants": pair, "options": {"turns": "free"}}
    return Fight(setup | {"content": content}, seed=1, clock=lambda: 0)


def test_a_ward_says_what_it_took_and_what_it_has_left():
    fight = with_content({"statuses": {"warded": {"absorbs": 10}}}, "warded")
    for amount in 4, 9:
        fight.send({"action": "damage", "target": "bo", "amount": amount})
    told = story(fight)
    assert 'Bo\'s status "warded" can absorb 6 more damage.' in told
    assert "Bo is not hurt (game master; warded makes it 0)." in told
    assert "Bo loses 3 HP, leaving 27 (game master; warded makes it 3)." in told


def test_doses_are_told_as_a_stack():
    fight = with_content({"statuses": {"bleeding": {"stacks": 5}}}, "bleeding")
    fight.send({"action": "set_condition", "target": "bo", "condition": "bleeding"})
    assert 'Bo\'s status "bleeding" is stacked 2 deep.' in story(fight)


def test_an_empty_pool_of_the_games_own_is_not_said_to_be_unhurt():
    sap = {"range": 1, "then": [{"damage": 2, "pool": "mana"}] * 2}
    fight = with_content({"pools": {"mana": 2}, "actions": {"sap": sap}})
    fight.act("ana", "sap", target="bo")
    assert story(fight)[-2:] == ["Bo loses 2 mana, leaving 0 (sap).", "Bo loses no mana (sap)."]


def test_a_position_is_told_once_unless_a_side_of_it_has_words_of_its_own():
    mount = {"holder": {"modifiers": {"contest": 1}}, "held": {"begins": "is flat on the mat"}}
    tie_up = {"like": "grapple", "then": [{"position": "mount"}]}
    content = {"positions": {"mount": mount}, "actions": {"tie_up": tie_up}}
    fight = with_content(content, ruleset="opposed", sheet={"health": 10})
    fight.act("ana", "tie_up", target="bo", rolls={"ana.contest": 4, "bo.contest": 1})
    fight.act("ana", "release", target="bo")
    changes = [line for line in fight.timeline() if line["type"] == "transition"]
    assert [line["text"] for line in changes if line["role"] == "outcome"][1:] == [
        "Ana now has Bo in mount (tie up).",
        "Bo is flat on the mat (tie up).",
        "Ana no longer has Bo in mount (release).",
        "Ana no longer holds Bo's body.",
    ]


def test_what_a_hidden_status_ends_is_part_of_a_spectators_story():
    shed = {"hidden": True, "when": {"hurt": [{"clear": "slow"}]}}
    fight = with_content({"statuses": {"shed": shed, "slow": {}}}, "shed", "slow")
    fight.send({"action": "damage", "target": "bo", "amount": 1})
    told = [line["text"] for line in view(fight, "a spectator")[1] if line["role"] == "outcome"]
    assert told[-1] == "Bo is no longer slow (something hidden)."


def test_a_crippling_blow_says_why_less_is_lost_than_was_dealt():
    fight = duel("3d6", PERSON)
    for _ in range(2):
        fight.send({"action": "damage", "target": "bo", "amount": 9, "part": "left_arm"})
    first, second = (line["text"] for line in fight.timeline() if line["type"] == "damage")
    assert first.endswith("damage: 9; a limb takes no more than the 7 that cripple it).")
    assert second.endswith("damage: 9; a part that is crippled already takes 0).")

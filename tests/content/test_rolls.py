"""What statuses do to rolls and sheets, and what other teams learn of a hidden one."""

from fractions import Fraction

import pytest

from tests.content.arena import data, each_ruleset
from tests.content.stage import BEARS, SAVES, Stage, spell, trait
from tussle.statemachine.questions.options import option_documents

pytestmark = each_ruleset
GAMBLE = spell({"damage": 1}, roll={"dice": "1d6", "needs": 5})


def odds(fight, action="cast", team=None):
    viewpoint = team and frozenset({team})
    options = option_documents(fight.record.state, "ana", odds=True, viewpoint=viewpoint)
    return next(Fraction(o["odds"]["fraction"]) for o in options if o["group"] == action)


@pytest.mark.parametrize(("keep", "chance", "lost"), [("best", "5/9", 1), ("worst", "1/9", 0)])
@pytest.mark.parametrize(("field", "bearer"), [("twice", "ana"), ("against", "bo")])
def test_of_two_rolls_one_is_kept_and_the_odds_are_exact(
    ruleset, field, bearer, keep, chance, lost
):
    fight = Stage(ruleset, trait(**{field: {"check": keep}}) | GAMBLE, **{bearer: BEARS})
    assert odds(fight) == Fraction(chance)
    fight.do("cast", target="bo", rolls={"ana.check": [2, 6]})
    assert fight.lost("bo") == lost
    which = "second" if keep == "best" else "first"
    assert f"Ana rolls twice and keeps the {keep}: the {which}." in fight.told()


def test_the_best_and_the_worst_cancel_out(ruleset):
    content = trait(twice={"check": "best"}, against={"check": "worst"}) | GAMBLE
    assert odds(Stage(ruleset, content, ana=BEARS, bo=BEARS)) == Fraction(1, 3)


def test_an_attack_that_is_rolled_twice_fails_only_if_both_rolls_do(ruleset):
    plain = odds(Stage(ruleset, {}), "strike")
    # With 1d4 against 1d4, the better of two wins (3 * 7 + 2 * 5 + 1 * 3) times in 64.
    wanted = Fraction(34, 64) if ruleset == "opposed" else 1 - (1 - plain) ** 2
    assert odds(Stage(ruleset, trait(twice={"attack": "best"}), ana=BEARS), "strike") == wanted


def test_a_modifier_counts_while_its_test_holds(ruleset):
    entries = [{"check": 1}, {"check": 2, "if": {"other": {"is": "prone"}}}]
    fight = Stage(ruleset, trait(modifiers=entries) | GAMBLE, ana=BEARS)
    assert odds(fight) == Fraction(3, 6)
    fight.give("prone")
    assert odds(fight) == Fraction(5, 6)


def test_against_is_for_the_rolls_of_others(ruleset):
    fight = Stage(ruleset, trait(against={"attack": 2}), ana=BEARS, bo=BEARS)
    first, *others = data(fight.strike(), "roll")
    assert first["modifiers"]["against_trait"] == 2
    assert not [roll for roll in others if "against_trait" in roll.get("modifiers", {})]


NUMBERS = {
    "3d6": {"ht": 1},
    "d20": {"bonuses": {"save_vs_magic": 1}},
    "opposed": {"skills": {"brawn": 1}},
}


def test_a_status_adds_to_the_sheet_while_it_lasts_also_to_an_amended_one(ruleset):
    def rolled():
        [roll] = data(fight.turn("cast", target="bo"), "roll")
        return roll["dice"] if ruleset == "opposed" else sum(roll.get("modifiers", {}).values())

    fight = Stage(
        ruleset, trait(sheet=NUMBERS[ruleset]) | spell({"heal": 0, "resist": SAVES[ruleset][0]})
    )
    usual, raised = {"3d6": (10, 11), "d20": (0, 1), "opposed": ("1d4", "1d6")}[ruleset]
    sheet = fight.record.state.who("bo").sheet.fields
    fight.give("trait")
    assert rolled() == raised
    fight.gm("amend", "bo", sheet=sheet)
    assert rolled() == raised
    fight.gm("clear_condition", "bo", condition="trait")
    assert rolled() == usual


def test_a_sheet_changes_only_as_far_as_it_can_and_full_pools_stay(ruleset):
    health = "health" if ruleset == "opposed" else "hp"
    content = trait(sheet={health: -1000}) | spell({"damage": {"of": health, "times": 3}})
    fight = Stage(ruleset, content, ana=BEARS)
    fight.do("cast", target="bo")
    assert fight.lost() == [0, 3 * 1] and fight.of("ana")["full"]["hp"] == 40


def test_a_hidden_status_shows_once_it_affects_another(ruleset):
    mends = [{"heal": "1d4"}, {"apply": "marked"}]
    pricks = {"was_hit": [{"damage": 1, "who": "other"}]}
    fight = Stage(ruleset, trait(hidden=True, turns=5, each_turn=mends, when=pricks))
    fight.give("trait")
    fight.gm("end_round")
    assert "trait" in fight.seen_by("bo") and "marked" in fight.seen_by("ana")
    assert "trait" not in fight.seen_by("ana")
    fight.strike()
    assert "'conditions': ['marked', " in fight.seen_by("ana")
    assert "Bo turns out to be trait." in fight.told()


def test_a_hidden_status_is_carried_for_its_own_team_alone(ruleset):
    fight = Stage(ruleset, trait(hidden=True), bo=BEARS)
    fight.gm("leave", "bo")
    fight.gm("end")
    assert fight.result()["combatants"]["bo"]["carry"]["conditions"] == ["trait"]
    assert "trait" not in fight.seen_by("ana")


def test_odds_and_needs_ignore_it_until_a_roll_has_met_it(ruleset):
    content = trait(hidden=True, against={"check": -1}) | GAMBLE
    content["actions"] = content["actions"] | {
        "exploit": {"range": 1, "needs": {"target": ["trait"]}}
    }
    fight = Stage(ruleset, content, bo=BEARS)
    assert (odds(fight, team="ana"), odds(fight)) == (Fraction(2, 6), Fraction(1, 6))
    assert fight.refusal("exploit", target="bo") == "needs_condition"
    fight.turn("cast", target="bo")
    assert odds(fight, team="ana") == Fraction(1, 6) and "exploit" in fight.offered()


@pytest.mark.parametrize("step", [{"reverse": True}, {"clear": "grappled"}, {"zone": "fog"}])
def test_a_hidden_status_shows_once_it_changes_a_hold_or_the_ground(ruleset, step):
    content = trait(hidden=True, when={"turn_end": [step]}) | {"zones": {"fog": {}}}
    fight = Stage(ruleset, content, bo=BEARS)
    fight.gm("end_round")
    assert ("trait" in fight.seen_by("ana")) == ("zone" in step)
    fight.grab()
    assert "trait" in fight.seen_by("ana")

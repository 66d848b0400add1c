import pytest

from tests.content.arena import GRABS, Arena, data, each_ruleset
from tussle.errors import Invalid, NotAllowed

POISON = {"poisoned": {"turns": 2, "each_turn": [{"damage": 1, "direct": True}]}}
MARK = {"mark": {"range": 1, "then": [{"apply": "poisoned"}]}}


@each_ruleset
def test_a_status_ticks_as_each_of_its_turns_begins_and_ends_with_the_last(ruleset):
    fight = Arena(ruleset, POISON, MARK, turns="ordered")
    fight.do("mark", target="bo")
    assert (fight.state["turn"], fight.of("bo")["hp"]) == ("bo", 39)
    fight.do("pass", "bo")
    fight.do("pass")
    assert fight.of("bo")["hp"] == 38 and "poisoned" in fight.has()
    fight.do("pass", "bo")
    assert "poisoned" not in fight.has()
    fight.do("pass")
    assert fight.of("bo")["hp"] == 38


@each_ruleset
def test_the_turn_in_which_a_status_is_applied_does_not_count(ruleset):
    fight = Arena(ruleset, {"quick": {"turns": 1}}, turns="ordered")
    fight.give("quick", "ana")
    fight.do("pass")
    fight.do("pass", "bo")
    assert fight.has("ana") == ["quick"]
    fight.do("pass")
    assert fight.has("ana") == []


@each_ruleset
def test_the_skipped_turns_of_the_unconscious_count(ruleset):
    fight = Arena(ruleset, POISON, turns="ordered")
    fight.give("unconscious")
    fight.give("poisoned")
    for _ in range(3):
        fight.do("pass")
    assert (fight.of("bo")["hp"], fight.has()) == (38, ["prone", "unconscious"])


@each_ruleset
def test_a_ticks_damage_names_whoever_applied_it_and_its_dice_are_the_bearers(ruleset):
    statuses = {"poisoned": {"each_turn": [{"damage": "1d4"}], "modifiers": {"damage": 5}}}
    fight = Arena(ruleset, statuses, MARK)
    fight.do("mark", target="bo")
    [hurt] = data(fight.gm("end_round", rolls={"bo.damage": 3}), "damage")
    assert (hurt["by"], hurt["cause"], hurt["lost"]) == ("ana", "poisoned", {"hp": 3})


@each_ruleset
def test_a_tick_can_feed_whoever_applied_it(ruleset):
    drain = {"poisoned": {"each_turn": [{"damage": 2}, {"heal": 2, "who": "self"}]}}
    fight = Arena(ruleset, drain, MARK, ana={"carry": {"pools": {"hp": 30}}})
    fight.do("mark", target="bo")
    fight.gm("end_round")
    assert (fight.of("ana")["hp"], fight.of("bo")["hp"]) == (32, 38)


def test_a_tick_asks_for_no_deflection():
    blast = {"shelled": {"each_turn": [{"damage": 4, "type": "explosion"}]}}
    bo = {"sheet": {"actions": {"roll_with_impact": 1}}, "carry": {"conditions": ["shelled"]}}
    fight = Arena("d20", blast, bo=bo, turns="ordered", order=["bo", "ana"])
    assert (fight.state["pending"], fight.of("bo")["hp"]) == (None, 36)


@each_ruleset
def test_the_dead_suffer_no_ticks(ruleset):
    fight = Arena(ruleset, POISON)
    fight.give("poisoned")
    fight.give("dead")
    assert data(fight.gm("end_round"), "damage") == []


@each_ruleset
def test_rounds_end_with_the_nth_round_end(ruleset):
    fight = Arena(ruleset, {"slow": {"rounds": 2}})
    fight.give("slow")
    fight.gm("end_round")
    assert fight.has() == ["slow"]
    fight.gm("end_round")
    assert fight.has() == []


@each_ruleset
@pytest.mark.parametrize(("bearer", "outlasts_the_round"), [("ana", True), ("bo", False)])
def test_a_round_in_which_the_bearer_has_no_turn_left_does_not_count(
    ruleset, bearer, outlasts_the_round
):
    fight = Arena(ruleset, {"slow": {"rounds": 1}}, turns="ordered")
    fight.do("pass")
    fight.give("slow", bearer)
    fight.do("pass", "bo")
    assert (fight.has(bearer) == ["slow"]) == outlasts_the_round


@each_ruleset
def test_without_a_time_it_lasts_until_it_is_cleared(ruleset):
    fight = Arena(ruleset, {"cursed": {}})
    fight.give("cursed")
    for _ in range(5):
        fight.gm("end_round")
    assert fight.has() == ["cursed"]
    [change] = data(fight.gm("clear_condition", "bo", condition="cursed"), "transition")
    assert (change["from"], change["to"], fight.has()) == ("cursed", "none", [])


@each_ruleset
@pytest.mark.parametrize(("first", "second"), [(3, 1), (1, 3)])
def test_without_again_the_longer_time_counts(ruleset, first, second):
    fight = Arena(ruleset, {"slow": {}})
    fight.give("slow", turns=first)
    fight.give("slow", turns=second)
    assert fight.of("bo")["marks"] == {"slow_turns": 3}


@each_ruleset
def test_linked_statuses_are_one_machine_and_may_loop(ruleset):
    statuses = {
        "day": {"turns": 1, "after": "night"},
        "night": {"turns": 1, "after": "day", "again": "dawn"},
        "dawn": {},
    }
    fight = Arena(ruleset, statuses)
    fight.give("day")
    seen = []
    for _ in range(3):
        fight.gm("end_round")
        seen += fight.has()
    fight.give("day")
    assert (seen, fight.has()) == (["night", "day", "night"], ["dawn"])
    assert {change["machine"] for change in data(fight.events(), "transition")} == {"day"}


@pytest.mark.parametrize(
    ("ruleset", "purpose", "plain", "helped"),
    [
        ("3d6", "attack", "20/27", "49/54"),
        ("d20", "attack", "4/5", "9/10"),
        ("opposed", "contest", "3/8", "13/16"),
    ],
)
def test_a_modifier_helps_shows_under_its_name_and_counts_in_the_odds(
    ruleset, purpose, plain, helped
):
    fight, (grab, hits, _) = (
        Arena(ruleset, {"blessed": {"modifiers": {purpose: 2}}}),
        GRABS[ruleset],
    )

    def odds():
        return next(o for o in fight.options("ana", odds=True) if o["command"]["action"] == grab)[
            "odds"
        ]["fraction"]

    assert odds() == plain
    fight.give("blessed", "ana")
    assert odds() == helped
    assert data(fight.do(grab, target="bo", rolls=hits), "roll")[0]["modifiers"]["blessed"] == 2


def test_a_status_named_like_a_skill_adds_to_it():
    fight = Arena(
        "3d6", {"judo": {"modifiers": {"attack": 1}}}, ana={"sheet": {"skills": {"judo": 14}}}
    )
    fight.give("judo", "ana")
    assert data(fight.do("grapple", target="bo"), "roll")[0]["level"] == 15


@each_ruleset
def test_a_status_forbids_an_action_and_whatever_is_like_it(ruleset):
    grab = GRABS[ruleset][0]
    fight = Arena(ruleset, {"oiled": {"forbids": [grab]}}, {"hug": {"like": grab}})
    assert {grab, "hug"} <= fight.offered()
    fight.give("oiled", "ana")
    assert fight.offered().isdisjoint({grab, "hug"})
    with pytest.raises(NotAllowed, match=f"Ana cannot {grab} while oiled"):
        fight.do("hug", target="bo")


@pytest.mark.parametrize("ruleset", ["3d6", "d20"])
def test_a_status_forbids_an_answer_by_its_exact_name(ruleset):
    fight, (grab, hits, _) = Arena(ruleset, {"netted": {"forbids": ["dodge"]}}), GRABS[ruleset]
    fight.give("netted")
    fight.act("ana", grab, target="bo", rolls=hits)
    assert "parry" in fight.offered("bo") and "dodge" not in fight.offered("bo")
    with pytest.raises(NotAllowed, match="Bo cannot dodge while netted"):
        fight.act("bo", "dodge")


def test_whoever_cannot_move_takes_no_step_with_an_attack():
    fight = Arena("d20", {"rooted": {"forbids": ["move"]}})
    fight.give("rooted", "ana")
    with pytest.raises(NotAllowed, match="cannot move while rooted"):
        fight.do("strike", target="bo", to=[0, 1])


@each_ruleset
def test_the_timeline_uses_a_statuss_own_words_or_else_its_name(ruleset):
    own = {"turns": 1, "begins": "turns {green}", "ends": "looks well again"}
    fight = Arena(ruleset, {"sick": own, "very_slow": {"turns": 1}})
    fight.give("sick")
    fight.give("very_slow")
    fight.gm("end_round")
    assert {
        "Bo turns {green} (game master).",
        "Bo looks well again (its time is up).",
        "Bo is very slow (game master).",
        "Bo is no longer very slow (its time is up).",
    } <= set(fight.told())


@each_ruleset
def test_a_stock_condition_with_a_time_ends_by_that_time_alone(ruleset):
    fight = Arena(ruleset)
    fight.give("prone", rounds=2)
    with pytest.raises(NotAllowed, match="Only time ends it"):
        fight.do("stand", "bo")
    fight.gm("end_round")
    assert fight.has() == ["prone"]
    fight.gm("end_round")
    assert fight.has() == []


@each_ruleset
@pytest.mark.parametrize("by_a_step", [True, False])
def test_a_short_time_does_not_shield_from_a_stock_condition_with_no_end(ruleset, by_a_step):
    fight = Arena(ruleset, actions={"freeze": {"range": 1, "then": [{"apply": "paralyzed"}]}})
    fight.give("paralyzed", turns=1)
    fight.do("freeze", target="bo") if by_a_step else fight.give("paralyzed")
    fight.gm("end_round")
    assert fight.has() == ["paralyzed"]


@each_ruleset
def test_healing_does_not_cut_a_timed_sleep_short(ruleset):
    fight = Arena(ruleset, bo={"carry": {"pools": {"hp": 30}}})
    fight.give("unconscious", turns=2)
    fight.gm("heal", "bo", amount=5)
    assert "unconscious" in fight.has()


@each_ruleset
def test_a_short_knockout_does_not_erase_a_long_stun(ruleset):
    fight = Arena(ruleset)
    fight.give("stunned", rounds=3)
    fight.give("unconscious", rounds=1)
    seen = []
    for _ in range(3):
        fight.gm("end_round")
        seen.append("stunned" in fight.has())
    assert (seen, fight.has()) == ([True, True, False], ["prone"])


@each_ruleset
def test_the_game_master_ends_a_timed_condition_at_once(ruleset):
    fight = Arena(ruleset)
    fight.give("stunned", rounds=3)
    fight.give("unconscious", rounds=3)
    fight.give("alert")
    assert (fight.has(), fight.of("bo").get("marks", {})) == (["prone"], {})


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"condition": "dead", "turns": 1}, "cannot be given for a time"),
        ({"condition": "prone", "turns": 1, "rounds": 1}, "not both"),
    ],
)
def test_a_time_that_makes_no_sense_is_invalid(fields, message):
    with pytest.raises(Invalid, match=message):
        Arena("opposed").gm("set_condition", "bo", **fields)


@each_ruleset
def test_a_status_with_no_end_does_not_make_another_of_its_machine_endless(ruleset):
    fight = Arena(ruleset, {"poisoned": {"turns": 2, "after": "weakened"}, "weakened": {}})
    fight.give("poisoned")
    fight.give("weakened")
    assert (fight.has(), fight.of("bo")["marks"]) == (["poisoned"], {"poisoned_turns": 2})


@each_ruleset
def test_a_step_for_whoever_applied_a_status_is_skipped_if_nobody_did(ruleset):
    fight = Arena(ruleset, {"leech": {"each_turn": [{"damage": 2}, {"heal": 2, "who": "self"}]}})
    fight.give("leech")
    fight.gm("end_round")
    assert fight.of("bo")["hp"] == 38


@each_ruleset
@pytest.mark.parametrize("turns", ["free", "ordered"])
def test_a_tick_that_decides_the_fight_ends_it_in_that_round(ruleset, turns):
    fight = Arena(
        ruleset, {"doomed": {"each_turn": [{"damage": 500}]}}, turns=turns, end_when="last_team"
    )
    fight.give("doomed")
    fight.gm("end_round")
    assert (fight.result()["winner"], fight.result()["rounds"]) == ("ana", 1)

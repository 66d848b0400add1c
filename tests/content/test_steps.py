"""Tests, areas, costs, reactions and the steps that go with them."""

import pytest

from tests.content.arena import SIGNED, data, each_ruleset
from tests.content.stage import BEARS, SAVES, STRIKES, Stage, spell, trait
from tussle import limits
from tussle.statemachine.questions.appearance import descriptions

pytestmark = each_ruleset
HALF_DEAD = {"carry": {"pools": {"hp": 20}}}
MANA = {"pools": {"mana": 5}}

# A test, who it holds for, and who it does not.
TESTS = [
    ({"is": "trait"}, {"bo": BEARS}, {"ana": BEARS}),
    ({"not": ["trait", "prone"]}, {"ana": BEARS}, {"bo": {"has": ["prone"]}}),
    ({"below": {"hp": "51%"}}, {"bo": HALF_DEAD}, {}),
    ({"below": {"hp": 20}}, {"bo": {"carry": {"pools": {"hp": 19}}}}, {"bo": HALF_DEAD}),
    ({"above": {"hp": "50%"}}, {}, {"bo": HALF_DEAD}),
    ({"above": {"trait": 1}}, {"bo": {"has": [{"name": "trait", "level": 2}]}}, {"bo": BEARS}),
    ({"within": 2}, {"bo": {"at": [2, 2]}}, {"bo": {"at": [3, 0]}}),
    ({"behind": True}, {"bo": {"facing": [5, 0]}}, {"ana": {"facing": [-5, 0]}}),
    ({"meta": {"kind": "undead"}}, {"bo": {"meta": {"kind": ["big", "undead"]}}}, {}),
    ({"side": "allies"}, {"bo": {"team": "ana"}}, {}),
    ({"near": {"within": 1, "side": "enemies"}}, {"cy": {"at": [2, 0]}}, {"cy": {"at": [3, 0]}}),
    ({"self": {"is": "trait"}}, {"ana": BEARS}, {"bo": BEARS}),
    ({"other": {"is": "trait"}}, {"bo": BEARS}, {"ana": BEARS}),
    ({"any": [{"is": "prone"}, {"is": "trait"}]}, {"bo": BEARS}, {}),
    ({"is": "trait", "within": 1}, {"bo": BEARS}, {"bo": BEARS | {"at": [2, 0]}}),
]


@pytest.mark.parametrize(("test", "holds", "fails"), TESTS, ids=[str(each[0]) for each in TESTS])
def test_a_test_decides_a_step_and_what_an_action_needs(ruleset, test, holds, fails):
    content = trait(stacks=3) | spell({"apply": "marked", "if": test})
    content["actions"]["choosy"] = {"range": 9, "needs": test}
    for cast, wanted in (holds, True), (fails, False):
        fight = Stage(ruleset, content, **cast)
        assert (
            fight.check({"actor": "ana", "action": "choosy", "target": "bo"})["allowed"] == wanted
        )
        fight.do("cast", target="bo")
        assert ("marked" in fight.has()) == wanted


def test_holding_is_of_the_other_party_or_of_an_item(ruleset):
    actions = {
        name: {"range": 1, "needs": {"self": {"holding": what}}}
        for name, what in (("squeeze", True), ("swing", "club"))
    }
    club = {"id": "club", "damage": "1d6"}
    fight = Stage(ruleset, {"actions": actions}, bo={"sheet": {"weapons": [club]}})
    assert [actions.keys() & fight.offered(id) for id in ("ana", "bo")] == [set(), {"swing"}]
    fight.grab()
    assert "squeeze" in fight.offered()


@pytest.mark.parametrize(("start", "lost"), [(-2, 3 + 2), (-1, 3)])
def test_a_charge_is_a_hit_by_that_action_after_a_move(ruleset, start, lost):
    charge = {"damage": 2, "who": "other", "if": {"self": {"moved": 2}, "action": "strike"}}
    ana = BEARS | {"at": [start, 0]}
    fight = Stage(ruleset, trait(when={"hit": [charge]}), ana=ana)
    rolls = STRIKES[ruleset][0] | ({"ana.attack": 7} if ruleset == "3d6" else {})
    fight.do("strike", target="bo", to=[0, 0], rolls=rolls)
    assert fight.lost("bo") == lost


def test_dealt_counts_the_usual_outcome_and_the_steps_so_far(ruleset):
    steps = [{"damage": 2}, {"heal": {"of": "dealt"}, "who": "self"}]
    steps += [{"apply": name, "if": {"dealt": n}} for name, n in (("marked", 5), ("trait", 6))]
    fight = Stage(
        ruleset, trait() | {"actions": {"bite": {"like": "strike", "then": steps}}}, ana=HALF_DEAD
    )
    fight.strike("bite")
    assert fight.lost() == [15, 5] and {"marked", "trait"} & set(fight.has()) == {"marked"}


@pytest.mark.parametrize("passes", [True, False])
def test_a_save_halves_or_chooses_between_steps(ruleset, passes):
    name, *totals = SAVES[ruleset]
    save = {"save": name, "passed": [{"apply": "trait"}], "failed": [{"apply": "marked"}]}
    fight = Stage(ruleset, trait() | spell(save, {"damage": 5, "resist": name, "half": True}))
    fight.do("cast", target="bo", rolls={"bo.check": [totals[not passes]] * 2})
    assert fight.lost("bo") == (2 if passes else 5)
    assert {"marked", "trait"} & set(fight.has()) == {"trait" if passes else "marked"}


def test_difficulty_makes_a_check_harder(ruleset):
    name, barely, _ = SAVES[ruleset]
    fight = Stage(ruleset, spell({"damage": 1, "resist": name, "difficulty": 1}))
    fight.do("cast", target="bo", rolls={"bo.check": barely})
    assert fight.lost("bo") == 1


@pytest.mark.parametrize(("total", "lost"), [(5, [0, 1]), (4, [2, 0])])
def test_a_roll_in_a_step_or_of_an_action_has_steps_for_a_failure(ruleset, total, lost):
    roll, hit, miss = {"dice": "1d6", "needs": 5}, {"damage": 1}, [{"damage": 2, "who": "self"}]
    for content in (
        spell(hit, roll=roll, failed=miss),
        spell({"roll": roll, "passed": [hit], "failed": miss}),
    ):
        fight = Stage(ruleset, content)
        fight.do("cast", target="bo", rolls={"ana.check": total})
        assert fight.lost() == lost


CROWD = {
    "bo": {"at": [3, 0]},
    "cy": {"at": [4, 1], "team": "ana"},
    "di": {"at": [5, 0]},
    "ed": {"at": [2, 2]},
    "fay": {"at": [1, 2]},
}


@pytest.mark.parametrize(
    ("fields", "aim", "lost"),
    [
        ({"area": 1}, {"target": "bo"}, [0, 1, 1, 0, 0, 0]),
        ({"area": 1}, {"onto": [1, 1]}, [1, 0, 0, 0, 1, 1]),
        ({"area": 2, "side": "enemies"}, {"target": "bo"}, [0, 1, 0, 1, 1, 1]),
        ({"area": 2, "side": "allies"}, {"onto": [2, 0]}, [1, 0, 1, 0, 0, 0]),
        ({"area": 2, "range": None}, {}, [0, 0, 0, 0, 1, 1]),
        ({"area": 4, "shape": "cone"}, {"target": "bo"}, [0, 1, 1, 0, 1, 0]),
        ({"area": 5, "shape": "line"}, {"onto": [1, 0]}, [0, 1, 0, 1, 0, 0]),
    ],
)
def test_an_area_touches_those_of_its_side_within_its_shape(ruleset, fields, aim, lost):
    fight = Stage(ruleset, spell({"damage": 1}, **fields), **CROWD)
    fight.do("cast", **aim)
    assert fight.lost() == lost


def test_an_area_goes_in_turn_order_stops_at_a_wall_and_runs_the_actors_steps_once(ruleset):
    options = {"obstacles": [[4, 0]], "order": ["fay", "ed", "di", "cy", "bo", "ana"]}
    content = spell({"damage": {"of": "dealt"}, "who": "self"}, {"damage": 1}, area=2)
    fight = Stage(ruleset, content, options=options, **CROWD)
    hurt = [each["combatant"] for each in data(fight.do("cast", target="bo"), "damage")]
    assert hurt == ["fay", "ed", "cy", "bo", "ana"] and fight.lost("ana") == 4


def test_an_area_is_aimed_within_its_range_at_one_thing(ruleset):
    fight = Stage(ruleset, spell({"damage": 1}, area=1, range=3), options={"obstacles": [[0, 1]]})
    aims = [{}, {"onto": [4, 0]}, {"onto": [0, 2]}, {"onto": [1, 0], "target": "bo"}]
    reasons = ["needs_aim", "square_out_of_range", "obstacle_between", "conflicting_fields"]
    assert [fight.refusal("cast", **aim) for aim in aims] == reasons


@pytest.mark.parametrize(
    ("side", "targets"),
    [("enemies", {"bo"}), ("allies", {"ana", "cy"}), ("any", {"ana", "bo", "cy"})],
)
def test_a_side_says_whom_it_can_be_aimed_at(ruleset, side, targets):
    fight = Stage(ruleset, spell({"heal": 1}, side=side), cy={"team": "ana"})
    assert {o["command"]["target"] for o in fight.options("ana") if o["group"] == "cast"} == targets


def test_an_action_takes_its_pools_and_supplies_even_when_it_fails(ruleset):
    content = MANA | spell(uses={"mana": 2, "dust": 2}, roll={"dice": "1d6", "needs": 7})
    stocked = {"carry": {"supplies": {"dust": 5}}}
    fight = Stage(
        ruleset, content, ana=stocked | {"full": {"mana": 9}}, bo=stocked | {"full": {"mana": 1}}
    )
    fight.turn("cast", target="bo")
    fight.turn("cast", target="bo")
    assert (fight.of("ana")["pools"], fight.of("ana")["supplies"]) == ({"mana": 5}, {"dust": 1})
    assert (
        fight.refusal("cast", target="bo")
        == fight.refusal("cast", "bo", target="ana")
        == "cannot_afford"
    )


def test_a_pool_stays_within_its_bounds_wakes_nobody_and_is_carried(ruleset):
    fight = Stage(ruleset, MANA | spell({"damage": 9, "pool": "mana"}), bo={"has": ["unconscious"]})
    fight.do("cast", target="bo")
    assert (fight.of("bo")["pools"], fight.lost("bo")) == ({"mana": 0}, 0)
    fight.gm("heal", "bo", amount=9, pool="mana")
    assert fight.of("bo")["pools"] == {"mana": 5} and "unconscious" in fight.has()
    fight.gm("correct", "bo", pools={"mana": -3}, **SIGNED)
    fight.gm("end")
    carry = fight.result()["combatants"]["bo"]["carry"]
    assert Stage(ruleset, MANA, bo={"carry": carry}).of("bo")["pools"] == {"mana": 0}


def test_a_combatants_own_full_value_outlasts_an_amendment(ruleset):
    fight = Stage(ruleset, MANA, bo={"full": {"mana": 8}})
    fight.gm("amend", "bo", sheet=fight.record.state.who("bo").sheet.fields)
    assert [fight.of(id)["full"]["mana"] for id in ("ana", "bo")] == [5, 8]


@pytest.mark.parametrize("turns", ["ordered", "free"])
def test_a_cooldown_lasts_for_the_next_so_many_turns(ruleset, turns):
    fight, offered = Stage(ruleset, spell(cooldown=2), options={"turns": turns}), []
    fight.do("cast", target="bo")
    for _ in range(3):
        fight.gm("end_round")
        offered.append("cast" in fight.offered())
    assert offered == [False, False, True]


@pytest.mark.parametrize(("squares", "end"), [(2, [3, 0]), (9, [1, 0])])
def test_a_pull_ends_at_the_nearest_beside_the_actor(ruleset, squares, end):
    fight = Stage(ruleset, spell({"pull": squares}), bo={"at": [5, 0]})
    fight.do("cast", target="bo")
    assert fight.at() == end


@pytest.mark.parametrize(
    "blink", [{"then": [{"teleport": 3}]}, {"range": 3, "then": [{"teleport": True}]}]
)
def test_a_teleport_passes_obstacles_and_holds_within_its_range(ruleset, blink):
    fight = Stage(ruleset, {"actions": {"blink": blink}}, options={"obstacles": [[2, 0]]})
    fight.grab()
    assert fight.refusal("blink", "bo", to=[5, 0]) == "square_out_of_range"
    assert fight.refusal("blink", "bo", to=[2, 0]) == "square_not_open"
    fight.do("blink", "bo", to=[4, 0])
    assert (fight.at(), fight.state["holds"]) == ([4, 0], [])


def test_whoever_may_not_move_cannot_pull_themselves(ruleset):
    content = trait(forbids=["move"]) | spell({"pull": 2, "who": "self"})
    assert Stage(ruleset, content, ana=BEARS).refusal("cast", target="bo") == "status_forbids"


def test_out_is_the_results_cause_only_if_it_ends_the_fight(ruleset):
    for last, cause in ("cast", "banished"), ("surrender", "last_team"):
        fight = Stage(ruleset, spell({"out": "banished"}), cy={}, options={"end_when": "last_team"})
        fight.turn("cast", target="bo")
        assert (fight.of("bo")["out"], fight.offered("bo")) == ("banished", set())
        fight.do("cast", target="cy") if last == "cast" else fight.gm("surrender", "cy")
        assert (fight.result()["cause"], fight.result()["winner"]) == (cause, "ana")


def reaction(*steps, **more):
    riposte = {"answers": "defense", "then": list(steps), **more}
    return (
        MANA
        | trait(absorbs=2)
        | {"actions": {"riposte": riposte, **spell({"damage": 3})["actions"]}}
    )


@pytest.mark.parametrize("attack", ["strike", "cast"])
@pytest.mark.parametrize(
    ("step", "lost"),
    [
        ({"avoid": True}, [0, 0]),
        ({"damage": 1}, [1, 3]),
        ({"apply": "trait", "who": "self"}, [0, 1]),
        ({"push": 2}, [0, 0]),
    ],
)
def test_a_reaction_comes_before_the_blow_and_costs_no_action(ruleset, attack, step, lost):
    fight = Stage(ruleset, reaction(step, uses={"mana": 2}))
    assert "riposte" not in fight.offered("bo")
    fight.act("ana", attack, target="bo", rolls=STRIKES[ruleset][0])
    fight.act("bo", "riposte")
    assert fight.lost() == lost
    assert (fight.of("bo")["pools"], fight.of("bo")["actions_left"]) == ({"mana": 3}, 1)


def test_a_reaction_can_cost_an_action_have_odds_and_be_a_standing_order(ruleset):
    fight = Stage(ruleset, reaction({"avoid": True}, cost=1, roll={"dice": "1d6", "needs": 3}))
    fight.act("ana", "strike", target="bo", rolls=STRIKES[ruleset][0] | {"bo.check": 3})
    [option] = [each for each in fight.options(odds=True) if each["group"] == "riposte"]
    assert (option["cost"], option["odds"]["fraction"]) == (1, "2/3")
    fight.gm("standing_orders", "bo", orders=["riposte"])
    assert (fight.lost("bo"), fight.of("bo")["actions_left"]) == (0, 0)


def test_what_has_no_description_gets_one_with_its_costs_and_what_resists_it(ruleset):
    name = SAVES[ruleset][0]
    content = MANA | trait(turns=2, when={"was_hit": [{"damage": "1d4", "who": "other"}]})
    content |= spell({"apply": "trait", "resist": name}, uses={"mana": 2}, cooldown=1)
    fight = Stage(ruleset, content)
    [option] = [each for each in fight.options("ana") if each["group"] == "cast"]
    assert option["description"] == (
        f"Range 9. The target is trait, unless a check of {name.replace('ht', 'HT')} resists it. "
        "Uses 2 mana. Has a cooldown of 1 turn."
    )
    assert (option["uses"], option["cooldown"]) == ({"mana": 2}, 1)
    assert descriptions(fight.record.state)["trait"] == (
        "Lasts for 2 turns. When the bearer is hit: the other party takes 1d4 damage."
    )


def test_not_takes_tests_too(ruleset):
    content = spell({"damage": 1, "if": {"not": {"within": 1, "is": "trait"}}}) | trait()
    for bo, lost in (BEARS, 0), ({}, 1), (BEARS | {"at": [2, 0]}, 1):
        fight = Stage(ruleset, content, ana={"at": [0, 0]}, bo={"at": [1, 0]} | bo)
        fight.do("cast", target="bo")
        assert fight.lost("bo") == lost


def test_an_amount_can_be_a_share_of_dice(ruleset):
    fight = Stage(ruleset, spell({"damage": {"of": "2d6+1", "times": 0.5}}))
    fight.do("cast", target="bo", rolls={"ana.damage": 6})
    assert fight.lost("bo") == 3


def test_a_margin_is_how_far_the_check_of_the_enclosing_step_fell_short(ruleset):
    name, passes, fails = SAVES[ruleset]
    inner = {"roll": {"dice": "1d6", "needs": 6}, "passed": [{"heal": 1}]}
    content = spell({"save": name, "failed": [inner, {"damage": 1, "if": {"margin": 2}}]})
    for total, lost in (fails, 0), (2 * fails - passes, 1):
        fight = Stage(ruleset, content)
        fight.do("cast", target="bo", rolls={"bo.check": total, "ana.check": 1})
        assert fight.lost("bo") == lost


@pytest.mark.parametrize(("threat", "rolls"), [("cast", 2), ("marked", 2), ("prone", 1)])
def test_a_modifier_can_name_what_a_check_resists(ruleset, threat, rolls):
    content = trait(twice={"check": "best", "if": {"action": threat}})
    content |= spell({"apply": "marked", "resist": SAVES[ruleset][0]})
    assert len(data(Stage(ruleset, content, bo=BEARS).do("cast", target="bo"), "roll")) == rolls


def test_a_modifier_can_name_an_action_that_is_like_another(ruleset):
    content = trait(modifiers={"attack": 1, "if": {"action": "jab"}})
    for action, helped in ("jab", True), ("strike", False):
        fight = Stage(ruleset, content | {"actions": {"jab": {"like": "strike"}}}, ana=BEARS)
        assert ("trait" in data(fight.strike(action), "roll")[0].get("modifiers", {})) == helped


def ward(**fields):
    bolts = {name: {"range": 9, "then": [{"damage": 1}]} for name in ("bolt", "beam")}
    return {
        "actions": bolts | {"ward": {"answers": "defense", "then": [{"avoid": True}], **fields}}
    }


def test_a_reaction_can_need_one_attack_and_says_that_it_missed(ruleset):
    fight = Stage(ruleset, ward(needs={"action": "bolt"}))
    fight.act("ana", "beam", target="bo")
    fight.gm("end_round")
    fight.act("ana", "bolt", target="bo")
    fight.act("bo", "ward")
    assert fight.lost("bo") == 1
    assert "The attack on Bo misses." in fight.told()


@pytest.mark.parametrize(("cooldown", "offers"), [(1, [1, 1, 1]), (2, [1, 0, 1])])
def test_a_reaction_is_back_as_the_last_turn_of_its_cooldown_begins(ruleset, cooldown, offers):
    fight = Stage(ruleset, ward(cooldown=cooldown), options={"turns": "ordered"})
    for offered in offers:
        fight.act("ana", "bolt", target="bo")
        assert bool(fight.state["pending"]) == offered
        if offered:
            fight.act("bo", "ward")
        fight.act("bo", "pass")


@pytest.mark.parametrize("move", [{"push": 1}, {"pull": 1}, {"teleport": 3}])
def test_no_step_of_their_own_moves_whoever_may_not_move_but_they_move_others(ruleset, move):
    to = {"to": [1, 1]} if "teleport" in move else {}
    root, cast = {"apply": "trait", "who": "self"}, {"ana": {"at": [0, 0]}, "bo": {"at": [3, 0]}}
    rooted = trait(forbids=["move"])
    fight = Stage(ruleset, rooted | spell(root, move | {"who": "self"}, {"damage": 1}), **cast)
    fight.turn("cast", target="bo", **to)
    assert (fight.at("ana"), fight.lost("bo")) == ([0, 0], 1)
    assert fight.refusal("cast", target="bo", **to) == "status_forbids"
    both = {id: fields | BEARS for id, fields in cast.items()}
    fight = Stage(ruleset, rooted | spell(move), **both)
    fight.do("cast", target="bo", **to)
    assert fight.at() != [3, 0]


def test_no_status_of_their_own_moves_whoever_may_not_move(ruleset):
    for forbids, square in ([], [2, 0]), (["move"], [1, 0]):
        recoil = trait(forbids=forbids, when={"hurt": [{"push": 1}]}) | spell({"damage": 1})
        fight = Stage(ruleset, recoil, ana={"at": [0, 0]}, bo=BEARS | {"at": [1, 0]})
        fight.do("cast", target="bo")
        assert fight.at() == square


def test_a_written_description_is_no_longer_than_an_authors_own(ruleset):
    step = {"roll": {"dice": "1d6", "needs": 2}, "failed": [{"heal": 1}] * 30}
    options = Stage(ruleset, spell(*[step] * 30)).options("ana")
    assert max(len(each["description"]) for each in options) == limits.TEXT_LENGTH


@pytest.mark.parametrize(
    ("needs", "says"),
    [
        ({"within": 0}, "The two are too far apart for that. Most squares: 0."),
        ({"behind": True}, "That only works from behind."),
        ({"self": {"holding": True}}, "Ana must have the other in a hold for that."),
        ({"self": {"holding": "wand"}}, "Ana must have the wand in hand for that."),
        ({"meta": {"kind": "undead"}}, "Bo's kind must be undead for that."),
        ({"near": {"within": 1, "side": "allies"}}, "An ally must be near Bo. Most squares: 1."),
        ({"self": {"moved": 2}}, "Ana must move further first. Squares needed: 2."),
        ({"action": "strike"}, "That only works against: strike."),
    ],
)
def test_a_refusal_says_what_is_needed_in_a_players_words(ruleset, needs, says):
    fight = Stage(ruleset, spell(needs=needs), ana={"at": [0, 0]}, bo={"at": [1, 0]})
    assert fight.check({"actor": "ana", "action": "cast", "target": "bo"})["detail"] == says

import pytest

from tests.content.arena import GRABS, Arena, data, each_ruleset
from tussle.errors import NotAllowed
from tussle.statemachine import registry

HEXED = {"hexed": {}}


def spell(*steps, **more):
    return {"spell": {"range": 3, "cost": 0, "then": list(steps), **more}}


@each_ruleset
@pytest.mark.parametrize(("how", "held"), [("then", True), ("instead", False)])
def test_steps_follow_the_stock_outcome_or_take_its_place(ruleset, how, held):
    grab, hits, _ = GRABS[ruleset]
    fight = Arena(ruleset, HEXED, {"hug": {"like": grab, how: [{"apply": "hexed"}]}})
    fight.do("hug", target="bo", rolls=hits)
    assert ("hexed" in fight.has(), bool(fight.state["holds"])) == (True, held)


@each_ruleset
def test_a_failed_attempt_runs_no_step_and_still_spends_the_supply(ruleset):
    grab, _, misses = GRABS[ruleset]
    net = {"net": {"like": grab, "uses": "net", "instead": [{"apply": "hexed"}]}}
    fight = Arena(ruleset, HEXED, net, ana={"carry": {"supplies": {"net": 1}}})
    fight.do("net", target="bo", rolls=misses)
    assert (fight.has(), fight.of("ana")["supplies"]) == ([], {"net": 0})
    fight.gm("end_round")
    assert "net" not in fight.offered()
    with pytest.raises(NotAllowed, match="Ana has no net left"):
        fight.do("net", target="bo")


@pytest.mark.parametrize(("ruleset", "dodges"), [("3d6", 5), ("d20", 20)])
def test_it_can_be_defended_against_as_the_stock_action_can(ruleset, dodges):
    grab, hits, _ = GRABS[ruleset]
    fight = Arena(ruleset, HEXED, {"hug": {"like": grab, "then": [{"apply": "hexed"}]}})
    fight.act("ana", "hug", target="bo", rolls=hits | {"bo.defense": dodges})
    fight.act("bo", "dodge")
    assert fight.has() == []


def test_a_counter_attack_is_no_success_of_the_action_that_it_answers():
    fight = Arena("d20", HEXED, {"jab": {"like": "strike", "instead": [{"apply": "hexed"}]}})
    fight.act("ana", "jab", target="bo", rolls={"ana.attack": 12, "bo.attack": 12, "bo.damage": 3})
    fight.act("bo", "simultaneous_attack")
    assert (fight.has("ana"), fight.of("ana")["hp"]) == ([], 37)
    assert (fight.has(), fight.of("bo")["hp"]) == (["hexed"], 40)


@each_ruleset
@pytest.mark.parametrize(("how", "square"), [("then", [0, 1]), ("instead", [0, 0])])
def test_an_action_that_cannot_fail_is_all_outcome(ruleset, how, square):
    fight = Arena(ruleset, HEXED, {"dash": {"like": "move", how: [{"apply": "hexed"}]}})
    fight.do("dash", to=[0, 1])
    assert (fight.of("ana")["position"], fight.has("ana")) == (square, ["hexed"])


@each_ruleset
def test_it_has_the_fields_and_the_cost_of_any_stock_action(ruleset):
    stock = registry.find(ruleset).by_name
    fight = Arena(ruleset, actions={f"my_{name}": {"like": name} for name in stock})
    options = {}
    for option in fight.options("ana", odds=True):
        action = option["command"].pop("action")
        shown = [option.get(field) for field in ("command", "cost", "range", "odds")]
        options.setdefault(action, []).append(shown)
    assert len(options) >= 8
    assert all(options.get(name) == options.get(f"my_{name}") for name in stock)


@each_ruleset
def test_range_is_in_squares_and_an_obstacle_blocks_it(ruleset):
    assert "spell" in Arena(ruleset, actions=spell(), bo={"position": [3, 2]}).offered()
    assert "spell" not in Arena(ruleset, actions=spell(), bo={"position": [4, 0]}).offered()
    walled = Arena(ruleset, actions=spell(), bo={"position": [2, 0]}, obstacles=[[1, 0]])
    assert "spell" not in walled.offered()


@each_ruleset
def test_a_roll_succeeds_at_what_it_needs_or_more_and_has_odds(ruleset):
    fight = Arena(ruleset, HEXED, spell({"apply": "hexed"}, roll={"dice": "1d6", "needs": 3}))
    [option] = [o for o in fight.options("ana", odds=True) if o["command"]["action"] == "spell"]
    assert option["odds"]["fraction"] == "2/3"
    fight.do("spell", target="bo", rolls={"ana.check": 2})
    assert fight.has() == []
    fight.do("spell", target="bo", rolls={"ana.check": 3})
    assert fight.has() == ["hexed"]


@each_ruleset
def test_its_option_has_its_label_description_and_cost_and_certain_odds(ruleset):
    fight = Arena(ruleset, actions=spell(label="Evil Eye", description="A long stare."))
    [option] = [o for o in fight.options("ana", odds=True) if o["command"]["action"] == "spell"]
    assert (option["label"], option["description"], option["cost"]) == (
        "Evil Eye Bo",
        "A long stare.",
        0,
    )
    assert option["odds"]["chance"] == 1


@each_ruleset
def test_an_action_costs_one_action_unless_it_says_otherwise(ruleset):
    fight = Arena(ruleset, actions={"pray": {}, "chant": {"cost": 2}})
    with pytest.raises(NotAllowed, match="takes 2 actions"):
        fight.do("chant")
    fight.do("pray")
    assert fight.of("ana")["actions_left"] == 0


@each_ruleset
@pytest.mark.parametrize(("side", "id"), [("self", "ana"), ("target", "bo")])
def test_it_needs_conditions_of_the_actor_or_the_target(ruleset, side, id):
    fight = Arena(ruleset, HEXED, spell(needs={side: ["hexed", "prone"]}))
    fight.give("hexed", id)
    with pytest.raises(NotAllowed, match=f"{id.title()} must be prone"):
        fight.do("spell", target="bo")
    fight.give("prone", id)
    assert "spell" in fight.offered()


def test_what_an_action_needs_does_not_tell_the_dead_from_those_who_look_it():
    fight = Arena("3d6", actions=spell(needs={"target": ["dead"]}))
    fight.give("apparently_dead")
    assert "spell" in fight.offered()


@each_ruleset
def test_a_learned_action_is_only_for_those_who_know_it(ruleset):
    fight = Arena(ruleset, actions=spell(learned=True), ana={"knows": ["spell"]})
    assert ("spell" in fight.offered(), "spell" in fight.offered("bo")) == (True, False)


@each_ruleset
def test_damage_is_a_number_or_the_actors_dice_and_names_the_actor(ruleset):
    steps = {"damage": 2}, {"damage": "1d4x2"}, {"damage": 1, "who": "self"}
    fight = Arena(ruleset, actions=spell(*steps))
    hurt = data(fight.do("spell", target="bo", rolls={"ana.damage": 3}), "damage")
    assert (fight.of("ana")["hp"], fight.of("bo")["hp"]) == (39, 32)
    assert {(each["by"], each["cause"]) for each in hurt} == {("ana", "spell")}


@pytest.mark.parametrize(
    ("ruleset", "guarded"), [("3d6", {"armor": [{"dr": 5}]}), ("d20", {"sdc": 5})]
)
@pytest.mark.parametrize(("direct", "hp"), [(False, 40), (True, 36)])
def test_direct_damage_passes_armour_and_sdc(ruleset, guarded, direct, hp):
    fight = Arena(ruleset, actions=spell({"damage": 4, "direct": direct}), bo={"sheet": guarded})
    fight.do("spell", target="bo")
    assert fight.of("bo")["hp"] == hp


def test_damage_takes_the_fields_of_the_game_masters():
    fight = Arena("3d6", actions=spell({"damage": 4, "type": "cutting", "part": "neck"}))
    fight.do("spell", target="bo")
    assert fight.of("bo")["hp"] == 32
    fight = Arena("opposed", actions=spell({"damage": 100, "lethal": False}))
    fight.do("spell", target="bo")
    assert fight.has() == ["prone", "unconscious"]


def test_damage_to_a_part_that_is_missing_goes_to_the_torso():
    fight = Arena(
        "3d6",
        actions=spell({"damage": 4, "part": "neck"}),
        bo={"sheet": {"missing_parts": ["neck"]}},
    )
    assert data(fight.do("spell", target="bo"), "damage")[0]["part"] == "torso"


@each_ruleset
def test_healing_stops_at_the_full_value_and_raises_nobody_from_the_dead(ruleset):
    fight = Arena(ruleset, actions=spell({"heal": "1d6"}), bo={"carry": {"pools": {"hp": 33}}})
    seen = []
    for _ in range(2):
        fight.do("spell", target="bo", rolls={"ana.healing": 5})
        seen.append(fight.of("bo")["hp"])
    assert seen == [38, 40]
    fight.give("dead")
    assert data(fight.do("spell", target="bo"), "restored") == []


@pytest.mark.parametrize(
    ("ruleset", "sheet", "pool"), [("3d6", {}, "fp"), ("d20", {"sdc": 10}, "sdc")]
)
def test_healing_may_name_a_pool(ruleset, sheet, pool):
    bo = {"sheet": sheet, "carry": {"pools": {pool: 3}}}
    fight = Arena(ruleset, actions=spell({"heal": 2, "pool": pool}), bo=bo)
    fight.do("spell", target="bo")
    assert fight.of("bo")[pool] == 5


@each_ruleset
def test_apply_may_replace_the_time_and_takes_stock_conditions(ruleset):
    steps = {"apply": "slow", "rounds": 1}, {"apply": "paralyzed", "turns": 2}, {"apply": "prone"}
    fight = Arena(ruleset, {"slow": {"turns": 9}}, spell(*steps))
    fight.do("spell", target="bo")
    seen = [fight.has()]
    for _ in range(2):
        fight.gm("end_round")
        seen.append(fight.has())
    assert seen == [["paralyzed", "prone", "slow"], ["paralyzed", "prone"], ["prone"]]


@each_ruleset
def test_clear_ends_a_status_a_stock_condition_or_a_hold(ruleset):
    grab, hits, _ = GRABS[ruleset]
    steps = [{"clear": name} for name in ("hexed", "prone", "grappled", "stunned")]
    fight = Arena(ruleset, HEXED, spell(*steps))
    fight.do(grab, target="bo", rolls=hits)
    fight.give("hexed")
    fight.give("prone", turns=5)
    fight.do("spell", target="bo")
    assert (fight.has(), fight.state["holds"]) == ([], [])


@each_ruleset
def test_a_push_goes_straight_away_breaks_holds_and_stops_at_the_bounds(ruleset):
    grab, hits, _ = GRABS[ruleset]
    fight = Arena(ruleset, actions=spell({"push": 2}), bounds=[[0, 0], [4, 4]])
    fight.do(grab, target="bo", rolls=hits)
    fight.do("spell", target="bo")
    assert (fight.of("bo")["position"], fight.state["holds"]) == ([3, 0], [])
    fight.do("spell", target="bo")
    assert fight.of("bo")["position"] == [4, 0]


@pytest.mark.parametrize(
    ("ruleset", "sheet", "name", "passes", "fails"),
    [
        ("3d6", {}, "ht", 10, 11),
        ("3d6", {"will": 13}, "will", 13, 14),
        ("3d6", {"skills": {"swimming": 8}}, "swimming", 8, 9),
        ("d20", {}, "save_vs_pain", 14, 13),
        ("d20", {"bonuses": {"save_vs_poison": 2}}, "poison", 12, 11),
        ("opposed", {"skills": {"brawn": "1d6"}}, "brawn", 4, 3),
    ],
)
def test_a_step_is_skipped_if_its_subject_resists(ruleset, sheet, name, passes, fails):
    fight = Arena(ruleset, HEXED, spell({"apply": "hexed", "resist": name}), bo={"sheet": sheet})
    fight.do("spell", target="bo", rolls={"bo.check": passes})
    assert (fight.has(), fight.told()[-1]) == ([], "Bo resists it.")
    fight.do("spell", target="bo", rolls={"bo.check": fails})
    assert fight.has() == ["hexed"]


def test_in_version_2_ticks_past_the_limit_are_skipped_so_that_time_still_moves_on(monkeypatch):
    monkeypatch.setattr("tussle.limits.STEPS_PER_COMMAND", 3)
    fight = Arena("opposed", {"bleeding": {"each_turn": [{"damage": 1}] * 4}}, version=2)
    fight.give("bleeding")
    fight.gm("end_round")
    assert (fight.state["round"], fight.of("bo")["hp"]) == (2, 37)


def test_the_dice_of_ticks_count_towards_that_limit():
    fight = Arena("opposed", {"mending": {"each_turn": [{"heal": "1000d1000"}] * 32}}, version=2)
    fight.give("mending")
    assert len(data(fight.gm("end_round"), "roll")) == 10


def test_healing_does_not_tell_the_dead_from_those_who_look_it():
    def shown(condition):
        bo = {"carry": {"pools": {"hp": -45}, "conditions": [condition]}}
        fight = Arena("3d6", actions=spell({"heal": "1d6"}), bo=bo)
        return [event["type"] for event in fight.do("spell", target="bo")]

    assert shown("dead") == shown("apparently_dead")


@pytest.mark.parametrize("ruleset", ["d20", "opposed"])
@pytest.mark.parametrize(
    "step",
    [{"apply": "unconscious", "turns": 1}, {"clear": "unconscious"}, {"apply": "alert"}],
    ids=str,
)
def test_neither_a_step_nor_the_end_of_a_sleep_wakes_someone_whose_wounds_keep_them_down(
    ruleset, step
):
    fight = Arena(ruleset, actions=spell(step))
    fight.do("spell", target="bo")
    fight.gm("damage", "bo", amount=45)
    fight.do("spell", target="bo")
    fight.gm("end_round")
    assert "unconscious" in fight.has()

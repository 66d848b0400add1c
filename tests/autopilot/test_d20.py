from random import Random

import pytest

from tests.autopilot.asking import actions, choices, each_level, fight_of, fighter
from tussle.statemachine.autopilot import Notebook, choose
from tussle.statemachine.autopilot.duels import duel_of
from tussle.statemachine.kernel import facing
from tussle.statemachine.questions.options import legal_commands


def d20(id, at, sheet=(), **more):
    return fighter(id, at, "d20", sheet=dict(sheet), **more)


def attacked(total, **sheet):
    fight = fight_of("d20", d20("ana", (0, 0), sheet), d20("bo", (1, 0)))
    fight.act("bo", "strike", target="ana", attack="kick", rolls={"bo.attack": total})
    return fight


@each_level
@pytest.mark.parametrize(("total", "penalty"), [(20, 0), (18, -3), (19, 0)])
def test_no_attack_is_paid_for_a_defence_that_has_no_chance_or_next_to_none(level, total, penalty):
    fight = attacked(total, bonuses={"dodge": penalty, "parry": penalty})
    assert not actions(fight, level=level) & {"dodge", "parry"}


def test_an_attack_is_paid_for_the_better_defence_when_it_is_likely_to_work():
    assert actions(attacked(14, bonuses={"dodge": 12})) == {"dodge"}


@each_level
def test_a_free_defence_is_taken_before_the_same_one_at_a_price(level):
    assert actions(attacked(6, actions={"automatic_parry": 1}), level=level) == {"automatic_parry"}


def test_a_free_defence_is_taken_however_slim_its_chance():
    assert actions(attacked(19, actions={"automatic_parry": 1})) == {"automatic_parry"}


def test_a_blow_is_traded_with_the_best_weapon():
    traded = [c for c in choices(attacked(20)) if c.action == "simultaneous_attack"]
    assert {command.weapon for command in traded} == {"axe"}


@pytest.mark.parametrize("level", ["dim", "plain", "sharp"])
def test_no_punch_is_pulled_on_a_turn_or_in_an_answer(level):
    sheet = {"weapons": [], "actions": {"pull_punch": 1}}
    for fight in (
        fight_of("d20", d20("ana", (0, 0), sheet), d20("bo", (1, 0))),
        attacked(20, **sheet),
    ):
        assert "pull_punch" in {option["command"].get("declare") for option in fight.options("ana")}
        assert {command.declare for command in choices(fight, level=level)} == {None}


@each_level
def test_of_two_enemies_the_one_whose_back_is_turned_is_attacked(level):
    bo, cy = d20("bo", (1, 0), team="them"), d20("cy", (0, 1), team="them", facing=[0, 5])
    fight = fight_of("d20", d20("ana", (0, 0)), bo, cy)
    assert {command.target for command in choices(fight, level=level)} == {"cy"}


@each_level
def test_an_enemy_is_attacked_from_the_side_that_puts_a_friend_at_its_back(level):
    fight = fight_of("d20", d20("ana", (0, 1)), d20("bo", (1, 0)), d20("cy", (0, 0), team="ana"))
    fight.send(choices(fight, level=level, count=1)[0])
    ana, bo, cy = fight.record.state.combatants.values()
    bo.facing = facing.direction(bo.position, ana.position)
    assert facing.is_at_the_back(bo, cy.position)


@each_level
def test_someone_between_two_enemies_steps_out_as_they_attack(level):
    bo, cy = d20("bo", (1, 0), team="them"), d20("cy", (-1, 0), team="them")
    fight = fight_of("d20", d20("ana", (0, 0)), bo, cy)
    fight.send(command := choices(fight, level=level, count=1)[0])
    ana, *enemies = fight.record.state.combatants.values()
    assert command.target
    assert not any(facing.is_at_the_back(ana, enemy.position) for enemy in enemies)


def test_nobody_goes_round_a_lone_enemy():
    assert {command.to for command in choices(fight_of("d20"))} == {None}


def test_a_duel_keeps_who_is_behind_whom_and_no_more_of_the_facing():
    notebook = Notebook()

    def pictured(looks_at):
        state = fight_of("d20", d20("ana", (0, 0)), d20("bo", (1, 1), facing=looks_at)).record.state
        return notebook.situation(duel_of(state, state.who("ana"), state.who("bo")))

    front, side, back = map(pictured, ([0, 0], [0, 2], [1, 2]))
    assert front is side
    assert [facing.is_behind(each.world, *each.sides) for each in (front, back)] == [False, True]


def test_a_step_to_the_back_within_the_turn_is_not_pictured_as_behind():
    ana, bo = d20("ana", (0, 0)), d20("bo", (1, 0))
    fight = fight_of("d20", ana, bo, turns="ordered", order=["ana", "bo"])
    fight.act("ana", "move", to=[2, 0], pace="combat")
    state = fight.record.state
    duel = duel_of(state, state.who("ana"), state.who("bo"))
    assert not facing.is_behind(duel, *duel.combatants.values())


@each_level
def test_no_attack_is_paid_for_a_hopeless_defence_by_someone_who_cannot_strike(level):
    ana = d20("ana", (0, 0), {"bonuses": {"dodge": -3}}, carry={"conditions": ["meek"]})
    content = {"statuses": {"meek": {"forbids": ["strike", "grab", "simultaneous_attack"]}}}
    fight = fight_of("d20", ana, d20("bo", (1, 0)), content=content)
    fight.act("bo", "strike", target="ana", attack="kick", rolls={"bo.attack": 20})
    assert actions(fight, level=level) == {"decline"}


@each_level
@pytest.mark.parametrize(
    ("sheet", "blow"),
    [
        ({"weapons": [{"id": "maul", "damage": "3d6"}]}, ("maul", None)),
        ({"weapons": [], "advanced_attacks": ["axe_kick"]}, (None, "axe_kick")),
    ],
)
def test_an_attack_that_comes_with_a_move_is_made_with_the_best_blow(level, sheet, blow):
    fight = fight_of("d20", d20("ana", (0, 0), sheet), d20("bo", (3, 0)), turns="simultaneous")
    state = fight.record.state
    options = [o for o in legal_commands(state, "ana") if o.action in ("pass", "strike")]
    chosen = choose(state, options, Random(1), level)
    assert (chosen.weapon, chosen.attack, chosen.to) == (*blow, (2, 0))

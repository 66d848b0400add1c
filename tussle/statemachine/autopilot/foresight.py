"""Play by looking ahead: pictures a duel with each enemy who matters, and takes the best option."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest

from msgspec import msgpack

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.autopilot.answering import best_answer
from tussle.statemachine.autopilot.appraisal import Appraiser, fits_a_duel, needs_a_trial
from tussle.statemachine.autopilot.approach import Approach
from tussle.statemachine.autopilot.decision import Decision
from tussle.statemachine.autopilot.duels import duel_of, on_the_line
from tussle.statemachine.autopilot.flight import gain_by_flight, gives_up_distance
from tussle.statemachine.autopilot.gains import health, points
from tussle.statemachine.autopilot.search import beyond_its_gain, is_move, worth_of_options
from tussle.statemachine.autopilot.situations import Situation
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.toolkit import common

_ENEMIES = 3
_IN_MIND = 8
_NEARLY_OUT = 0.25

Valued = list[tuple[float, Command]]


def by_foresight(decision: Decision, options: Sequence[Command]) -> Command | None:
    """The best option, unless it sees none that leads anywhere."""
    state, who, rules = decision.state, decision.who, rules_of(decision.state)
    if state.pending is not None:
        return best_answer(decision, options)
    allowed = [option for option in options if rules.appeal(state, who, option) != 0]
    for option in allowed if who.grips else ():
        if option.action == "release" and not state.who(option.target).fighting:
            return option
    if all(_is_walk(state, option) or option.action in ("pass", "drop") for option in allowed):
        return None
    return max(_valued(decision, allowed), key=lambda pair: pair[0], default=(0, None))[1]


def _valued(decision: Decision, options: list[Command]) -> Valued:
    """What is aimed at nobody is judged against the first enemy: one in a hold, or the nearest."""
    state, who = decision.state, decision.who
    partners = {common.other_party(hold, who) for hold in (*who.grips, *who.held_by)}
    enemies = nsmallest(
        _ENEMIES,
        decision.enemies,
        key=lambda o: (o.id not in partners, grid.apart(who, o), points(state, o)),
    )
    walks = [option for option in options if _is_walk(state, option)]
    safe = [option for option in options if decision.terrain.is_safe(option)]
    valued, start = Valued(), 0.0
    for enemy in enemies:
        aims = [{enemy.id}, set()] if enemy is enemies[0] else [{enemy.id}]
        mine = [o for o in safe if set(o.aimed_at) in aims and fits_a_duel(decision, enemy, o)]
        # A duel has no obstacles, so the way round one is left to habit.
        if mine and not grid.wall_between(state, who.position, enemy.position):
            situation = decision.notebook.situation(duel_of(state, who, enemy))
            # Whoever is nearly out stops being a danger soonest.
            left = health(state, enemy)
            worth = worth_of_options(situation, finishing=left < _NEARLY_OUT)
            in_duel = _in_a_duel(decision, enemy, situation, worth, mine, walks)
            valued += [(value / (1 + left), option) for value, option in in_duel]
            start = max(start, beyond_its_gain(situation, worth) / (1 + left))
    # A duel shows no friend or bystander, no one's wounds, and only a part of a large library.
    own = [option for option in safe if needs_a_trial(decision, option)]
    for gain, option in Appraiser(decision).sample(own, _IN_MIND) if enemies else ():
        left = health(state, state.who(option.target or enemies[0].id))
        valued.append((start + gain / (1 + left), option))
    return valued


def _in_a_duel(
    decision: Decision,
    enemy: Combatant,
    situation: Situation,
    worth: dict[bytes, float],
    options: list[Command],
    walks: list[Command],
) -> Iterator[tuple[float, Command]]:
    state = decision.state
    for option in options:
        if gives_up_distance(situation, enemy, option):
            continue
        if gain := gain_by_flight(state, situation, enemy, option):
            yield max(worth.values(), default=0) + gain, option
            continue
        value = worth.get(msgpack.encode(on_the_line(option, decision.who, enemy)))
        if value is not None:
            yield value, _by_the_best_way(decision, enemy, walks, option)


def _by_the_best_way(
    decision: Decision, enemy: Combatant, walks: list[Command], option: Command
) -> Command:
    """A duel shows whether to spend an action on coming closer, but not which way to go."""
    state = decision.state
    is_open_ground = not (state.zones or state.terms.bounds)
    if is_open_ground or option not in walks:
        return option
    is_paid = rules_of(state).by_name[option.action].cost_of(option)
    return (Approach(decision, enemy, walks).at_a_price() if is_paid else None) or option


def _is_walk(state: Encounter, option: Command) -> bool:
    return is_move(option) and option.action not in rules_of(state).content_actions

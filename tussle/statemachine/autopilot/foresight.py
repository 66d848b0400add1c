"""Play by looking ahead: pictures a duel with each enemy who matters, and takes the best option."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from random import Random

from msgspec import msgpack

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.autopilot.answering import worth_of_answers
from tussle.statemachine.autopilot.appraisal import Appraiser, health
from tussle.statemachine.autopilot.approach import Approach
from tussle.statemachine.autopilot.duels import duel_of, on_the_line
from tussle.statemachine.autopilot.flight import gain_by_flight, gives_up_distance
from tussle.statemachine.autopilot.search import (
    beyond_its_gain,
    is_move,
    worth_of_options,
)
from tussle.statemachine.autopilot.situations import Notebook, Situation
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.toolkit import common

_ENEMIES = 3
_IN_MIND = 8
_ANSWERS = 40
_NEARLY_OUT = 0.25


def by_foresight(
    state: Encounter, options: Sequence[Command], random: Random, notebook: Notebook
) -> Command | None:
    """The best option, unless it sees none that leads anywhere."""
    who, rules = state.who(options[0].actor), rules_of(state)
    allowed = [option for option in options if rules.appeal(state, who, option) != 0]
    if state.exchange is not None:
        valued = list(worth_of_answers(state.exchange, who.id, allowed[:_ANSWERS], notebook))
    elif any(not state.who(hold.held).fighting for hold in who.grips):
        valued = [
            (1, o) for o in allowed if o.action == "release" and not state.who(o.target).fighting
        ]
    elif all(is_move(option) or option.action in ("pass", "drop") for option in allowed):
        return None
    else:
        valued = _actions(state, who, allowed, random, notebook)
    return max(valued, key=lambda pair: pair[0])[1] if valued else None


def _actions(
    state: Encounter, who: Combatant, options: list[Command], random: Random, notebook: Notebook
) -> list[tuple[float, Command]]:
    """What is aimed at nobody is judged against the first enemy: one in a hold, or the nearest."""
    partners = {common.other_party(hold, who) for hold in (*who.grips, *who.held_by)}
    enemies = nsmallest(
        _ENEMIES,
        (other for other in state.others(who) if other.team != who.team and other.fighting),
        key=lambda o: (o.id not in partners, grid.apart(who, o), sum(o.pools.values())),
    )
    valued: list[tuple[float, Command]] = []
    start = 0.0
    for enemy in enemies:
        aims = [{enemy.id}, set()] if enemy is enemies[0] else [{enemy.id}]
        mine = [option for option in options if _aim(option) in aims]
        # A duel has no obstacles, so the way round one is left to habit.
        if mine and not grid.wall_between(state, who.position, enemy.position):
            situation = notebook.situation(duel_of(state, who, enemy))
            # Whoever is nearly out stops being a danger soonest.
            left = health(enemy)
            worth = worth_of_options(situation, finishing=left < _NEARLY_OUT)
            in_duel = _in_a_duel(state, who, enemy, situation, worth, mine)
            valued += [(value / (1 + left), option) for value, option in in_duel]
            start = max(start, beyond_its_gain(situation, worth) / (1 + left))
    # What no duel has shown: help for a friend, and the rest of a large library.
    tried, own = {option.action for _, option in valued}, rules_of(state).content_actions
    untried = [
        option
        for option in options
        if option.action in own and (option.action not in tried or _helps_a_friend(state, option))
    ]
    if valued and untried:
        for gain, option in Appraiser(state, who, notebook).sample(untried, random, _IN_MIND):
            left = health(state.who(option.target or enemies[0].id))
            valued.append((start + gain / (1 + left), option))
    return valued


def _helps_a_friend(state: Encounter, option: Command) -> bool:
    return any(state.who(id).team == state.who(option.actor).team for id in option.aimed_at)


def _in_a_duel(
    state: Encounter,
    who: Combatant,
    enemy: Combatant,
    situation: Situation,
    worth: dict[bytes, float],
    options: list[Command],
) -> Iterator[tuple[float, Command]]:
    for option in options:
        if gives_up_distance(situation, enemy, option):
            continue
        if gain := gain_by_flight(state, situation, enemy, option):
            yield max(worth.values(), default=0) + gain, option
        elif (value := worth.get(msgpack.encode(on_the_line(option, who, enemy)))) is not None:
            yield value, _by_the_best_way(state, who, enemy, options, option)


def _by_the_best_way(
    state: Encounter, who: Combatant, enemy: Combatant, options: list[Command], option: Command
) -> Command:
    """A duel shows whether to spend an action on coming closer, but not where to."""
    if not (is_move(option) and rules_of(state).by_name[option.action].cost_of(option)):
        return option
    return Approach(state, who, enemy, list(filter(is_move, options))).heading_off(option) or option


def _aim(command: Command) -> set[str]:
    return set(command.aimed_at)

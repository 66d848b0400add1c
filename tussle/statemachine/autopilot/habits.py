"""Play by habit: a draw among the options, weighted by their appeal."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from tussle.events.commands import Command
from tussle.events.facts import Square
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of

NOT_BY_HABIT = -1
"""The appeal of what is taken only where looking ahead shows that it pays."""
_ATTACK = 10
_FOCUS = 4
_PLAIN = {"pass": 0, "decline": 0, "release": 0, "drop": 0, "stand": 40, "break_free": 20}


def by_habit(state: Encounter, options: Sequence[Command], random: Random) -> Command:
    """One of `options`, which are all one combatant's. With nothing worth doing, it passes."""
    rules = rules_of(state)
    who = state.who(options[0].actor)
    enemies = [other for other in state.others(who) if other.team != who.team and other.fighting]
    way = cache(lambda: _way_to_nearest(state, who, enemies))
    by_action: dict[str, list[tuple[Command, int]]] = {}
    for option in options:
        if _pointless(state, who, option):
            continue
        appeal = rules.appeal(state, who, option)
        if appeal is None:
            appeal = _plain_appeal(state, who, enemies, option, way)
        if appeal > 0:
            by_action.setdefault(option.action, []).append((option, appeal))
    if not by_action:
        return next((o for o in options if o.action in ("pass", "decline")), options[0])
    # The action comes first, so that one with many variants does not crowd out the rest.
    groups = list(by_action.values())
    [group] = random.choices(groups, [max(appeal for _, appeal in group) for group in groups])
    # Among its variants, the best is nearly always taken, and the weakest enemy is preferred.
    weakest = min(enemies, key=_health, default=who).id
    weights = [(appeal * (2 if o.target == weakest else 1)) ** _FOCUS for o, appeal in group]
    [(option, _)] = random.choices(group, weights)
    return option


def _pointless(state: Encounter, who: Combatant, option: Command) -> bool:
    """Whether it is aimed at a friend, or at someone who is out of the fight."""
    if state.pending is not None or option.action in ("release", "break_free"):
        return False
    aimed = [state.who(id) for id in option.aimed_at]
    return any(other.team == who.team or not other.fighting for other in aimed)


def _health(who: Combatant) -> int:
    return sum(who.pools.values())


def _plain_appeal(
    state: Encounter,
    who: Combatant,
    enemies: list[Combatant],
    option: Command,
    way: Callable[[], list[Square] | None],
) -> int:
    if option.action == "release" and not state.who(option.target).fighting:
        return 4 * _ATTACK
    if option.to is None or option.target is not None:
        return _PLAIN.get(option.action, _ATTACK)
    gap = min((grid.apart(who, enemy) for enemy in enemies), default=0)
    if gap <= 1:
        return 0
    if state.obstacles and (squares := way()):
        # Off the way, a square that looks nearer may be a dead end.
        gained = squares.index(option.to) + 1 if option.to in squares else 0
        gap = len(squares)
    else:
        gained = gap - min(grid.distance(option.to, enemy.position) for enemy in enemies)
    if gained <= 0:
        # With no way in sight, wandering may find one.
        return int(bool(state.obstacles) and not way())
    if gained < gap - 1:
        return _ATTACK * gained
    # Arriving with the action still to spend is best, and beside the enemy is near enough.
    action = rules_of(state).by_name[option.action]
    return _ATTACK * (gap - 1) * (1 if action.cost_of(option) else 4) // (2 if gained >= gap else 1)


def _way_to_nearest(
    state: Encounter, who: Combatant, enemies: list[Combatant]
) -> list[Square] | None:
    """The same way that the moves on offer are sampled from."""
    goal = min(enemies, key=lambda enemy: grid.apart(who, enemy)).position
    return grid.detour(state, who.position, goal)

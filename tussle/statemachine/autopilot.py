"""Plays a combatant that nobody is playing. It picks among the options, weighted by appeal."""

from collections.abc import Sequence
from random import Random

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import grid, rulesets

_ATTACK = 10
_PLAIN = {"pass": 0, "decline": 0, "release": 0, "drop": 0, "stand": 40, "break_free": 20}


def choose(state: Encounter, options: Sequence[Command], random: Random) -> Command:
    """One of `options`, which are all one combatant's. With nothing worth doing, it passes."""
    rules = rulesets.find(state.ruleset, state.ruleset_version)
    who = state.who(options[0].actor)
    enemies = [other for other in state.others(who) if other.team != who.team and other.fighting]
    by_action: dict[str, list[tuple[Command, int]]] = {}
    for option in options:
        if _pointless(state, who, option):
            continue
        appeal = rules.appeal(state, who, option)
        if appeal is None:
            appeal = _plain_appeal(state, who, enemies, option)
        if appeal:
            by_action.setdefault(option.action, []).append((option, appeal))
    if not by_action:
        return next((o for o in options if o.action in ("pass", "decline")), options[0])
    # The action comes first, so that one with many variants does not crowd out the rest.
    groups = list(by_action.values())
    [group] = random.choices(groups, [max(appeal for _, appeal in group) for group in groups])
    [(option, _)] = random.choices(group, [appeal for _, appeal in group])
    return option


def _pointless(state: Encounter, who: Combatant, option: Command) -> bool:
    """Whether it is aimed at a friend, or at someone who is out of the fight."""
    if state.pending is not None or option.action in ("release", "break_free"):
        return False
    aimed = [state.who(id) for id in (option.target, option.into, *(option.targets or ())) if id]
    return any(other.team == who.team or not other.fighting for other in aimed)


def _plain_appeal(
    state: Encounter, who: Combatant, enemies: list[Combatant], option: Command
) -> int:
    if option.action == "release" and not state.who(option.target).fighting:
        return 4 * _ATTACK
    if option.to is None or option.target is not None:
        return _PLAIN.get(option.action, _ATTACK)
    gap = min((grid.apart(who, enemy) for enemy in enemies), default=0)
    if gap <= 1:
        return 0
    after = min(grid.distance(option.to, enemy.position) for enemy in enemies)
    # Around obstacles, the way to an enemy may lead further off at first.
    return _ATTACK * (gap - after) if after < gap else int(bool(state.obstacles))

"""The attacks to put forward as options: every target and every variant, but not every pairing."""

from collections.abc import Iterator
from heapq import nsmallest
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import structs

from tussle.rules import Combatant, Command, Encounter, common, grid, rules_of
from tussle.rulesets.d20.body import holds, movement
from tussle.rulesets.d20.body.means import BOTH_WEAPONS, LONG_MELEE, TECHNIQUES, Means
from tussle.rulesets.d20.body.sheet import sheet_of
from tussle.rulesets.d20.combat.blow import cannot_attack, means_of
from tussle.rulesets.d20.combat.rider import Rider

if TYPE_CHECKING:
    from tussle.rulesets.d20.combat.attack import Attack

_IN_DETAIL = 8
_CLOSED_ON = 3
_SEARCHED = 8

Way = tuple[Command, int, int]
"""A command that lacks only its target, and the least and greatest distance at which it works."""

Around = list[tuple[int, Combatant]]
"""Combatants, each with its distance."""


def offers(attack: "Attack", state: Encounter, who: Combatant) -> Iterator[Command]:
    if attack.name not in sheet_of(who).known or who.awareness != "alert":
        return
    if attack.cost > who.actions_left and not attack.borrows:
        return
    ways = _ways(state, who, attack)
    reach = max(farthest for _, _, farthest in ways)
    mobile = who.posture == "standing" and not holds.tied(who) and movement.MOVED not in who.marks
    steps = movement.COMBAT.steps(state, who) if mobile else 0
    around = [(grid.apart(who, other), other) for other in grid.near(state, who, reach + steps)]
    within = [pair for pair in around if pair[0] <= reach]
    few = in_detail(state, who, within)
    first = None
    for target in few:
        for way, nearest, farthest in ways:
            if nearest <= grid.apart(who, target) <= farthest:
                for command in attack.aimed(way, target):
                    first = first or command
                    yield command
    if len(few) < len(within):
        ids = {other.id for other in few}
        crowd = [pair for pair in within if pair[1].id not in ids]
        yield from _once_each(attack, state, who, ways, crowd)
    yield from attack.more_offers(state, who, ways[0][0], within)
    if steps:
        moving = list(_with_moves(state, who, attack, ways[0], around, first))
        yield from moving
        if all(attack.objection(state, who, command) for command in (first, *moving) if command):
            others = _other_moves(state, who, attack, ways, around, steps)
            legal = (c for c in others if c not in moving and not attack.objection(state, who, c))
            yield from islice(legal, 1)


def in_detail(state: Encounter, who: Combatant, around: Around) -> list[Combatant]:
    return common.in_detail(state, who, [other for _, other in around], _IN_DETAIL, LONG_MELEE + 1)


def _once_each(
    attack: "Attack", state: Encounter, who: Combatant, ways: list[Way], crowd: Around
) -> Iterator[Command]:
    """For each of the crowd, the first way that can be used on them."""
    usable = [(way, means_of(state, who, attack, way)) for way, _, _ in ways]
    for _, target in crowd:
        for way, means in usable:
            if not isinstance(means, Means) or cannot_attack(state, who, target, attack, means):
                continue
            yield from islice(attack.aimed(way, target), attack.in_a_crowd)
            break


def _ways(state: Encounter, who: Combatant, attack: "Attack") -> list[Way]:
    name = attack.name
    plain = [Command(name, attack=known) for known in attack.techniques_of(who)]
    plain = plain or [Command(name)]
    armed = []
    if attack.armed:
        armed = [Command(name, weapon=id) for id in dict.fromkeys(item.id for item in who.holding)]
        if sheet_of(who).paired_weapons:
            armed.append(Command(name, using=BOTH_WEAPONS))
    known = sheet_of(who).known
    # One blow of each limb is enough to keep a declaration on offer when the other is entangled.
    by_limb = {TECHNIQUES[c.attack].limb if c.attack else None: c for c in plain[::-1]}
    declared = [
        structs.replace(command, declare=name)
        for name in attack.riders
        if name in known and rules_of(state).all(Rider)[name].declared
        for command in (*by_limb.values(), *armed)
    ]
    ways = []
    for command in (*plain, *armed, *declared):
        means = means_of(state, who, attack, command)
        if isinstance(means, Means):
            span = (0, attack.reach) if attack.reach else (means.nearest, means.farthest)
            ways.append((command, *span))
    return ways


def _with_moves(
    state: Encounter,
    who: Combatant,
    attack: "Attack",
    way: Way,
    around: Around,
    first: Command | None,
) -> Iterator[Command]:
    """A combat move up to the nearest enemies who are out of reach, and one step back after."""
    command, _, reach = way
    beyond = [(gap, o) for gap, o in around if gap > reach and o.team != who.team and o.fighting]
    for gap, target in nsmallest(_CLOSED_ON, beyond, key=lambda pair: pair[0]):
        to = grid.towards(who.position, target.position, gap - reach)
        yield from (structs.replace(aimed, to=to) for aimed in attack.aimed(command, target))
    if first and first.target and attack.steps_back:
        back = grid.pushed(state, who.position, state.who(first.target).position, 1)
        yield structs.replace(first, then_to=back)


def _other_moves(
    state: Encounter,
    who: Combatant,
    attack: "Attack",
    ways: list[Way],
    around: Around,
    steps: int,
) -> Iterator[Command]:
    """For an attack that only a step back, a detour or a move up to a friend makes possible."""
    x, y = here = who.position
    beside = [(x + dx, y + dy) for dx, dy in grid.DIRECTIONS]
    for gap, target in nsmallest(_SEARCHED, around, key=lambda pair: pair[0]):
        if not (unfit := [way for way in ways if not way[1] <= gap <= way[2]]):
            continue
        approach = grid.route(state, here, target.position, 2 * (steps + gap)) or []
        squares = [at for at in (*approach[:steps], *beside) if grid.is_open(state, at)]
        for command, nearest, farthest in unfit:
            fit = (
                at for at in squares if nearest <= grid.distance(at, target.position) <= farthest
            )
            for to in islice(fit, 1):
                yield from (
                    structs.replace(aimed, to=to) for aimed in attack.aimed(command, target)
                )

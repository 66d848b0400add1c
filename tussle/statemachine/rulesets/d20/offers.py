"""The attacks to put forward as options: every target and every variant, but not every pairing."""

from collections import Counter
from collections.abc import Iterator
from heapq import nsmallest
from itertools import islice

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import grid
from tussle.statemachine.ruleset import Objection
from tussle.statemachine.rulesets.d20 import attacks, blows, holds, movement
from tussle.statemachine.rulesets.d20.attacks import Attack
from tussle.statemachine.rulesets.d20.sheet import sheet_of

LEAP_TARGETS = 3

_IN_DETAIL = 8
_CLOSED_ON = 3
_SEARCHED = 8
_THROWN_AT = 3


def offers(
    attack: Attack, objection: Objection, state: Encounter, who: Combatant
) -> Iterator[Command]:
    if attack.name not in sheet_of(who).known or who.awareness != "alert":
        return
    if attack.cost > who.actions_left:
        return
    ways = _ways(state, who, attack)
    reach = max(farthest for _, _, farthest in ways)
    mobile = who.posture == "standing" and not holds.tied(who) and movement.MOVED not in who.marks
    steps = movement.COMBAT.steps(who) if mobile else 0
    around = [(grid.apart(who, other), other) for other in grid.near(state, who, reach + steps)]
    detailed, crowd = _nearest_first(who, [pair for pair in around if pair[0] <= reach])
    first = None
    for gap, target in detailed:
        for way, nearest, farthest in ways:
            if nearest <= gap <= farthest:
                for command in _aimed(attack, way, target):
                    first = first or command
                    yield command
    if crowd:
        yield from _once_each(attack, state, who, ways, crowd)
    if attack is attacks.LEAP:
        yield from _group_leaps(ways[0][0], [other for gap, other in around if gap <= reach])
    elif attack is attacks.THROW:
        yield from _aimed_throws(who, detailed, state)
    if steps:
        moving = list(_with_moves(state, who, attack, ways[0], around, first))
        yield from moving
        if all(objection(state, who, command) for command in (first, *moving) if command):
            others = _other_moves(state, who, attack, ways, around, steps)
            legal = (c for c in others if c not in moving and not objection(state, who, c))
            yield from islice(legal, 1)


Way = tuple[Command, int, int]
"""A command that lacks only its target, and the least and greatest distance at which it works."""

Around = list[tuple[int, Combatant]]
"""Combatants, each with its distance."""


def _nearest_first(who: Combatant, around: Around) -> tuple[Around, Around]:
    """The few at each of the ranges for whom every variant is offered, and the rest of a crowd."""
    if len(around) <= _IN_DETAIL:
        return around, []
    partners = {other for _, _, other in holds.ties(who)}
    seen: Counter[int] = Counter()
    parted: tuple[Around, Around] = [], []
    for gap, other in sorted(
        around, key=lambda pair: (pair[1].id not in partners, pair[1].team == who.team, pair[0])
    ):
        band = min(gap, attacks.LONG_MELEE)
        seen[band] += 1
        parted[seen[band] > _IN_DETAIL].append((gap, other))
    return parted


def _once_each(
    attack: Attack, state: Encounter, who: Combatant, ways: list[Way], crowd: Around
) -> Iterator[Command]:
    """For each of the crowd, the first way that can be used on them."""
    usable = [(way, blows.means_of(state, who, attack, way)) for way, _, _ in ways]
    for _, target in crowd:
        for way, means in usable:
            if isinstance(means, str) or blows.cannot_attack(state, who, target, attack, means):
                continue
            aimed = _aimed(attack, way, target)
            yield from aimed if attack is attacks.DISARM else islice(aimed, 1)
            break


def _ways(state: Encounter, who: Combatant, attack: Attack) -> list[Way]:
    name = attack.name
    plain = [Command(name, attack=known) for known in blows.techniques_known(who, attack)]
    plain = plain or [Command(name)]
    armed = []
    if attack.armed:
        armed = [Command(name, weapon=id) for id in dict.fromkeys(item.id for item in who.holding)]
        if sheet_of(who).paired_weapons:
            armed.append(Command(name, using=attacks.BOTH_WEAPONS))
    known = sheet_of(who).known
    # One blow of each limb is enough to keep a declaration on offer when the other is entangled.
    by_limb = {attacks.TECHNIQUES[c.attack].limb if c.attack else None: c for c in plain[::-1]}
    declared = [
        replace(command, declare=rider.name)
        for rider in attack.riders
        if rider.declared and rider.name in known
        for command in (*by_limb.values(), *armed)
    ]
    ways = []
    for command in (*plain, *armed, *declared):
        means = blows.means_of(state, who, attack, command)
        if not isinstance(means, str):
            span = (0, attack.reach) if attack.reach else (means.nearest, means.farthest)
            ways.append((command, *span))
    return ways


def _aimed(attack: Attack, way: Command, target: Combatant) -> Iterator[Command]:
    if attack is attacks.LEAP:
        yield replace(way, targets=(target.id,))
        return
    way = replace(way, target=target.id)
    if attack in (attacks.DISARM, attacks.ENTANGLE):
        yield from (replace(way, item=id) for id in dict.fromkeys(i.id for i in target.holding))
    if not attack.parts:
        yield way
    elif attack is not attacks.DISARM:
        yield from (replace(way, part=part) for part in attack.parts)
    if attack is attacks.HOLD and target.posture != "prone":
        yield replace(way, part="body", using=holds.ON_THE_GROUND)


def _group_leaps(way: Command, within_reach: list[Combatant]) -> Iterator[Command]:
    groups: dict[object, list[str]] = {}
    for other in within_reach:
        groups.setdefault(other.position, []).append(other.id)
        groups.setdefault((other.position, other.team), []).append(other.id)
    for ids in dict.fromkeys(tuple(group[:LEAP_TARGETS]) for group in groups.values()):
        if len(ids) > 1:
            yield replace(way, targets=ids)


def _aimed_throws(who: Combatant, around: Around, state: Encounter) -> Iterator[Command]:
    others = sorted(grid.near(state, who, attacks.LONG_MELEE), key=lambda o: o.team == who.team)
    behind = (who.position[0] - attacks.LONG_MELEE, who.position[1])
    for gap, target in around:
        if gap <= attacks.MELEE:
            for other in others[: _THROWN_AT + 1]:
                if other is not target:
                    yield Command("throw", target=target.id, into=other.id)
            if grid.is_open(state, behind):
                yield Command("throw", target=target.id, onto=behind)


def _with_moves(
    state: Encounter,
    who: Combatant,
    attack: Attack,
    way: Way,
    around: Around,
    first: Command | None,
) -> Iterator[Command]:
    """A combat move up to the nearest enemies who are out of reach, and one step back after."""
    command, _, reach = way
    beyond = [(gap, o) for gap, o in around if gap > reach and o.team != who.team and o.fighting]
    for gap, target in nsmallest(_CLOSED_ON, beyond, key=lambda pair: pair[0]):
        to = grid.towards(who.position, target.position, gap - reach)
        yield from (replace(aimed, to=to) for aimed in _aimed(attack, command, target))
    if first and first.target and attack is attacks.STRIKE:
        back = grid.pushed(state, who.position, state.who(first.target).position, 1)
        yield replace(first, then_to=back)


def _other_moves(
    state: Encounter,
    who: Combatant,
    attack: Attack,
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
                yield from (replace(aimed, to=to) for aimed in _aimed(attack, command, target))

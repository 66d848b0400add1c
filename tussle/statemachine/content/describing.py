"""Says in English what a status, an action or a zone does, where its author has not."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tussle import limits
from tussle.events.facts import NO_STATUS
from tussle.messages import words
from tussle.statemachine.content import parts
from tussle.statemachine.content.shapes import (
    Content,
    ContentAction,
    ContentAmount,
    ContentSelector,
    ContentStatus,
    ContentStep,
    ContentTest,
    ContentZone,
    Steps,
    listed,
)

_MOMENTS = {
    "hit": "When the bearer hits",
    "was_hit": "When the bearer is hit",
    "dealt": "When the bearer deals damage",
    "hurt": "When the bearer is hurt",
    "held": "When the bearer is seized",
    "down": "When the bearer goes down",
    "turn_end": "As each turn ends",
    "gained": "When it begins",
    "expires": "When its time runs out",
    "enter": "On entering",
}
_SIDES = {"any": "everyone", "enemies": "each enemy", "allies": "each ally"}

Parties = Mapping[str, str]


def _parties(*names: str) -> dict[str, str]:
    return dict(zip(("owner", "target", "self", "other"), names, strict=True))


_OF_AN_ACTION = _parties("the actor", "the target", "the actor", "the target")
_OF_THE_ACTOR = _parties(*["the actor"] * 4)
_OF_AN_ANSWER = _parties("the defender", "the attacker", "the defender", "the attacker")
_OF_A_STATUS = _parties("the bearer", "the bearer", "its source", "the other party")
_OF_A_ZONE = _parties("whoever is there", "whoever is there", "its source", "its source")


def descriptions(content: Content) -> dict[str, str]:
    """Of each status and zone."""
    zones = {name: of_zone(zone) for name, zone in content.zones.items()}
    return zones | {name: of_status(status) for name, status, _ in parts.statuses(content)}


def of_action(action: ContentAction, usual: str) -> str:
    """`usual` describes the action that it is like."""
    return action.description or _sentences(_action(action, usual.removesuffix(".")))


def notes(action: ContentAction) -> dict[str, object]:
    """What each of its options tells a menu."""
    steps = [step for step, _ in parts.steps_of(action) if step.who == "target"]
    heals = bool(steps) and all(step.heal is not None for step in steps) and not action.like
    found = {
        "uses": _uses(action),
        "cooldown": action.cooldown,
        "area": action.area,
        "helps": action.side == "allies" or (heals and action.side != "enemies") or None,
    }
    return {field: value for field, value in found.items() if value is not None}


def of_status(status: ContentStatus) -> str:
    return status.description or _sentences(_status(status))


def of_zone(zone: ContentZone) -> str:
    return zone.description or _sentences(_zone(zone))


def _uses(action: ContentAction) -> dict[str, int] | None:
    return {action.uses: 1} if isinstance(action.uses, str) else action.uses


def _sentences(clauses: Iterable[object]) -> str:
    """It is cut to the length that an author's own may have, since every option repeats it."""
    told = " ".join(f"{text[0].upper()}{text[1:]}." for text in map(str, filter(None, clauses)))
    return told if len(told) <= limits.TEXT_LENGTH else told[: limits.TEXT_LENGTH - 1] + "…"


def _all(names: Iterable[str], joint: str = "and") -> str:
    return f" {joint} ".join(map(words, names))


def _count(number: int, unit: str) -> str:
    return f"{number} {unit}{'s' * (number != 1)}"


def _times(factor: float) -> str:
    return f"{factor:g} times the" if factor else "no"


def _time(turns: int | None, rounds: int | None) -> str:
    if turns or rounds:
        return f" for {_count(turns, 'turn') if turns else _count(rounds or 0, 'round')}"
    return ""


def _action(action: ContentAction, usual: str) -> Iterator[object]:
    aimed = action.like or action.range is not None or action.area is not None
    parties = _OF_AN_ANSWER if action.answers else _OF_AN_ACTION if aimed else _OF_THE_ACTOR
    yield action.like and (
        usual if action.instead is None else f"attempted like {words(action.like)}"
    )
    yield action.range is not None and f"range {action.range}"
    if action.area is not None:
        size = _count(action.area, "square")
        where = f"within {size}" if action.shape == "burst" else f"in a {action.shape} of {size}"
        yield f"for {_SIDES[action.side or 'any']} {where}"
    else:
        yield action.side in ("enemies", "allies") and f"only for {action.side}"
    yield (needs := _test(action.needs, parties["target"], parties)) and f"only if {needs}"
    yield action.roll and f"needs {action.roll.needs} or more on {action.roll.dice}"
    touched = parties if action.area is None else {**parties, "target": "each one"}
    yield _steps(action.instead or action.then, touched)
    yield action.failed and f"on a failure: {_steps(action.failed, parties)}"
    uses = _uses(action)
    yield uses and f"uses {_all(f'{price} {name}' for name, price in uses.items())}"
    yield action.cost not in (None, int(not action.answers)) and (
        f"takes {_count(action.cost, 'action') if action.cost else 'no action'}"
    )
    yield action.cooldown and f"has a cooldown of {_count(action.cooldown, 'turn')}"


def _status(status: ContentStatus) -> Iterator[object]:
    yield (time := _time(status.turns, status.rounds)) and f"lasts{time}"
    if needed := status.lasts_while:
        kept_up = "holds the bearer" if needed == "hold" else f"is {words(needed)}"
        yield f"lasts while its source {kept_up}"
    yield status.stacks and f"stacks up to {status.stacks} times"
    yield status.each_turn and f"each turn: {_steps(status.each_turn, _OF_A_STATUS)}"
    for trigger, steps in status.when.items():
        yield f"{_MOMENTS[trigger]}: {_steps(steps, _OF_A_STATUS)}"
    yield from _rolls(status.modifiers, "")
    yield from _rolls(status.twice, "")
    yield from _rolls(status.against, " against the bearer")
    for verb, factors in ("takes", status.takes), ("deals", status.deals):
        for kind, factor in factors.items():
            damage = "damage" if kind == "all" else f"{words(kind)} damage"
            if factor < 0:
                yield f"{damage} that the bearer {verb} heals instead, times {-factor:g}"
            else:
                yield f"the bearer {verb} {_times(factor)} {damage}"
    yield status.healed is not None and f"the bearer gets {_times(status.healed)} healing"
    yield status.absorbs and f"absorbs {status.absorbs} damage"
    for field, given in status.sheet.items():
        amounts = {field: given} if isinstance(given, int) else given
        yield _all(f"{amount:+} {words(name)}" for name, amount in amounts.items())
    if aura := status.aura:
        whom = _selector(ContentSelector(aura.within, aura.side))
        yield f"{whom} bears this: {of_status(aura.gives).removesuffix('.')}"
    yield status.forbids and f"forbids {_all(status.forbids)}"
    yield status.immune and f"the bearer cannot be made {_all(status.immune, 'or')}"
    yield status.again and f"another dose makes it {words(status.again)}"
    yield status.after and f"it gives way to {words(status.after)}"
    yield status.hidden and "hidden from other teams until it affects someone else"


def _rolls(given: Any, whose: str) -> Iterator[str]:
    for values, test in parts.entries(given):
        unless = _if(test, "the bearer", _OF_A_STATUS | {"self": "the bearer"})
        for purpose, value in values.items():
            rolls = f"{words(purpose)} rolls{whose}"
            if isinstance(value, int):
                yield f"{value:+} to {rolls}{unless}"
            else:
                yield f"{rolls} are made twice, and the {value} counts{unless}"


def _zone(zone: ContentZone) -> Iterator[object]:
    yield zone.blocks and "nothing passes through it"
    yield zone.stops and "a move ends in it"
    yield zone.costs > 1 and f"each square takes {zone.costs} of movement"
    for trigger, steps in zone.when.items():
        yield f"{_MOMENTS[trigger]}: {_steps(steps, _OF_A_ZONE)}"
    yield zone.each_turn and f"each turn: {_steps(zone.each_turn, _OF_A_ZONE)}"
    yield zone.rounds and f"lasts{_time(None, zone.rounds)}"
    yield zone.lasts_while and f"lasts while its source is {words(zone.lasts_while)}"


def _steps(steps: Steps, parties: Parties) -> str:
    return "; ".join(_step(step, parties) for step in steps)


def _step(step: ContentStep, parties: Parties) -> str:
    who = _selector(step.who) if isinstance(step.who, ContentSelector) else parties[step.who]
    harder = f" at {-step.difficulty:+}" if step.difficulty else ""
    if step.save or step.roll:
        text = f"{who} checks {words(step.save or '')}{harder}"
        text = f"a roll of {step.roll.dice} needs {step.roll.needs}" if step.roll else text
        inner = {**parties, "target": who}
        outcomes = ("on a failure", step.failed), ("on a success", step.passed)
        text += "".join(f" ({when}: {_steps(steps, inner)})" for when, steps in outcomes if steps)
    else:
        text = _verb(step, who)
    if step.resist:
        check = f"a check of {words(step.resist)}{harder}"
        text += f", or half after {check}" if step.half else f", unless {check} resists it"
    return text + _if(step.test, who, parties)


def _verb(step: ContentStep, who: str) -> str:
    if step.damage is not None:
        if step.pool:
            return f"{who} loses {_amount(step.damage, words(step.pool))}"
        kind = f"{words(step.type)} damage" if step.type else "damage"
        return f"{who} takes {_amount(step.damage, kind)}{', past armour' * bool(step.direct)}"
    if step.heal is not None:
        return f"{who} regains {_amount(step.heal, words(step.pool or 'hp'))}"
    told = (
        step.apply and f"{who} is {words(step.apply)}{_time(step.turns, step.rounds)}",
        step.clear and f"{who} is no longer {words(step.clear)}",
        step.push and f"{who} is pushed {_count(step.push, 'square')}",
        step.pull and f"{who} is pulled {_count(step.pull, 'square')}",
        step.teleport and f"{who} is teleported",
        step.position == NO_STATUS and "the hold loses its position",
        step.position and f"the hold goes to the position {words(step.position)}",
        step.reverse and "the hold is reversed",
        step.zone and f"it lays {words(step.zone)}{_time(None, step.rounds)}",
        step.out and f"{who} is out of the fight ({words(step.out)})",
    )
    return next((text for text in told if isinstance(text, str)), "the attack misses")


def _amount(given: int | str | ContentAmount, of: str) -> str:
    if not isinstance(given, ContentAmount):
        return f"{given} {of}"
    base = {"dealt": "the damage dealt", "stacks": "the stacks"}.get(given.of, parts.dice_in(given))
    times = "" if given.times is None else f"{given.times:g} times "
    return f"{of} equal to {times}{base or words(given.of.rpartition('.')[2])}"


def _selector(selector: ContentSelector) -> str:
    whom = "everyone else" if selector.side == "any" else _SIDES[selector.side]
    return f"{whom} within {_count(selector.within, 'square')}"


def _if(test: ContentTest | None, who: str, parties: Parties) -> str:
    return f", if {told}" if test and (told := _test(test, who, parties)) else ""


def _test(test: ContentTest, who: str, parties: Parties) -> str:
    return " and ".join(map(str, filter(None, _tests(test, who, parties))))


def _tests(test: ContentTest, who: str, parties: Parties) -> Iterator[object]:
    yield from (_test(inner, parties[party], parties) for party, inner in parts.parties_of(test))
    yield test.has and f"{who} is {_all(listed(test.has))}"
    if isinstance(test.lacks, ContentTest):
        yield f"it is not so that {_test(test.lacks, who, parties)}"
    elif test.lacks:
        yield f"{who} is not {_all(listed(test.lacks), 'or')}"
    for side, levels in ("below", test.below), ("above", test.above):
        yield from (f"{who} is {side} {level} {words(pool)}" for pool, level in levels.items())
    yield test.within is not None and f"the two are within {_count(test.within, 'square')}"
    yield test.behind is not None and f"it comes from {'behind' if test.behind else 'in front'}"
    if isinstance(test.holding, bool):
        yield f"{who} {'holds' if test.holding else 'does not hold'} the other"
    elif test.holding:
        yield f"{who} has the {_all(listed(test.holding))} in hand"
    yield from (f"{who} has the {words(key)} {value}" for key, value in test.meta.items())
    yield test.side != "any" and f"{who} is {'an ally' if test.side == 'allies' else 'an enemy'}"
    if near := test.near:
        whom = {"any": "someone", "allies": "an ally", "enemies": "an enemy"}[near.side]
        yield f"{who} has {whom} within {_count(near.within, 'square')}"
    yield test.moved and f"{who} has moved {_count(test.moved, 'square')}"
    yield test.position and f"the position is {_all(listed(test.position), 'or')}"
    yield (
        test.role
        and f"{parties['owner']} is the {'holder' if test.role == 'holder' else 'one held'}"
    )
    yield test.dealt and f"at least {test.dealt} damage was dealt"
    yield test.margin and f"that is by {test.margin} or more"
    yield test.action and f"it is by {_all(listed(test.action), 'or')}"
    yield test.type and f"the damage is {_all(listed(test.type), 'or')}"
    yield test.any and f"({' or '.join(_test(each, who, parties) for each in test.any)})"

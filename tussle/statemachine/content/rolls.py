"""What statuses do to a roll beyond a fixed amount: `if`, `against` and `twice`."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tussle import limits
from tussle.projections.state import Combatant
from tussle.statemachine.basics.dice import Check
from tussle.statemachine.content import hiding, parts
from tussle.statemachine.content.library import borne
from tussle.statemachine.content.occasion import Occasion
from tussle.statemachine.content.shapes import ContentStatus
from tussle.statemachine.content.steps import holds
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.moments import BeforeRoll, RollMade
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.spans import Attempt, Resisting

_DEFENSIVE = ("defense", "deflection")


def fixed_modifiers(status: ContentStatus) -> dict[str, Any]:
    """Those that are the status's own, as a ruleset's status has them."""
    given = status.modifiers
    return {} if isinstance(given, tuple) or "if" in given else given


def is_needed_for(status: ContentStatus) -> bool:
    return bool(status.against or status.twice or status.modifiers != fixed_modifiers(status))


def _names_of(scene: Scene, check: Check) -> tuple[str, ...]:
    """What the test `action` can call a roll."""
    attempt, resisting = scene.innermost(Attempt), scene.innermost(Resisting)
    under_way = (attempt.action.name,) if attempt else ()
    return check.rule, *(resisting.names if resisting else under_way)


def _effects(
    scene: Scene,
    bearer: Combatant,
    other: Combatant | None,
    purpose: str,
    check: Check,
    *,
    own: bool,
) -> Iterator[tuple[str, int | str]]:
    """Each status of the bearer that bears on its `own` roll, or on one against it."""
    suffers = (purpose in _DEFENSIVE or check.counts_as in _DEFENSIVE) == own
    for name, status in borne(scene.rules, bearer):
        varying = () if fixed_modifiers(status) else status.modifiers
        for given in (varying, status.twice) if own else (status.against,):
            for values, test in parts.entries(given):
                found = [values[each] for each in (purpose, check.counts_as) if each in values]
                if not found or (test and scene.reactions.work > 2 * limits.CONTENT_WORK):
                    continue
                occasion = Occasion(name, bearer, bearer, other, suffers, _names_of(scene, check))
                if holds(scene, test, occasion, bearer, bearer):
                    yield from ((name, value) for value in found)


def _change(scene: Scene, due: BeforeRoll) -> BeforeRoll | None:
    who, purpose, check = due.who, due.purpose, due.check
    other = scene.state.who(check.against) if check.against else None
    found = list(_effects(scene, who, other, purpose, check, own=True))
    if other is not None and other is not who:
        against = _effects(scene, other, who, purpose, check, own=False)
        found += [(f"against_{name}", value) for name, value in against]
    if not found:
        return None
    modifiers, keeps = dict(check.modifiers), set()
    for name, value in found:
        if isinstance(value, int):
            modifiers[name] = modifiers.get(name, 0) + value
        else:
            keeps.add(value)
    keep = keeps.pop() if len(keeps) == 1 else None
    return replace(due, check=replace(check, modifiers=modifiers, keep=keep))


def _give_away(scene: Scene, made: RollMade) -> None:
    check = made.check
    if (
        check.against
        and (other := scene.state.who(check.against)).concealed
        and other is not made.who
    ):
        for name, _ in list(
            _effects(scene, other, made.who, made.rolled.purpose, check, own=False)
        ):
            hiding.reveal(scene, other, name)


LISTENERS = (
    Listener("content.rolls", BeforeRoll, _change),
    Listener("content.hidden_rolls", RollMade, _give_away, at_once=True),
)

"""Lays zones, and lifts them when their time is up."""

from collections.abc import Iterable

from tussle import limits
from tussle.events.facts import Square, Zoned
from tussle.messages import glossary
from tussle.projections.state import Combatant
from tussle.statemachine.content.library import library_of
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.moments import After, RoundEnded
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.spans import ClosingRound

_WORDS = glossary("terrain", "too_many_zones")


def lay_terrain(scene: Scene) -> None:
    for name, squares in scene.state.terms.terrain.items():
        lay(scene, name, squares, "terrain")


def lay(
    scene: Scene,
    name: str,
    squares: Iterable[Square],
    cause: str,
    by: Combatant | None = None,
    rounds: int | None = None,
) -> None:
    state, zone = scene.state, library_of(scene.rules).content.zones[name]
    taken = {who.position for who in state.at_a_glance() if who.present and zone.blocks}
    if not (free := tuple(square for square in dict.fromkeys(squares) if square not in taken)):
        return
    id = max((each.laid.id for each in state.zones), default=0) + 1
    if len(laid := state.zones[_terrain(scene) :]) >= limits.ZONES:
        _lift(scene, laid[0].laid, "too_many_zones")
    until = None
    if rounds := rounds or zone.rounds:
        is_over = not state.round or scene.innermost(ClosingRound) is not None
        until = state.round + rounds - (not is_over)
    source = by.id if by else None
    scene.record(Zoned(id, name, cause, free, source, until, zone.costs, zone.stops, zone.blocks))
    if by and zone.lasts_while:
        look_at(scene, by)


def look_at(scene: Scene, who: Combatant) -> None:
    """Once the outcome is complete, lifts the zones of `who` whose `while` does not hold."""
    kinds = library_of(scene.rules).content.zones

    def lift_those() -> None:
        for laid in (zone.laid for zone in scene.state.zones if zone.laid.by == who.id):
            if (needed := kinds[laid.zone].lasts_while) and not (who.present and who.has(needed)):
                _lift(scene, laid, "not_kept_up")

    scene.reactions.note(None, After(who), lift_those)


def _terrain(scene: Scene) -> int:
    """How many zones of the setup there are. They come first."""
    zones = scene.state.zones[: len(scene.state.terms.terrain)]
    return sum(zone.laid.cause == "terrain" for zone in zones)


def _lift(scene: Scene, laid: Zoned, cause: str) -> None:
    scene.record(Zoned(laid.id, laid.zone, cause, blocks=laid.blocks))


def _expire(scene: Scene, ended: RoundEnded) -> None:
    for zone in scene.state.zones:
        if zone.laid.until is not None and zone.laid.until <= scene.state.round:
            _lift(scene, zone.laid, "duration_over")


EXPIRY = Listener("content.zones", RoundEnded, _expire, at_once=True)

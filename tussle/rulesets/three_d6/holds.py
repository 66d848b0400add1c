"""The table of holds, and what being in one, or having one, means."""

from tussle.rules import Combatant, Encounter, Hold, Row, Scene, Square, Table
from tussle.rulesets.three_d6.hold_kinds import kind_of

_ANY = ("grappled", "choked", "locked", "pinned")

HOLDS = Table(
    "hold",
    Row("grapple", "free", "grappled"),
    Row("choke", "grappled", "choked"),
    Row("lock", "grappled", "locked"),
    Row("pin", "grappled", "pinned"),
    Row("escape", _ANY, "free"),
    Row("release", _ANY, "free"),
    resting="free",
)


def in_hands(state: Encounter, who: Combatant) -> list[Hold]:
    """The holds that take up `who`'s hands."""
    return [hold for hold in who.grips if kind_of(state, hold.using).takes_hands]


def hands_are_busy(state: Encounter, who: Combatant) -> bool:
    return bool(who.grips and in_hands(state, who))


def is_pinned(who: Combatant) -> bool:
    return bool(who.held_by) and any(hold.state == "pinned" for hold in who.held_by)


def cannot_use_body(who: Combatant) -> str | None:
    return f"{who.name} is pinned, and must break free first." if is_pinned(who) else None


def cannot_use_hands(state: Encounter, who: Combatant) -> str | None:
    if hands_are_busy(state, who):
        return f"{who.name}'s hold takes both hands. Release it first."
    return cannot_use_body(who)


def free_hands(scene: Scene, who: Combatant, cause: str) -> None:
    for hold in in_hands(scene.state, who):
        scene.free(hold, cause)


def tear_loose(scene: Scene, who: Combatant, cause: str) -> None:
    for hold in (*who.held_by, *who.grips):
        if kind_of(scene.state, hold.using).bodily:
            scene.free(hold, cause)


def relocate(scene: Scene, who: Combatant, to: Square, cause: str) -> None:
    """Moves `who`, and ends the holds from afar that no longer reach."""
    scene.move(who, to, cause)
    everyone = scene.state.combatants
    for hold in (*who.grips, *who.held_by):
        kind = kind_of(scene.state, hold.using)
        if not kind.bodily and kind.out_of_reach(everyone[hold.holder], everyone[hold.held]):
            scene.free(hold, "out_of_range")

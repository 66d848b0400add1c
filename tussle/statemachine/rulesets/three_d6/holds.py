"""The table of holds, and what being in one, or having one, means."""

from tussle.events.facts import Square
from tussle.projections.state import Combatant, Encounter, Hold
from tussle.statemachine import grid
from tussle.statemachine.rulesets.three_d6.sheet import sheet_of
from tussle.statemachine.scene import Scene
from tussle.statemachine.table import Row, Table

TELEKINESIS = "telekinesis"
BODY = "body"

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


def bodily(holds: tuple[Hold, ...]) -> list[Hold]:
    return [hold for hold in holds if hold.using is None]


def hands_are_busy(who: Combatant) -> bool:
    return bool(who.grips and bodily(who.grips))


def is_pinned(who: Combatant) -> bool:
    return bool(who.held_by) and any(hold.state == "pinned" for hold in who.held_by)


def is_held_whole(who: Combatant) -> bool:
    return bool(who.held_by) and any(hold.part == "torso" for hold in who.held_by)


def cannot_use_body(who: Combatant) -> str | None:
    return f"{who.name} is pinned, and must break free first." if is_pinned(who) else None


def cannot_use_hands(who: Combatant) -> str | None:
    if hands_are_busy(who):
        return f"{who.name}'s hold takes both hands. Release it first."
    return cannot_use_body(who)


def cannot_use_telekinesis(who: Combatant, target: Combatant) -> str | None:
    if (power := sheet_of(who).telekinesis) is None:
        return f"{who.name} has no telekinesis."
    if (gap := grid.apart(who, target)) > power.range:
        return f"{target.name} is {gap} yards away, and {who.name}'s range is {power.range}."
    return None


def cannot_go(state: Encounter, who: Combatant, to: Square) -> str | None:
    for hold in who.held_by:
        holder = state.combatants[hold.holder]
        if grid.distance(to, holder.position) > grid.apart(who, holder):
            return f"{who.name} cannot move away while held by {holder.name}."
    return None


def free_hands(scene: Scene, who: Combatant, cause: str) -> None:
    for hold in bodily(who.grips):
        scene.free(hold, cause)


def relocate(scene: Scene, who: Combatant, to: Square, cause: str) -> None:
    """Moves `who`, and ends the telekinetic holds that no longer reach."""
    scene.move(who, to, cause)
    everyone = scene.state.combatants
    for hold in (*who.grips, *who.held_by):
        if hold.using and cannot_use_telekinesis(everyone[hold.holder], everyone[hold.held]):
            scene.free(hold, "out_of_range")

"""Taking holds, ending them, and the items that change hands on the way."""

from tussle.events.facts import Square
from tussle.projections.state import Combatant, Encounter, Hold, Item
from tussle.statemachine.rulesets.d20 import holds
from tussle.statemachine.scene import Scene

CHOKE_COUNT = "choke_count"
CHOKED_OUT = "choked_out"

_ONLY_PART = {"grab": "body", "pin": "body", "crush": "body", "choke": "neck"}


def cannot_close_in(state: Encounter, who: Combatant, target: Combatant) -> str | None:
    if who.position != target.position:
        for grip, _, other in holds.ties(who):
            if other != target.id:
                return holds.stopped(state, who, grip, other, f"step over to {target.name}")
    return None


def has_neck_hold(who: Combatant, target: Combatant) -> bool:
    return any(hold.part == "neck" and hold.state == "held" for hold in who.grips_on(target))


def seize(
    scene: Scene,
    who: Combatant,
    target: Combatant,
    trigger: str,
    part: str | None,
    cause: str,
    *,
    to_ground: bool = False,
) -> None:
    """A bodily grab. Any but a plain grapple takes the place of what `who` had on the target."""
    part = _ONLY_PART.get(trigger) or part or "body"
    if trigger != "grab" and not (trigger == "choke" and has_neck_hold(who, target)):
        for hold in (*who.grips_on(target), *(h for h in target.grips_on(who) if h.mutual)):
            scene.free(hold, cause)
    scene.move(who, target.position, cause)
    using = holds.NECK_HOLD if (trigger, part) == ("hold", "neck") else None
    scene.hold(who, target, part, trigger, cause, using=using, mutual=trigger == "grab")
    if trigger not in ("grab", "choke"):
        for hold in target.grips:
            if not hold.mutual:
                scene.free(hold, "immobilized")
    if part == "leg":
        scene.change(target, "fall", "leg_hold")
        if who.posture == "prone":
            scene.change(who, "kneel", "leg_hold")
    elif part == "body" and trigger in ("hold", "pin") and (to_ground or target.posture == "prone"):
        scene.change(target, "fall", "body_hold")
        scene.change(who, "fall", "body_hold")


def after_hold(scene: Scene, hold: Hold) -> None:
    holder, held = scene.state.who(hold.holder), scene.state.who(hold.held)
    if hold.state == "choked":
        scene.mark(holder, CHOKE_COUNT, 0)
        if all(other.state != "choked" for other in held.held_by):
            scene.mark(held, CHOKED_OUT, 0)
    elif hold.state == "held" and hold.part == "leg":
        scene.change(held, "fall", "leg_hold")
        if holder.posture == "kneeling":
            scene.change(holder, "stand", "leg_hold")
    elif hold.state == "held" and hold.part == "body" and held.posture == "prone":
        scene.change(holder, "fall", "body_hold")


def hurl(scene: Scene, who: Combatant, to: Square, cause: str) -> None:
    """Moves someone against their will, which tears them out of every hold."""
    for hold in (*who.grips, *who.held_by):
        scene.free(hold, cause)
    scene.move(who, to, cause)


def untangle(scene: Scene, who: Combatant, cause: str) -> None:
    """Ends the entanglement of each weapon that `who` no longer holds."""
    for hold in who.held_by:
        if hold.part == holds.WEAPON and who.in_hand(hold.using) is None:
            scene.free(hold, cause, "lose_weapon")


def wrest(scene: Scene, who: Combatant, victim: Combatant, item: Item) -> None:
    if holds.empty_hands(scene.state, who) > 0:
        scene.take(who, item, victim, "disarm")
    else:
        scene.drop(victim, item, "disarm", who.position)
    untangle(scene, victim, "disarm")

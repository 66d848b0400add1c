"""The table of holds, and what being in one, or having one, means."""

from tussle.rules import (
    Combatant,
    Encounter,
    Hold,
    Listener,
    Reason,
    Row,
    Scene,
    Square,
    Table,
    Why,
    glossary,
    moments,
    reasons,
)
from tussle.rulesets.three_d6.body.hold_kinds import kind_of
from tussle.rulesets.three_d6.body.limbs import lacks, usable_arms
from tussle.rulesets.three_d6.body.parts import ARMS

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


def hands_in(state: Encounter, holder: Combatant, hold: Hold) -> tuple[str, ...]:
    """A hold that needs hands and names none takes both."""
    return hold.hands or (ARMS if kind_of(state, hold.using).needs_hands(holder) else ())


def not_in_a_hold(state: Encounter, who: Combatant, arms: tuple[str, ...]) -> tuple[str, ...]:
    if not who.grips:
        return arms
    taken = {hand for hold in who.grips for hand in hands_in(state, who, hold)}
    return tuple(arm for arm in arms if arm not in taken)


def spare_arms(state: Encounter, who: Combatant) -> tuple[str, ...]:
    return not_in_a_hold(state, who, usable_arms(who))


def hands_are_busy(state: Encounter, who: Combatant) -> bool:
    """Whether holds leave `who` no hand."""
    if not who.grips:
        return False
    return any(hands_in(state, who, hold) for hold in who.grips) and not spare_arms(state, who)


def bodily_grips(state: Encounter, who: Combatant) -> list[Hold]:
    return [hold for hold in who.grips if kind_of(state, hold.using).bodily]


def is_holding_on(state: Encounter, who: Combatant) -> bool:
    return bool(who.grips and bodily_grips(state, who))


def is_pinned(who: Combatant) -> bool:
    return bool(who.held_by) and any(hold.state == "pinned" for hold in who.held_by)


_PINNED = Why("pinned", "{who} is pinned, and must break free first.")


def cannot_use_body(who: Combatant) -> Reason | None:
    return _PINNED(who=who) if is_pinned(who) else None


def cannot_use_hands(state: Encounter, who: Combatant) -> Reason | None:
    if hands_are_busy(state, who):
        return reasons.HANDS_HOLDING(who=who)
    return cannot_use_body(who)


def free_arm(scene: Scene, who: Combatant, arm: str, cause: str) -> None:
    """Ends the hold that the arm is in."""
    for hold in who.grips:
        if arm in hands_in(scene.state, who, hold):
            scene.free(hold, cause)


def tear_loose(scene: Scene, who: Combatant, cause: str) -> None:
    for hold in (*who.held_by, *who.grips):
        if kind_of(scene.state, hold.using).bodily:
            scene.free(hold, cause)


_WORDS = glossary("out_of_range")


def relocate(scene: Scene, who: Combatant, to: Square, cause: str) -> None:
    """Moves `who`, and ends the holds from afar that no longer reach."""
    scene.move(who, to, cause)
    everyone = scene.state.combatants
    for hold in (*who.grips, *who.held_by):
        kind = kind_of(scene.state, hold.using)
        if not kind.bodily and kind.out_of_reach(everyone[hold.holder], everyone[hold.held]):
            scene.free(hold, "out_of_range")


def _rise_out_of_a_pin(scene: Scene, changed: moments.Changed) -> None:
    if changed.change.machine == "posture" and changed.change.to != "prone":
        for hold in changed.who.held_by:
            if hold.state == "pinned":
                scene.free(hold, changed.change.cause)


def _lose_baseless_holds(scene: Scene, amended: moments.Amended) -> None:
    state, who = scene.state, amended.who
    for hold in who.grips:
        kind = kind_of(state, hold.using)
        too_far = not kind.bodily and kind.out_of_reach(who, state.who(hold.held))
        no_coils = not hold.hands and kind.needs_hands(who)
        if kind.lacks(who, "grapple") or too_far or no_coils:
            scene.free(hold, "amend")
    for hold in who.held_by:
        if lacks(who, hold.part):
            scene.free(hold, "amend")


RECORDS = (
    Listener("pins", moments.Changed, _rise_out_of_a_pin, at_once=True),
    Listener("baseless_holds", moments.Amended, _lose_baseless_holds, at_once=True),
)

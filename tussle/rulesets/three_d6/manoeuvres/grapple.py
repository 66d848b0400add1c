"""Taking hold of someone, and what that does to their DX."""

from collections.abc import Iterator

from tussle.rules import (
    Action,
    Combatant,
    Command,
    Encounter,
    Modifier,
    Modifiers,
    Reason,
    Roll,
    Scene,
    Why,
    cannot_pull_away,
    common,
    grid,
    hands,
    reasons,
    rooted,
    rules_of,
)
from tussle.rulesets.three_d6.body import holds, limbs
from tussle.rulesets.three_d6.body.hold_kinds import HoldKind, kind_of
from tussle.rulesets.three_d6.body.parts import PARTS
from tussle.rulesets.three_d6.body.sheet import sheet_of
from tussle.rulesets.three_d6.combat.attacks import IN_DETAIL, lands
from tussle.rulesets.three_d6.combat.follow_ups import unopposed
from tussle.rulesets.three_d6.combat.walking import step_in, with_a_step

_GRAPPLED = -4


def _grapple(scene: Scene, who: Combatant, command: Command) -> None:
    state, part, charging = scene.state, command.part or "torso", step_in(scene, who, command)
    target, kind = state.who(command.target), kind_of(state, command.using)
    arms, stood_at = _arms_for(state, who, kind), target.position
    modifiers = kind.skill(state, who, arms) | {part: PARTS[part].to_grab}
    grabs = unopposed(scene, who, target) or lands(
        scene, who, target, modifiers, invisible=kind.invisible, charging=charging
    )
    if not (grabs and scene.succeeds(target)):
        return
    if _is_tied(state, who, target) if kind.bodily else kind.out_of_reach(who, target):
        # A failed retreat never leaves the victim where the hold cannot reach.
        holds.relocate(scene, target, stood_at, "grapple")
    for item in [item for item in who.holding if limbs.arm_with(state, who, item) in arms]:
        scene.drop(who, item, "grapple")
    if kind.bodily and not _is_tied(state, who, target):
        holds.relocate(scene, who, target.position, "grapple")
    named = hands.choose(state, who, len(arms), arms)
    scene.hold(who, target, part, "grapple", "grapple", using=kind.using, hands=named)


def _has_free_coils(state: Encounter, who: Combatant, kind: HoldKind) -> bool:
    """A constrictor has one hold that takes no hands. Any more take a pair each."""
    return not kind.needs_hands(who) and all(hold.hands for hold in holds.bodily_grips(state, who))


def _arms_for(state: Encounter, who: Combatant, kind: HoldKind) -> tuple[str, ...]:
    """Of the spare ones: those that nobody holds, and then the empty ones."""
    if not kind.takes_hands or _has_free_coils(state, who, kind):
        return ()
    spare = holds.spare_arms(state, who)
    ranked = sorted(spare, key=lambda arm: (bool(limbs.hold_on(who, arm)), len(who.items_in(arm))))
    return tuple(ranked[:2])


def _is_tied(state: Encounter, who: Combatant, target: Combatant) -> bool:
    """Whether another hold, or a status, keeps `who` from stepping into the target's square."""
    held_back = cannot_pull_away(state, who, target.position) or rooted(state, who)
    return holds.is_holding_on(state, who) or bool(held_back)


def _grapples(state: Encounter, who: Combatant) -> Iterator[Command]:
    """Every target once, and every part of the closest."""
    for kind in rules_of(state).all(HoldKind).values():
        if _cannot_grab(state, who, kind):
            continue
        targets = grid.near(state, who, kind.reach(who))
        in_detail = {other.id for other in common.in_detail(state, who, targets, IN_DETAIL)}
        in_detail.update(hold.held for hold in who.grips)
        for other in targets:
            for part in sheet_of(other).parts if other.id in in_detail else ("torso",):
                yield Command("grapple", target=other.id, using=kind.using, part=part)


def _after_a_step(state: Encounter, who: Combatant) -> Iterator[tuple[Command, int]]:
    for kind in rules_of(state).all(HoldKind).values():
        for part in () if _cannot_grab(state, who, kind) else ("torso", "neck"):
            yield Command("grapple", using=kind.using, part=part), kind.reach(who)


_COILED = Why("coiled_already", "{who} is coiled round someone already. Release that hold first.")


def _cannot_grab(state: Encounter, who: Combatant, kind: HoldKind) -> Reason | None:
    if (reason := kind.lacks(who, "grapple")) or not kind.bodily:
        return reason
    if not kind.takes_hands or _has_free_coils(state, who, kind):
        return holds.cannot_use_body(who)
    if len(holds.spare_arms(state, who)) >= 2:
        return holds.cannot_use_body(who)
    if not kind.needs_hands(who):
        return _COILED(who=who)
    if holds.is_holding_on(state, who):
        return reasons.HANDS_HOLDING(who=who)
    return reasons.NEEDS_BOTH_HANDS(who=who, action="grapple")


_HELD_ALREADY = Why("holding_part_already", "{who} is holding {target}'s {part} already.")


def _cannot_grapple(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    target, part = state.who(command.target), command.part or "torso"
    if who.grips and any(hold.part == part for hold in who.grips_on(target)):
        return _HELD_ALREADY(who=who, target=target, part=part)
    kind = kind_of(state, command.using)
    return (
        _cannot_grab(state, who, kind)
        or kind.out_of_reach(who, target)
        or limbs.lacks(target, part)
    )


def _hampering(state: Encounter, who: Combatant, roll: Roll) -> Modifiers:
    held = who.held_by and (
        limbs.is_held_whole(who) or any(limbs.hold_on(who, limb) for limb in roll.using)
    )
    return {"grappled": _GRAPPLED} if held else {}


GRAPPLE = Action(
    "grapple",
    _grapple,
    _grapples,
    _cannot_grapple,
    ("target",),
    ("part", "using"),
    can_fail=True,
    description="Take hold of someone, which allows a takedown, a choke or a wrench.",
)
RECORDS = (with_a_step(GRAPPLE, _after_a_step), Modifier("grappled", ("dx",), _hampering))

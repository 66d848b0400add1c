"""Taking hold of someone, and what that does to their DX."""

from collections.abc import Iterator

from tussle.rules import (
    Action,
    Combatant,
    Command,
    Encounter,
    Modifier,
    Modifiers,
    Roll,
    Scene,
    cannot_pull_away,
    common,
    grid,
    rules_of,
)
from tussle.rulesets.three_d6 import holds, limbs
from tussle.rulesets.three_d6.attacks import IN_DETAIL, lands
from tussle.rulesets.three_d6.hold_kinds import HoldKind, kind_of
from tussle.rulesets.three_d6.parts import PARTS, spoken
from tussle.rulesets.three_d6.sheet import sheet_of

_GRAPPLED = -4


def _grapple(scene: Scene, who: Combatant, command: Command) -> None:
    state, part = scene.state, command.part or "torso"
    target, kind = state.who(command.target), kind_of(state, command.using)
    modifiers, stood_at = kind.skill(state, who) | {part: PARTS[part].to_grab}, target.position
    if not (
        lands(scene, who, target, modifiers, invisible=kind.invisible) and scene.succeeds(target)
    ):
        return
    if _is_tied(state, who, target) if kind.bodily else kind.out_of_reach(who, target):
        # A failed retreat never leaves the victim where the hold cannot reach.
        holds.relocate(scene, target, stood_at, "grapple")
    for item in who.holding if kind.takes_hands else ():
        scene.drop(who, item, "grapple")
    if kind.bodily and not _is_tied(state, who, target):
        holds.relocate(scene, who, target.position, "grapple")
    scene.hold(who, target, part, "grapple", "grapple", using=kind.using)


def _is_tied(state: Encounter, who: Combatant, target: Combatant) -> str | None:
    return cannot_pull_away(state, who, target.position)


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


def _cannot_grab(state: Encounter, who: Combatant, kind: HoldKind) -> str | None:
    if (reason := kind.lacks(who, "grapple")) or not kind.bodily:
        return reason
    if not kind.takes_hands:
        return holds.cannot_use_body(who)
    if len(limbs.usable_arms(who)) < 2:
        return f"A grapple takes both hands, and {who.name} does not have the use of both."
    return holds.cannot_use_hands(state, who)


def _cannot_grapple(state: Encounter, who: Combatant, command: Command) -> str | None:
    target, part = state.who(command.target), command.part or "torso"
    if who.grips and any(hold.part == part for hold in who.grips_on(target)):
        return f"{who.name} is holding {target.name}'s {spoken(part)} already."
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
RECORDS = (GRAPPLE, Modifier("grappled", ("dx",), _hampering))

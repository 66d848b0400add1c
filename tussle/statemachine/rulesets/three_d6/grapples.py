"""Taking hold of someone, and getting out of a hold."""

from collections.abc import Iterator

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter, Hold
from tussle.statemachine import common, grid
from tussle.statemachine.dice import Modifiers
from tussle.statemachine.ruleset import Action
from tussle.statemachine.rulesets.three_d6 import holds, limbs
from tussle.statemachine.rulesets.three_d6.attacks import closest, lands
from tussle.statemachine.rulesets.three_d6.holds import TELEKINESIS
from tussle.statemachine.rulesets.three_d6.house_rules import house
from tussle.statemachine.rulesets.three_d6.parts import ARMS, PARTS, spoken
from tussle.statemachine.rulesets.three_d6.rolls import against, dexterity_in_turn, level
from tussle.statemachine.rulesets.three_d6.sheet import sheet_of
from tussle.statemachine.scene import Scene


def grappling_skill(who: Combatant, using: str | None) -> Modifiers:
    sheet = sheet_of(who)
    if using == TELEKINESIS and sheet.telekinesis:
        return dexterity_in_turn(who, (TELEKINESIS, sheet.telekinesis.grapple))
    return dexterity_in_turn(who, sheet.grappling, ARMS)


def strength(who: Combatant, using: str | None = None) -> Modifiers:
    sheet = sheet_of(who)
    if using == TELEKINESIS and sheet.telekinesis:
        return {"telekinetic_st": sheet.telekinesis.st}
    return {"st": sheet.st or 0}


def _grapple(scene: Scene, who: Combatant, command: Command) -> None:
    target, part = scene.state.who(command.target), command.part or "torso"
    using, stood_at = TELEKINESIS if command.using == TELEKINESIS else None, target.position
    modifiers = grappling_skill(who, using)
    modifiers[part] = PARTS[part].to_grab
    if not lands(scene, who, target, modifiers, invisible=using is not None):
        return
    if holds.cannot_use_telekinesis(who, target) if using else _is_tied(scene.state, who, target):
        # A failed retreat never leaves the victim where the hold cannot reach.
        holds.relocate(scene, target, stood_at, "grapple")
    if using is None:
        for item in who.holding:
            scene.drop(who, item, "grapple")
        if not _is_tied(scene.state, who, target):
            holds.relocate(scene, who, target.position, "grapple")
    scene.hold(who, target, part, "grapple", "grapple", using=using)


def _is_tied(state: Encounter, who: Combatant, target: Combatant) -> str | None:
    return holds.cannot_go(state, who, target.position)


def _grapples(state: Encounter, who: Combatant) -> Iterator[Command]:
    """Every target once, and every part of the closest."""
    reaches: dict[str | None, int] = {} if _cannot_grab(who) else {None: 1}
    if power := sheet_of(who).telekinesis:
        reaches[TELEKINESIS] = power.range
    for using, reach in reaches.items():
        targets = grid.near(state, who, reach)
        in_detail = {other.id for other in closest(who, targets)}
        in_detail.update(hold.held for hold in who.grips)
        for other in targets:
            for part in sheet_of(other).parts if other.id in in_detail else ("torso",):
                yield Command("grapple", target=other.id, using=using, part=part)


def _cannot_grab(who: Combatant) -> str | None:
    if sheet_of(who).st is None:
        return f"{who.name} has no ST to grapple with."
    if len(limbs.usable_arms(who)) < 2:
        return f"A grapple takes both hands, and {who.name} does not have the use of both."
    return holds.cannot_use_hands(who)


def _cannot_grapple(state: Encounter, who: Combatant, command: Command) -> str | None:
    target, part = state.who(command.target), command.part or "torso"
    if who.grips and any(hold.part == part for hold in who.grips_on(target)):
        return f"{who.name} is holding {target.name}'s {spoken(part)} already."
    if command.using == TELEKINESIS:
        return holds.cannot_use_telekinesis(who, target) or limbs.lacks(target, part)
    return _cannot_grab(who) or common.out_of_reach(who, target, 1) or limbs.lacks(target, part)


def _grip(state: Encounter, holder: Combatant, hold: Hold) -> Modifiers:
    modifiers, rules = strength(holder, hold.using), house(state)
    if hold.using is not None:
        return modifiers
    if hold.state == "pinned":
        return modifiers | {"pin": rules.pin_bonus}
    return modifiers | {"both_hands": rules.hold_bonus}


def _break_free(scene: Scene, who: Combatant, command: Command) -> None:
    holder = scene.state.who(command.target)
    grips = holder.grips_on(who)
    firmest = max((_grip(scene.state, holder, hold) for hold in grips), key=level)
    ours = against("break_free", strength(who, command.using))
    if scene.contest(who, ours, holder, against("hold_on", firmest)) > 0:
        for hold in grips:
            scene.free(hold, "break_free", "escape")


def _escapes(state: Encounter, who: Combatant) -> list[Command]:
    return [
        Command("break_free", target=holder, using=using)
        for holder in dict.fromkeys(hold.holder for hold in who.held_by)
        for using in (None, TELEKINESIS)
    ]


def _cannot_break_free(state: Encounter, who: Combatant, command: Command) -> str | None:
    holder, sheet = state.who(command.target), sheet_of(who)
    if not holder.grips_on(who):
        return f"{holder.name} is not holding {who.name}."
    if command.using == TELEKINESIS:
        return None if sheet.telekinesis else f"{who.name} has no telekinesis."
    return f"{who.name} has no ST to break free with." if sheet.st is None else None


GRAPPLE = Action("grapple", _grapple, _grapples, _cannot_grapple, ("target",), ("part", "using"))
BREAK_FREE = Action(
    "break_free", _break_free, _escapes, _cannot_break_free, ("target",), ("using",)
)

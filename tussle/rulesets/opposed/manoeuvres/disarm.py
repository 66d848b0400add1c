"""A disarm: Brawn against Brawn, of someone who is grappling or cannot resist."""

from tussle.rules import Action, Combatant, Command, Encounter, Reason, Scene, Why, grid, reasons
from tussle.rulesets.opposed.contests import REACH, beats, tell_unresisted, too_far


def _defenceless(who: Combatant) -> bool:
    return not who.conscious or who.mobility == "helpless"


def _disarm(scene: Scene, who: Combatant, command: Command) -> None:
    target = scene.state.who(command.target)
    item = target.in_hand(command.item)
    if _defenceless(target):
        tell_unresisted(scene, target)
    wins = _defenceless(target) or beats(scene, who, "brawn", target, "brawn")
    if item and wins and scene.succeeds(target):
        scene.drop(target, item, "disarm")


def _disarms(state: Encounter, who: Combatant) -> list[Command]:
    return [
        Command("disarm", target=other.id, item=id)
        for other in grid.near(state, who, REACH)
        for id in dict.fromkeys(item.id for item in other.holding)
    ]


_ON_GUARD = Why(
    "too_alert_to_disarm", "{target} must be grappling, unconscious or helpless to be disarmed."
)


def _cannot_disarm(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    target = state.who(command.target)
    if not target.in_hand(command.item):
        return reasons.ITEM_NOT_HELD(who=target, item=command.item)
    if not (target.grappling or _defenceless(target)):
        return _ON_GUARD(target=target)
    return too_far(state, who, command)


DISARM = Action(
    "disarm",
    _disarm,
    _disarms,
    _cannot_disarm,
    ("target", "item"),
    can_fail=True,
    description="Make someone drop an item.",
)
RECORDS = (DISARM,)

"""A disarm: Brawn against Brawn, of someone who is grappling or cannot resist."""

from tussle.rules import Action, Combatant, Command, Encounter, Scene, grid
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


def _cannot_disarm(state: Encounter, who: Combatant, command: Command) -> str | None:
    target = state.who(command.target)
    if not target.in_hand(command.item):
        return f"{target.name} is not holding the {command.item}."
    if not (target.grappling or _defenceless(target)):
        return f"{target.name} must be grappling, unconscious or helpless to be disarmed."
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

"""What can be done to someone who is held. Each uses whatever holds the victim."""

from collections.abc import Callable
from typing import NamedTuple

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter, Hold
from tussle.statemachine.dice import Modifiers
from tussle.statemachine.ruleset import Action
from tussle.statemachine.rulesets.three_d6.attacks import lands
from tussle.statemachine.rulesets.three_d6.grapples import grappling_skill, strength
from tussle.statemachine.rulesets.three_d6.holds import BODY, free_hands
from tussle.statemachine.rulesets.three_d6.limbs import CRIPPLED
from tussle.statemachine.rulesets.three_d6.parts import ARMS, PARTS, spoken
from tussle.statemachine.rulesets.three_d6.rolls import against, dexterity, level
from tussle.statemachine.rulesets.three_d6.sheet import sheet_of
from tussle.statemachine.rulesets.three_d6.wounds import wound
from tussle.statemachine.scene import Scene

_SNAP = -4


def _contest(
    scene: Scene, who: Combatant, ours: Modifiers, target: Combatant, theirs: Modifiers
) -> int:
    return scene.contest(
        who, against(scene.command.action, ours), target, against("resist", theirs)
    )


def _toughness(who: Combatant) -> Modifiers:
    return dict([sheet_of(who).toughness])


def _takedown(scene: Scene, who: Combatant, target: Combatant, hold: Hold) -> None:
    ours = strength(who, hold.using)
    if hold.using is None:
        ours = max(ours, grappling_skill(who, None), key=level)
    theirs = dexterity(target, sheet_of(target).grappling)
    if sheet_of(target).st is not None:
        theirs = max(strength(target), theirs, key=level)
    margin = _contest(scene, who, ours, target, theirs)
    if margin > 0:
        scene.change(target, "fall", "takedown")
    elif margin < 0 and hold.using is None:
        scene.change(who, "fall", "failed_takedown")


def _choke(scene: Scene, who: Combatant, target: Combatant, hold: Hold) -> None:
    margin = _contest(scene, who, strength(who, hold.using), target, _toughness(target))
    hurts = margin > 0 and wound(scene, target, margin, "choke", part="neck", by=who)
    if hurts and hold.state == "grappled" and "fp" in target.pools:
        scene.hold(who, target, "neck", "choke", "choke")


def _twist(scene: Scene, who: Combatant, target: Combatant, hold: Hold) -> None:
    sheet, rule = sheet_of(who), scene.command.action
    power = sheet.telekinesis if hold.using else None
    ours = strength(who, hold.using) | {rule: _SNAP}
    if power and power.snap is not None:
        ours = {"telekinetic_snap": power.snap}
    if _contest(scene, who, ours, target, _toughness(target)) > 0:
        damage = scene.roll(who, "damage", power.snap_dice if power else sheet.swing_dice, rule)
        wound(scene, target, damage, rule, part=hold.part, by=who, ignores="flexible")


def _pin(scene: Scene, who: Combatant, target: Combatant, hold: Hold) -> None:
    if _contest(scene, who, strength(who, hold.using), target, strength(target)) > 0:
        scene.hold(who, target, hold.part, "pin", "pin")
        free_hands(scene, target, "pin")


def _arm_lock(scene: Scene, who: Combatant, target: Combatant, hold: Hold) -> None:
    skill = grappling_skill(who, hold.using)
    if lands(scene, who, target, skill, invisible=hold.using is not None):
        scene.hold(who, target, hold.part, "lock", "arm_lock")
        free_hands(scene, target, "arm_lock")


def _cannot_pin(target: Combatant, hold: Hold) -> str | None:
    if target.posture != "prone":
        return f"Only someone prone can be pinned. Take {target.name} down first."
    return f"{target.name} is pinned already." if hold.state == "pinned" else None


def _cannot_lock(target: Combatant, hold: Hold) -> str | None:
    if hold.state == "locked":
        return f"{target.name}'s {spoken(hold.part)} is locked already."
    return None


class FollowUp(NamedTuple):
    """It needs a hold on one of `parts`, which `needs` puts into words."""

    name: str
    play: Callable[[Scene, Combatant, Combatant, Hold], None]
    parts: tuple[str, ...]
    needs: str
    forbids: Callable[[Combatant, Hold], str | None] = lambda target, hold: None

    def action(self) -> Action:
        takes = ("part", "using")
        return Action(self.name, self._run, self._candidates, self._objection, ("target",), takes)

    def _hold(self, who: Combatant, target: Combatant, command: Command) -> Hold | None:
        """Of those that fit, one that can be used, and telekinetic rather than bodily."""
        fitting = [
            hold
            for hold in who.grips_on(target)
            if hold.part in self.parts
            and command.part in (None, hold.part)
            and command.using in (None, hold.using or BODY)
        ]
        if len(fitting) > 1:
            fitting.sort(key=lambda hold: (bool(self.forbids(target, hold)), hold.using is None))
        return fitting[0] if fitting else None

    def _run(self, scene: Scene, who: Combatant, command: Command) -> None:
        target = scene.state.who(command.target)
        if hold := self._hold(who, target, command):
            self.play(scene, who, target, hold)

    def _candidates(self, state: Encounter, who: Combatant) -> list[Command]:
        if not who.grips:
            return []
        names_part = 1 < len(self.parts) < len(PARTS)
        found = dict.fromkeys(
            (hold.held, hold.part if names_part else None)
            for hold in who.grips
            if hold.part in self.parts
        )
        return [Command(self.name, target=target, part=part) for target, part in found]

    def _objection(self, state: Encounter, who: Combatant, command: Command) -> str | None:
        target = state.who(command.target)
        if hold := self._hold(who, target, command):
            return self.forbids(target, hold)
        return f"{self.needs}, and {who.name} has no such hold on {target.name}."


FOLLOW_UPS = (
    FollowUp("takedown", _takedown, tuple(PARTS), "A takedown needs a hold"),
    FollowUp("choke", _choke, ("neck",), "A choke needs a hold on the neck"),
    FollowUp("neck_snap", _twist, ("neck",), "A neck snap needs a hold on the neck"),
    FollowUp("wrench_limb", _twist, tuple(CRIPPLED), "A wrench needs a hold on that limb"),
    FollowUp("pin", _pin, ("torso",), "A pin needs a hold on the torso", _cannot_pin),
    FollowUp("arm_lock", _arm_lock, ARMS, "An arm lock needs a hold on that arm", _cannot_lock),
)

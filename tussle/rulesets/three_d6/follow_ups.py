"""What can be done to someone who is held. Each uses whatever holds the victim."""

from collections.abc import Callable
from typing import NamedTuple

from tussle.rules import Action, Combatant, Command, Encounter, Hold, Modifiers, Scene
from tussle.rulesets.three_d6.hold_kinds import BODY, HoldKind, kind_of
from tussle.rulesets.three_d6.parts import PARTS
from tussle.rulesets.three_d6.rolls import against, is_limp
from tussle.rulesets.three_d6.sheet import sheet_of


def margin_over(
    scene: Scene, who: Combatant, ours: Modifiers, target: Combatant, theirs: Modifiers
) -> int:
    return scene.contest(
        who, against(scene.command.action, ours), target, against("resist", theirs)
    )


def toughness(state: Encounter, who: Combatant) -> Modifiers:
    return {"ht": sheet_of(who).ht} if is_limp(state, who) else dict([sheet_of(who).toughness])


def unopposed(scene: Scene, who: Combatant, target: Combatant) -> bool:
    """Whether a grapple, takedown or pin succeeds with no roll."""
    if limp := is_limp(scene.state, target):
        scene.remark(target, "cannot_resist", who)
    return limp


class FollowUp(NamedTuple):
    """It needs a hold on one of `parts`, which `needs` puts into words."""

    name: str
    play: Callable[[Scene, Combatant, Combatant, Hold, HoldKind], None]
    parts: tuple[str, ...]
    needs: str
    description: str
    forbids: Callable[[Combatant, Hold], str | None] = lambda target, hold: None

    def action(self) -> Action:
        return Action(
            self.name,
            self._run,
            self._candidates,
            self._objection,
            ("target",),
            ("part", "using"),
            can_fail=True,
            description=self.description,
        )

    def _hold(self, who: Combatant, target: Combatant, command: Command) -> Hold | None:
        """Of those that fit, one that can be used, and any other kind rather than a bodily one."""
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
            self.play(scene, who, target, hold, kind_of(scene.state, hold.using))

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

"""What can be done to someone who is held. Each uses whatever holds the victim."""

from collections.abc import Callable
from typing import NamedTuple

from tussle.rules import (
    OR,
    Action,
    Combatant,
    Command,
    Encounter,
    Hold,
    Modifiers,
    Reason,
    Scene,
    Why,
    glossary,
)
from tussle.rulesets.three_d6.body.hold_kinds import BODY, HoldKind, kind_of
from tussle.rulesets.three_d6.body.parts import PARTS
from tussle.rulesets.three_d6.body.rolls import against, is_limp
from tussle.rulesets.three_d6.body.sheet import sheet_of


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


_NEEDS_A_HOLD = Why(
    "needs_hold", "That {action} needs a hold, and {who} has no such hold on {target}."
)
_NEEDS_A_PART = Why(
    "needs_hold_on_part",
    "That {action} needs a hold on the {parts}, and {who} has no such hold on {target}.",
)
_WORDS = glossary("resist")


class FollowUp(NamedTuple):
    """It needs a hold on one of `parts`."""

    name: str
    play: Callable[[Scene, Combatant, Combatant, Hold, HoldKind], None]
    parts: tuple[str, ...]
    description: str
    forbids: Callable[[Combatant, Hold], Reason | str | None] = lambda target, hold: None

    def action(self) -> Action:
        return Action(
            self.name,
            self._run,
            self._candidates,
            self._objection,
            ("target",),
            ("part", "using"),
            can_fail=True,
            follows_up=True,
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

    def _objection(self, state: Encounter, who: Combatant, command: Command) -> Reason | str | None:
        target = state.who(command.target)
        if hold := self._hold(who, target, command):
            return self.forbids(target, hold)
        if len(self.parts) == len(PARTS):
            return _NEEDS_A_HOLD(who=who, target=target, action=self.name)
        *others, last = (command.part,) if command.part in self.parts else self.parts
        parts = OR(first=others, second=last) if others else last
        return _NEEDS_A_PART(who=who, target=target, action=self.name, parts=parts)

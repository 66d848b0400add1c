"""Keeping up a choke or a crush. A holder who passes lets go."""

from dataclasses import replace

from tussle.rules import (
    Action,
    Combatant,
    Command,
    Encounter,
    Hold,
    Reason,
    Scene,
    Why,
    common,
    glossary,
    lose_actions,
    rule,
    rules_of,
)
from tussle.rulesets.d20.body.holds import grip_of
from tussle.rulesets.d20.combat.blow import NO_OFFENCE

_PAST_HARM = Why("past_harm", "{target} is dead, and past choking or crushing.")


@rule
def past_harm(state: Encounter, who: Combatant) -> Reason | None:
    return _PAST_HARM(target=who) if who.looks_dead else None


def _squeezes(state: Encounter, who: Combatant) -> list[Hold]:
    return [hold for hold in who.grips if grip_of(state, hold).maintain]


def _maintain(scene: Scene, who: Combatant, command: Command) -> None:
    state, target = scene.state, scene.state.who(command.target)
    hold = next(hold for hold in _squeezes(state, who) if hold.held == target.id)
    if squeeze := grip_of(state, hold).maintain:
        squeeze(scene, who, target)


def _maintainable(state: Encounter, who: Combatant) -> list[Command]:
    return [Command("maintain", target=hold.held) for hold in _squeezes(state, who)]


_NO_SQUEEZE = Why("nothing_to_maintain", "{who} is not choking or crushing {target}.")
_WORDS = glossary("not_maintained")


_ARM_TRAPPED = Why("holding_arm_entangled", "{who}'s {part} is entangled, and cannot squeeze.")


@rule
def trapped_arm(state: Encounter, who: Combatant, hold: Hold) -> Reason | None:
    sound = rules_of(state).hands(who)
    return next((_ARM_TRAPPED(who=who, part=arm) for arm in hold.hands if arm not in sound), None)


def _cannot_maintain(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    if all(hold.held != command.target for hold in _squeezes(state, who)):
        return _NO_SQUEEZE(who=who, target=state.who(command.target))
    if who.awareness == "stunned":
        return NO_OFFENCE(who=who, condition=who.awareness)
    hold = next(hold for hold in _squeezes(state, who) if hold.held == command.target)
    return past_harm(state, state.who(command.target)) or trapped_arm(state, who, hold)


def _pass(scene: Scene, who: Combatant, command: Command) -> None:
    for hold in _squeezes(scene.state, who):
        scene.free(hold, "not_maintained")
    if who.mobility != "free":
        lose_actions(scene, who, 1)


RECORDS = (
    Action(
        "maintain",
        _maintain,
        _maintainable,
        _cannot_maintain,
        ("target",),
        follows_up=True,
        description="Keep up a choke or a crush, for its damage.",
    ),
    replace(common.PASS, run=_pass),
)

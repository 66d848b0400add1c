"""A grapple, which binds both, and getting out of one."""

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
    break_free_action,
    common,
    glossary,
    hands,
    reasons,
)
from tussle.rulesets.opposed.approach import after_a_move
from tussle.rulesets.opposed.contests import REACH, beats, cannot_attack


def _grapple(scene: Scene, who: Combatant, command: Command) -> None:
    target = scene.state.who(command.target)
    if beats(scene, who, command.skill or "brawn", target, "brawn") and scene.succeeds(target):
        scene.close_in(who, target, "grapple")
        hand = hands.choose(scene.state, who, 1, hands.unoccupied(scene.state, who)[::-1])
        scene.hold(who, target, "body", "grapple", "grapple", mutual=True, hands=hand)


def _cannot_grapple(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    target = state.who(command.target)
    partners = [common.other_party(hold, who) for hold in common.binding(who)]
    if target.id in partners:
        return reasons.HOLDING_ALREADY(who=who, target=target)
    if partners and target.position != who.position:
        return reasons.CANNOT_STEP_OVER(who=who, other=state.who(partners[0]), target=target)
    if not hands.unoccupied(state, who):
        return reasons.HANDS_HOLDING(who=who)
    return cannot_attack(state, who, command)


def _struggle(scene: Scene, who: Combatant, command: Command) -> list[Hold]:
    target = scene.state.who(command.target)
    breaks = beats(scene, who, "brawn", target, "brawn", attack=False)
    return target.grips_on(who) if breaks else []


_CAN_RELEASE = Why("can_release", "{who} began this grapple, and can release it.")
_WORDS = glossary("body")


def _cannot_break_free(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    if who.grips_on(state.who(command.target)):
        return _CAN_RELEASE(who=who)
    return None


GRAPPLE = Action(
    "grapple",
    _grapple,
    common.at_those_within(REACH, "grapple"),
    _cannot_grapple,
    ("target",),
    ("skill",),
    can_fail=True,
    description="Take hold of someone, so that neither of you can move.",
)
RECORDS = (
    after_a_move(GRAPPLE),
    break_free_action(_struggle, _cannot_break_free),
    replace(common.RELEASE, takes=()),
)

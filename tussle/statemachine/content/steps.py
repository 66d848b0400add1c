"""Runs the steps of an action's success, or of a status's turn."""

from collections.abc import Iterable
from typing import NamedTuple

from tussle import limits
from tussle.events.commands import Command
from tussle.projections.state import Combatant
from tussle.statemachine.basics.dice import Dice
from tussle.statemachine.content.shapes import ContentStep
from tussle.statemachine.kernel.moments import Tick
from tussle.statemachine.kernel.overlay import rule
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.timers import is_kept_down
from tussle.statemachine.toolkit import conditions, healing, moving


class Cause(NamedTuple):
    """The action or status that the steps belong to, who is behind it, and who rolls for it."""

    name: str
    actor: Combatant | None
    roller: Combatant


@rule
def is_cut_short(scene: Scene, bearer: Combatant) -> bool:
    """Whether a tick takes no more steps."""
    return bearer.looks_dead


def run_steps(scene: Scene, steps: Iterable[ContentStep], source: Cause, target: Combatant) -> None:
    for step in steps:
        scene.reactions.work += 1
        if scene.innermost(Tick) and is_cut_short(scene, target):
            return
        who = source.actor if step.who == "self" else target
        if who is not None and who.present and not _resists(scene, who, step.resist):
            _run(scene, step, source, who, target if step.who == "self" else source.actor)


def _resists(scene: Scene, who: Combatant, name: str | None) -> bool:
    if name is None:
        return False
    check = scene.rules.resistance(scene.state, who, name)
    scene.reactions.work += check.dice.number
    return bool(scene.check(who, "check", check).success)


def _run(
    scene: Scene, step: ContentStep, source: Cause, who: Combatant, other: Combatant | None
) -> None:
    cause, actor = source.name, source.actor
    if step.damage is not None:
        # What helps someone to hurt others does not make their own poison worse.
        amount = _amount(scene, step.damage, source, "damage", unaided=who is source.roller)
        by = actor.id if actor else None
        fields = Command(
            cause,
            amount=amount,
            type=step.type,
            part=step.part,
            lethal=step.lethal,
            by=by,
            direct=step.direct,
        )
        scene.rules.damage(scene, who, fields)
    elif step.heal is not None:
        amount, pool = (
            _amount(scene, step.heal, source, "healing"),
            step.pool or next(iter(who.pools)),
        )
        if not who.looks_dead and pool in who.pools:
            healing.heal(scene, who, pool, amount, cause)
    elif is_kept_down(scene, who, "unconscious" if step.apply == "alert" else step.clear or ""):
        return
    elif step.apply is not None:
        scene.apply(who, step.apply, cause, turns=step.turns, rounds=step.rounds, by=actor)
    elif step.clear is not None:
        conditions.lift(scene, who, step.clear, cause)
    elif step.push and other is not None and other is not who:
        to = moving.driven_back(scene, who, other.position, step.push)
        if to != who.position:
            scene.rules.displace(scene, who, to, cause)


def _amount(
    scene: Scene, given: int | str, source: Cause, purpose: str, *, unaided: bool = False
) -> int:
    if isinstance(given, str):
        dice = Dice.parse(given)
        scene.reactions.work += dice.number
        given = scene.roll(source.roller, purpose, dice, source.name, unaided=unaided)
    return min(max(given, 0), limits.AMOUNT)

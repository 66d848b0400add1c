"""What can still be done once a blow has landed."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.dice import Check
from tussle.statemachine.rulesets.d20 import holds, leaping, rolls
from tussle.statemachine.rulesets.d20.attacks import D20
from tussle.statemachine.rulesets.d20.defences import able, cannot_pay
from tussle.statemachine.rulesets.d20.entries import title
from tussle.statemachine.rulesets.d20.sheet import sheet_of
from tussle.statemachine.scene import Scene

FALL_NEEDS = 14


class Outcome(NamedTuple):
    rule: str = ""
    halves: int = 2
    """How much of the damage is taken, in halves."""
    stays_up: bool = False
    stays_awake: bool = False


UNDEFLECTED = Outcome()


@dataclass(frozen=True, slots=True, eq=False)
class Deflection:
    name: str
    success: Outcome
    failure: Outcome = UNDEFLECTED
    cost: int = 0


DEFLECTIONS = {
    row.name: row
    for row in (
        Deflection("roll_with_impact", Outcome("roll_with_impact", halves=1)),
        Deflection(
            "break_fall",
            Outcome("break_fall", halves=0, stays_awake=True),
            Outcome("break_fall", halves=1),
            cost=1,
        ),
        Deflection("maintain_balance", Outcome("maintain_balance", stays_up=True)),
    )
}


@lru_cache(maxsize=1024)
def _known_answers(selected: frozenset[str]) -> tuple[Command, ...]:
    return tuple(Command(name) for name in DEFLECTIONS if name in selected)


def _cannot_deflect(
    state: Encounter, who: Combatant, name: str, *, impact: bool, felling: bool
) -> str | None:
    if (row := DEFLECTIONS.get(name)) is None:
        return f"The blow has landed, and {title(name)} is not a deflection."
    if name not in sheet_of(who).known:
        return f"{who.name} does not know {title(name)}."
    if row.success.stays_up:
        if not felling or who.posture == "prone":
            return f"{title(name)} is only for a blow that would knock {who.name} down."
    elif not impact:
        return f"{title(name)} is only for melee attacks, explosions and falls."
    return holds.forbids(state, who, "deflect") or cannot_pay(state, who, row.cost)


def deflect(
    scene: Scene,
    who: Combatant,
    needs: int,
    against: Combatant | None,
    *,
    impact: bool,
    felling: bool = False,
) -> Outcome:
    """Asks for a deflection, if one can be made, and rolls it."""
    state, answers = scene.state, _known_answers(sheet_of(who).selected)
    if not answers or who.awareness != "alert" or not able(who) or leaping.committed(who):
        return UNDEFLECTED
    answer = scene.ask(
        who,
        "deflection",
        answers,
        lambda tried: _cannot_deflect(state, who, tried.action, impact=impact, felling=felling),
        against,
    )
    if answer is None:
        return UNDEFLECTED
    row = DEFLECTIONS[answer.action]
    leaping.break_off(scene, who)
    if row.cost:
        scene.spend(who, row.cost, ahead=True)
    check = Check(row.name, D20, rolls.trained(who, (row.name,)), needs=needs)
    return row.success if scene.check(who, "deflection", check).success else row.failure

"""What can still be done once a blow has landed."""

from dataclasses import dataclass
from typing import NamedTuple

from tussle.rules import (
    AVOIDED,
    Check,
    Combatant,
    Encounter,
    Phrase,
    Reason,
    Remark,
    RuleRecord,
    Scene,
    Why,
    glossary,
    literal,
    rules_of,
    titles,
)
from tussle.rulesets.d20.body import holds, rolls
from tussle.rulesets.d20.body.entries import unknown_to
from tussle.rulesets.d20.body.means import D20
from tussle.rulesets.d20.body.sheet import sheet_of
from tussle.rulesets.d20.combat.defence import answer, cannot_pay, is_ready, pay


class Deflected(NamedTuple):
    rule: str = ""
    halves: int = 2
    """How much of the damage is taken, in halves."""
    stays_up: bool = False
    stays_awake: bool = False


UNDEFLECTED = Deflected()
_AVOIDED = Deflected(AVOIDED.action, halves=0, stays_up=True, stays_awake=True)
_AVOIDED_WORDS = glossary(AVOIDED.action)


@dataclass(frozen=True)
class Deflection(RuleRecord):
    success: Deflected
    failure: Deflected = UNDEFLECTED
    cost: int = 0
    description: str = ""

    def phrases(self) -> tuple[Phrase, ...]:
        return *titles(self.name), Phrase(f"answer.{self.name}", literal(self.description))


_TOO_LATE = Why("not_a_deflection", "The blow has landed, and {action:title} is not a deflection.")
_NOT_FELLING = Why(
    "needs_felling_blow", "{action:title} is only for a blow that would knock {who} down."
)
_NO_IMPACT = Why("needs_impact", "{action:title} is only for melee attacks, explosions and falls.")


def _cannot_deflect(
    state: Encounter, who: Combatant, name: str, *, impact: bool, felling: bool
) -> Reason | None:
    if (row := rules_of(state).all(Deflection).get(name)) is None:
        return _TOO_LATE(action=name)
    if reason := unknown_to(who, name):
        return reason
    if row.success.stays_up:
        if not felling or who.posture == "prone":
            return _NOT_FELLING(who=who, action=name)
    elif not impact:
        return _NO_IMPACT(action=name)
    return holds.forbids(state, who, "deflect") or cannot_pay(state, who, row.cost)


def deflect(
    scene: Scene,
    who: Combatant,
    needs: int,
    against: Combatant | None,
    *,
    impact: bool,
    felling: bool = False,
) -> Deflected:
    """Asks for a deflection, if one can be made, and rolls it."""
    state, rows, known = scene.state, scene.rules.all(Deflection), sheet_of(who).known
    answers = [answer(name) for name in rows if name in known]
    has_any = answers or any(scene.reactions_open_to(who, "deflection", against))
    if not has_any or who.awareness != "alert" or not is_ready(scene, who):
        return UNDEFLECTED
    chosen = scene.ask(
        who,
        "deflection",
        answers,
        lambda tried: _cannot_deflect(state, who, tried.action, impact=impact, felling=felling),
        against,
        reacts=True,
    )
    if chosen is AVOIDED:
        return _AVOIDED
    if chosen is None:
        return UNDEFLECTED
    row = rows[chosen.action]
    pay(scene, who, row.cost)
    check = Check(
        row.name,
        D20,
        rolls.trained(who, (row.name,)),
        needs=needs,
        against=against.id if against else None,
    )
    deflected = row.success if scene.check(who, "deflection", check).success else row.failure
    if not deflected.halves:
        scene.remark(who, "unharmed", deflection=row.name)
    if deflected.stays_up:
        scene.remark(who, "stays_up")
    return deflected


OUTCOMES = (
    Remark("unharmed", "{who}'s {deflection} works, and the blow does no damage."),
    Remark("stays_up", "{who} keeps their balance, and the blow does not knock them down."),
)

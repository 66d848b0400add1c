"""A diagnosis tells the dead from those who only look it."""

from tussle.rules import (
    Action,
    Combatant,
    Command,
    Encounter,
    Reason,
    Scene,
    Why,
    common,
    facts,
    grid,
)
from tussle.rulesets.three_d6.body.holds import cannot_use_body
from tussle.rulesets.three_d6.body.rolls import against
from tussle.rulesets.three_d6.body.sheet import sheet_of

_UNTRAINED = -6


def _diagnose(scene: Scene, who: Combatant, command: Command) -> None:
    sheet, target = sheet_of(who), scene.state.who(command.target)
    skill = sheet.levels.get("diagnosis")
    modifiers = {"iq": sheet.iq, "untrained": _UNTRAINED} if skill is None else {"diagnosis": skill}
    rolled = scene.check(who, "check", against("diagnosis", modifiers))
    if rolled.success and scene.succeeds(target) and who.team not in target.revealed_to:
        scene.record(facts.Revealed(target.id, who.team))


def _bodies(state: Encounter, who: Combatant) -> list[Command]:
    return [Command("diagnose", target=o.id) for o in grid.near(state, who, 1) if o.looks_dead]


_ALIVE = Why("plainly_alive", "{target} is plainly alive. Diagnosis is for someone who looks dead.")


def _cannot_diagnose(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    target = state.who(command.target)
    if not target.looks_dead:
        return _ALIVE(target=target)
    return common.out_of_reach(who, target, 1) or cannot_use_body(who)


DIAGNOSE = Action(
    "diagnose",
    _diagnose,
    _bodies,
    _cannot_diagnose,
    ("target",),
    can_fail=True,
    attacks=False,
    description="Find out whether someone who looks dead is dead.",
)
RECORDS = (DIAGNOSE,)

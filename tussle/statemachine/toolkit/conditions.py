"""Giving and lifting a condition by its name, as the game master and content do."""

from tussle.errors import Invalid, NotAllowed
from tussle.events.commands import Command
from tussle.events.facts import StatusSet
from tussle.events.validation import unknown
from tussle.messages import Why
from tussle.projections.state import RESTING, Combatant
from tussle.statemachine.kernel import timers
from tussle.statemachine.kernel.overlay import rule
from tussle.statemachine.kernel.scene import Scene

DEATHLIKE = ("apparently_dead", "dead")
TIMELESS = frozenset({*RESTING.values(), *DEATHLIKE})

DEAD = Why("dead", "{who} is dead, and death is final.")
_NO_WAY = Why("no_such_change", "Nobody goes from {current} to {wanted}. Set {resting} first.")
_DOES_NOT_HAVE = Why("condition_absent", "{who} is not {condition}.")
_STAYS_PRONE = Why("prone_until_conscious", "{who} stays prone until conscious.")


def impose(scene: Scene, who: Combatant, command: Command, cause: str) -> None:
    """The command's `condition`, for its `turns` or `rounds`. Refuses what cannot be."""
    rules, wanted = scene.rules, command.condition or ""
    if (table := rules.givable.get(wanted)) is None:
        if wanted in rules.holds.states:
            raise Invalid(f'"{wanted}" in `condition` needs a holder. Have one take the hold.')
        raise unknown("condition", wanted, rules.givable)
    if command.turns and command.rounds:
        raise Invalid("A condition lasts for `turns` or for `rounds`, not both.")
    if (time := timers.time_of(command.turns, command.rounds)) and wanted in TIMELESS:
        raise Invalid(f'"{wanted}" cannot be given for a time.')
    if table.name not in RESTING:
        timers.apply(scene, who, wanted, cause, time, 0, command.by)
        return
    current = who.state_of(table.name)
    if time and current not in DEATHLIKE and only_adds(scene):
        timers.apply_shared(scene, who, table, wanted, cause, time, command.by)
        return
    if current != wanted:
        check_can_end(who, current)
        if (trigger := table.trigger_between(current, wanted)) is None:
            raise NotAllowed(_NO_WAY(current=current, wanted=wanted, resting=table.resting))
        for worse in table.states[table.states.index(wanted) + 1 :]:
            if worse in who.status_details:
                scene.record(StatusSet(who.id, worse))
        scene.change(who, trigger, cause)
    if time:
        timers.set_time(scene, who, wanted, time, command.by)
    else:
        timers.make_endless(scene, who, wanted)


@rule
def only_adds(scene: Scene) -> bool:
    """Whether a condition with a time leaves a worse or a longer one as it is."""
    return True


def check_has(scene: Scene, who: Combatant, condition: str, field: str) -> None:
    if condition not in scene.rules.conditions:
        raise unknown(field, condition, scene.rules.conditions, "condition")
    if condition not in who.conditions():
        raise NotAllowed(_DOES_NOT_HAVE(who=who, condition=condition))


def check_can_end(who: Combatant, condition: str) -> None:
    if condition == "dead":
        raise NotAllowed(DEAD(who=who))
    if condition == who.posture and not who.conscious:
        raise NotAllowed(_STAYS_PRONE(who=who))


def lift(scene: Scene, who: Combatant, condition: str, cause: str) -> None:
    """Ends a status, or the holds that give `who` that condition."""
    if condition in scene.rules.machine_of:
        scene.clear(who, condition, cause)
    elif condition == "grappling":
        for hold in (*who.grips, *(hold for hold in who.held_by if hold.mutual)):
            scene.free(hold, cause)
    else:
        state = "choked" if condition == "suffocating" else condition
        for hold in [hold for hold in who.held_by if hold.state == state]:
            scene.free(hold, cause)

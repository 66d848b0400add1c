"""What differs in older versions of the core. A ruleset names its own in `core_version`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from tussle import limits
from tussle.events import facts
from tussle.events.commands import Command, Stamp
from tussle.messages import Reason
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.basics.table import Table
from tussle.statemachine.content import actions, load, steps
from tussle.statemachine.deciding import corrections, decide, departures, directives, entrants
from tussle.statemachine.kernel import facing, grid, hands, timers
from tussle.statemachine.kernel.hands import Hands
from tussle.statemachine.kernel.moments import TurnBegun
from tussle.statemachine.kernel.overlay import Overlay, plain
from tussle.statemachine.kernel.remarks import Remark
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.scene import Scene, refuse_change, tell
from tussle.statemachine.kernel.statuses import Status
from tussle.statemachine.toolkit import conditions, healing, results, turns

VERSION_2 = Overlay(cannot_honour=("face", "facing"))

_NEVER: tuple[Callable[..., Any], ...] = (
    *(facing.at_first, facing.is_unaware, grid.has_solid_corners, timers.rooted),
    *(timers.keep_beneath, timers.spare_from_the_count, actions.kept_from_attacking),
    *(turns.is_spent_ahead, turns.may_come_to, turns.explain_lost_turn),
    *(decide.repeated_too_often, decide.is_spared, departures.be_let_go),
    *(entrants.end_baseless_holds, entrants.returns_as_it_left, decide.shares_the_clock),
    *(turns.can_go_on, conditions.only_adds, load.is_weighed, decide.counts_unattended_events),
)
_ALWAYS: tuple[Callable[..., Any], ...] = (
    timers.may_rise,
    timers.has_sequels,
    decide.passes_through_a_hold,
)
VERSION_2.answers(None, *_NEVER)
VERSION_2.answers(True, *_ALWAYS)
VERSION_2.answers(nullcontext(), turns.giving_up_the_round)
VERSION_2.answers((), results.with_owners)


@VERSION_2.replaces(timers.forbidden_within)
def _forbid_by_name_alone(state: Encounter, who: Combatant, name: str) -> Reason | None:
    return timers.forbidden(state, who, name)


@VERSION_2.replaces(decide.deferred)
def _defer_no_damage_in_a_pause(
    rules: Ruleset, state: Encounter, command: Command, stamp: Stamp
) -> facts.Deferred:
    if state.pending and state.status == "paused" and command.action == "damage":
        raise decide.awaiting(state, state.pending)
    return plain(decide.deferred)(rules, state, command, stamp)


@VERSION_2.replaces(departures.as_it_leaves)
def _leave_without_a_carry(scene: Scene, who: Combatant) -> facts.Left:
    return facts.Left(who.id)


@VERSION_2.replaces(directives.delegate)
def _record_unchanged_instructions(scene: Scene, instructions: facts.Delegated) -> None:
    scene.record(instructions)


@VERSION_2.replaces(tell)
def _leave_out_later_remarks(
    scene: Scene, who: Combatant, name: str, other: Combatant | None, values: dict[str, int | str]
) -> None:
    if name in scene.rules.all(Remark):
        plain(tell)(scene, who, name, other, values)


@VERSION_2.replaces(timers.apply_shared)
def _let_a_timer_take_the_place_of_a_lasting_state(
    scene: Scene,
    who: Combatant,
    table: Table,
    name: str,
    cause: str,
    time: timers.Time | None,
    by: str | None,
) -> None:
    current = who.state_of(table.name)
    if timers.is_beyond_change(who, table, name):
        return
    may_ease = name == table.resting or table.name == "posture"
    if name != current and (may_ease or not timers.is_milder(table, name, current)):
        trigger = table.trigger_between(current, name)
        if trigger and scene.change_if_possible(who, trigger, cause) and time:
            timers.set_time(scene, who, name, time, by)
    elif time:
        if timers.is_timed(who, name) or name != current or timers.status_of(scene, name).ended_by:
            timers.begin_or_prolong(scene, who, name, time, by)
    elif name == current:
        timers.make_endless(scene, who, name)


@VERSION_2.replaces(timers.make_endless)
def _drop_the_timer_or_the_lasting_state(scene: Scene, who: Combatant, name: str) -> None:
    if timers.is_timed(who, name) and not timers.status_of(scene, name).ended_by:
        timers.prolong(scene, who, name, None, 0, None)


@VERSION_2.replaces(timers.source_after_a_dose)
def _give_a_status_to_the_last_dose(
    scene: Scene,
    who: Combatant,
    name: str,
    time: timers.Time | None,
    by: str | None,
    *,
    worsens: bool,
) -> str | None:
    old = who.status_details.get(name)
    return by or (None if worsens or old is None else old.by)


@VERSION_2.replaces(timers.ticks_of)
def _tick_in_the_order_applied(scene: Scene, who: Combatant) -> list[str]:
    return [] if who.looks_dead else [name for name in who.states() if name in scene.rules.ticking]


@VERSION_2.replaces(turns.start_turn)
def _tick_after_the_rolls(scene: Scene, who: Combatant) -> None:
    scene.after(TurnBegun(who))
    timers.begin_turn(scene, who)
    scene.reactions.run_noted(scene)


@VERSION_2.replaces(steps.is_cut_short)
def _skip_the_ticks_of_a_crowd(scene: Scene, bearer: Combatant) -> bool:
    return scene.reactions.work > limits.STEPS_PER_COMMAND


@VERSION_2.replaces(healing.within_bounds)
def _leave_pools_out_of_bounds(
    rules: Ruleset, pools: Mapping[str, int], full: Mapping[str, int]
) -> dict[str, int]:
    return {**pools, **healing.own_within_bounds(rules, pools, full)}


VERSION_1 = Overlay()


@VERSION_1.replaces(refuse_change)
def _pass_over_an_illegal_change(scene: Scene, who: Combatant, trigger: str) -> None:
    pass


@VERSION_1.replaces(tell)
def _make_no_remark(
    scene: Scene, who: Combatant, name: str, other: Combatant | None, values: dict[str, int | str]
) -> None:
    pass


@VERSION_1.replaces(hands.deal_out)
def _enter_with_unnamed_hands(
    rules: Ruleset, hands: Hands, needed: Iterable[int]
) -> tuple[Hands, ...]:
    return ()


@VERSION_1.replaces(hands.choose)
def _name_no_hand(
    state: Encounter, who: Combatant, count: int, among: Sequence[str] | None = None
) -> Hands:
    return ()


@VERSION_1.replaces(decide.behind_a_wall)
def _reach_through_walls(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    return None


@VERSION_1.replaces(turns.by_initiative)
def _leave_newcomers_last(scene: Scene) -> tuple[tuple[str, ...] | None, dict[str, int]]:
    if scene.state.round and not scene.rules.initiative_each_round:
        return None, {}
    return plain(turns.by_initiative)(scene)[0], {}


@VERSION_1.replaces(turns.ends_with_the_round)
def _begin_another_round_first(scene: Scene) -> bool:
    return False


@VERSION_1.replaces(entrants.is_taken)
def _keep_the_ids_of_those_who_left(state: Encounter, id: str) -> bool:
    return id in state.combatants


@VERSION_1.replaces(corrections.refuse_as_idle)
def _accept_a_correction_that_changes_nothing(scene: Scene) -> None:
    pass


@VERSION_1.replaces(results.announce)
def _announce_no_result(scene: Scene, cause: str, winner: str | None) -> None:
    pass


CORE_VERSION = 3
EARLIER = {1: VERSION_1, 2: VERSION_2}
SINCE = {
    3: Overlay(
        Status("unaware", begins="is caught unaware", ends="is now on guard"),
        *turns.LOST_TURNS,
        Remark("resisted", "{who} resists it."),
        Remark("stopped_by_edge", "The edge of the arena stops {who} short."),
        Remark("stopped_by_obstacle", "An obstacle stops {who} short."),
    )
}
"""The records that every ruleset has, from that version of the core on."""

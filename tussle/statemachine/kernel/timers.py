"""Puts statuses on, counts their time down, and takes them off.

A timer belongs to its status. That of a shared state runs on beneath a worse one, so whoever is
knocked out for one round while stunned for four wakes up stunned. The state that someone has
with no time runs on beneath the timers in the same way, and is marked as `lasting`.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.facts import NO_STATUS, StatusSet, Transitioned, Unit
from tussle.messages import Reason, Why, glossary
from tussle.projections.state import RESTING, Combatant, Encounter
from tussle.statemachine.basics.table import Table
from tussle.statemachine.kernel.moments import BeforeExpiry, BeforeStatus, Tick
from tussle.statemachine.kernel.overlay import rule, rules_of
from tussle.statemachine.kernel.spans import ClosingRound
from tussle.statemachine.kernel.statuses import Status

if TYPE_CHECKING:
    from tussle.statemachine.kernel.ruleset import Ruleset
    from tussle.statemachine.kernel.scene import Scene

Time = tuple[Unit, int]


def apply(
    scene: "Scene",
    who: Combatant,
    name: str,
    cause: str,
    time: Time | None,
    level: int,
    by: str | None,
) -> None:
    if (due := scene.before(BeforeStatus(who, name, cause, level=level))).prevented:
        return
    table, level = scene.rules.machine_of[name], due.level
    current = who.state_of(table.name)
    if table.name in RESTING:
        apply_shared(scene, who, table, name, cause, time, by)
    elif current == NO_STATUS:
        scene.fire(who, table, f"become_{name}", cause)
        _start(scene, who, name, time or _usual(scene, name), level, by)
    elif again := scene.rules.statuses[current].again:
        time = (again == name and time) or _usual(scene, again)
        by = source_after_a_dose(scene, who, current, time, by, worsens=True)
        scene.fire(who, table, "again", cause)
        _start(scene, who, again, time, level, by)
    elif (time := time or _usual(scene, name)) or name == current:
        # A status with no end does not make another of its machine last for ever.
        prolong(scene, who, current, time, level, by)


@rule
def apply_shared(
    scene: "Scene",
    who: Combatant,
    table: Table,
    name: str,
    cause: str,
    time: Time | None,
    by: str | None,
) -> None:
    """Nothing that has a time makes anyone better off, now or when it is over."""
    current, untimed = who.state_of(table.name), untimed_state(who, table)
    if is_beyond_change(who, table, name) and not (time and table.name == "posture"):
        return
    if time is None:
        eases = name == table.resting or table.name == "posture"
        trigger = table.trigger_between(untimed, name)
        if trigger and (eases or is_milder(table, untimed, name)):
            scene.change_if_possible(who, trigger, cause)
        return
    # What has no time outlasts any dose, and so keeps its source.
    source = _details(who, untimed).by
    if is_milder(table, current, name):
        if (trigger := table.trigger_between(current, name)) is None:
            return
        scene.fire(who, table, trigger, cause)
    begin_or_prolong(scene, who, name, time, source if name == untimed else by)
    keep_beneath(scene, who, table, untimed)
    if source:
        _keep(scene, who, replace(_details(who, untimed), by=source))


def _details(who: Combatant, name: str) -> StatusSet:
    return who.status_details.get(name) or StatusSet(who.id, name)


def is_beyond_change(who: Combatant, table: Table, name: str) -> bool:
    if table.name == "posture":
        return not who.conscious and name != who.posture
    return who.looks_dead and table.name == "awareness"


def begin_or_prolong(scene: "Scene", who: Combatant, name: str, time: Time, by: str | None) -> None:
    (prolong if is_timed(who, name) else _start)(scene, who, name, time, 0, by)


def untimed_state(who: Combatant, table: Table) -> str:
    """The state of a shared machine, were it not for its timers."""
    if not is_timed(who, current := who.state_of(table.name)):
        return current
    details = who.status_details
    return next((s for s in table.states if s in details and details[s].lasting), table.resting)


@rule
def keep_beneath(scene: "Scene", who: Combatant, table: Table, untimed: str) -> None:
    """Notes the untimed state, if a timer hides it."""
    current = who.state_of(table.name)
    hidden = is_timed(who, current) and not is_milder(table, current, untimed)
    for name in table.states[1:]:
        _keep(scene, who, replace(_details(who, name), lasting=hidden and name == untimed))


def fire_beneath(scene: "Scene", who: Combatant, table: Table, trigger: str, cause: str) -> bool:
    """Fires a trigger for someone who may have timers. It moves the untimed state beneath them."""
    current, untimed = who.state_of(table.name), untimed_state(who, table)
    untimed = table.moves.get((untimed, trigger), untimed)
    if fires := table.allows(current, trigger) and not only_time_ends(who, table, trigger):
        scene.fire(who, table, trigger, cause)
    keep_beneath(scene, who, table, untimed)
    return fires


@rule
def make_endless(scene: "Scene", who: Combatant, name: str) -> None:
    """From now on, `who` has this shared state with no time as well."""
    keep_beneath(scene, who, scene.rules.machine_of[name], name)


def is_milder(table: Table, name: str, than: str) -> bool:
    """A shared table lists its states from the mildest to the worst."""
    return table.states.index(name) < table.states.index(than)


def status_of(scene: "Scene", name: str) -> Status:
    return scene.rules.statuses.get(name) or Status(name)


def _usual(scene: "Scene", name: str) -> Time | None:
    return time_of(scene.rules.statuses[name].turns, scene.rules.statuses[name].rounds)


def time_of(turns: int | None, rounds: int | None, actions: int | None = None) -> Time | None:
    given: tuple[tuple[Unit, int | None], ...]
    given = ("turns", turns), ("rounds", rounds), ("actions", actions)
    return next(((unit, count) for unit, count in given if count is not None), None)


def _start(
    scene: "Scene", who: Combatant, name: str, time: Time | None, level: int, by: str | None
) -> None:
    unit, left = _from_now(scene, who, time) if time else (None, None)
    level = level or status_of(scene, name).level
    _keep(scene, who, StatusSet(who.id, name, unit, left, level, by))
    if closing := scene.innermost(ClosingRound):
        spare_from_the_count(scene, closing.begun, who, name)


@rule
def spare_from_the_count(
    scene: "Scene", spared: set[tuple[str, str]], who: Combatant, name: str
) -> None:
    spared.add((who.id, name))


@rule
def source_after_a_dose(
    scene: "Scene", who: Combatant, name: str, time: Time | None, by: str | None, *, worsens: bool
) -> str | None:
    """A dose changes the source only if it has one, and makes the status last longer."""
    old = _details(who, name)
    return by if by and _is_longer(scene, who, time, old) else old.by


def _is_longer(scene: "Scene", who: Combatant, time: Time | None, old: StatusSet) -> bool:
    if old.unit is None or time is None:
        return old.unit is not None
    new, remaining = _from_now(scene, who, time), (old.unit, old.left or 0)
    return _in_actions(scene, who, new) > _in_actions(scene, who, remaining)


def prolong(
    scene: "Scene", who: Combatant, name: str, time: Time | None, level: int, by: str | None
) -> None:
    """The longer time counts, and none is the longest."""
    old = _details(who, name)
    new = replace(
        old,
        level=level or old.level,
        by=source_after_a_dose(scene, who, name, time, by, worsens=False),
        command=None,
    )
    if _is_longer(scene, who, time, old):
        unit, left = _from_now(scene, who, time) if time else (None, None)
        new = replace(new, unit=unit, left=left)
    _keep(scene, who, new)
    if (new.unit, new.left) == time and (closing := scene.innermost(ClosingRound)):
        spare_from_the_count(scene, closing.renewed, who, name)


def _keep(scene: "Scene", who: Combatant, details: StatusSet) -> None:
    if details != _details(who, details.status):
        scene.record(details)


def _in_actions(scene: "Scene", who: Combatant, time: Time) -> int:
    unit, count = time
    single = unit == "actions" or (unit == "turns" and scene.turn_is_one_action)
    return count if single else count * scene.rules.actions_per_round(who)


def _from_now(scene: "Scene", who: Combatant, time: Time) -> Time:
    """With ordered turns, a round in which the bearer has no turn left does not count."""
    state, (unit, count) = scene.state, time
    if unit != "rounds" or state.terms.turns != "ordered" or not state.round:
        return time
    if scene.innermost(ClosingRound):
        return time
    to_come = state.turn is not None and (
        scene.turn_is_one_action or state.order.index(who.id) >= state.order.index(state.turn)
    )
    return unit, count + (not (to_come and who.actions_left))


def clear(scene: "Scene", who: Combatant, name: str, cause: str) -> None:
    """Ends a status, whatever time it has left. A milder one that its timer hid stays."""
    table = scene.rules.machine_of[name]
    untimed = untimed_state(who, table)
    _keep(scene, who, StatusSet(who.id, name))
    if who.state_of(table.name) != name:
        return
    if table.name in RESTING:
        _fall_back(scene, who, table, table.resting if untimed == name else untimed, cause)
    else:
        scene.fire(who, table, "clear", cause)


def is_kept_down(scene: "Scene", who: Combatant, status: str) -> bool:
    """Neither time nor content wakes someone whose wounds would knock them out again."""
    return status == "unconscious" and scene.rules.fate(scene.state, who) is not None


def set_time(scene: "Scene", who: Combatant, name: str, time: Time, by: str | None) -> None:
    """In place of the time that a status has left, longer or not."""
    _start(scene, who, name, time, who.level_of(name), by)


def is_timed(who: Combatant, name: str) -> bool:
    return name in who.status_details and who.status_details[name].unit is not None


def is_only_timed(who: Combatant, name: str) -> bool:
    """Whether nothing is left of it for an action or a roll to end."""
    return is_timed(who, name) and not who.status_details[name].lasting


def only_time_ends(who: Combatant, table: Table, trigger: str) -> bool:
    """A shared state that has a time ends by that time alone, unless it gets worse."""
    source = who.state_of(table.name)
    return is_timed(who, source) and is_milder(table, table.moves[source, trigger], source)


def follow(scene: "Scene", who: Combatant, table: Table, change: Transitioned) -> None:
    """Drops the details that a change has outdated, and brings back a state that still has time."""
    if table.name not in RESTING:
        _keep(scene, who, StatusSet(who.id, change.source))
        return
    for name in reversed(table.states):
        if name not in who.status_details:
            continue
        if table.name == "awareness" and who.looks_dead:
            _keep(scene, who, StatusSet(who.id, name))
        elif not is_timed(who, name):
            current = who.state_of(table.name)
            hidden = is_timed(who, current) and is_milder(table, name, current)
            if name != current and not (hidden and who.status_details[name].lasting):
                _keep(scene, who, StatusSet(who.id, name))
        elif is_milder(table, current := who.state_of(table.name), name):
            scene.fire(who, table, table.trigger_between(current, name) or "", "time_left")


def is_hindered(rules: "Ruleset", who: Combatant) -> bool:
    """Whether any status of `who` might forbid anything."""
    if who.status_details:
        return True
    forbidding = rules.forbidding
    return not forbidding.isdisjoint(who.states()) if forbidding else False


_FORBIDDEN = Why("status_forbids", "{who} cannot {action} while {status}.")
_ONLY_TIME = Why("only_time_ends", "{who} cannot {action} while {status}. Only time ends it.")
_WORDS = glossary("duration_over", "time_left")


def forbidden(state: Encounter, who: Combatant, *names: str) -> Reason | None:
    """Why a status keeps `who` from an action or an answer that goes by any of those names."""
    statuses = rules_of(state).statuses
    for current in who.states():
        if (status := statuses.get(current)) is None:
            continue
        timed = is_only_timed(who, status.name) or (
            current == who.posture and is_timed(who, current)
        )
        for name in names:
            if name in status.forbids or (timed and name in status.ended_by):
                why = _ONLY_TIME if name in status.ended_by else _FORBIDDEN
                return why(who=who, action=name, status=status.name)
    return None


@rule
def forbidden_within(state: Encounter, who: Combatant, name: str) -> Reason | None:
    """As `forbidden`, for an action or an answer and all that it contains."""
    return forbidden(state, who, name, *rules_of(state).parts_of(name))


@rule
def rooted(state: Encounter, who: Combatant) -> Reason | None:
    """Why `who` does not change squares of their own accord."""
    return forbidden(state, who, "move") if is_hindered(rules_of(state), who) else None


def has_turn_effects(scene: "Scene", who: Combatant) -> bool:
    if not (who.status_details or scene.rules.ticking):
        return False
    return any(_counting(scene, who, "turns")) or bool(ticks_of(scene, who))


@rule
def ticks_of(scene: "Scene", who: Combatant) -> list[str]:
    """The statuses that do something as a turn begins, in the order of their records."""
    if who.looks_dead or not (places := scene.rules.ticking):
        return []
    found = (name for name in who.states() if name in places and _counts(scene, who, name))
    return sorted(found, key=places.__getitem__)


def _counts(scene: "Scene", who: Combatant, name: str) -> bool:
    closing = scene.innermost(ClosingRound)
    return closing is None or (who.id, name) not in closing.begun


def _counting(scene: "Scene", who: Combatant, unit: Unit) -> Iterator[StatusSet]:
    """Those that an earlier one ends, or starts again, are passed over."""
    closing = scene.innermost(ClosingRound)
    for name, details in who.status_details.items():
        current = details.unit == unit and who.status_details.get(name) is details
        renewed = closing and (who.id, name) in closing.renewed
        if current and not renewed and _counts(scene, who, name):
            yield details


def begin_turn(scene: "Scene", who: Combatant) -> None:
    if not (who.status_details or scene.rules.ticking):
        return
    spent = {details.status for details in _counting(scene, who, "turns") if not details.left}
    ticking = [name for name in ticks_of(scene, who) if name not in spent]
    for details in _counting(scene, who, "turns"):
        _count(scene, who, details, 1)
    for name in ticking:
        if who.has(name) and not who.looks_dead:
            with scene.within(tick := Tick(who, name)):
                scene.after(tick)


def end_turn(scene: "Scene", who: Combatant) -> None:
    for details in _counting(scene, who, "turns"):
        if not details.left:
            _expire(scene, who, details)


def count_down(scene: "Scene", who: Combatant, unit: Unit, passed: int = 1) -> None:
    """For rounds that have ended, and actions that went by unused."""
    for details in _counting(scene, who, unit) if who.status_details else ():
        if (details.left or 0) > passed:
            _count(scene, who, details, passed)
        else:
            _expire(scene, who, details)


def _count(scene: "Scene", who: Combatant, old: StatusSet, passed: int) -> None:
    left = max((old.left or 0) - passed, 0)
    _keep(scene, who, replace(old, left=left))


def _expire(scene: "Scene", who: Combatant, details: StatusSet) -> None:
    name, table = details.status, scene.rules.machine_of[details.status]
    untimed = untimed_state(who, table) if table.name in RESTING else NO_STATUS
    if details.lasting:
        _keep(scene, who, replace(details, unit=None, left=None, lasting=not who.has(name)))
        return
    _keep(scene, who, StatusSet(who.id, name))
    if not who.has(name):
        return
    due = BeforeExpiry(who, name, details.command, by=details.by, level=details.level)
    if scene.before(due).prevented:
        return
    if table.name in RESTING:
        if is_kept_down(scene, who, name) or (table.name == "posture" and not may_rise(scene, who)):
            keep_beneath(scene, who, table, name)
        else:
            _fall_back(scene, who, table, untimed, "duration_over")
    elif (after := status_of(scene, name).after) and not has_sequels(scene, who):
        scene.fire(who, table, "clear", "duration_over")
    else:
        scene.fire(who, table, "expire", "duration_over")
        if after:
            _start(scene, who, after, _usual(scene, after), 0, details.by)


def _fall_back(scene: "Scene", who: Combatant, table: Table, untimed: str, cause: str) -> None:
    """To the state that `who` would have been in without the present one."""
    name = who.state_of(table.name)
    if table.name == "posture" and not who.conscious:
        keep_beneath(scene, who, table, name)
        return
    trigger = table.trigger_between(name, untimed) or table.trigger_between(name, table.resting)
    if trigger:
        scene.fire(who, table, trigger, cause)
    if is_milder(table, current := who.state_of(table.name), untimed):
        scene.fire(who, table, table.trigger_between(current, untimed) or "", "time_left")
    keep_beneath(scene, who, table, untimed)


@rule
def may_rise(scene: "Scene", who: Combatant) -> bool:
    """Whether `stand` would be allowed, all the way up."""
    state, rules = scene.state, scene.rules
    if not who.conscious or rules.inability(who) or forbidden(state, who, "stand"):
        return False
    stand, command = rules.by_name.get("stand"), Command("stand", who.id)
    on_the_way = (replace(who, posture=posture) for posture in (who.posture, "kneeling"))
    return stand is None or not any(stand.objection(state, each, command) for each in on_the_way)


@rule
def has_sequels(scene: "Scene", who: Combatant) -> bool:
    """Whether a status still gives way to its `after`."""
    return not who.looks_dead

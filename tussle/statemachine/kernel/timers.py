"""Puts statuses on, counts their time down, and takes them off.

A timer belongs to its status. That of a shared state runs on beneath a worse one, so whoever is
knocked out for one round while stunned for four wakes up stunned.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tussle.events.facts import NO_STATUS, StatusSet, Transitioned, Unit
from tussle.messages import Reason, Why, glossary
from tussle.projections.state import RESTING, Combatant, Encounter
from tussle.statemachine.basics.table import Table
from tussle.statemachine.kernel.moments import BeforeExpiry, BeforeStatus, Tick
from tussle.statemachine.kernel.overlay import rules_of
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
    if scene.before(BeforeStatus(who, name, cause)).prevented:
        return
    table = scene.rules.machine_of[name]
    current = who.state_of(table.name)
    if table.name in RESTING:
        _apply_shared(scene, who, table, name, cause, time, by)
    elif current == NO_STATUS:
        scene.fire(who, table, f"become_{name}", cause)
        _start(scene, who, name, time or _usual(scene, name), level, by)
    elif again := scene.rules.statuses[current].again:
        scene.fire(who, table, "again", cause)
        _start(scene, who, again, (again == name and time) or _usual(scene, again), level, by)
    elif (time := time or _usual(scene, name)) or name == current:
        # A status with no end does not make another of its machine last for ever.
        _prolong(scene, who, current, time, level, by)


def _apply_shared(
    scene: "Scene",
    who: Combatant,
    table: Table,
    name: str,
    cause: str,
    time: Time | None,
    by: str | None,
) -> None:
    current = who.state_of(table.name)
    if table.name == "posture" and not who.conscious and name != current:
        return
    if who.looks_dead and table.name == "awareness":
        return
    may_ease = name == table.resting or table.name == "posture"
    if name != current and (may_ease or not _is_milder(table, name, current)):
        trigger = table.trigger_between(current, name)
        if trigger and scene.change_if_possible(who, trigger, cause) and time:
            _start(scene, who, name, time, 0, by)
    elif time and is_timed(who, name):
        _prolong(scene, who, name, time, 0, by)
    elif time and (name != current or _status(scene, name).ended_by):
        _start(scene, who, name, time, 0, by)
    elif not time and name == current:
        make_endless(scene, who, name)


def make_endless(scene: "Scene", who: Combatant, name: str) -> None:
    """No time is the longest, unless an action or a roll would then end the status sooner."""
    if is_timed(who, name) and not _status(scene, name).ended_by:
        _prolong(scene, who, name, None, 0, None)


def _is_milder(table: Table, name: str, than: str) -> bool:
    """A shared table lists its states from the mildest to the worst."""
    return table.states.index(name) < table.states.index(than)


def _status(scene: "Scene", name: str) -> Status:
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
    level = level or _status(scene, name).level
    _keep(scene, who, StatusSet(who.id, name, unit, left, level, by))


def _prolong(
    scene: "Scene", who: Combatant, name: str, time: Time | None, level: int, by: str | None
) -> None:
    """The longer time counts, and none is the longest."""
    old = who.status_details.get(name) or StatusSet(who.id, name)
    unit, left = old.unit, old.left
    if time is None:
        unit = left = None
    elif old.unit is not None:
        new, remaining = _from_now(scene, who, time), (old.unit, old.left or 0)
        unit, left = max(remaining, new, key=lambda time: _in_actions(scene, who, time))
    _keep(scene, who, StatusSet(who.id, name, unit, left, level or old.level, by or old.by))


def _keep(scene: "Scene", who: Combatant, details: StatusSet) -> None:
    if details != (who.status_details.get(details.status) or StatusSet(who.id, details.status)):
        scene.record(details)


def _in_actions(scene: "Scene", who: Combatant, time: Time) -> int:
    unit, count = time
    single = unit == "actions" or (unit == "turns" and scene.turn_is_one_action)
    return count if single else count * scene.rules.actions_per_round(who)


def _from_now(scene: "Scene", who: Combatant, time: Time) -> Time:
    """With ordered turns, a round in which the bearer has no turn left does not count."""
    state, (unit, count) = scene.state, time
    if unit != "rounds" or state.terms.turns == "free" or not state.round:
        return time
    if scene.innermost(ClosingRound):
        return time
    to_come = state.turn is not None and (
        scene.turn_is_one_action or state.order.index(who.id) >= state.order.index(state.turn)
    )
    return unit, count + (not (to_come and who.actions_left))


def clear(scene: "Scene", who: Combatant, name: str, cause: str) -> None:
    """Ends a status, whatever time it has left."""
    table = scene.rules.machine_of[name]
    _keep(scene, who, StatusSet(who.id, name))
    if who.state_of(table.name) != name or (table.name == "posture" and not who.conscious):
        return
    if trigger := table.trigger_between(name, table.resting):
        scene.fire(who, table, trigger if table.name in RESTING else "clear", cause)


def is_kept_down(scene: "Scene", who: Combatant, status: str) -> bool:
    """Neither time nor content wakes someone whose wounds would knock them out again."""
    return status == "unconscious" and scene.rules.fate(scene.state, who) is not None


def set_time(scene: "Scene", who: Combatant, name: str, time: Time, by: str | None) -> None:
    """In place of the time that a status has left, longer or not."""
    _start(scene, who, name, time, who.level_of(name), by)


def is_timed(who: Combatant, name: str) -> bool:
    return name in who.status_details and who.status_details[name].unit is not None


def only_time_ends(who: Combatant, table: Table, trigger: str) -> bool:
    """A shared state that has a time ends by that time alone, unless it gets worse."""
    source = who.state_of(table.name)
    if table.name not in RESTING or not is_timed(who, source):
        return False
    return _is_milder(table, table.moves[source, trigger], source)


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
            if not who.has(name):
                _keep(scene, who, StatusSet(who.id, name))
        elif _is_milder(table, current := who.state_of(table.name), name):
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
        timed = is_timed(who, status.name)
        for name in names:
            if name in status.forbids or (timed and name in status.ended_by):
                why = _ONLY_TIME if name in status.ended_by else _FORBIDDEN
                return why(who=who, action=name, status=status.name)
    return None


def has_turn_effects(scene: "Scene", who: Combatant) -> bool:
    if not (who.status_details or scene.rules.ticking):
        return False
    return any(_counting(who, "turns")) or any(_ticking(scene, who))


def _ticking(scene: "Scene", who: Combatant) -> list[str]:
    return [] if who.looks_dead else [name for name in who.states() if name in scene.rules.ticking]


def _counting(who: Combatant, unit: Unit) -> Iterator[StatusSet]:
    """Those that an earlier one ends, or starts again, are passed over."""
    for name, details in who.status_details.items():
        if details.unit == unit and who.status_details.get(name) is details:
            yield details


def begin_turn(scene: "Scene", who: Combatant) -> None:
    if not (who.status_details or scene.rules.ticking):
        return
    spent = {details.status for details in _counting(who, "turns") if not details.left}
    ticking = [name for name in _ticking(scene, who) if name not in spent]
    for details in _counting(who, "turns"):
        _count(scene, who, details, 1)
    for name in ticking:
        if who.has(name) and not who.looks_dead:
            with scene.within(tick := Tick(who, name)):
                scene.after(tick)


def end_turn(scene: "Scene", who: Combatant) -> None:
    for details in _counting(who, "turns"):
        if not details.left:
            _expire(scene, who, details)


def count_down(scene: "Scene", who: Combatant, unit: Unit, passed: int = 1) -> None:
    """For rounds that have ended, and actions that went by unused."""
    for details in _counting(who, unit) if who.status_details else ():
        if (details.left or 0) > passed:
            _count(scene, who, details, passed)
        else:
            _expire(scene, who, details)


def _count(scene: "Scene", who: Combatant, old: StatusSet, passed: int) -> None:
    left = max((old.left or 0) - passed, 0)
    _keep(scene, who, replace(old, left=left))


def _expire(scene: "Scene", who: Combatant, details: StatusSet) -> None:
    status, table = _status(scene, details.status), scene.rules.machine_of[details.status]
    _keep(scene, who, StatusSet(who.id, status.name))
    if not who.has(status.name):
        return
    if scene.before(BeforeExpiry(who, status.name, details.command)).prevented:
        return
    if table.name in RESTING:
        if not is_kept_down(scene, who, status.name):
            clear(scene, who, status.name, "duration_over")
    else:
        scene.fire(who, table, "expire", "duration_over")
        if status.after:
            _start(scene, who, status.after, _usual(scene, status.after), 0, details.by)

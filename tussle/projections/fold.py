"""How each fact changes an encounter."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from tussle.events import facts
from tussle.events.codec import Event
from tussle.events.commands import UNATTENDED_SENDERS
from tussle.projections import undo
from tussle.projections.state import (
    RESTING,
    Combatant,
    Encounter,
    Hold,
    Item,
    OpenExchange,
    Written,
    Zone,
    direction,
)

T = TypeVar("T")


def evolve(state: Encounter, event: Event) -> Encounter:
    """The state after one event. `state` stays as it is."""
    return fold((event,), state)


def fold(events: Iterable[Event], start: Encounter | None = None) -> Encounter:
    """The state after many events. `start` stays as it is, and lends it whoever has not changed."""
    state = (start or Encounter()).for_folding()
    for event in events:
        fact = event.fact
        if state.exchange is not None and state.pending is None:
            state.exchange = state.exchange.followed_by(fact)
        APPLY[type(fact)](state, fact)
        state.version = event.seq
        state.at = event.at
    return state.finished()


def _created(state: Encounter, fact: facts.Created) -> None:
    state.id = fact.encounter
    state.ruleset = fact.ruleset
    state.ruleset_version = fact.ruleset_version
    state.seed_hash = fact.seed_hash
    state.terms = fact.terms
    state.house_rules = Written(fact.house_rules)
    state.content = fact.content
    state.obstacles = frozenset(fact.terms.obstacles)
    state.labels = fact.labels
    state.forked_from = fact.forked_from
    for entrant in fact.combatants:
        state.combatants[entrant.id] = _combatant(state, entrant)
    state.order = fact.terms.order or tuple(entrant.id for entrant in fact.combatants)


def _combatant(state: Encounter, entrant: facts.Entrant) -> Combatant:
    holding = tuple(Item(item, entrant.id) for item in entrant.holding)
    return Combatant(
        entrant.id,
        entrant.name,
        entrant.team,
        state.as_sheet(entrant.sheet),
        entrant.position,
        pools=entrant.pools,
        full=entrant.pools,
        holding=holding,
        item_hands=tuple(zip(holding, entrant.hands, strict=False)),
        carrying=tuple(Item(item, entrant.id) for item in entrant.carrying),
        autopilot=entrant.autopilot,
        autopilot_level=entrant.autopilot_level,
        knows=entrant.knows,
        meta=entrant.meta,
        facing=entrant.facing and direction(entrant.position, entrant.facing),
    )


DELEGATIONS = ("standing_orders", "autopilot")
_NEVER_UNDONE = frozenset({*DELEGATIONS, "note", "pause", "resume", "undo", "end"})


def _commanded(state: Encounter, fact: facts.Commanded) -> None:
    _save_for_undo(state, fact)
    if fact.sender == "choice":
        state.choices = _set(state.choices, fact.command.actor or "", None)
    elif fact.sender == "deferred":
        state.deferred = state.deferred[1:]
    if fact.command.prompt is not None and (exchange := state.exchange) is not None:
        state.pending = None
        state.exchange = exchange.followed_by(fact) if fact.waits else None
    elif fact.waits:
        state.exchange = OpenExchange(state.kept(), (fact,))
    if (command := fact.command).actor and command.prompt is None:
        who = state.combatants[command.actor]
        who.taken = who.taken | {command.action: who.taken.get(command.action, 0) + 1}
    _arrived(state, fact.sender, quiet=command.action in DELEGATIONS)


def _arrived(state: Encounter, sender: str, *, quiet: bool = False) -> None:
    state.unattended = state.unattended + 1 if sender in UNATTENDED_SENDERS else 0
    state.attended_at = state.attended_at if state.unattended else state.version
    state.quiet_since = (state.quiet_since or state.version) if quiet else 0


def _save_for_undo(state: Encounter, fact: facts.Commanded) -> None:
    command, by_hand = fact.command, fact.sender not in UNATTENDED_SENDERS
    stays = DELEGATIONS if command.actor else _NEVER_UNDONE
    is_a_move = command.prompt is None and command.action not in stays
    if fact.sender == "choice" or (command.action == "end_beat" and not command.actor):
        _begin_playing(state, by_hand=by_hand)
    elif is_a_move and (by_hand or fact.sender == "deferred"):
        undo.save(state)


def _begin_playing(state: Encounter, *, by_hand: bool = False) -> None:
    """A beat in which no person had a part follows by itself from the one before."""
    if by_hand or state.chosen_by_hand:
        undo.save(state, beat=True)
    state.chosen_by_hand = False


def _beat_started(state: Encounter, fact: facts.BeatStarted) -> None:
    state.beat, state.waiting_for = fact.number, fact.waiting_for
    state.choices, state.chosen_by_hand, state.changes, state.gone = {}, False, {}, ()


def _awaited(state: Encounter, fact: facts.Awaited) -> None:
    state.waiting_for = fact.waiting_for


def _chosen(state: Encounter, fact: facts.Chosen) -> None:
    if fact.combatant in state.choices:
        _count_change(state, fact.combatant)
    state.choices = state.choices | {fact.combatant: fact.command}
    state.waiting_for = tuple(id for id in state.waiting_for if id != fact.combatant)
    state.chosen_by_hand |= fact.sender not in UNATTENDED_SENDERS
    _arrived(state, fact.sender, quiet=True)


def _count_change(state: Encounter, id: str) -> None:
    state.changes = state.changes | {id: state.changes.get(id, 0) + 1}


def _deferred(state: Encounter, fact: facts.Deferred) -> None:
    state.deferred += ((state.version + 1, fact),)
    _arrived(state, fact.sender)


def _dropped(state: Encounter, fact: facts.Dropped) -> None:
    if fact.combatant is None:
        state.deferred = state.deferred[1:]
    else:
        _begin_playing(state)
        state.choices = _set(state.choices, fact.combatant, None)
    _arrived(state, "deferred" if fact.combatant is None else "choice")


def _prompted(state: Encounter, fact: facts.Prompted) -> None:
    state.pending = fact


def _transitioned(state: Encounter, fact: facts.Transitioned) -> None:
    who = state.combatants[fact.combatant]
    if fact.holder is not None and fact.part is not None:
        holder = state.combatants[fact.holder]
        hold = _hold_after(holder, fact.part, fact)
        holder.grips = _with(holder.grips, hold)
        who.held_by = _with(who.held_by, hold)
    elif fact.machine in RESTING:
        setattr(who, fact.machine, fact.to)
        if who.revealed_to and not who.looks_dead:
            who.revealed_to = ()
    else:
        status = None if fact.to == facts.NO_STATUS else fact.to
        who.statuses = _set(who.statuses, fact.machine, status)
        who.injuries = _set(_set(who.injuries, fact.source, None), fact.to, fact.part)
        if status and (fact.secret or who.concealed):
            others = tuple(name for name in who.concealed if name != status)
            who.concealed = (*others, status) if fact.secret else others


def _hold_after(holder: Combatant, part: str, fact: facts.Transitioned) -> Hold:
    position = facts.NO_STATUS
    for old in holder.grips:
        if old.held == fact.combatant and old.part == part:
            if fact.machine == "position":
                return replace(old, position=fact.to)
            position = old.position
    return Hold(
        holder.id, fact.combatant, part, fact.to, fact.using, fact.mutual, fact.hands, position
    )


def _status_set(state: Encounter, fact: facts.StatusSet) -> None:
    who = state.combatants[fact.combatant]
    kept = fact if fact.unit or fact.level or fact.by or fact.lasting else None
    who.status_details = _set(who.status_details, fact.status, kept)


def _set(old: dict[str, T], key: str, value: T | None) -> dict[str, T]:
    """A copy with that value, or without the key if there is none."""
    new = old.copy()
    if value:
        new[key] = value
    else:
        new.pop(key, None)
    return new


def _with(holds: tuple[Hold, ...], new: Hold) -> tuple[Hold, ...]:
    kept = []
    for hold in holds:
        if hold.part != new.part or hold.holder != new.holder or hold.held != new.held:
            kept.append(hold)
    if new.state != "free":
        kept.append(new)
    return tuple(kept)


def _pools_changed(state: Encounter, fact: facts.Damaged | facts.Restored | facts.Spent) -> None:
    who = state.combatants[fact.combatant]
    who.pools = who.pools | fact.left


def _moved(state: Encounter, fact: facts.Moved) -> None:
    who = state.combatants[fact.combatant]
    if state.turn in (who.id, None):
        (x, y), (to_x, to_y) = who.position, fact.to
        who.stride = max(who.stride, abs(to_x - x), abs(to_y - y))
    who.position = fact.to


def _item_moved(state: Encounter, fact: facts.ItemMoved) -> None:
    item = Item(fact.item, fact.owner)
    if fact.source is None:
        state.ground = tuple(lying for lying in state.ground if lying[0] != item)
    else:
        loser = state.combatants[fact.source]
        if item in loser.holding:
            loser.holding = tuple(held for held in loser.holding if held != item)
            loser.item_hands = tuple(pair for pair in loser.item_hands if pair[0] != item)
        if item in loser.carrying:
            loser.carrying = tuple(carried for carried in loser.carrying if carried != item)
    if fact.to is not None and fact.stowed:
        state.combatants[fact.to].carrying += (item,)
    elif fact.to is not None:
        state.combatants[fact.to].holding += (item,)
        state.combatants[fact.to].item_hands += ((item, fact.hands),) if fact.hands else ()
    elif fact.square is not None:
        state.ground += ((item, fact.square),)


def _marked(state: Encounter, fact: facts.Marked) -> None:
    who = state.combatants[fact.combatant]
    who.marks = _set(who.marks, fact.mark, fact.value)


def _actions_spent(state: Encounter, fact: facts.ActionsSpent) -> None:
    who = state.combatants[fact.combatant]
    who.actions_left, who.skips, who.borrowed = fact.left, fact.skips, fact.borrowed
    if state.terms.turns != "ordered":  # Each action that is paid for is a turn of its own.
        who.taken = {}
    if who.id in state.changes:
        state.changes = _set(state.changes, who.id, None)


def _round_started(state: Encounter, fact: facts.RoundStarted) -> None:
    state.round, state.changes = fact.round, {}
    state.order = fact.order or state.order
    state.initiative = fact.initiative or state.initiative
    for id, actions in fact.actions.items():
        who = state.combatants[id]
        who.actions_left = actions
        who.skips = who.borrowed = 0
        who.taken = {}


def _turn_started(state: Encounter, fact: facts.TurnStarted) -> None:
    state.turn = fact.combatant
    if fact.combatant is not None:
        who = state.combatants[fact.combatant]
        who.turn_began_at, who.taken = who.position, {}


def _faced(state: Encounter, fact: facts.Faced) -> None:
    state.combatants[fact.combatant].facing = fact.direction


def _clock_set(state: Encounter, fact: facts.ClockSet) -> None:
    state.deadline, state.left_ms, state.then_ms = fact.deadline, fact.left_ms, fact.then_ms
    if fact.off:
        state.terms = replace(state.terms, prompt_ms=None, turn_ms=None)


def _revealed(state: Encounter, fact: facts.Revealed) -> None:
    state.combatants[fact.combatant].revealed_to += (fact.team,)


def _returned(state: Encounter, entrant: facts.Entrant) -> None:
    who, new = state.combatants[entrant.id], _combatant(state, entrant)
    who.present, who.position, who.facing = True, new.position, new.facing
    who.name, who.team, who.knows, who.meta = new.name, new.team, new.knows, new.meta
    who.autopilot, who.autopilot_level = new.autopilot, new.autopilot_level


def _joined(state: Encounter, fact: facts.Joined) -> None:
    if fact.returning:
        _returned(state, fact.combatant)
        return
    state.combatants[fact.combatant.id] = _combatant(state, fact.combatant)
    id = fact.combatant.id
    state.order = (*(other for other in state.order if other != id), id)
    state.initiative = {other: n for other, n in state.initiative.items() if other != id}


def _amended(state: Encounter, fact: facts.Amended) -> None:
    who = state.combatants[fact.combatant]
    if fact.sheet is not None:
        who.sheet, who.full, who.pools = state.as_sheet(fact.sheet), fact.full, fact.pools
        who.own_sheet = None
        others = (item for item in who.carrying if item.owner != who.id)
        who.carrying = (*others, *(Item(item, who.id) for item in fact.carrying))
    who.knows = who.knows if fact.knows is None else fact.knows
    who.meta = who.meta if fact.meta is None else fact.meta


def _adjusted(state: Encounter, fact: facts.Adjusted) -> None:
    who = state.combatants[fact.combatant]
    own = who.own_sheet or who.sheet
    who.sheet = state.as_sheet(own.fields | fact.fields)
    who.own_sheet = own if fact.fields else None


def _zoned(state: Encounter, fact: facts.Zoned) -> None:
    state.zones = tuple(zone for zone in state.zones if zone.laid.id != fact.id)
    if fact.squares:
        state.zones += (Zone(fact, frozenset(fact.squares)),)
    if fact.blocks:
        walls = (zone.squares for zone in state.zones if zone.laid.blocks)
        state.obstacles = frozenset(state.terms.obstacles).union(*walls)


def _supplied(state: Encounter, fact: facts.Supplied) -> None:
    who = state.combatants[fact.combatant]
    who.supplies = who.supplies | fact.supplies


def _resulted(state: Encounter, fact: facts.Resulted) -> None:
    state.result = fact


def _left(state: Encounter, fact: facts.Left) -> None:
    who = state.combatants[fact.combatant]
    who.present, who.left_with = False, (state.round, who.actions_left, who.skips, who.borrowed)
    state.saved = ()  # A backend may have paid on it.
    who.actions_left = who.skips = who.borrowed = 0
    _went(state, who.id)


def _surrendered(state: Encounter, fact: facts.Surrendered) -> None:
    who = state.combatants[fact.combatant]
    who.surrendered, who.out = True, fact.out
    _went(state, who.id)


def _went(state: Encounter, id: str) -> None:
    if state.beat:
        state.gone += (id,)


def _delegated(state: Encounter, fact: facts.Delegated) -> None:
    who = state.combatants[fact.combatant]
    who.orders, who.autopilot = fact.orders, fact.autopilot
    who.autopilot_level = fact.autopilot_level
    _count_change(state, who.id)


def _paused(state: Encounter, fact: facts.Paused) -> None:
    state.status = "paused"


def _resumed(state: Encounter, fact: facts.Resumed) -> None:
    state.status = "active"


def _noted(state: Encounter, fact: facts.Noted) -> None:
    if fact.winner or fact.void:
        state.winner, state.void = fact.winner, fact.void
    state.corrections_since_end += fact.correction and state.status == "ended"


def _finished(state: Encounter, fact: facts.Finished) -> None:
    state.status = "ended"
    state.winner, state.end_cause = fact.winner, fact.cause
    state.turn = state.pending = state.exchange = state.deadline = state.left_ms = None
    state.waiting_for, state.choices, state.saved, state.then_ms = (), {}, (), None


def _for_the_record(state: Encounter, fact: facts.Fact) -> None:
    """A roll changes nothing by itself: what it led to follows as facts of its own."""


APPLY: dict[type, Callable[[Encounter, Any], None]] = {
    facts.Created: _created,
    facts.Commanded: _commanded,
    facts.Rolled: _for_the_record,
    facts.Contested: _for_the_record,
    facts.Prompted: _prompted,
    facts.Transitioned: _transitioned,
    facts.Damaged: _pools_changed,
    facts.Restored: _pools_changed,
    facts.Moved: _moved,
    facts.ItemMoved: _item_moved,
    facts.Marked: _marked,
    facts.ActionsSpent: _actions_spent,
    facts.RoundStarted: _round_started,
    facts.TurnStarted: _turn_started,
    facts.ClockSet: _clock_set,
    facts.Revealed: _revealed,
    facts.Joined: _joined,
    facts.Left: _left,
    facts.Surrendered: _surrendered,
    facts.Delegated: _delegated,
    facts.Paused: _paused,
    facts.Resumed: _resumed,
    facts.Noted: _noted,
    facts.Finished: _finished,
    facts.Remarked: _for_the_record,
    facts.Supplied: _supplied,
    facts.Amended: _amended,
    facts.Resulted: _resulted,
    facts.StatusSet: _status_set,
    facts.Faced: _faced,
    facts.Spent: _pools_changed,
    facts.Zoned: _zoned,
    facts.Adjusted: _adjusted,
    facts.BeatStarted: _beat_started,
    facts.Awaited: _awaited,
    facts.Chosen: _chosen,
    facts.Deferred: _deferred,
    facts.Dropped: _dropped,
    facts.Undone: undo.restore,
}

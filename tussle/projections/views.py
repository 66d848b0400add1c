"""A state as the document that one caller may read."""

from operator import attrgetter
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tussle.events.facts import NO_STATUS, Prompted, Zoned
from tussle.projections.documents import (
    CombatantDocument,
    HoldDocument,
    OptionDocument,
    PromptDocument,
    StateDocument,
    ZoneDocument,
)
from tussle.projections.secrecy import Viewpoint, can_tell_if_dead, knows
from tussle.projections.state import Combatant, Encounter, Hold

_ID = attrgetter("id")


def state_document(state: Encounter, viewpoint: Viewpoint = None) -> StateDocument:
    everyone, own = state.combatants, state.content.get("pools")
    document: StateDocument = {
        "id": state.id,
        "ruleset": state.ruleset,
        "version": state.version,
        "at": state.at,
        "status": state.status,
        "winner": state.winner,
        "round": state.round,
        "order": list(state.order),
        "turn": state.turn,
        "deadline": state.deadline,
        "pending": None if state.pending is None else _prompt(state, state.pending, viewpoint),
        "combatants": {id: _combatant(who, viewpoint, own) for id, who in everyone.items()},
        "holds": [_hold(hold) for who in everyone.values() for hold in who.grips],
        "ground": [{"item": item.id, "position": list(at)} for item, at in state.ground],
        "ruleset_version": state.ruleset_version,
        "bounds": state.terms.bounds and [list(corner) for corner in state.terms.bounds],
        "obstacles": list(map(list, state.terms.obstacles)),
    }
    if "zones" in state.content:
        document["zones"] = [_zone(zone.laid) for zone in state.zones]
    if state.terms.turns == "simultaneous":
        document["waiting_for"] = list(state.waiting_for)
    for id, choice in state.choices.items():
        if knows(viewpoint, everyone[id]):
            shown = choice if viewpoint is None else replace(choice, rolls=None)
            document["combatants"][id]["choice"] = to_builtins(shown)
    return document


def _zone(laid: Zoned) -> ZoneDocument:
    document: ZoneDocument = {"zone": laid.zone, "squares": list(map(list, laid.squares))}
    if laid.by:
        document["by"] = laid.by
    if laid.until:
        document["until"] = laid.until
    return document


def _prompt(state: Encounter, prompt: Prompted, viewpoint: Viewpoint) -> PromptDocument:
    envelope = {"actor": prompt.actor, "prompt": prompt.id}
    shown = prompt.options if knows(viewpoint, state.combatants[prompt.actor]) else ()
    options: list[OptionDocument] = [
        {"command": option | envelope} for option in to_builtins(shown)
    ]
    return {
        "id": prompt.id,
        "actor": prompt.actor,
        "kind": prompt.kind,
        "against": prompt.against,
        "default": prompt.default,
        "deadline": state.deadline,
        "options": options,
    }


def _combatant(
    who: Combatant, viewpoint: Viewpoint, own_pools: dict[str, int] | None
) -> CombatantDocument:
    conditions = who.conditions()
    if who.concealed and not knows(viewpoint, who):
        conditions = [name for name in conditions if name not in who.concealed]
    if who.awareness == "apparently_dead" and not can_tell_if_dead(viewpoint, who):
        conditions = sorted("dead" if name == who.awareness else name for name in conditions)
    document: dict[str, Any] = {
        "name": who.name,
        "team": who.team,
        **({p: n for p, n in who.pools.items() if p not in own_pools} if own_pools else who.pools),
        "full": who.full,
        "actions_left": who.actions_left,
        "position": [*who.position],
        "conditions": conditions,
        "holding": list(map(_ID, who.holding)) if who.holding else [],
        "present": who.present,
        "surrendered": who.surrendered,
        "injuries": sorted(who.injuries.values()) if who.injuries else [],
        "meta": who.meta,
    }
    if own_pools:
        document["pools"] = {pool: who.pools[pool] for pool in own_pools}
    if who.out:
        document["out"] = who.out
    if who.facing:
        document["facing"] = [who.position[0] + who.facing[0], who.position[1] + who.facing[1]]
    if who.item_hands:
        document["hands"] = {item.id: list(hands) for item, hands in who.item_hands}
    if viewpoint is None or who.team in viewpoint:
        document["supplies"] = who.supplies
        if who.knows:
            document["knows"] = list(who.knows)
        if who.carrying:
            document["carrying"] = list(map(_ID, who.carrying))
        if who.marks or who.status_details:
            document["marks"] = _marks(who)
        if who.orders:
            document["orders"] = list(to_builtins(who.orders))
        if who.autopilot:
            document["autopilot"] = True
        if who.autopilot_level:
            document["autopilot_level"] = who.autopilot_level
    return document  # type: ignore[return-value]  # The pools' names are the ruleset's.


def _marks(who: Combatant) -> dict[str, int]:
    """A status shows its level under its name, and its time under one such as `stunned_rounds`."""
    marks = dict(who.marks)
    for status, details in who.status_details.items():
        marks |= {status: details.level, f"{status}_{details.unit}": details.left or 0}
    return {name: value for name, value in marks.items() if value}


def _hold(hold: Hold) -> HoldDocument:
    document: HoldDocument = {
        "holder": hold.holder,
        "held": hold.held,
        "state": hold.state,
        "part": hold.part,
    }
    if hold.using:
        document["using"] = hold.using
    if hold.mutual:
        document["mutual"] = True
    if hold.hands:
        document["hands"] = list(hold.hands)
    if hold.position != NO_STATUS:
        document["position"] = hold.position
    return document

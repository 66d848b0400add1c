"""Commands that were refused. They are kept beside a fight, to answer "my dodge was ignored"."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import TypedDict, cast

import msgspec

from tussle.errors import Archived, Refused
from tussle.events.codec import decode
from tussle.events.commands import Command
from tussle.events.store import Store
from tussle.events.store.refusals import KEPT, LOST, undump
from tussle.projections.phrases import describe_command
from tussle.projections.state import Combatant, Encounter
from tussle.protocol.disputes import Refusal
from tussle.protocol.permissions import PROMPT_UNNAMED
from tussle.service.playing.encounters import Encounters
from tussle.service.playing.lateness import Miss, Past, find_miss
from tussle.service.process import slow_lane
from tussle.statemachine import registry
from tussle.statemachine.deciding.directives import DIRECTIVES

_KEPT_BYTES = 1024
_KEPT_PARAMS = 2 * _KEPT_BYTES
_ID_BYTES = 5
_PAGE = 128

# Any other refusal would have been the same in time.
_TIMING_CODES = ("stale_version", "out_of_turn", "not_allowed", "awaiting_answer", "ended")

_ANSWERED_BY = {"standing_order": "A standing order", "autopilot": "The autopilot"}


class Kept(TypedDict):
    """Oldest first. Unless the list is `complete`, there may have been more."""

    refusals: list[Refusal]
    complete: bool


async def keep(
    store: Store, state: Encounter, command: Command, sender: str, at: int, refusal: Refused
) -> None:
    # A refused sheet is unchecked, so it may hold what cannot be stored.
    if command.combatant or len(msgspec.msgpack.encode(command)) > _KEPT_BYTES:
        command = Command(command.action, command.actor, command.target, prompt=command.prompt)
    reason, params, detail = refusal.reason, refusal.params, refusal.detail[:_KEPT_BYTES]
    if detail != refusal.detail or len(msgspec.msgpack.encode(params)) > _KEPT_PARAMS:
        reason, params = refusal.code, {"detail": detail}
    record = Refusal(
        id=secrets.token_hex(_ID_BYTES),
        at=at,
        version=state.version,
        sender=sender,
        command=msgspec.to_builtins(command),
        code=refusal.code,
        reason=reason,
        params=params,
        detail=detail,
        missed=None,
        late_by_ms=None,
        text="",
    )
    # A backend may send all its players' commands with the one key.
    relayed = sender == "gm" and command.actor in state.combatants
    owner = f"gm:{command.actor}" if relayed else sender
    with suppress(Refused):  # The caller is still owed the reason for the refusal.
        await _explain(record, store, state)
        await store.refusals.add(state.id, msgspec.msgpack.encode(record), owner.encode())


async def recall(
    store: Store,
    encounters: Encounters,
    archived: Callable[[str], Awaitable[bytes | None]],
    id: str,
) -> Kept:
    """`archived` gives the dump that an archive has of a fight's refusals."""
    try:
        await encounters.current(id)
    except Archived:
        found = _decoded(undump(await archived(id)))
        for record in found["refusals"]:
            record["text"] = record["text"] or _text(record, {}, record["detail"])
        return found
    found = _decoded(await store.refusals.list(id))
    for record in found["refusals"]:
        if not record["text"]:
            then = await encounters.load(id, record["version"])
            await _explain(record, store, then.state)
    return found


def _record(packed: bytes) -> Refusal:
    """Release 0.1.0 stored no `id`, `missed`, `reason` or `params`, and left `text` empty."""
    stored = msgspec.msgpack.decode(packed)
    lacking = {
        "id": sha256(packed).digest()[:_ID_BYTES].hex(),
        "missed": None,
        "reason": stored["code"],
        "params": {"detail": stored["detail"]},
    }
    return cast(Refusal, lacking | stored)


def _decoded(kept: list[bytes]) -> Kept:
    records = [_record(each) for each in kept if each != LOST]
    return {"refusals": records, "complete": len(records) == len(kept) < KEPT}


async def _explain(record: Refusal, store: Store, state: Encounter) -> None:
    why = record["detail"]
    if miss := await _look_back(record, store, state):
        record["missed"] = miss.missed
        if miss.deadline is not None:
            record["late_by_ms"] = max(record["at"] - miss.deadline, 0)
        why = f"{_missed(miss, record['late_by_ms'])} Tussle replied: {why}"
    record["text"] = _text(record, state.combatants, why)


def _text(record: Refusal, combatants: Mapping[str, Combatant], why: str) -> str:
    def name(id: str) -> str:
        return combatants[id].name if id in combatants else id

    actor, directive = record["command"].get("actor"), DIRECTIVES.get(record["command"]["action"])
    table = (
        ("A moderator" if directive.moderators else "The game master") if directive else "Someone"
    )
    what = describe_command(record["command"], name)
    return f"{name(actor) if actor else table}: {what}. Refused. {why}"


async def _look_back(record: Refusal, store: Store, state: Encounter) -> Miss | None:
    if record["code"] not in _TIMING_CODES and record["reason"] != PROMPT_UNNAMED.key:
        return None
    command = msgspec.convert(record["command"], Command)
    answers = {"decline"}
    with suppress(Refused):  # The ruleset may have been removed since.
        rules = registry.bind(state)
        may_act = state.pending is None and state.turn in (command.actor, None)
        answers |= {name for name in rules.answers if not (may_act and name in rules.by_name)}
    return await find_miss(_past(store, state), state, command, record["code"], answers)


async def _past(store: Store, state: Encounter) -> Past:
    """It stops short of the first event, which can be megabytes."""
    for last in range(state.version, 1, -_PAGE):
        after = max(last - _PAGE, 1)
        page = await store.read(state.id, after, last - after)
        for event in await slow_lane.collect(map(decode, reversed(page))):
            yield event


def _missed(miss: Miss, late_by_ms: int | None) -> str:
    what = f"the {'prompt' if miss.missed['prompt'] else 'turn'} at event {miss.missed['opened']}"
    if late_by_ms is None:
        return f"{_ANSWERED_BY.get(miss.sender, 'An earlier command')} had already answered {what}."
    seconds = f"{late_by_ms / 1000:,.3f}".rstrip("0").removesuffix(".")
    late = f"It came {seconds} s after time ran out for {what}."
    return late if miss.certain else f"{late} It names no prompt, and another attack came between."

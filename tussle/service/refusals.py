"""Commands that were refused. They are kept beside a fight, to answer "my dodge was ignored"."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct

from tussle.errors import Refused, StoreUnavailable
from tussle.events.codec import decode
from tussle.events.commands import Command
from tussle.events.facts import Commanded
from tussle.events.store import Store
from tussle.projections.phrases import describe_command
from tussle.projections.state import Encounter

_KEPT_BYTES = 1024
_LOOK_BACK = 100
_MAY_BE_LATE = ("stale_version", "out_of_turn", "not_allowed", "awaiting_answer", "ended")


class Refusal(Struct):
    """A command that arrived `at` that time, when the fight was at `version`.

    `late_by_ms` is how long before it the combatant's time had run out, if it had.
    """

    at: int
    version: int
    sender: str
    command: dict[str, Any]
    code: str
    detail: str
    late_by_ms: int | None = None
    text: str = ""


async def keep(
    store: Store, state: Encounter, command: Command, sender: str, at: int, refusal: Refused
) -> None:
    # A refused sheet is unchecked, so it may hold what cannot be stored.
    if command.combatant or len(msgspec.msgpack.encode(command)) > _KEPT_BYTES:
        command = Command(command.action, command.actor, command.target, prompt=command.prompt)
    fields, detail = msgspec.to_builtins(command), refusal.detail[:_KEPT_BYTES]
    record = Refusal(at, state.version, sender, fields, refusal.code, detail)
    # A backend may send all its players' commands with the one key.
    relayed = sender == "gm" and command.actor in state.combatants
    owner = f"gm:{command.actor}" if relayed else sender
    with suppress(StoreUnavailable):  # The caller is still owed the reason for the refusal.
        await store.refusals.add(state.id, msgspec.msgpack.encode(record), owner.encode())


async def recall(store: Store, now: Encounter) -> list[Refusal]:
    """Oldest first, each in plain words."""
    names = {id: who.name for id, who in now.combatants.items()}
    records = [
        msgspec.msgpack.decode(kept, type=Refusal) for kept in await store.refusals.list(now.id)
    ]
    for record in records:
        actor = record.command.get("actor")
        if actor and (now.terms.prompt_ms or now.terms.turn_ms):
            record.late_by_ms = await _lateness(store, now.id, actor, record)
        who = names.get(actor, actor) if actor else "The game master"
        what = describe_command(record.command, lambda id: names.get(id, id))
        late = record.late_by_ms
        why = record.detail if late is None else f"It came {late / 1000:g} s after time ran out."
        record.text = f"{who}: {what}. Refused. {why}"
    return records


async def _lateness(store: Store, encounter: str, actor: str, record: Refusal) -> int | None:
    """Set if the combatant's last command before the refusal was a default that it came after."""
    if record.code not in _MAY_BE_LATE:
        return None
    after = max(record.version - _LOOK_BACK, 0)
    events = [
        decode(payload) for payload in await store.read(encounter, after, record.version - after)
    ]
    for n in reversed(range(len(events))):
        fact = events[n].fact
        if isinstance(fact, Commanded) and fact.command.actor == actor:
            named = record.command.get("prompt")
            if fact.sender != "deadline" or named not in (None, fact.command.prompt):
                return None
            deadlines = (getattr(event.fact, "deadline", None) for event in reversed(events[:n]))
            return max(record.at - next(filter(None, deadlines), events[n].at), 0)
    return None

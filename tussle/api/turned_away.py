"""Keeps a trace of a command that was refused before it reached the referee."""

from contextlib import suppress

from msgspec import Struct

from tussle.api import bodies
from tussle.errors import Refused
from tussle.events.commands import Command, Id
from tussle.service.callers.access import Caller
from tussle.service.playing import refusals
from tussle.service.service import Service

READ_BYTES = 4096
"""As much as is read of a body that comes with an expired token."""


class _Gist(Struct):
    """What can be told of a command that has other faults."""

    action: Id = "unreadable_command"
    actor: Id | None = None
    target: Id | None = None
    prompt: Id | None = None


async def keep_trace(
    service: Service, id: str, caller: Caller, body: bytes, content_type: bytes, refusal: Refused
) -> None:
    """Only those who could command this fight leave one, and a player only in their own name."""
    if caller.encounter not in (None, id) or not (caller.is_staff or caller.combatants):
        return
    gist = _Gist()
    with suppress(Refused):
        gist = bodies.parse_body(_Gist, body, content_type)
    actor = gist.actor if caller.is_staff or gist.actor in caller.combatants else None
    command = Command(gist.action, actor, gist.target, prompt=gist.prompt)
    with suppress(Refused):  # There may be no such fight.
        state, now = (await service.encounters.current(id)).state, service.store.clock.now_ms()
        await refusals.keep(service.store, state, command, caller.sender, now, refusal)

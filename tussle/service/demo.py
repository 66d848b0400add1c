"""The example fight of `tussle serve --demo`, played as any backend would play it."""

from contextlib import suppress

from tussle import limits
from tussle.errors import Archived, Exists, Refused
from tussle.events.commands import Command, Setup
from tussle.events.validation import parse
from tussle.service.access import MASTER
from tussle.service.service import Service
from tussle.statemachine import registry
from tussle.statemachine.narration import timeline

ID = "demo"


async def play(service: Service) -> list[str]:
    """The story in plain words. Its commands have keys, so a second start adds nothing."""
    script = registry.demo()
    with suppress(Refused):
        await service.archive.restore(ID)
    with suppress(Exists, Archived):
        await service.referee.create(ID, parse(Setup, script["setup"]))
        for n, command in enumerate(script["commands"]):
            await service.referee.command(ID, parse(Command, command), key=f"demo-{n}")
        events, now = await service.history.page(ID, MASTER, 0, limits.PAGE_EVENTS)
        return [line["text"] for line in timeline(events, now) if line["role"] != "bookkeeping"]
    return [f'The id "{ID}" is taken by another fight, so the example was not played.']

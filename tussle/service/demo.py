"""The example fight of `tussle serve --demo`, played as any backend would play it."""

from contextlib import suppress

from tussle import limits
from tussle.errors import Archived, Exists, Refused
from tussle.events.commands import Command, Setup
from tussle.events.validation import parse
from tussle.service.callers.access import MASTER
from tussle.service.service import Service
from tussle.statemachine import registry
from tussle.statemachine.questions.narration import timeline

ID = "demo"


async def play(service: Service) -> list[str]:
    """The story in plain words. Its commands have keys, so a second start adds nothing."""
    script = registry.demo()
    with suppress(Refused):
        await service.archive.restore(ID)
    # A restored fight has lost its keys, so it too counts as made from another body.
    with suppress(Exists, Archived):
        await service.referee.create(ID, parse(Setup, script["setup"]))
        for n, command in enumerate(script["commands"]):
            await service.referee.command(ID, parse(Command, command), key=f"demo-{n}")
    try:
        events, now, _ = await service.history.page(ID, MASTER, 0, limits.PAGE_EVENTS)
    except Archived:
        return [f'The fight "{ID}" is archived and cannot be restored. `tussle restore` says why.']
    if events[0]["data"].get("labels") != script["setup"]["labels"]:
        return [f'The id "{ID}" is taken by another fight, so the example was not played.']
    return [line["text"] for line in timeline(events, now) if line["role"] != "bookkeeping"]

"""What an operator needs: archiving, restoring, and metrics."""

from contextlib import suppress
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from tussle import errors, limits
from tussle.api.route import CONSUMERS, MASTER, MODERATORS, Call, Download, route
from tussle.events.commands import Input
from tussle.protocol.operations import ArchivalReply, Sweep
from tussle.service.process.settings import Policy
from tussle.service.upkeep import metrics
from tussle.service.upkeep.archive import NO_DIRECTORY

SWEEP_SECONDS = 20

Age = Annotated[float, Meta(ge=0, le=limits.AGE_SECONDS, description="Seconds")]


class SweepRequest(Input, frozen=True):
    """What is left out is as the retention policy has it. What is given holds for this once."""

    archive_after: Age | None = None
    feed_age: Age | None = None
    end_idle_after: Age | None = None
    forget_after: Age | None = None


@route("POST", "/v1/sweeps", MASTER, Sweep, body=SweepRequest, refusals=(errors.NotAllowed,))
async def sweep(call: Call) -> Sweep:
    """Trims the feed, archives ended fights and ends idle ones, now. With `more`, ask again."""
    service = call.service
    given = {name: age for name, age in asdict(call.body).items() if age is not None}
    if "archive_after" in given and service.archive.directory is None:
        raise errors.NotAllowed(NO_DIRECTORY)
    return await service.retention.sweep(Policy(**given), SWEEP_SECONDS)


@route(
    "POST", "/v1/encounters/{id}/archivals", MASTER, ArchivalReply, refusals=(errors.NotAllowed,)
)
async def archive_encounter(call: Call) -> ArchivalReply:
    """Archives an ended fight now, if the feed no longer holds its events."""
    changed = False
    with suppress(errors.Archived):
        await call.service.archive.put_now(call.id)
        changed = True
    return {"id": call.id, "archived": True, "changed": changed}


@route(
    "POST",
    "/v1/encounters/{id}/restorations",
    MODERATORS,
    ArchivalReply,
    refusals=(errors.NotAllowed, errors.Exists),
)
async def restore_encounter(call: Call) -> ArchivalReply:
    """Verifies an archived fight's file and puts it back, until it is archived again."""
    changed = await call.service.archive.restore(call.id)
    return {"id": call.id, "archived": False, "changed": changed}


@route("GET", "/metrics", CONSUMERS, "text/plain")
async def read_metrics(call: Call) -> Download:
    """Metrics in Prometheus's text format, summed over this host's workers."""
    return Download(metrics.MEDIA_TYPE, await call.service.metrics.exposition())

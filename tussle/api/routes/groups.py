"""Consumer groups: several consumers share the feed, and acknowledge what they have handled."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

from tussle import errors, limits
from tussle.api.route import CONSUMERS, Call, Reply, route
from tussle.events.commands import Id, Input
from tussle.events.store.keys import MAX_PARTITIONS
from tussle.events.subscriptions import Delivery, Group
from tussle.events.subscriptions.groups.settings import MAX_ATTEMPTS
from tussle.events.validation import event_types
from tussle.projections.deliveries import delivery_document, lag_document
from tussle.projections.documents import GroupDocument
from tussle.protocol.consumers import CountReply, DeliveriesReply, GroupsReply

GROUP = "/v1/groups/{group}"

Limit = Annotated[int, Meta(ge=1, description=f"At most {limits.DELIVERIES} are sent")]


class GroupRequest(Input, frozen=True):
    """Without `types`, the group gets every event. A new one gets those of forks only with `forks`.

    A delivery that is released, or not acknowledged within `visibility` seconds, is made again
    after a growing pause. After `max_attempts` it becomes a dead letter.
    """

    start: Literal["oldest", "end"] = "oldest"
    types: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=100)] | None = None
    visibility: Annotated[float, Meta(ge=0.001, le=limits.SECONDS)] = 30
    max_attempts: Annotated[int, Meta(ge=1, le=MAX_ATTEMPTS)] = 5
    forks: bool | None = None


class ReadRequest(Input, frozen=True):
    """`limit` counts deliveries.

    `seen` has ids of deliveries that this consumer has had: the last for each number before the
    first dash. If Redis has lost one of them, the group's history has changed.
    """

    consumer: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_.-]+$", max_length=64)]
    limit: Limit = 100
    wait: Annotated[float, Meta(ge=0, description=f"Seconds, up to {limits.WAIT_SECONDS}")] = 0
    seen: Annotated[tuple[str, ...], Meta(max_length=MAX_PARTITIONS)] = ()


class IdsRequest(Input, frozen=True):
    ids: Annotated[tuple[str, ...], Meta(max_length=limits.DELIVERIES)]


class DeadLettersQuery(Input, frozen=True):
    limit: Limit = 100


async def _described(call: Call, group: Group) -> GroupDocument:
    return {
        "name": group.name,
        "start": group.start,
        "types": sorted(group.types) if group.types else None,
        "visibility": group.visibility,
        "max_attempts": group.max_attempts,
        "forks": bool(group.forks),
        "lag": lag_document(await call.service.groups.lag(group.name)),
    }


def _listed(deliveries: Iterable[Delivery]) -> DeliveriesReply:
    return {"deliveries": [delivery_document(each) for each in deliveries]}


@route(
    "PUT",
    GROUP,
    CONSUMERS,
    {201: GroupDocument, 200: GroupDocument},
    body=GroupRequest,
    refusals=(errors.Exists,),
)
async def create_group(call: Call) -> Reply:
    """Creates a consumer group. The same body again gets 200."""
    groups, name, body = call.service.groups, call.path["group"], call.body
    types = event_types("types", body.types or ())
    if len([each for each in await groups.list() if each.name != name]) >= limits.GROUPS:
        raise errors.TooLarge(f"There can be at most {limits.GROUPS} groups. Delete one first.")
    group = Group(name, body.start, types, body.visibility, body.max_attempts, body.forks)
    new = await groups.create(group)
    return Reply(201 if new else 200, await _described(call, await groups.get(name)))


@route("GET", "/v1/groups", CONSUMERS, GroupsReply)
async def list_groups(call: Call) -> GroupsReply:
    """Every group with its lag, in order of name."""
    described = []
    for group in await call.service.groups.list():
        try:
            described.append(await _described(call, group))
        except errors.NotFound:
            continue  # It was deleted meanwhile.
    return {"groups": described}


@route("GET", GROUP, CONSUMERS, GroupDocument)
async def describe_group(call: Call) -> GroupDocument:
    """A group's settings and its lag."""
    return await _described(call, await call.service.groups.get(call.path["group"]))


@route("DELETE", GROUP, CONSUMERS, {204: None})
async def delete_group(call: Call) -> Reply:
    """Deletes a group, with its place and its dead letters."""
    await call.service.groups.delete(call.path["group"])
    return Reply(204)


@route(
    "POST",
    f"{GROUP}/reads",
    CONSUMERS,
    DeliveriesReply,
    body=ReadRequest,
    refusals=(errors.CursorExpired,),
)
async def read_group(call: Call) -> DeliveriesReply:
    """Takes deliveries, to be handled in order and then acknowledged.

    A fight's later events are held back while anyone holds its earlier ones.
    """
    groups, name, body = call.service.groups, call.path["group"], call.body
    limit, wait = min(body.limit, limits.DELIVERIES), min(body.wait, limits.WAIT_SECONDS)
    deliveries = await groups.read(name, body.consumer, limit, wait, seen=body.seen)
    if wait and not await call.service.tokens.still_valid(call.caller):
        await groups.put_back(name, [each.id for each in deliveries])
        raise errors.Unauthorized("The token expired or was revoked during the wait.")
    return _listed(deliveries)


@route("POST", f"{GROUP}/acks", CONSUMERS, CountReply, body=IdsRequest)
async def acknowledge_deliveries(call: Call) -> CountReply:
    """Marks deliveries as handled."""
    return {"count": await call.service.groups.ack(call.path["group"], call.body.ids)}


@route("POST", f"{GROUP}/releases", CONSUMERS, CountReply, body=IdsRequest)
async def release_deliveries(call: Call) -> CountReply:
    """Says that deliveries failed. Each comes again after a pause that grows with its attempts."""
    return {"count": await call.service.groups.release(call.path["group"], call.body.ids)}


@route("POST", f"{GROUP}/skips", CONSUMERS, GroupDocument)
async def skip_gap(call: Call) -> GroupDocument:
    """Accepts a loss: it clears `history_changed` and `expired` in the group's `lag`."""
    groups, name = call.service.groups, call.path["group"]
    await groups.skip_gap(name)
    return await _described(call, await groups.get(name))


@route("GET", f"{GROUP}/dead-letters", CONSUMERS, DeliveriesReply, query=DeadLettersQuery)
async def list_dead_letters(call: Call) -> DeliveriesReply:
    """Deliveries that ran out of attempts, with their events."""
    limit = min(call.query.limit, limits.DELIVERIES)
    return _listed(await call.service.groups.dead_letters(call.path["group"], limit))


@route("POST", f"{GROUP}/dead-letters/retries", CONSUMERS, CountReply, body=IdsRequest)
async def retry_dead_letters(call: Call) -> CountReply:
    """Gives dead letters fresh attempts. Later events of their fights may have passed them."""
    return {"count": await call.service.groups.retry(call.path["group"], call.body.ids)}


@route("POST", f"{GROUP}/dead-letters/discards", CONSUMERS, CountReply, body=IdsRequest)
async def discard_dead_letters(call: Call) -> CountReply:
    """Deletes dead letters."""
    return {"count": await call.service.groups.discard(call.path["group"], call.body.ids)}

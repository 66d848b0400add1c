"""What a moderator needs: finding a fight, reading it, proving it, and trying it another way."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Meta

from tussle import errors, limits
from tussle.api.replies import part_encoder
from tussle.api.route import MODERATORS, OFFICIALS, WATCHERS, Call, Download, Reply, route
from tussle.api.routes.events import EventsQuery
from tussle.api.routes.fights import Version, creation_reply
from tussle.audit import receipts
from tussle.audit.fork import redecide
from tussle.audit.luck import dice_statistics
from tussle.audit.verdict import verdict_alone
from tussle.audit.verify import verify_bundle
from tussle.events.commands import Id, Input, Name
from tussle.events.subscriptions import Found
from tussle.events.validation import parse
from tussle.projections.documents import Summary
from tussle.projections.event_views import event_documents
from tussle.projections.index import ORIGINAL, term
from tussle.projections.secrecy import is_revealed
from tussle.protocol.disputes import (
    Difference,
    ForkReply,
    RefusalsReply,
    Report,
    SearchReply,
    TimelineReply,
)
from tussle.protocol.fights import Receipt
from tussle.protocol.luck import Luck
from tussle.service.callers.tokens import EncounterTokenRequest
from tussle.service.forking import store_fork
from tussle.service.playing import refusals
from tussle.service.reading.word_search import find_by_words
from tussle.viewer.export import standalone_page
from tussle.viewer.record import check_size

Moment = Annotated[
    str, Meta(max_length=64, description="Milliseconds since 1970, or ISO 8601 (UTC by default)")
]


class SearchQuery(Input, frozen=True):
    q: Annotated[Name, Meta(description="A name, a label's value or an id")] | None = None
    combatant: tuple[Name, ...] = ()
    label: Annotated[tuple[str, ...], Meta(description="As name:value")] = ()
    ruleset: Id | None = None
    status: Literal["active", "paused", "ended"] | None = None
    since: Moment | None = None
    until: Moment | None = None
    limit: Annotated[int, Meta(ge=1, description=f"At most {limits.PAGE_FIGHTS} are sent")] = 50
    cursor: str | None = None
    words: (
        Annotated[Name, Meta(description="Words, or parts of words, of names, labels or the id")]
        | None
    ) = None
    forks: Annotated[bool, Meta(description="With false, copies are left out")] = True


class DiceQuery(Input, frozen=True):
    combatant: Id | None = None


class BundleQuery(Input, frozen=True):
    sealed: Annotated[bool, Meta(description="For staff: with labels and moderators' words")] = (
        False
    )


class PageQuery(Input, frozen=True):
    reveal: Annotated[
        bool, Meta(description="From staff: give it even if players cannot see the sheets")
    ] = False


class VerificationRequest(Input, frozen=True):
    receipts: Annotated[tuple[Receipt, ...], Meta(max_length=1000)] = ()


class ForkRequest(Input, frozen=True):
    """`id` is the copy's. Without `at`, the whole fight is copied, short of its end.

    `take_over` turns off every standing order and autopilot before the copy plays on.
    `stop_clock` ends its time limits.
    """

    id: Annotated[str, Meta(min_length=1, max_length=limits.ID_LENGTH, pattern=r"^[^/]+$")]
    at: Version | None = None
    take_over: bool = False
    stop_clock: bool = False


class RedecisionRequest(Input, frozen=True):
    """`options` are laid over the fight's house rules, and `content` takes the place of its own.

    With `outcomes_only`, it goes on past a command that differs only in its arithmetic.
    """

    options: dict[str, Any] = {}
    outcomes_only: bool = False
    content: dict[str, Any] | None = None


@route("GET", "/v1/encounters", MODERATORS, SearchReply, query=SearchQuery)
async def search_encounters(call: Call) -> SearchReply:
    """Fights that match every filter, newest first. Letter case does not count.

    `since` and `until` bound the time at which a fight was created. If no fight has all of the
    `words`, those that match most of them come first, and a page may be empty and have a cursor.
    """
    query = call.query
    single = {"any": query.q, "ruleset": query.ruleset, "status": query.status}
    terms = [term(field, value) for field, value in single.items() if value]
    terms += [term("combatant", name) for name in query.combatant]
    terms += [term("label", label) for label in query.label]
    if any(":" not in label for label in query.label):
        raise errors.Invalid("Write `label` as name:value, such as match:1234.")
    if len(terms) > limits.LABELS:
        raise errors.Invalid(f"A search takes at most {limits.LABELS} filters.")
    if not query.forks:
        terms.append(ORIGINAL)
    since, until = _milliseconds("since", query.since), _milliseconds("until", query.until)

    async def search(terms: Sequence[str], limit: int, cursor: str | None) -> Found[Summary]:
        return await call.service.search(
            terms, since=since, until=until, limit=limit, cursor=cursor
        )

    page = terms, min(query.limit, limits.PAGE_FIGHTS), query.cursor
    found = await (find_by_words(search, query.words, *page) if query.words else search(*page))
    return {
        "encounters": [summary for _, summary in found.documents],
        "cursor": found.cursor,
    }


def _milliseconds(field: str, text: str | None) -> int | None:
    if text is None:
        return None
    if re.fullmatch(r"[0-9]{1,16}", text):
        return int(text)
    try:
        moment = datetime.fromisoformat(text)
        return round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)
    except (ValueError, OverflowError):
        raise errors.Invalid(f"Write `{field}` as 2026-05-01T18:00Z, or in milliseconds.") from None


@route("GET", "/v1/encounters/{id}/timeline", WATCHERS, TimelineReply, query=EventsQuery)
async def read_timeline(call: Call) -> TimelineReply:
    """The events in plain words, one line for each, with every roll's arithmetic."""
    after, (limit, wait) = call.query.after, call.query.bounded
    encoded = part_encoder(call.headers.get(b"accept", b""))
    lines = await call.service.history.lines(call.id, call.caller, after, limit, wait, encoded)
    return {"lines": lines}


@route("GET", "/v1/encounters/{id}/refusals", OFFICIALS, RefusalsReply)
async def list_refusals(call: Call) -> RefusalsReply:
    """The latest commands that were refused or came too late, with when and why."""
    return {"refusals": (await kept_refusals(call))["refusals"]}


async def kept_refusals(call: Call) -> refusals.Kept:
    service = call.service
    return await refusals.recall(
        service.store, service.encounters, service.archive.refusals, call.id
    )


@route("GET", "/v1/encounters/{id}/dice", WATCHERS, Luck, query=DiceQuery)
async def read_dice_statistics(call: Call) -> Luck:
    """The rolls of a fight or a combatant against fair dice, and how unusual the luck was."""
    now = (await call.service.encounters.current(call.id)).state
    viewpoint, combatant = call.caller.viewpoint(now), call.query.combatant
    return await call.service.history.study(
        now, lambda events: dice_statistics(event_documents(events, now, viewpoint), combatant)
    )


@route("GET", "/v1/encounters/{id}/bundle", WATCHERS, "application/json", query=BundleQuery)
async def export_bundle(call: Call) -> Download:
    """The whole fight as one signed file, for `tussle verify`. It shows every sheet.

    Players and spectators get it only after the end of a fight with `secrets: until_end`.
    Moderators also get an archived one's.
    """
    bundle = await _bundle(call, sealed=call.query.sealed)
    return Download("application/json", bundle, attachment(call.id, ".bundle.json"))


@route(
    "GET",
    "/v1/encounters/{id}/page",
    WATCHERS,
    "text/html",
    query=PageQuery,
    refusals=(errors.NotAllowed, errors.TooLarge),
)
async def export_page(call: Call) -> Download:
    """The viewer and the fight's bundle as one web page, to send to a player.

    Whoever may have the bundle may have this. It never has the sealed text.
    """
    unconfirmed = call.caller.is_staff and not call.query.reveal
    if unconfirmed and not is_revealed(await call.service.archive.latest_state(call.id)):
        raise errors.NotAllowed(
            "The page shows every sheet and hidden roll, which players cannot see in this fight. "
            "Add `?reveal=true` to get it all the same."
        )
    chunks, keyring = await _bundle(call, sealed=False), await call.service.signing.refresh()
    async with call.service.history.desks:
        page = await asyncio.to_thread(standalone_page, await _whole(chunks), keyring)
    return Download("text/html; charset=utf-8", page.encode(), attachment(call.id, ".html"))


async def whole_bundle(call: Call) -> bytes:
    """With the sealed text, so for staff alone."""
    return await _whole(await _bundle(call, sealed=True))


async def _whole(chunks: AsyncIterator[bytes]) -> bytes:
    bundle = bytearray()
    async for chunk in chunks:
        bundle += chunk
        check_size(len(bundle))
    return bytes(bundle)


async def _bundle(call: Call, *, sealed: bool) -> AsyncIterator[bytes]:
    service = call.service
    if sealed and not call.caller.is_staff:
        raise errors.Forbidden("Sealed text is for the key, a game master or a moderator.")
    try:
        now = await service.history.open_to(call.id, call.caller)
        return service.history.bundle(now, await service.signing.refresh(), sealed=sealed)
    except errors.Archived:
        if not call.caller.is_staff:
            raise
        return await service.archive.bundle(call.id, sealed=sealed)


def attachment(id: str, suffix: str) -> tuple[tuple[bytes, bytes]]:
    name = re.sub(r"[^\w-]", "_", id, flags=re.ASCII) + suffix
    return ((b"content-disposition", f'attachment; filename="{name}"'.encode()),)


@route("GET", "/v1/encounters/{id}/verification", WATCHERS, Report)
async def verify_encounter(call: Call) -> Report:
    """What `tussle verify` would say of the bundle. A doubter should run that instead.

    Players and spectators get it once the fight has ended. If it keeps its secrets, they get the
    verdict alone: every list is empty, and every count but `events` is 0.
    """
    return await _verify(call, ())


@route("POST", "/v1/encounters/{id}/verification", WATCHERS, Report, body=VerificationRequest)
async def verify_receipts(call: Call) -> Report:
    """Verifies the fight, and that it is the history for which these receipts were given."""
    return await _verify(
        call, parse(tuple[receipts.Receipt, ...], call.body.receipts, "$.receipts")
    )


async def _verify(call: Call, given: Sequence[receipts.Receipt]) -> Report:
    history, staff = call.service.history, call.caller.is_staff
    try:
        now = (await call.service.encounters.current(call.id)).state
        if not staff and now.status != "ended":
            raise errors.Forbidden("Players and spectators get this once the fight has ended.")
        report = await history.verify(now, await call.service.signing.refresh(), given)
    except errors.Archived:
        if not staff:
            raise
        async with history.desks:
            return await asyncio.to_thread(verify_bundle, await whole_bundle(call), given)
    return report if staff or is_revealed(now) else verdict_alone(report)


@route(
    "POST",
    "/v1/encounters/{id}/forks",
    MODERATORS,
    {201: ForkReply, 200: ForkReply},
    body=ForkRequest,
    refusals=(errors.Exists, errors.NotAllowed),
)
async def fork_encounter(call: Call) -> Reply:
    """Copies a fight up to a version into a new encounter with a fresh seed."""
    if call.body.id in (".", ".."):
        raise errors.Invalid("`id` must be one that can stand in a URL's path.")
    body = call.body
    live, new = await store_fork(
        call.service,
        call.id,
        body.at,
        body.id,
        take_over=body.take_over,
        stop_clock=body.stop_clock,
    )
    request = EncounterTokenRequest("gm", label="fork")
    issued = await call.service.tokens.issue_for(live.state, request, call.caller)
    return Reply(201 if new else 200, {**creation_reply(call, live), "token": issued["token"]})


@route(
    "POST",
    "/v1/encounters/{id}/redecisions",
    OFFICIALS,
    Difference,
    body=RedecisionRequest,
    refusals=(errors.NotAllowed,),
)
async def redecide_encounter(call: Call) -> Difference:
    """Where a finished fight would first have gone otherwise under other house rules or content.

    It stores nothing.
    """
    now, body = (await call.service.encounters.current(call.id)).state, call.body
    again = partial(redecide, content=body.content, outcomes_only=body.outcomes_only)
    return await call.service.history.study(now, lambda events: again(events, body.options))

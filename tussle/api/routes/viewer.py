"""Serves the viewer. These routes are its own, and no part of the API."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any, Literal, TypedDict

from tussle import errors
from tussle.api.route import (
    GAME_MASTERS,
    MASTER,
    MODERATORS,
    OFFICIALS,
    PLAYERS,
    WATCHERS,
    Call,
    Download,
    route,
)
from tussle.api.routes.disputes import kept_refusals, whole_bundle
from tussle.events.commands import Command, Id, Input, Name
from tussle.projections.index import ORIGINAL, term
from tussle.service import demo
from tussle.service.callers.tokens import EncounterTokenRequest
from tussle.service.playing import refusals
from tussle.service.process import slow_lane
from tussle.statemachine import registry
from tussle.viewer.assets import MEDIA_TYPES, POLICY, assets, suffix
from tussle.viewer.newcomers import Example, examples, read_character
from tussle.viewer.preview import Coverage, Preview, area_of, preview
from tussle.viewer.record import Record, record_of
from tussle.viewer.rules import FightRules, fight_rules

_SERVED = (
    "script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = (
    (b"content-security-policy", f"{POLICY}; {_SERVED}".encode()),
    (b"referrer-policy", b"same-origin"),
)


class Visitor(TypedDict):
    """`role` is null for someone who must sign in. `demo` is the example fight, if it is there."""

    role: str | None
    encounter: str | None
    combatants: tuple[str, ...]
    demo: str | None
    rulesets: list[str]


REMATCH_LABEL = "viewer rematch of"
"""Only the key can set a label. With this one, it lets everyone in the fight named follow."""


class Rematch(TypedDict, total=False):
    id: str
    token: str


class Time(TypedDict):
    now: int


class Examples(TypedDict):
    """`rulesets` are those that load, and so can start a fight."""

    examples: list[Example]
    rulesets: list[str]


class CharacterFile(Input, frozen=True):
    content: bytes
    name: Name | None = None
    ruleset: Id | None = None


class ReadCharacter(TypedDict):
    ruleset: str
    combatant: dict[str, Any]
    left_out: list[str]


@route("GET", "/", None, "text/html")
async def read_viewer(call: Call) -> Download:
    return _asset("index.html")


@route("GET", "/viewer/{name}", None, "*/*")
async def read_asset(call: Call) -> Download:
    return _asset(call.path["name"])


def _asset(name: str) -> Download:
    if name not in assets():
        raise errors.NotFound("The viewer has no such file.")
    return Download(MEDIA_TYPES[suffix(name)], assets()[name], _HEADERS)


@route("GET", "/viewer/visitor", None, Visitor)
async def identify_visitor(call: Call) -> Visitor:
    """Tells the page what to offer. The API still checks every request."""
    header = call.headers.get(b"authorization", b"").decode(errors="replace")
    try:
        caller = await call.service.tokens.identify(header.partition(" ")[2].strip() or None)
    except errors.Unauthorized:
        return Visitor(role=None, encounter=None, combatants=(), demo=None, rulesets=[])
    example = None
    if caller.role in ("master", "moderator"):
        with suppress(errors.NotFound):
            with suppress(errors.Archived):
                await call.service.encounters.current(demo.ID)
            example = demo.ID
    return Visitor(
        role=caller.role,
        encounter=caller.encounter,
        combatants=caller.combatants,
        demo=example,
        rulesets=registry.names(),
    )


@route("GET", "/viewer/time", None, Time)
async def read_time(call: Call) -> Time:
    """Deadlines are by the service's clock, which a player's device need not agree with."""
    return {"now": call.service.store.clock.now_ms()}


@route("GET", "/viewer/fights/{id}/rules", WATCHERS, FightRules)
async def read_fight_rules(call: Call) -> FightRules:
    return fight_rules((await call.service.encounters.current(call.id)).state)


@route("GET", "/viewer/fights/{id}/refusals", OFFICIALS, refusals.Kept)
async def read_kept_refusals(call: Call) -> refusals.Kept:
    return await kept_refusals(call)


@route("GET", "/viewer/fights/{id}/record", MODERATORS, Record)
async def read_record(call: Call) -> Record:
    """Shows an archived fight without restoring it."""
    async with call.service.history.desks:
        return await asyncio.to_thread(record_of, await whole_bundle(call))


@route("POST", "/viewer/fights/{id}/previews", OFFICIALS, Preview, body=Command)
async def preview_edit(call: Call) -> Preview:
    state = await call.service.archive.latest_state(call.id)
    call.caller.check_may_send(call.body, state)
    return await slow_lane.run(partial(preview, state, call.body))


@route("POST", "/viewer/fights/{id}/areas", PLAYERS, Coverage, body=Command)
async def preview_area(call: Call) -> Coverage:
    state = (await call.service.encounters.current(call.id)).state
    call.caller.check_may_send(call.body, state)
    return await slow_lane.run(partial(area_of, state, call.body), urgent=True)


@route("POST", "/viewer/fights/{id}/rematch", frozenset({"player", "spectator"}), Rematch)
async def follow_rematch(call: Call) -> Rematch:
    """The caller's seat in this fight's rematch, if there is one yet."""
    service, caller = call.service, call.caller
    found = await service.search([term("label", f"{REMATCH_LABEL}:{call.id}"), ORIGINAL], limit=1)
    for id, summary in found.documents:
        if summary["labels"].get(REMATCH_LABEL) == call.id:
            role: Literal["player", "spectator"] = "player" if caller.combatants else "spectator"
            state = (await service.encounters.current(id)).state
            request = EncounterTokenRequest(role, caller.combatants)
            issued = await service.tokens.issue_for(state, request, caller)
            return {"id": id, "token": issued["token"]}
    return {}


@route("GET", "/viewer/examples", MASTER, Examples)
async def list_examples(call: Call) -> Examples:
    return {"examples": examples(), "rulesets": [rules.name for rules in registry.installed()]}


@route("POST", "/viewer/characters", MASTER, ReadCharacter, body=CharacterFile)
async def read_character_file(call: Call) -> ReadCharacter:
    return await _read_character(call)


@route("POST", "/viewer/fights/{id}/characters", GAME_MASTERS, ReadCharacter, body=CharacterFile)
async def read_newcomers_file(call: Call) -> ReadCharacter:
    """A game master's token opens only the routes of its own fight."""
    return await _read_character(call)


async def _read_character(call: Call) -> ReadCharacter:
    file = call.body
    read = await asyncio.to_thread(read_character, file.content, file.name, file.ruleset)
    return {"ruleset": read.ruleset, "combatant": read.combatant, "left_out": read.left_out}


VIEWER_ROUTES = (
    *(read_viewer, read_asset, identify_visitor, read_time, follow_rematch),
    *(preview_edit, preview_area, read_newcomers_file),
    *(read_fight_rules, read_kept_refusals, read_record, list_examples, read_character_file),
)

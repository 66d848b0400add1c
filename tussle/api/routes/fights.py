"""Creating a fight, reading its state and options, and commanding it."""

import re
from functools import partial
from typing import Annotated, cast

from msgspec import Meta, to_builtins

from tussle import errors
from tussle.api.route import MASTER, PLAYERS, WATCHERS, Call, Reply, route
from tussle.events.commands import Command, Id, Input, Setup
from tussle.events.facts import Resulted
from tussle.projections.documents import CheckDocument, ResultDocument, StateDocument
from tussle.projections.event_views import event_documents
from tussle.projections.state import Encounter
from tussle.projections.views import state_document
from tussle.protocol.fights import CommandReply, CreationReply, OptionsReply, Receipt
from tussle.service.playing.encounters import Live
from tussle.service.process import slow_lane
from tussle.service.reading.options import listed, not_on_offer
from tussle.statemachine.questions.appearance import appearances, descriptions
from tussle.statemachine.questions.checks import check
from tussle.statemachine.questions.result import result_document

Version = Annotated[int, Meta(ge=1, le=2**53)]


class StateQuery(Input, frozen=True):
    at: Version | None = None
    appearance: bool = False


class OptionsQuery(Input, frozen=True):
    actor: Id | None = None
    odds: bool = False
    unavailable: bool = False
    target: Id | None = None


_PREFER = {"Prefer": "With `return=minimal`, the reply has no `state`."}
_MINIMAL = re.compile(rb'(?:^|,)\s*return\s*=\s*"?minimal"?\s*(?:$|[,;])', re.IGNORECASE)


def creation_reply(call: Call, live: Live) -> CreationReply:
    return cast(CreationReply, _outcome(call, live.state, live.head))


def _outcome(call: Call, state: Encounter, head: bytes) -> dict[str, object]:
    receipt = _receipt(call, state, head)
    if _MINIMAL.search(call.headers.get(b"prefer", b"")):
        return {"receipt": receipt}
    return {"state": state_document(state, call.caller.viewpoint(state)), "receipt": receipt}


def _receipt(call: Call, state: Encounter, head: bytes) -> Receipt:
    receipt: Receipt = to_builtins(call.service.signing.keyring.sign(state.id, state.version, head))
    return receipt


@route(
    "PUT",
    "/v1/encounters/{id}",
    MASTER,
    {201: CreationReply, 200: CreationReply},
    body=Setup,
    headers=_PREFER,
    refusals=(errors.Exists,),
)
async def create_encounter(call: Call) -> Reply:
    """Creates an encounter.

    The same body again gets 200, with the state as it is now.
    """
    live, new = await call.service.referee.create(call.id, call.body)
    return Reply(201 if new else 200, creation_reply(call, live))


@route("GET", "/v1/encounters/{id}", WATCHERS, StateDocument, query=StateQuery)
async def read_state(call: Call) -> StateDocument:
    """The state, now or at a version.

    `appearance` adds the part of each sheet that everyone can see, such as missing parts, and the
    `descriptions` of the content.
    """
    encounters, at = call.service.encounters, call.query.at
    now = (await encounters.current(call.id)).state
    state = now if at in (None, now.version) else (await encounters.load(call.id, at)).state
    document = state_document(state, call.caller.viewpoint(now))
    if call.query.appearance:
        for id, appearance in (await slow_lane.run(partial(appearances, state))).items():
            document["combatants"][id]["appearance"] = appearance
        if state.content:
            document["descriptions"] = await slow_lane.run(partial(descriptions, state))
    return document


@route(
    "GET",
    "/v1/encounters/{id}/result",
    WATCHERS | {"consumer"},
    Resulted,
    refusals=(errors.NotAllowed,),
)
async def read_result(call: Call) -> ResultDocument:
    """What the fight came to, with each combatant's `carry` for the next one.

    It can still be read once the fight is archived.
    """
    state = await call.service.archive.latest_state(call.id)
    return result_document(state, call.caller.viewpoint(state))


@route(
    "GET",
    "/v1/encounters/{id}/options",
    PLAYERS,
    OptionsReply,
    query=OptionsQuery,
    refusals=(errors.TooLarge,),
)
async def list_options(call: Call) -> OptionsReply:
    """What a combatant may do now. Each `command` can be posted as it is.

    Without `actor`, the options of all whom the caller commands. `odds` adds the chance that each
    option's roll succeeds. `unavailable` adds each action that is not on offer, with the reason.
    `target` leaves only the options that are aimed at that combatant.
    """
    caller, actors = call.caller, [call.query.actor]
    if call.query.actor is not None:
        caller.check_commands(call.query.actor)
    elif caller.role == "player":
        actors = list(caller.combatants)
    state = (await call.service.encounters.current(call.id)).state
    odds, target, viewpoint = call.query.odds, call.query.target, caller.viewpoint(state)
    options = await listed(state, actors, odds=odds, target=target, viewpoint=viewpoint)
    reply: OptionsReply = {"version": state.version, "options": options}
    if call.query.unavailable:
        reply["unavailable"] = await not_on_offer(state, actors)
    return reply


@route("POST", "/v1/encounters/{id}/checks", PLAYERS, CheckDocument, body=Command)
async def check_command(call: Call) -> CheckDocument:
    """Whether this caller's command would be accepted now, and its odds. It stores nothing."""
    caller, state = call.caller, (await call.service.encounters.current(call.id)).state
    trial = partial(check, state, call.body, caller.viewpoint(state), caller.check_may_send)
    return await slow_lane.run(trial, urgent=True)


@route(
    "POST",
    "/v1/encounters/{id}/commands",
    PLAYERS,
    CommandReply,
    body=Command,
    headers={"Idempotency-Key": "A retry with the same gets the same events. Default: the nonce."}
    | _PREFER,
    refusals=(
        *(errors.StaleVersion, errors.OutOfTurn, errors.AwaitingAnswer),
        *(errors.Ended, errors.NotAllowed, errors.KeyReused),
    ),
)
async def send_command(call: Call) -> CommandReply:
    """Plays a command, and replies once its events are stored."""
    key = call.headers.get(b"idempotency-key", b"").decode("latin-1")
    played = await call.service.referee.command(call.id, call.body, call.caller, key)
    events = event_documents(played.events, played.state, call.caller.viewpoint(played.state))
    return cast(CommandReply, {"events": events, **_outcome(call, played.state, played.head)})

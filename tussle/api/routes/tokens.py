"""Tokens for one encounter, and for the whole service."""

from tussle.api.route import GAME_MASTERS, MASTER, Call, Reply, route
from tussle.protocol.tokens import Issued, TokensReply
from tussle.service.callers.tokens import EncounterTokenRequest, ServiceTokenRequest


@route(
    "POST", "/v1/encounters/{id}/tokens", GAME_MASTERS, {201: Issued}, body=EncounterTokenRequest
)
async def issue_encounter_token(call: Call) -> Reply:
    """Issues a token that opens only this encounter."""
    now = (await call.service.encounters.current(call.id)).state
    return Reply(201, await call.service.tokens.issue_for(now, call.body, call.caller))


@route("GET", "/v1/encounters/{id}/tokens", GAME_MASTERS, TokensReply)
async def list_encounter_tokens(call: Call) -> TokensReply:
    """The encounter's tokens that still work, without their secrets."""
    await call.service.encounters.current(call.id)
    return {"tokens": await call.service.tokens.grants(call.id)}


@route("DELETE", "/v1/encounters/{id}/tokens/{token_id}", GAME_MASTERS, {204: None})
async def revoke_encounter_token(call: Call) -> Reply:
    """Revokes a token at once, in every process. Its open streams send nothing more."""
    await call.service.tokens.revoke(call.path["token_id"], call.id)
    return Reply(204)


@route("POST", "/v1/tokens", MASTER, {201: Issued}, body=ServiceTokenRequest)
async def issue_service_token(call: Call) -> Reply:
    """Issues a moderator's or a consumer's token, which spans all encounters."""
    return Reply(201, await call.service.tokens.issue(call.body))


@route("GET", "/v1/tokens", MASTER, TokensReply)
async def list_service_tokens(call: Call) -> TokensReply:
    """The moderators' and consumers' tokens that still work, without their secrets."""
    return {"tokens": await call.service.tokens.grants(None)}


@route("DELETE", "/v1/tokens/{token_id}", MASTER, {204: None})
async def revoke_service_token(call: Call) -> Reply:
    """Revokes a moderator's or a consumer's token."""
    await call.service.tokens.revoke(call.path["token_id"], None)
    return Reply(204)

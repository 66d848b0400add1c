"""Issues, checks and revokes tokens. The store keeps only a hash of each one's secret."""

import asyncio
import hmac
import re
import secrets
from hashlib import sha256
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from tussle import limits
from tussle.errors import Invalid, NotFound, RateLimited, Unauthorized
from tussle.events.commands import Id, Input, Name
from tussle.events.store import Store
from tussle.events.validation import unknown
from tussle.projections.state import Encounter
from tussle.protocol.tokens import Grant, Issued, Role
from tussle.service.callers.access import MASTER, Caller
from tussle.service.callers.token_records import TokenRecords
from tussle.service.process.settings import DAY, Settings

BURST_SECONDS = 5

_TOKEN = re.compile(r"tsl_([0-9a-f]{16})_[\w-]{43}", re.ASCII)
_KEYLESS = b"keyless:"
"""Starts the digest of a token that anyone could have asked for. A key makes it match nothing."""

Lifetime = Annotated[float, Meta(gt=0, le=limits.TOKEN_SECONDS, description="Seconds")]


class EncounterTokenRequest(Input, frozen=True):
    role: Literal["player", "spectator", "gm"]
    combatants: Annotated[tuple[Id, ...], Meta(max_length=limits.COMBATANTS)] = ()
    expires_in: Lifetime = 7 * DAY
    label: Name | None = None


class ServiceTokenRequest(Input, frozen=True):
    role: Literal["moderator", "consumer"]
    expires_in: Lifetime | None = None
    label: Name | None = None


_decode = msgspec.msgpack.Decoder(tuple[bytes, Grant]).decode


class Tokens:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._records = TokenRecords(store)
        self._clock = store.clock
        self._mark = _KEYLESS if settings.no_key else b""
        self._rate = settings.rate_limit
        self._master = _digest(settings.api_key) if settings.api_key else None
        self._checks: dict[str, asyncio.Task[bool]] = {}

    async def identify(self, credential: str | None) -> Caller:
        """Also counts the request against the token's rate."""
        if credential is None:
            if self._master is None:
                return MASTER
            raise Unauthorized("Send `Authorization: Bearer <key or token>`.")
        if self._master is not None and hmac.compare_digest(_digest(credential), self._master):
            return MASTER
        return await self._admitted(await self._grant_of(credential))

    async def former_holder(self, token: str) -> Caller:
        """Whose an expired token was. It is for the record, and must open nothing."""
        return await self._admitted(await self._grant_of(token, even_expired=True))

    async def _admitted(self, grant: Grant) -> Caller:
        burst = max(1, round(self._rate * BURST_SECONDS))
        if self._rate and not await self._records.admit(grant["id"], self._rate, burst):
            raise RateLimited(f"This token may send {self._rate:g} requests a second. Slow down.")
        combatants = tuple(grant["combatants"])
        return Caller(
            grant["role"], grant["id"], grant["encounter"], combatants, grant["expires_at"]
        )

    async def still_valid(self, caller: Caller) -> bool:
        """Those who ask about one token in the same turn of the loop share a read."""
        if not caller.id:
            return True
        if caller.id not in self._checks:
            self._checks[caller.id] = check = asyncio.create_task(self._exists(caller.id))
            check.add_done_callback(lambda _: check.cancelled() or check.exception())
        return await asyncio.shield(self._checks[caller.id])

    async def _exists(self, id: str) -> bool:
        del self._checks[id]  # Whoever asks from now on may know of a later revocation.
        return await self._records.get(id) is not None

    async def ids_of(self, encounter: str) -> set[str]:
        """The ids of an encounter's tokens that are not revoked. Some may have expired."""
        return set(await self._records.ids(encounter))

    async def issue_for(self, now: Encounter, request: EncounterTokenRequest, by: Caller) -> Issued:
        """The new token does not outlive the one that asked for it."""
        if (request.role == "player") != bool(request.combatants):
            raise Invalid("A player's token needs `combatants`, and no other token takes them.")
        for id in request.combatants:
            if id not in now.combatants:
                raise unknown("combatants", id, now.combatants, "combatant")
        expires_at = self._in(request.expires_in)
        expires_at = min(expires_at, by.expires_at or expires_at)
        return await self._issue(
            request.role, now.id, request.combatants, expires_at, request.label
        )

    async def issue(self, request: ServiceTokenRequest) -> Issued:
        expires_at = self._in(request.expires_in) if request.expires_in else None
        return await self._issue(request.role, None, (), expires_at, request.label)

    async def grants(self, encounter: str | None) -> list[Grant]:
        records = map(_decode, (await self._records.list(encounter)).values())
        return [grant for digest, grant in records if self._mark or not digest.startswith(_KEYLESS)]

    async def revoke(self, id: str, encounter: str | None) -> None:
        record = await self._records.get(id)
        if record is None or _decode(record)[1]["encounter"] != encounter:
            raise NotFound("There is no such token here. It may have expired.")
        await self._records.delete(id, encounter)

    def _in(self, seconds: float) -> int:
        return self._clock.now_ms() + round(seconds * 1000)

    async def _issue(
        self,
        role: Role,
        encounter: str | None,
        combatants: tuple[str, ...],
        expires_at: int | None,
        label: str | None,
    ) -> Issued:
        id = self._records.new_id(encounter)
        grant = Grant(
            id=id,
            role=role,
            encounter=encounter,
            combatants=list(combatants),
            expires_at=expires_at,
            label=label,
        )
        token = f"tsl_{id}_{secrets.token_urlsafe(32)}"
        record = msgspec.msgpack.encode((self._mark + _digest(token), grant))
        await self._records.put(id, record, encounter, expires_at)
        return {**grant, "token": token}

    async def _grant_of(self, token: str, *, even_expired: bool = False) -> Grant:
        match = _TOKEN.fullmatch(token)
        if match and (record := await self._records.get(match[1], even_expired=even_expired)):
            digest, grant = _decode(record)
            if hmac.compare_digest(_digest(token), digest.removeprefix(self._mark)):
                return grant
        raise Unauthorized("The key or token is wrong, expired or revoked.")


def _digest(secret: str) -> bytes:
    return sha256(secret.encode(errors="surrogatepass")).digest()

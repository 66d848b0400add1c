"""Everything that adds events to a fight: load, decide, append, and again if someone was first."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager, nullcontext
from functools import partial
from random import Random
from typing import NamedTuple

import msgspec

from tussle.errors import Exists, Invalid, KeyReused, Refused, StoreUnavailable
from tussle.events.codec import Event, decode
from tussle.events.commands import Command, Setup
from tussle.events.facts import BITS
from tussle.events.hashing import sha256
from tussle.events.store import Append, Conflict, Recorded, Store, Stored, schedule
from tussle.projections import snapshots
from tussle.projections.state import Encounter
from tussle.protocol import command_keys
from tussle.service.callers.access import MASTER, Caller
from tussle.service.playing import refusals
from tussle.service.playing.encounters import Encounters, Live
from tussle.service.playing.queues import Queues
from tussle.service.process import slow_lane
from tussle.statemachine import unattended
from tussle.statemachine.basics.seed import SEED_BYTES, Seed
from tussle.statemachine.continuation import Continuation

log = logging.getLogger(__name__)

SNAPSHOT_EVERY = 64
DELEGATED_AT_ONCE = 32
DELEGATED_SECONDS = 0.05
BACKGROUND_SECONDS = 0.01
CLAIM_MS = 3000
CLAIMS_AT_ONCE = 8
MANY_COMBATANTS = 50
MANY_OBSTACLES = 200
TRIES = 200

_CREATION_KEY = b"\0" * 16
_canonical = msgspec.msgpack.Encoder(order="sorted").encode


class Played(msgspec.Struct, frozen=True, gc=False):
    """What a command added, and the state and hash that it led to."""

    events: list[Event]
    state: Encounter
    head: bytes


class _Refusal(NamedTuple):
    state: Encounter
    error: Refused


class Referee:
    def __init__(self, store: Store, encounters: Encounters) -> None:
        self._store = store
        self._encounters = encounters
        self._queues = Queues()
        self._giving_way = slow_lane.giving_way()
        self._random = Random()
        # What one worker claims, it must be able to play before the claim runs out.
        self._claims = {long: asyncio.Semaphore(CLAIMS_AT_ONCE) for long in (False, True)}

    async def create(self, id: str, setup: Setup) -> tuple[Live, bool]:
        """The encounter, and whether it is new rather than made before from the same body."""
        seed = new_seed()
        obstacles = setup.options.get("obstacles")
        large = _is_large(setup.combatants, obstacles if isinstance(obstacles, list) else ())

        def create() -> Continuation:
            return Continuation.create(id, setup, seed, self._now())

        new = await slow_lane.run(create) if large else create()
        return await self.found(new, seed, setup)

    async def found(self, new: Continuation, seed: Seed, request: object) -> tuple[Live, bool]:
        """Stores a whole new stream. `request` tells a repeat from another use of the id."""
        id, fingerprint = new.state.id, _fingerprint(request)
        result = await self._commit(
            Live(Encounter(), b"", seed, 0), new, _CREATION_KEY, fingerprint
        )
        if isinstance(result, Live):
            return result, True
        if isinstance(result, Recorded) and result.fingerprint == fingerprint:
            return await self._encounters.current(id), False
        raise Exists(f'The encounter "{id}" exists, and was made from another body.')

    async def command(
        self, id: str, command: Command, caller: Caller = MASTER, key: str | None = None
    ) -> Played:
        """Returns once the events are stored. The same caller and `key` get the same outcome.

        Without a `key`, the command's nonce is one. That counts for each actor apart, since a
        backend may pass on nonces that its players chose.
        """
        arrived = self._now()
        hashed = fingerprint = b""
        if key:
            hashed = sha256(f"{caller.id}:{key}".encode())[:16]
            fingerprint = _fingerprint(command_keys.as_written(command))
        elif command.nonce:
            hashed = _fingerprint((caller.id, command.actor, command.nonce))
            fingerprint = _fingerprint(command)
        with self._giving_way:
            await self._queues.enter(id)
            try:
                result = await self._try(id, command, caller, arrived, hashed, fingerprint)
            finally:
                self._queues.leave(id)
        if isinstance(result, Played):
            return result
        if isinstance(result, Recorded) and result.fingerprint != fingerprint:
            what = "Idempotency-Key" if key else "`nonce`"
            error = KeyReused(f"This {what} was used for another command. Use a new one for each.")
            result = _Refusal((await self._encounters.current(id)).state, error)
        if isinstance(result, _Refusal):
            # It may read far back, so the fight's next command does not wait for it.
            state, sender = result.state, caller.sender
            await refusals.keep(self._store, state, command, sender, arrived, result.error)
            raise result.error
        payloads = await self._store.read(id, result.first - 1, result.last - result.first + 1)
        then = await self._encounters.load(id, at=result.last)
        return Played([decode(payload) for payload in payloads], then.state, then.head)

    async def attend(self, id: str) -> bool:
        """Plays what is due, a default or more of the autopilot, and says if there was any."""
        live = self._encounters.cached(id) or await self._encounters.current(id)
        if unattended.autopilot_is_next(live.state):
            # It may wait long for the slow lane, so the fight's own commands do not queue for it.
            async with self._claims[_looks_ahead(live.state)]:
                claimed = await schedule.claim(self._store, id, CLAIM_MS)
                return claimed and await self._play_due(id, urgent=False)
        await self._queues.enter(id)
        try:
            return await self._play_due(id, urgent=True)
        finally:
            self._queues.leave(id)

    def _now(self) -> int:
        return self._store.clock.now_ms()

    async def _play_due(self, id: str, *, urgent: bool) -> bool:
        live = await self._encounters.current(id)
        new = Continuation(live.state, live.head, live.seed)

        def play() -> bool:
            self._play_overdue(new, self._now())
            return self._play_delegated(new, BACKGROUND_SECONDS)

        more = await _unattended(new, play, urgent=urgent)
        if new.payloads:
            await self._append(live, new, more)
        return bool(new.payloads)

    async def _try(
        self, id: str, command: Command, caller: Caller, at: int, key: bytes, fingerprint: bytes
    ) -> Played | Recorded | _Refusal:
        live = self._encounters.cached(id) or await self._encounters.current(id)
        is_player = caller.role == "player"
        for _ in range(TRIES):
            new = Continuation(live.state, live.head, live.seed)
            refusal, idle = None, False
            # A late command must not win just because no process has taken the default yet.
            if new.overdue(at) and await self._stands_in(new, at):
                if isinstance(result := await self._commit(live, new), Live):
                    live = result
                    continue
            else:
                try:
                    caller.check_may_send(command, live.state)
                    play = partial(new.play, command, at, caller.sender, player=is_player)
                    if _is_large(new.state.combatants, new.state.obstacles):
                        await slow_lane.run(play, urgent=True)
                    else:
                        play()
                except Refused as error:
                    refusal = error
                # A job that is run again must not undo later orders with ones that changed nothing
                # the first time. So their key is kept, but not a player's, who could send millions.
                idle = not new.payloads and (refusal is not None or is_player or not key)
                if not idle:
                    result = await self._commit(live, new, key, fingerprint)
                    if isinstance(result, Live):
                        return Played(new.events, new.state, new.head)
                    if isinstance(result, Recorded):
                        return result
            # What adds nothing stands only if it is no retry, and was decided on the latest state.
            head = await self._store.head(id, key)
            if head.recorded is not None:
                return head.recorded
            if idle and head.hash == live.head:
                if refusal is None:
                    return Played([], live.state, live.head)
                return _Refusal(live.state, refusal)
            live = await self._encounters.caught_up(live, head)
        raise StoreUnavailable("Other commands kept getting in first. Try again.")

    async def _stands_in(self, new: Continuation, at: int) -> bool:
        """A default that cannot be played must not keep the game master from ending the fight."""
        with _faults_logged(new):
            await _unattended(new, lambda: self._play_overdue(new, at), urgent=True)
        return bool(new.payloads)

    def _play_overdue(self, new: Continuation, at: int) -> bool:
        with _faults_logged(new):
            return new.play_overdue(at, self._random)
        return new.play_default(at)  # It gets the fight past a broken autopilot.

    def _play_delegated(self, new: Continuation, seconds: float) -> bool:
        """Whether there is more to play. After a fault, what was played before it stands."""
        with _faults_logged(new) if new.payloads else nullcontext():
            return new.play_delegated(self._now(), self._random, DELEGATED_AT_ONCE, seconds)
        return True

    async def _commit(
        self, live: Live, new: Continuation, key: bytes = b"", fingerprint: bytes = b""
    ) -> Live | Recorded | Conflict:
        """Plays the standing orders and the autopilot that follow, and appends it all at once."""
        more = False
        if unattended.may_be_delegated(new.state):
            play = partial(self._play_delegated, new, DELEGATED_SECONDS)
            more = await _unattended(new, play, urgent=live.state.version > 0)
        return await self._append(live, new, more, key, fingerprint)

    async def _append(
        self, live: Live, new: Continuation, more: bool, key: bytes = b"", fingerprint: bytes = b""
    ) -> Live | Recorded | Conflict:
        old, state, snapshot_at = live.state, new.state, live.snapshot_at
        append = Append(state.id, old.version, live.head, new.payloads, new.head, key, fingerprint)
        kinds = 0
        for event in new.events:
            kinds |= BITS[type(event.fact)]
        append.kinds, append.due = kinds, state.at if more else state.deadline
        if not old.version:
            append.seed = live.seed.secret
        if state.status == "ended":
            append.ended_at = state.at
        since = state.version - snapshot_at
        if since >= SNAPSHOT_EVERY and since >= 2 * len(state.combatants) and state.pending is None:
            snapshot_at = state.version
            append.snapshot = snapshot_at, snapshots.pack(state, new.head)
        result = await self._store.append(append)
        if isinstance(result, Stored):
            return self._encounters.keep(Live(state, new.head, live.seed, snapshot_at))
        return result


async def _unattended(new: Continuation, play: Callable[[], bool], *, urgent: bool) -> bool:
    """The autopilot weighs every option, so it needs the slow lane. Standing orders do not."""
    everyone = new.state.combatants.values()
    if _is_large(everyone, new.state.obstacles) or any(who.autopilot for who in everyone):
        return await slow_lane.run(play, urgent=urgent, long=_looks_ahead(new.state))
    return play()


def _looks_ahead(state: Encounter) -> bool:
    everyone = state.combatants.values()
    return any(who.autopilot and who.autopilot_level == "sharp" for who in everyone)


def _is_large(combatants: Sized, obstacles: Sized) -> bool:
    """Then one command can take long: a new round rolls for everyone, and a move seeks a way."""
    return len(combatants) > MANY_COMBATANTS or len(obstacles) > MANY_OBSTACLES


@contextmanager
def _faults_logged(new: Continuation) -> Iterator[None]:
    """A ruleset's fault in a command that nobody sent must not cost anyone their own."""
    try:
        yield
    except Exception:
        log.exception("An unattended command failed", extra={"encounter": new.state.id})


def new_seed() -> Seed:
    return Seed(secrets.token_bytes(SEED_BYTES))


def _fingerprint(request: object) -> bytes:
    try:
        return sha256(_canonical(request))[:16]
    except (TypeError, OverflowError, UnicodeEncodeError) as error:
        raise Invalid(f"The body holds a value that cannot be stored: {error}") from None

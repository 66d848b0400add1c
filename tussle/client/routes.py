"""One method for each route, named as its `operationId`.

A reply that only wraps one list or number is unwrapped. An argument that is None is left to the
service's default.
"""

# mypy: warn-return-any=False
# JSON has no static type. A test holds each annotation to the type that its route sends.

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal

from tussle.client.connection import Connection
from tussle.client.documents import PublicKey, Report
from tussle.client.modes import call
from tussle.client.requests import Request, given, segment
from tussle.events.commands import Command, Setup
from tussle.projections.documents import (
    CheckDocument,
    DeliveryDocument,
    EventDocument,
    GroupDocument,
    LineDocument,
    ResultDocument,
    RulesetDocument,
    StateDocument,
)
from tussle.protocol import command_keys
from tussle.protocol.consumers import EventsReply, FeedReply
from tussle.protocol.disputes import Difference, ForkReply, Refusal, SearchReply
from tussle.protocol.fights import CommandReply, CreationReply, OptionsReply, Receipt
from tussle.protocol.luck import Luck
from tussle.protocol.operations import ArchivalReply, Sweep
from tussle.protocol.service import RulesetReply
from tussle.protocol.tokens import Grant, Issued

SWEEP_SECONDS = 20
MINIMAL = {"Prefer": "return=minimal"}

Moment = datetime | int | str
"""A time, milliseconds since 1970, or ISO 8601."""


def encounter_path(id: str, tail: str = "") -> str:
    return f"/v1/encounters/{segment(id)}{tail}"


def _group_path(group: str, tail: str = "") -> str:
    return f"/v1/groups/{segment(group)}{tail}"


def _several(names: Sequence[str]) -> list[str]:
    """One name given bare is not a sequence of letters."""
    return [names] if isinstance(names, str) else list(names)


def _moment(moment: Moment | None) -> int | str | None:
    return round(moment.timestamp() * 1000) if isinstance(moment, datetime) else moment


class Routes:
    _connection: Connection

    async def _get(self, path: str, **query: Any) -> Any:
        return await self._connection.ask(Request("GET", path, query, wait=query.get("wait", 0)))

    async def _send(self, method: str, path: str, body: object = None, **more: Any) -> Any:
        return await self._connection.ask(Request(method, path, body=body, **more))

    # Fights

    @call
    async def create_encounter(self, id: str, setup: Mapping[str, Any] | Setup) -> CreationReply:
        """The same setup again gives the state as it is now."""
        return await self._send("PUT", encounter_path(id), setup)

    @call
    async def read_state(
        self, id: str, at: int | None = None, *, appearance: bool = False
    ) -> StateDocument:
        return await self._get(encounter_path(id), at=at, appearance=int(appearance) or None)

    @call
    async def read_result(self, id: str) -> ResultDocument:
        return await self._get(encounter_path(id, "/result"))

    @call
    async def list_options(
        self,
        id: str,
        actor: str | None = None,
        *,
        odds: bool = False,
        unavailable: bool = False,
        target: str | None = None,
    ) -> OptionsReply:
        path = encounter_path(id, "/options")
        return await self._get(
            path, actor=actor, odds=int(odds), unavailable=int(unavailable) or None, target=target
        )

    @call
    async def check_command(self, id: str, command: Mapping[str, Any] | Command) -> CheckDocument:
        return await self._send("POST", encounter_path(id, "/checks"), command)

    @call
    async def send_command(
        self,
        id: str,
        command: Mapping[str, Any] | Command,
        *,
        key: str | None = None,
        minimal: bool = False,
    ) -> CommandReply:
        """Plays it once, however many attempts that takes.

        If another call or process may send it again, give it a `key` or a `nonce` of your own.
        A command with no nonce gets a random one, so that nobody can foresee its dice.
        A `minimal` reply has no `state`.
        """
        command, key = command_keys.made_safe(command, key)
        path, headers = encounter_path(id, "/commands"), MINIMAL if minimal else {}
        return await self._send("POST", path, command, key=key, headers=headers)

    # Events

    @call
    async def read_events(
        self, id: str, after: int = 0, *, limit: int | None = None, wait: float = 0
    ) -> list[EventDocument]:
        """One page. An empty one means that the reader has caught up."""
        path = encounter_path(id, "/events")
        return (await self._get(path, after=after, limit=limit, wait=wait))["events"]

    @call
    async def read_marked_events(
        self,
        id: str,
        after: int = 0,
        history: str = "now",
        *,
        limit: int | None = None,
        wait: float = 0,
    ) -> EventsReply:
        """A page with its `history` mark. Pass that back, and a loss raises HistoryChanged."""
        path = encounter_path(id, "/events")
        return await self._get(path, after=after, history=history, limit=limit, wait=wait)

    @call
    async def read_timeline(
        self, id: str, after: int = 0, *, limit: int | None = None, wait: float = 0
    ) -> list[LineDocument]:
        path = encounter_path(id, "/timeline")
        return (await self._get(path, after=after, limit=limit, wait=wait))["lines"]

    @call
    async def read_feed(
        self,
        cursor: str | None = None,
        *,
        types: Sequence[str] = (),
        limit: int | None = None,
        wait: float = 0,
    ) -> FeedReply:
        return await self._get("/v1/feed", cursor=cursor, type=types, limit=limit, wait=wait)

    # Consumer groups

    @call
    async def create_group(
        self,
        group: str,
        *,
        start: Literal["oldest", "end"] | None = None,
        types: Sequence[str] = (),
        visibility: float | None = None,
        max_attempts: int | None = None,
        forks: bool | None = None,
    ) -> GroupDocument:
        body = given(start=start, visibility=visibility, max_attempts=max_attempts, forks=forks)
        return await self._send(
            "PUT", _group_path(group), body | given(types=_several(types) or None)
        )

    @call
    async def list_groups(self) -> list[GroupDocument]:
        return (await self._get("/v1/groups"))["groups"]

    @call
    async def describe_group(self, group: str) -> GroupDocument:
        return await self._get(_group_path(group))

    @call
    async def delete_group(self, group: str) -> None:
        await self._send("DELETE", _group_path(group))

    @call
    async def read_group(
        self,
        group: str,
        consumer: str,
        *,
        limit: int | None = None,
        wait: float = 0,
        seen: Sequence[str] = (),
    ) -> list[DeliveryDocument]:
        """Deliveries whose reply is lost come again after the group's `visibility`."""
        path = _group_path(group, "/reads")
        body = given(consumer=consumer, limit=limit, wait=wait, seen=_several(seen) or None)
        return (await self._send("POST", path, body, wait=wait))["deliveries"]

    @call
    async def acknowledge_deliveries(self, group: str, ids: Sequence[str]) -> int:
        return await self._count(_group_path(group, "/acks"), ids)

    @call
    async def release_deliveries(self, group: str, ids: Sequence[str]) -> int:
        """Never repeated, since another consumer may hold them by then."""
        return await self._count(_group_path(group, "/releases"), ids, repeatable=False)

    @call
    async def skip_gap(self, group: str) -> GroupDocument:
        return await self._send("POST", _group_path(group, "/skips"))

    @call
    async def list_dead_letters(
        self, group: str, *, limit: int | None = None
    ) -> list[DeliveryDocument]:
        return (await self._get(_group_path(group, "/dead-letters"), limit=limit))["deliveries"]

    @call
    async def retry_dead_letters(self, group: str, ids: Sequence[str]) -> int:
        return await self._count(_group_path(group, "/dead-letters/retries"), ids)

    @call
    async def discard_dead_letters(self, group: str, ids: Sequence[str]) -> int:
        return await self._count(_group_path(group, "/dead-letters/discards"), ids)

    async def _count(self, path: str, ids: Sequence[str], **more: Any) -> int:
        return (await self._send("POST", path, {"ids": _several(ids)}, **more))["count"]

    # Tokens

    @call
    async def issue_encounter_token(
        self,
        id: str,
        role: Literal["player", "spectator", "gm"],
        combatants: Sequence[str] = (),
        *,
        expires_in: float | None = None,
        label: str | None = None,
    ) -> Issued:
        """A lost reply leaves a token whose secret nobody has, and which expires."""
        body = given(role=role, combatants=_several(combatants), expires_in=expires_in, label=label)
        return await self._send("POST", encounter_path(id, "/tokens"), body)

    @call
    async def list_encounter_tokens(self, id: str) -> list[Grant]:
        return (await self._get(encounter_path(id, "/tokens")))["tokens"]

    @call
    async def revoke_encounter_token(self, id: str, token_id: str) -> None:
        await self._send("DELETE", encounter_path(id, f"/tokens/{segment(token_id)}"))

    @call
    async def issue_service_token(
        self,
        role: Literal["moderator", "consumer"],
        *,
        expires_in: float | None = None,
        label: str | None = None,
    ) -> Issued:
        """Never repeated, since a spare one might never expire."""
        body = given(role=role, expires_in=expires_in, label=label)
        return await self._send("POST", "/v1/tokens", body, repeatable=False)

    @call
    async def list_service_tokens(self) -> list[Grant]:
        return (await self._get("/v1/tokens"))["tokens"]

    @call
    async def revoke_service_token(self, token_id: str) -> None:
        await self._send("DELETE", f"/v1/tokens/{segment(token_id)}")

    # Disputes

    @call
    async def search_encounters(
        self,
        q: str | None = None,
        *,
        combatants: Sequence[str] = (),
        labels: Mapping[str, str] | None = None,
        ruleset: str | None = None,
        status: Literal["active", "paused", "ended"] | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        limit: int | None = None,
        cursor: str | None = None,
        words: str | None = None,
        forks: bool | None = None,
    ) -> SearchReply:
        return await self._get(
            "/v1/encounters",
            q=q,
            words=words,
            forks=forks,
            combatant=combatants,
            label=[f"{name}:{value}" for name, value in (labels or {}).items()],
            ruleset=ruleset,
            status=status,
            since=_moment(since),
            until=_moment(until),
            limit=limit,
            cursor=cursor,
        )

    @call
    async def list_refusals(self, id: str) -> list[Refusal]:
        return (await self._get(encounter_path(id, "/refusals")))["refusals"]

    @call
    async def read_dice_statistics(self, id: str, combatant: str | None = None) -> Luck:
        return await self._get(encounter_path(id, "/dice"), combatant=combatant)

    @call
    async def export_bundle(self, id: str, *, sealed: bool = False) -> bytes:
        """The whole file, for `tussle verify`. A download that is cut off starts again."""
        path = encounter_path(id, "/bundle")
        return await self._connection.download(Request("GET", path, {"sealed": sealed}))

    @call
    async def export_page(self, id: str, *, reveal: bool = False) -> bytes:
        """The fight as one HTML file, which opens with no service."""
        path = encounter_path(id, "/page")
        return await self._connection.download(Request("GET", path, {"reveal": reveal}))

    @call
    async def verify_encounter(self, id: str) -> Report:
        return await self._get(encounter_path(id, "/verification"))

    @call
    async def verify_receipts(self, id: str, receipts: Sequence[Receipt]) -> Report:
        return await self._send("POST", encounter_path(id, "/verification"), {"receipts": receipts})

    @call
    async def fork_encounter(
        self,
        id: str,
        new_id: str,
        at: int | None = None,
        *,
        take_over: bool = False,
        stop_clock: bool | None = None,
    ) -> ForkReply:
        body = given(id=new_id, at=at, take_over=take_over, stop_clock=stop_clock)
        return await self._send("POST", encounter_path(id, "/forks"), body)

    @call
    async def redecide_encounter(
        self,
        id: str,
        options: Mapping[str, Any],
        *,
        outcomes_only: bool | None = None,
        content: Mapping[str, Any] | None = None,
    ) -> Difference:
        body = given(options=options, outcomes_only=outcomes_only, content=content)
        return await self._send("POST", encounter_path(id, "/redecisions"), body)

    # The service

    @call
    async def check_health(self) -> str:
        return (await self._get("/healthz"))["status"]

    @call
    async def list_rulesets(self) -> list[RulesetDocument]:
        return (await self._get("/v1/rulesets"))["rulesets"]

    @call
    async def describe_ruleset(self, ruleset: str) -> RulesetReply:
        return await self._get(f"/v1/rulesets/{segment(ruleset)}")

    @call
    async def list_keys(self) -> list[PublicKey]:
        return (await self._get("/v1/keys"))["keys"]

    @call
    async def rotate_keys(self) -> list[PublicKey]:
        """Never repeated. After `Unreachable`, `list_keys` shows whether it was done."""
        return (await self._send("POST", "/v1/keys/rotations", repeatable=False))["keys"]

    @call
    async def sweep(
        self,
        *,
        archive_after: float | None = None,
        feed_age: float | None = None,
        end_idle_after: float | None = None,
        forget_after: float | None = None,
    ) -> Sweep:
        body = given(
            archive_after=archive_after,
            feed_age=feed_age,
            end_idle_after=end_idle_after,
            forget_after=forget_after,
        )
        return await self._send("POST", "/v1/sweeps", body, wait=SWEEP_SECONDS)

    @call
    async def archive_encounter(self, id: str) -> ArchivalReply:
        return await self._send("POST", encounter_path(id, "/archivals"))

    @call
    async def restore_encounter(self, id: str) -> ArchivalReply:
        return await self._send("POST", encounter_path(id, "/restorations"))

    @call
    async def read_metrics(self) -> str:
        return (await self._connection.download(Request("GET", "/metrics"))).decode()

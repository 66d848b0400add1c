"""Inspects each primary before it gets any data, and every few seconds from then on.

An inspection finds how many replicas must confirm, and whether the primary is durable.
"""

import asyncio
from dataclasses import dataclass
from typing import Any

from redis import exceptions

from tussle.errors import StoreUnavailable
from tussle.events.store.keys import Keys
from tussle.events.store.transport import durability
from tussle.events.store.transport.failures import NotDurable, is_blocked, unavailable
from tussle.events.store.transport.links import Link, RedisCommand
from tussle.events.store.transport.servers import CHECK_SECONDS, Servers
from tussle.events.store.transport.topology import Node

# It runs in a Redis that is out of memory.
NOTE = """#!lua flags=allow-oom
return redis.call('SET', KEYS[1], '1')
"""


@dataclass
class _Known:
    """What earlier inspections of one server found."""

    inspection: asyncio.Task[Exception | None] | None = None
    config_blocked: bool = False
    noted: bool | None = None
    """Whether its partitions say that they have had a replica. None until they are asked."""


class Inspector:
    def __init__(
        self, servers: Servers, keys: Keys, replicas: int | None, recorded: int, durable: bool
    ) -> None:
        """With `replicas` None, the `recorded` number must confirm, or 1 where there was one."""
        self._servers = servers
        self._keys = keys
        self._replicas = recorded if replicas is None else replicas
        self._fixed = replicas is not None
        self._durable = durable
        self._known: dict[Node, _Known] = {}

    async def start(self) -> None:
        """Raises if a primary is not durable. One that is silent is inspected when it answers."""
        topology = self._servers.topology
        topology.hold_each(self._keys.prefix, self._hold)
        for failure in await self._inspect_all():
            if isinstance(failure, NotDurable):
                raise StoreUnavailable(unavailable(failure).for_the_operator + ".")
        topology.repeat(self._inspect_all, CHECK_SECONDS)

    async def forget_replicas(self) -> None:
        """Until a primary is seen to have a replica again, it has never had one."""
        calls = ((each.slot, (b"DEL", each.replicated)) for each in self._keys.partitions)
        await self._servers.call_all(calls)

    async def _inspect_all(self) -> list[Exception | None]:
        return await asyncio.gather(*map(self._inspect, self._servers.topology.primaries()))

    def _inspect(self, node: Node) -> asyncio.Future[Exception | None]:
        """Why the server must get no data, if so. Those who ask together share an inspection."""
        known = self._known.setdefault(node, _Known())
        if known.inspection is None or known.inspection.done():
            known.inspection = asyncio.create_task(self._run(node, known))
        return asyncio.shield(known.inspection)

    def _hold(self, node: Node) -> None:
        """Each command waits for an inspection, so the first after a repair gets through."""

        async def once_inspected(command: RedisCommand) -> Any:
            return await self._inspect(node) or await node.link.send(command)

        node.hold(lambda command: asyncio.create_task(once_inspected(command)))

    async def _run(self, node: Node, known: _Known) -> Exception | None:
        try:
            report = await _report(node.plain, known)
            replicas = await self._replicas_for(node, known, report)
        except Exception as error:
            return error
        if self._durable and (refusal := _refusal(report, confirmed=replicas > 0)):
            self._hold(node)
            return refusal
        self._servers.topology.admit(node, replicas)
        return None

    async def _replicas_for(self, node: Node, known: _Known, report: durability.Report) -> int:
        """The note lies in the partitions, so it reaches the replica that will take over."""
        if self._fixed and not self._replicas:
            return 0
        notes = [each.replicated for each in self._keys.partitions]
        is_replica = report.get("role") == "slave"
        if known.noted is None:
            known.noted = any(await _on_own_keys(node.plain, notes, b"GET"))
        if not known.noted and not is_replica and durability.has_replica(report):
            await _on_own_keys(node.plain, notes, b"EVAL", NOTE, 1)
            known.noted = True
        # A replica that gets data is about to take over.
        return max(self._replicas, int(known.noted or is_replica))


async def _report(server: Link, known: _Known) -> durability.Report:
    """Empty if INFO is blocked. Redis logs each denial of CONFIG, so one is enough."""
    asked = server.send(durability.INFO)
    config = [] if known.config_blocked else await server.send(durability.CONFIG)
    info = await asked
    if is_blocked(info):
        return {}
    if isinstance(info, Exception):
        raise info
    if isinstance(config, exceptions.ResponseError):
        known.config_blocked, config = is_blocked(config), []
    if isinstance(config, Exception):
        raise config
    return durability.read_report(info, config)


def _refusal(report: durability.Report, confirmed: bool) -> NotDurable | None:
    if not report:
        return NotDurable("Redis blocks INFO, so it cannot be seen to be durable", "Allow INFO")
    if not (risks := durability.risks(report, confirmed)):
        return None
    has, needs = (" and ".join(f"'{each}'" for each in side) for side in zip(*risks, strict=True))
    return NotDurable(f"Redis has {has}, so it can lose an acknowledged write", f"Set {needs}")


async def _on_own_keys(server: Link, keys: list[bytes], *command: bytes | str | int) -> list[Any]:
    """Runs the command on each key, and passes over those that another server holds."""
    replies = await asyncio.gather(*(server.send((*command, key)) for key in keys))
    own = [reply for reply in replies if not isinstance(reply, exceptions.AskError)]
    for reply in own:
        if isinstance(reply, Exception):
            raise reply
    return own

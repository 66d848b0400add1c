"""Knows which server is the primary for each slot, and follows failovers."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from redis.asyncio.connection import AbstractConnection

from tussle.events.store.keys import SLOTS, tag_in
from tussle.events.store.transport.failures import Announced, RedisFailure
from tussle.events.store.transport.links import Link, RedisCommand
from tussle.events.store.transport.replicas import ConfirmedLink
from tussle.events.store.transport.sentinels import Address, Sentinels
from tussle.events.store.transport.tls import AnnouncedTLS
from tussle.events.store.transport.urls import Endpoint

log = logging.getLogger(__name__)

SURVEY_SECONDS = 1.0


class Held(NamedTuple):
    """Stands in for the links of a server that must not get data yet."""

    send: Callable[[RedisCommand], asyncio.Future[Any]]


class Node:
    """One server. `link` carries data, and `plain` questions about the server itself.

    They are one link, unless data must wait for replicas. `urgent` is a second like `link`.
    """

    def __init__(
        self,
        connection: Callable[[], AbstractConnection],
        timeout: float,
        announced: Announced | None = None,
    ) -> None:
        self._connection = connection
        self.announced = announced
        self.hostname: bytes | None = None
        """The one that a Cluster gives beside its address, if any."""
        self.plain = Link(self.connection, timeout)
        self.links: list[Link | ConfirmedLink] = [self.plain, Link(self.connection, timeout)]
        """All that it has had. The last two are for data."""
        self.link: Link | ConfirmedLink | Held = self.links[-2]
        self.urgent: Link | ConfirmedLink | Held = self.links[-1]
        self.replicas = 0
        """How many must confirm."""
        self.importing = 0
        """The last slot that was sent here while it moved."""
        self.unanswered = 0
        """How many surveys of a Cluster have asked it since it last answered one."""

    def connection(self) -> AbstractConnection:
        if isinstance(connection := self._connection(), AnnouncedTLS) and self.hostname:
            connection.names.append(self.hostname.decode())
        return connection

    def hold(self, send: Callable[[RedisCommand], asyncio.Future[Any]]) -> None:
        self.link = self.urgent = Held(send)

    def ask_for_slots(self) -> asyncio.Future[Any]:
        self.unanswered += 1
        reply = self.plain.send((b"CLUSTER", b"SLOTS"))
        reply.add_done_callback(self._note_answer)
        return reply

    def _note_answer(self, reply: asyncio.Future[Any]) -> None:
        if isinstance(reply.result(), list):
            self.unanswered = 0


class Topology:
    """One Redis, the primary that Sentinels name, or the primaries of a Cluster."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._connection, self._timeout, self._sentinels = endpoint
        self._first = Node(self._connection, self._timeout)
        self._nodes: dict[Address, Node] = {}
        self.owners = [self._first] * SLOTS
        self.clustered = False
        self._mark_prefix = b""
        self._hold: Callable[[Node], None] | None = None
        self._primaries: set[Node] = set()
        """As the last survey found them. A redirection changes `owners` sooner."""
        self._survey: asyncio.Task[None] | None = None
        self._chores: list[asyncio.Task[None]] = []
        self.closed = False

    async def open(self) -> None:
        if self._sentinels:
            await self._follow(self._sentinels)
        self.repeat(self._survey_if_needed, SURVEY_SECONDS)

    def repeat(self, chore: Callable[[], Awaitable[object]], seconds: float) -> None:
        """Does it after each such pause, until this is closed."""

        async def repeatedly() -> None:
            while True:
                await asyncio.sleep(seconds)
                await chore()

        self._chores.append(asyncio.create_task(repeatedly()))

    async def close(self) -> None:
        self.closed = True
        if tasks := [task for task in (*self._chores, self._survey) if task]:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        for node in self._all():
            for link in node.links:
                await link.close()
        if self._sentinels:
            await self._sentinels.close()

    def hold_each(self, prefix: bytes, hold: Callable[[Node], None]) -> None:
        """Calls `hold` for every server, and for each that is met later."""
        self._mark_prefix, self._hold = prefix, hold
        for node in self._all():
            hold(node)

    def admit(self, node: Node, replicas: int) -> None:
        """From now on a call returns only once so many replicas hold all that it wrote or read."""
        if replicas > node.replicas:
            node.replicas, mark_key = replicas, partial(self._mark_key, node)
            links = (Link(node.connection, self._timeout) for _ in range(2))
            node.links += (
                ConfirmedLink(each, replicas, mark_key, self.clustered) for each in links
            )
        node.link, node.urgent = node.links[-2:]

    def primaries(self) -> list[Node]:
        """In the order of their slots."""
        return list(dict.fromkeys(self.owners))

    def is_primary(self, node: Node) -> bool:
        return node in self.owners

    async def survey(self) -> None:
        """Asks a Cluster who owns which slot now, or Sentinels who the primary is."""
        if survey := self.start_survey():
            await asyncio.wait([survey])

    def start_survey(self) -> asyncio.Task[None] | None:
        if not self.closed and (self._survey is None or self._survey.done()):
            if self._sentinels:
                self._survey = asyncio.create_task(self._ask_sentinels(self._sentinels))
            elif self.clustered:
                self._survey = asyncio.create_task(self._ask_for_slots())
        return self._survey

    def learn(self, slots: list[Any], informant: Node) -> None:
        """Takes a reply to CLUSTER SLOTS."""
        self.clustered = True
        for first, last, *holders in slots:
            # Replicas are remembered too: after a failover they may be the only ones to ask.
            nodes = [self.node((each[0] or b"").decode(), each[1], informant) for each in holders]
            for node, holder in zip(nodes, holders, strict=True):
                about = holder[3] if len(holder) > 3 else []
                node.hostname = dict(zip(about[::2], about[1::2], strict=True)).get(b"hostname")
            # An informant that has not heard of a failover still names the server that failed.
            if nodes[0].unanswered <= 1:  # Its answer to this survey may be on its way.
                self.owners[first : last + 1] = nodes[:1] * (last + 1 - first)
        self._leave_replaced()

    def node(self, host: str, port: int, informant: Node) -> Node:
        # An empty host means the one on which the informant was reached.
        host = host or getattr(informant.connection(), "host", "")
        if (host, port) not in self._nodes:
            by = "the Sentinels" if self._sentinels else "the Cluster"
            connection = partial(self._connection, host=host, port=port)
            node = Node(connection, self._timeout, Announced(f"{host}:{port}", by))
            self._nodes[host, port] = node
            if self._hold:
                self._hold(node)
        return self._nodes[host, port]

    def _all(self) -> list[Node]:
        return [self._first, *self._nodes.values()]

    async def _survey_if_needed(self) -> None:
        """A replaced primary does not always say so: it may hang, or not have been told yet.

        Sentinels are cheap to ask. A Cluster is asked only while one of its primaries is silent.
        """
        if self._sentinels or any(node.unanswered for node in self._primaries):
            await self.survey()

    async def _ask_sentinels(self, sentinels: Sentinels) -> None:
        with suppress(RedisFailure):  # The last primary that they named may well be working.
            await self._follow(sentinels)

    async def _follow(self, sentinels: Sentinels) -> None:
        primary = self.node(*await sentinels.primary(), self._first)
        if primary is not self.owners[0]:
            self.owners[:] = [primary] * SLOTS
            self._leave_replaced()

    async def _ask_for_slots(self) -> None:
        """All nodes are asked at once, since the one that failed may hang."""
        asked = {node.ask_for_slots(): node for node in self._all()}
        while asked:
            done, _ = await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)
            for reply in done:
                node = asked.pop(reply)
                if isinstance(slots := reply.result(), list) and slots:
                    self.learn(slots, node)
                    return

    def _leave_replaced(self) -> None:
        """Whatever still waits for a server that is no longer a primary is then sent again."""
        before, self._primaries = self._primaries, set(self.owners)
        for node in before - self._primaries:
            if node.announced:
                log.warning("The Redis at %s is no longer a primary.", node.announced.address)
            for link in node.links:
                link.hang_up()

    async def _mark_key(self, node: Node) -> bytes:
        """In any slot of the node. A new node has none but the one that it is importing."""
        slot = 0
        if self.clustered:
            await self.survey()
            owned = [slot for slot, owner in enumerate(self.owners) if owner is node]
            slot = random.choice(owned) if owned else node.importing
        return b"%s:{%s}:mark" % (self._mark_prefix, tag_in(slot))

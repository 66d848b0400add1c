"""Reading that goes on: each stream takes up again where it was cut off."""

from collections.abc import AsyncGenerator, Sequence
from typing import NamedTuple

from tussle.client.failures import Setback, Unreachable
from tussle.client.modes import stream
from tussle.client.requests import Request
from tussle.client.routes import Routes, encounter_path
from tussle.projections.documents import DeliveryDocument, EventDocument
from tussle.protocol.consumers import FeedReply

POLL_SECONDS = 20
KEEP_ALIVE_SECONDS = 15
RECONNECT_SECONDS = 0.1
EVENT_STREAM = "text/event-stream"


class Streams(Routes):
    @stream
    async def follow_events(
        self, id: str, after: int = 0, *, until_end: bool = True
    ) -> AsyncGenerator[EventDocument, None]:
        """A fight's events after a seq as they happen, each once and in order.

        It stops at the fight's end. Without `until_end`, it stays for moderators' later notes.
        If Redis loses events that it has given, it gives one of the type `history_changed` with
        seq 0, and starts again from the first. Drop what you hold of the fight then.
        """
        connection, path = self._connection, encounter_path(id, "/events")
        last, mark = None, "now"
        if until_end and (state := await Routes.read_state(self, id))["status"] == "ended":
            last = state["version"]
        patience = connection.patience()
        while last is None or after < last:
            headers = {"Accept": EVENT_STREAM, "Last-Event-ID": str(after)}
            request = Request(
                "GET", path, {"history": mark}, headers=headers, wait=KEEP_ALIVE_SECONDS
            )
            try:
                async with connection.open(request) as reply:
                    if EVENT_STREAM not in reply.headers.get("content-type", ""):
                        raise Unreachable(f"{connection.url} did not reply with an event stream.")
                    patience = connection.patience()
                    messages = Messages()
                    while chunk := await reply.part():
                        for message in messages.completed_by(chunk):
                            mark = message.id.partition("-")[2] or mark
                            if not message.data:
                                continue
                            event = connection.decode(message.data)
                            if (after := event["seq"]) == 0:
                                last = None
                            ended = after == last or (until_end and event["type"] == "ended")
                            yield event
                            if ended:
                                return
            except Setback as setback:
                await connection.recover(patience, setback)
            else:
                await connection.wire.sleep(RECONNECT_SECONDS)

    @stream
    async def follow_feed(
        self, cursor: str | None = None, *, types: Sequence[str] = (), limit: int | None = None
    ) -> AsyncGenerator[FeedReply, None]:
        """The events of all fights, in pages, without end. Keep a page's `cursor` to go on later.

        No cursor starts at the oldest, and "now" at the newest. A page with no events only moves
        the cursor.
        """
        # "now" must become a place before any wait: asked again after a cut, it would be later.
        wait = 0
        while True:
            page = await Routes.read_feed(self, cursor, types=types, limit=limit, wait=wait)
            moved, cursor, wait = page["cursor"] != cursor, page["cursor"], POLL_SECONDS
            if moved:
                yield page

    @stream
    async def follow_group(
        self, group: str, consumer: str, *, limit: int | None = None
    ) -> AsyncGenerator[list[DeliveryDocument], None]:
        """A consumer's share of a group, in batches, without end.

        A batch is acknowledged when the next is asked for. So the batch at which a loop breaks or
        raises is delivered again.
        """
        furthest: dict[str, str] = {}
        while True:
            batch = await Routes.read_group(
                self, group, consumer, limit=limit, wait=POLL_SECONDS, seen=[*furthest.values()]
            )
            for delivery in batch:
                _note_furthest(furthest, delivery)
            if ids := [delivery["id"] for delivery in batch]:
                yield batch
                await Routes.acknowledge_deliveries(self, group, ids)


def _note_furthest(furthest: dict[str, str], delivery: DeliveryDocument) -> None:
    """By these ids, a service learns that Redis has lost what this consumer was given."""
    partition, offset, _ = delivery["id"].split("-")
    known = furthest.get(partition)
    if not known or "history_changed" in delivery or int(offset) > int(known.split("-")[1]):
        furthest[partition] = delivery["id"]


class Message(NamedTuple):
    """One that only sets the id has no data."""

    id: str
    data: bytes


class Messages:
    """Finds the service's server-sent events in bytes.

    Text would be split at U+2028 and the like, which a name or a note may hold.
    """

    def __init__(self) -> None:
        self._unfinished = bytearray()

    def completed_by(self, chunk: bytes) -> list[Message]:
        """Each message that is now whole."""
        self._unfinished += chunk
        if b"\n" not in chunk:
            return []
        whole, _, self._unfinished = self._unfinished.rpartition(b"\n\n")
        found = []
        for block in bytes(whole).split(b"\n\n"):
            fields = dict(line.partition(b":")[::2] for line in block.split(b"\n"))
            if b"id" in fields or b"data" in fields:
                id = fields.get(b"id", b"").strip().decode("latin-1")
                found.append(Message(id, fields.get(b"data", b"")))
        return found

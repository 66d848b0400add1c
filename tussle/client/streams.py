"""Reading that goes on: each stream takes up again where it was cut off."""

from collections.abc import AsyncGenerator, Sequence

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
        """
        connection, path = self._connection, encounter_path(id, "/events")
        last = None
        if until_end and (state := await Routes.read_state(self, id))["status"] == "ended":
            last = state["version"]
        patience = connection.unattended_limit()
        while last is None or after < last:
            headers = {"Accept": EVENT_STREAM, "Last-Event-ID": str(after)}
            request = Request("GET", path, headers=headers, wait=KEEP_ALIVE_SECONDS)
            try:
                async with connection.open(request) as response:
                    if EVENT_STREAM not in response.headers.get("content-type", ""):
                        raise Unreachable(f"{connection.url} did not reply with an event stream.")
                    patience = connection.unattended_limit()
                    read, messages = connection.wire.reader(response), Messages()
                    while (chunk := await read()) is not None:
                        for event in map(connection.decode, messages.completed_by(chunk)):
                            after = event["seq"]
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
        while True:
            batch = await Routes.read_group(self, group, consumer, limit=limit, wait=POLL_SECONDS)
            if ids := [delivery["id"] for delivery in batch]:
                yield batch
                await Routes.acknowledge_deliveries(self, group, ids)


class Messages:
    """Finds the service's server-sent events in bytes.

    Text would be split at U+2028 and the like, which a name or a note may hold.
    """

    def __init__(self) -> None:
        self._unfinished = bytearray()

    def completed_by(self, chunk: bytes) -> list[bytes]:
        """The data of each message that is now whole."""
        self._unfinished += chunk
        if b"\n" not in chunk:
            return []
        whole, _, self._unfinished = self._unfinished.rpartition(b"\n\n")
        return [bytes(line[5:]) for line in whole.split(b"\n") if line.startswith(b"data:")]

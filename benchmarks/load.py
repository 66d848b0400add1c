"""An HTTP client that costs little, since it shares the machine with what it measures."""

import asyncio
import re
from time import perf_counter

import msgspec

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


def request(method, path, body=None, headers=""):
    content = b"" if body is None else msgspec.json.encode(body)
    head = (
        f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(content)}\r\n{headers}\r\n"
    )
    return head.encode() + content


def command_requests(id, commands):
    path = f"/v1/encounters/{id}/commands"
    return [request("POST", path, c, f"Idempotency-Key: {n}\r\n") for n, c in enumerate(commands)]


class Connection(asyncio.Protocol):
    """Sends one request at a time."""

    @classmethod
    async def open(cls, port):
        return (await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port))[1]

    def connection_made(self, transport):
        self.transport, self.reply, self.received = transport, None, b""

    def send(self, data):
        """The reply's body. Anything but success is an error."""
        self.reply = asyncio.get_running_loop().create_future()
        self.transport.write(data)
        return self.reply

    def data_received(self, data):
        self.received += data
        head, complete, body = self.received.partition(b"\r\n\r\n")
        if complete and len(body) >= int(_LENGTH.search(head)[1]):
            self.received = b""
            if head.startswith(b"HTTP/1.1 20"):
                self.reply.set_result(body)
            else:
                self.reply.set_exception(RuntimeError(head[:40] + body))

    def connection_lost(self, error):
        if self.reply and not self.reply.done():
            self.reply.set_exception(ConnectionError("The server closed the connection."))


async def flood(port, scripts):
    """Sends each list of requests on its own connection, as fast as the replies come.

    Returns the seconds that it took, and the replies.
    """
    connections = [await Connection.open(port) for _ in scripts]

    async def run(connection, script):
        return [await connection.send(data) for data in script]

    start = perf_counter()
    replies = await asyncio.gather(*map(run, connections, scripts))
    seconds = perf_counter() - start
    for connection in connections:
        connection.transport.close()
    return seconds, replies

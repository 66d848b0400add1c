"""An HTTP client that costs little, since it shares the machine with what it measures."""

import asyncio
import re
from itertools import chain, cycle

import msgspec

from tests.services import KEY

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_RETRY_AFTER = re.compile(rb"retry-after: (\d+)", re.IGNORECASE)


def request(method, path, body=None, headers=""):
    content = b"" if body is None else msgspec.json.encode(body)
    head = (
        f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(content)}\r\nAuthorization: Bearer {KEY}\r\n{headers}\r\n"
    )
    return head.encode() + content


def command_requests(id, commands):
    path = f"/v1/encounters/{id}/commands"
    return [request("POST", path, command) for command in commands]


class Refusal(Exception):
    def __init__(self, head, body):
        super().__init__(head, body)
        self.retry_after = int(found[1]) if (found := _RETRY_AFTER.search(head)) else None


class Connection(asyncio.Protocol):
    """Sends one request at a time."""

    @classmethod
    async def open(cls, port):
        return (await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port))[1]

    def connection_made(self, transport):
        self.transport, self.reply, self.parts, self.missing = transport, None, [], 0

    def send(self, data):
        """The reply's body. Anything but success is an error."""
        self.reply = asyncio.get_running_loop().create_future()
        self.transport.write(data)
        return self.reply

    def data_received(self, data):
        if self.missing > len(data):  # A long body is not joined again for each part.
            self.missing -= len(data)
            self.parts.append(data)
            return
        received = b"".join([*self.parts, data])
        head, complete, body = received.partition(b"\r\n\r\n")
        self.parts = [received]
        self.missing = int(_LENGTH.search(head)[1]) - len(body) if complete else 0
        if complete and not self.missing and not self.reply.cancelled():
            self.parts = []
            if head.startswith(b"HTTP/1.1 20"):
                self.reply.set_result(body)
            else:
                self.reply.set_exception(Refusal(head, body))

    def connection_lost(self, error):
        if self.reply and not self.reply.done():
            self.reply.set_exception(ConnectionError("The server closed the connection."))


async def flood(port, scripts, other_port=None):
    """Sends each list of requests on its own connection, as fast as the replies come.

    With another port, each list alternates between the two. Returns the replies.
    """
    ports = [port, other_port] if other_port else [port]
    connections = [[await Connection.open(each) for each in ports] for _ in scripts]

    async def run(own, script):
        return [await each.send(data) for each, data in zip(cycle(own), script, strict=False)]

    replies = await asyncio.gather(*map(run, connections, scripts))
    for connection in chain(*connections):
        connection.transport.close()
    return replies

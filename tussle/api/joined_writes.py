"""Sends a reply's head together with its body.

uvicorn writes the two apart. Each write is a call to the system and a packet, and wakes the caller.
"""

import asyncio
from typing import Any


class JoiningTransport:
    """Holds a head back until the next write, or for one turn of the loop if none comes."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._call_soon = asyncio.get_running_loop().call_soon
        self._head = b""
        self.is_closing = transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if self._head:
            data, self._head = self._head + data, b""
            self._transport.write(data)
        elif data.startswith(b"HTTP/"):
            self._head = data
            self._call_soon(self._release)
        else:
            self._transport.write(data)

    def close(self) -> None:
        self._release()
        self._transport.close()

    def _release(self) -> None:
        if self._head and not self.is_closing():
            self.write(b"")

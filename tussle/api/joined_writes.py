"""Sends a short reply in one write, together with the other replies of the same turn of the loop.

uvicorn writes head and body apart. Each write is a call to the system and a packet, and waking a
caller costs less when the writes come together.
"""

import asyncio
from typing import Any

HELD_BYTES = 16 * 1024


class JoiningTransport:
    """Holds the start of a reply, up to `HELD_BYTES`, until the loop's next turn."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._call_soon = asyncio.get_running_loop().call_soon
        self._held = b""
        self.is_closing = transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._held and data.startswith(b"HTTP/"):
            self._call_soon(self._release)
            self._held = data
        elif self._held and len(self._held) + len(data) <= HELD_BYTES:
            self._held += data
        else:
            self._release()
            self._transport.write(data)

    def close(self) -> None:
        self._release()
        self._transport.close()

    def _release(self) -> None:
        held, self._held = self._held, b""
        if held and not self.is_closing():
            self._transport.write(held)

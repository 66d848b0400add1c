"""Limits what one connection can take of a worker, before any credential has been checked.

uvicorn's fast parser has no setting for the size of headers, and no time limit but the one between
requests. It also drops the body of a request that offers an upgrade.
"""

import asyncio
from typing import Literal

import httptools
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from tussle import limits
from tussle.api.replies import PROBLEM, problem, to_json

PIPELINED = 1000


class LimitedProtocol(HttpToolsProtocol):
    _header_bytes = 0
    """Bytes since the last that were not headers, or a chunked body's trailers."""
    _expected: Literal["headers", "body"] | None = "headers"
    _sending: asyncio.TimerHandle | None = None
    _taking: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._time_sender()

    def connection_lost(self, exc: Exception | None) -> None:
        self._expect(None)
        self._stop_waiting_for_reader()
        super().connection_lost(exc)

    # What the caller sends

    def data_received(self, data: bytes) -> None:
        self._expected = self._expected or "headers"
        while data and not self.transport.is_closing():
            room = limits.HEADER_BYTES - self._header_bytes
            part, data = data[:room], data[room:]
            self._header_bytes += len(part)
            data = self._parse(part) + data
            if self._header_bytes >= limits.HEADER_BYTES:
                detail = f"The request's line and headers are over {limits.HEADER_BYTES} bytes."
                self._refuse(431, "too_large", detail)
            elif len(self.pipeline) > PIPELINED:
                self.transport.abort()
        self._time_sender()

    def _parse(self, data: bytes) -> bytes:
        """Returns what must be parsed next, ahead of any further data."""
        self._unset_keepalive_if_required()
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError:
            self._refuse(400, "invalid", "This is not a valid HTTP/1.1 request.")
        except httptools.HttpParserUpgrade as stop:
            if self._offers_upgrade():
                return self._head_without_offer() + data[stop.args[0] :]
        return b""

    def _offers_upgrade(self) -> bool:
        """As Java's client does, of HTTP/2. The parser then takes the body for another protocol."""
        return self.parser.should_upgrade() and b"upgrade" in dict(self.headers)

    def _head_without_offer(self) -> bytes:
        """For a new parser, since the old one may have seen its connection's last request."""
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # As uvicorn does.
        self._header_bytes = 0
        headers = (b"%b:%b\r\n" % each for each in self.headers if each[0] != b"upgrade")
        return b"%b %b HTTP/%b\r\n%b\r\n" % (method, self.url, version, b"".join(headers))

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._expected = "headers"

    def on_headers_complete(self) -> None:
        if self._offers_upgrade():
            return
        self._header_bytes = 0
        self._expect("body")
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self._offers_upgrade():
            return
        self._header_bytes = 0
        # After a request that was refused early, uvicorn's timer is off.
        self._expect("headers" if self.cycle.response_complete else None)
        super().on_message_complete()

    def _expect(self, part: Literal["headers", "body"] | None) -> None:
        self._expected = part
        if self._sending:
            self._sending.cancel()
            self._sending = None

    def _time_sender(self) -> None:
        """Most requests arrive whole, and so never need a timer."""
        if (part := self._expected) and self._sending is None:
            seconds = limits.HEADER_SECONDS if part == "headers" else limits.BODY_SECONDS
            self._sending = self.loop.call_later(seconds, self._too_slow, part, seconds)

    def _too_slow(self, part: str, seconds: float) -> None:
        answered = self.cycle and self.cycle.scope is self.scope and self.cycle.response_started
        if self.scope is None or answered:
            self.transport.abort()
        else:
            self._refuse(408, "invalid", f"Send a request's {part} within {seconds:g} s.")

    def _refuse(self, status: int, code: str, detail: str) -> None:
        if self.transport.is_closing():
            return
        if not (self.cycle and self.cycle.response_started and not self.cycle.response_complete):
            body = to_json(problem(status, code, detail))
            head = f"content-type: {PROBLEM}\r\ncontent-length: {len(body)}\r\nconnection: close"
            self.transport.write(b"%b%b\r\n\r\n%b" % (STATUS_LINE[status], head.encode(), body))
        self.transport.close()
        self._wait_for_reader()

    # What the caller takes. Closing a connection would wait for ever for the last bytes to leave.

    def pause_writing(self) -> None:
        super().pause_writing()
        self._wait_for_reader()

    def resume_writing(self) -> None:
        super().resume_writing()
        if not self.transport.is_closing():
            self._stop_waiting_for_reader()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self.transport.is_closing() and self in self.connections:
            self._wait_for_reader()

    def timeout_keep_alive_handler(self) -> None:
        self.transport.abort()

    def _wait_for_reader(self) -> None:
        if self._taking is None:
            self._taking = self.loop.call_later(limits.UNREAD_SECONDS, self.transport.abort)

    def _stop_waiting_for_reader(self) -> None:
        if self._taking:
            self._taking.cancel()
            self._taking = None

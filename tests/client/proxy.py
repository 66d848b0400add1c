"""A TCP proxy before a test's own service, which fails each request in the way that it is told."""

import json
import socket
import socketserver
import threading
import time
from collections import deque
from contextlib import suppress
from http.client import parse_headers
from typing import NamedTuple
from urllib.parse import urlsplit


class Seen(NamedTuple):
    method: str
    target: str
    headers: object
    at: float


def passed(incoming, upstream):
    for chunk in upstream():
        incoming.sendall(chunk)


def cut_before(incoming, upstream):
    """The service never hears of it."""


def cut_after(incoming, upstream):
    """The service acts, and its reply is lost."""
    next(upstream())


def unanswered(incoming, upstream):
    """The service acts, and the caller hears nothing until it gives up."""
    next(upstream())
    incoming.recv(1)


def cut_within(marker, nth=1):
    """The reply stops just after the nth `marker`."""

    def fault(incoming, upstream):
        reply = b""
        for chunk in upstream():
            sent, reply = len(reply), reply + chunk
            if len(parts := reply.split(marker, nth)) > nth:
                incoming.sendall(reply[sent : len(reply) - len(parts[-1])])
                return
            incoming.sendall(chunk)

    return fault


def replying(status, body="<html>", headers=""):
    """The service never hears of it, and the proxy replies in its place."""
    head = f"HTTP/1.1 {status} No\r\nConnection: close\r\nContent-Length: {len(body)}\r\n{headers}"
    return lambda incoming, upstream: incoming.sendall(f"{head}\r\n{body}".encode())


def refusing(error, headers=""):
    return replying(error.status, json.dumps({"code": error.code, "detail": "Why."}), headers)


class Proxy(socketserver.ThreadingTCPServer):
    """Each request takes the next of `faults`, or else `usually`, and is added to `seen`.

    `once` has faults for the first GET or POST whose path ends in a certain way.
    """

    daemon_threads = True

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.service = urlsplit(url).hostname, urlsplit(url).port
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.faults, self.usually, self.once, self.seen = deque(), passed, {}, []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def will(self, *faults):
        self.seen.clear()
        self.faults.extend(faults)

    def fault_for(self, request):
        tail = urlsplit(request.target).path.rpartition("/")[2]
        if request.method != "OPTIONS" and tail in self.once:
            return self.once.pop(tail)
        return self.faults.popleft() if self.faults else self.usually


class _Relay(socketserver.StreamRequestHandler):
    def handle(self):
        proxy, line = self.server, self.rfile.readline()
        if not line:
            return
        headers = parse_headers(self.rfile)
        body = self.rfile.read(int(headers.get("Content-Length", 0)))
        request = Seen(*line.decode().split()[:2], headers, time.monotonic())
        proxy.seen.append(request)
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())

        def upstream():
            with socket.create_connection(proxy.service) as service:
                service.sendall(line + f"{head}Connection: close\r\n\r\n".encode("latin-1") + body)
                yield from iter(lambda: service.recv(65536), b"")

        with suppress(ConnectionError):
            proxy.fault_for(request)(self.connection, upstream)

"""A receiver of webhooks on loopback, which records what it gets and answers as it is told."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook, WebhookVerificationError


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes
    at: float

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def encounter(self):
        return json.loads(self.body)["encounter"]

    @property
    def events(self):
        return json.loads(self.body)["events"]

    def signed_with(self, secret):
        with suppress(WebhookVerificationError):
            return bool(Webhook(secret).verify(self.body, self.headers))
        return False


class Receiver:
    """Use it in a `with`. `answer` gives a post's status, and may call `hang` to take its time."""

    def __init__(self, tls=None):
        self.posts = []
        self.answer = lambda post: 204
        self.headers = lambda post: {}
        self._resumed = threading.Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                post = Post(
                    self.path, {k.lower(): v for k, v in self.headers.items()}, body, time.time()
                )
                answer = receiver.answer
                receiver.posts.append(post)
                self.send_response(answer(post))
                self.send_header("location", f"{receiver.url}/moved")
                for name, value in receiver.headers(post).items():
                    self.send_header(name, value)
                self.send_header("content-length", "0")
                self.end_headers()

            def handle(self):
                with suppress(ConnectionError):
                    super().handle()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self._server.request_queue_size = 128
        self._server.server_bind()
        self._server.server_activate()
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.resume()
        self._server.shutdown()
        self._server.server_close()

    def hang(self, post=None):
        self._resumed.wait()
        return 204

    def resume(self):
        self._resumed.set()

    def posts_of(self, encounter):
        return [post for post in self.posts if post.encounter == encounter]

    def events_of(self, encounter):
        """As a receiver should take them: in order of arrival, and each id once."""
        once = {post.id: post for post in self.posts_of(encounter)}
        return [event for post in once.values() for event in post.events]

"""The one path of every request: who calls, whether they may, what they sent, then the handler."""

import logging
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from time import perf_counter

from starlette.types import Receive, Scope, Send

from tussle import limits
from tussle.api import bodies, event_stream, replies, turned_away
from tussle.api.load import Load, Overloaded
from tussle.api.route import Call, Download, Route
from tussle.errors import Forbidden, Invalid, Refused, Unauthorized
from tussle.service.callers.access import Caller
from tussle.service.service import Service

log = logging.getLogger(__name__)

LARGE_BYTES = 256 * 1024

_NOBODY = Caller("spectator", "nobody")
_FREE = nullcontext()


class Endpoint:
    def __init__(self, route: Route, service: Service, load: Load) -> None:
        self.route = route
        self.service = service
        self._load = load
        self._takes_commands = route.path.endswith("/commands")
        self._under_way = load.commands if self._takes_commands else load.requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        accept = headers.get(b"accept", b"")
        started, call, code = perf_counter(), None, "ok"
        until_sent: AbstractContextManager[object] = _FREE
        try:
            call = await self._call(scope, receive, headers)
            with self._counted(call.id, headers, getattr(call.query or call.body, "wait", 0)):
                reply = replies.encoded(await self.route.handler(call), accept)
            if isinstance(reply, Download):
                until_sent = self.service.metrics.streams.track_inprogress()
            # Any other method has had its effect, so its reply is owed.
            elif len(reply.body) > LARGE_BYTES and self.route.method == "GET":
                until_sent = self._load.unread_bytes.take(call.id, len(reply.body))
        except Refused as refusal:
            if isinstance(refusal, Overloaded):
                await self._load.wait_to_refuse()
            code, reply = refusal.code, event_stream.refusal(scope, refusal)
        except Exception:
            log.exception("A request failed", extra={"route": self.route.path})
            document = replies.problem(500, "internal", "Tussle failed. Its log says how.")
            code, reply = "internal", replies.failure(document, accept)
        with until_sent:
            self._record(call, code, started)
            if isinstance(reply, Download):
                await replies.send_stream(send, receive, reply)
            else:
                await replies.send_whole(send, reply)

    def _counted(
        self, id: str, headers: Mapping[bytes, bytes], waits: float = 0
    ) -> AbstractContextManager[object]:
        """Waiting costs the worker nothing."""
        streams = self.route.streams and b"event-stream" in headers.get(b"accept", b"")
        free = waits or streams or self.route.roles is None
        return _FREE if free else self._under_way.take(id)

    def _record(self, call: Call | None, code: str, started: float) -> None:
        operation, seconds = self.route.handler.__name__, perf_counter() - started
        self.service.metrics.request(operation, code, seconds)
        if log.isEnabledFor(logging.DEBUG):
            fields = {"operation": operation, "code": code, "ms": round(seconds * 1000, 2)}
            if call is not None:
                fields |= {"encounter": call.id or None, "token_id": call.caller.id or None}
            log.debug("Request", extra=fields)

    async def _call(self, scope: Scope, receive: Receive, headers: Mapping[bytes, bytes]) -> Call:
        route = self.route
        fields = bodies.query_fields(scope["query_string"]) if scope["query_string"] else {}
        path = scope["path_params"]
        id = path.get("id", "")

        caller = _NOBODY
        if route.roles is not None:
            if fault := bodies.path_fault(scope["raw_path"]):
                raise Invalid(fault)
            in_query = fields.pop("token", None) if route.streams else None
            credential = _credential(headers, in_query)
            try:
                with self._counted(id, headers) if credential else _FREE:
                    caller = await self.service.tokens.identify(credential)
            except Unauthorized:
                if credential and self._takes_commands:
                    await self._trace_expired(id, credential, receive, headers)
                raise
            if in_query and caller.role not in ("player", "spectator"):
                raise Forbidden(
                    "URLs get logged, so `?token=` takes only a player's or a spectator's token. "
                    "Send any other in the Authorization header."
                )
            if caller.encounter not in (None, id):
                raise Forbidden("This token opens only its own encounter.")
            if caller.role not in route.roles:
                raise Forbidden(f"A {caller.role} token may not do this.")

        raw, content_type = b"", headers.get(b"content-type", b"")
        try:
            for each in path.values():
                if len(each) > limits.ID_LENGTH:
                    raise Invalid(f"An id in the path has more than {limits.ID_LENGTH} characters.")
            query = bodies.parse_query(route.query, fields) if route.query else None
            body = None
            if route.body is not None:
                raw = await bodies.read_body(receive, headers, limits.BODY_BYTES)
                body = bodies.parse_body(route.body, raw, content_type)
            if scope["query_string"] and route.query is None and route.method != "GET":
                given = scope["query_string"][:100].decode(errors="replace")
                raise Invalid(f"This route takes no query, so remove `?{given}`.")
            if (
                self._takes_commands
                and len(headers.get(b"idempotency-key", b"")) > limits.KEY_LENGTH
            ):
                raise Invalid(f"Idempotency-Key has more than {limits.KEY_LENGTH} characters.")
        except Refused as refusal:
            if self._takes_commands:
                await turned_away.keep_trace(self.service, id, caller, raw, content_type, refusal)
            raise
        return Call(
            self.service, caller, id, path, query, body, headers, scope.get("root_path", "")
        )

    async def _trace_expired(
        self, id: str, token: str, receive: Receive, headers: Mapping[bytes, bytes]
    ) -> None:
        """A token that never was one leaves no trace, or anyone could write to a fight's record."""
        with suppress(Refused):
            caller = await self.service.tokens.former_holder(token)
            raw = await bodies.read_body(receive, headers, turned_away.READ_BYTES)
            kind, refusal = (
                headers.get(b"content-type", b""),
                Unauthorized("Its token had expired."),
            )
            await turned_away.keep_trace(self.service, id, caller, raw, kind, refusal)


def _credential(headers: Mapping[bytes, bytes], in_query: list[str] | None) -> str | None:
    if (header := headers.get(b"authorization")) is None:
        return in_query[0] if in_query else None
    scheme, _, credential = header.decode(errors="replace").partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthorized("Send `Authorization: Bearer <key or token>`.")
    return credential.strip()

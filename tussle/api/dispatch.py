"""The one path of every request: who calls, whether they may, what they sent, then the handler."""

import logging
from collections.abc import Mapping
from time import perf_counter

from starlette.types import Receive, Scope, Send

from tussle import limits
from tussle.api import bodies, replies
from tussle.api.route import Call, Download, Reply, Route
from tussle.errors import Forbidden, Invalid, Refused, Unauthorized
from tussle.service.access import Caller
from tussle.service.service import Service

log = logging.getLogger(__name__)

_NOBODY = Caller("spectator", "nobody")


class Endpoint:
    def __init__(self, route: Route, service: Service) -> None:
        self.route = route
        self.service = service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        accept = headers.get(b"accept", b"")
        service = self.service
        started, call = perf_counter(), None
        try:
            call = await self._call(service, scope, receive, headers)
            result = await self.route.handler(call)
        except Refused as refusal:
            self._record(service, call, refusal.code, started)
            await replies.send_refusal(send, refusal, accept)
        except Exception:
            self._record(service, call, "internal", started)
            log.exception("A request failed", extra={"route": self.route.path})
            document = replies.problem(500, "internal", "Tussle failed. Its log says how.")
            await replies.send_problem(send, document, accept, [])
        else:
            self._record(service, call, "ok", started)
            if isinstance(result, Download):
                with service.metrics.streams.track_inprogress():
                    await replies.send_download(send, receive, result)
            elif isinstance(result, Reply):
                await replies.send_data(send, result.status, result.body, accept)
            else:
                await replies.send_data(send, 200, result, accept)

    def _record(self, service: Service, call: Call | None, code: str, started: float) -> None:
        operation, seconds = self.route.handler.__name__, perf_counter() - started
        service.metrics.request(operation, code, seconds)
        if log.isEnabledFor(logging.DEBUG):
            fields = {"operation": operation, "code": code, "ms": round(seconds * 1000, 2)}
            if call is not None:
                fields |= {"encounter": call.id or None, "token_id": call.caller.id or None}
            log.debug("Request", extra=fields)

    async def _call(
        self, service: Service, scope: Scope, receive: Receive, headers: Mapping[bytes, bytes]
    ) -> Call:
        route = self.route
        fields = bodies.query_fields(scope["query_string"]) if scope["query_string"] else {}
        path = scope["path_params"]
        id = path.get("id", "")

        caller = _NOBODY
        if route.roles is not None:
            if fault := bodies.path_fault(scope["raw_path"]):
                raise Invalid(fault)
            in_query = fields.pop("token", None) if route.streams else None
            caller = await service.tokens.identify(_credential(headers, in_query))
            if in_query and not caller.id:
                raise Forbidden("The master key does not belong in a URL. Use a token.")
            if caller.encounter not in (None, id):
                raise Forbidden("This token opens only its own encounter.")
            if caller.role not in route.roles:
                raise Forbidden(f"A {caller.role} token may not do this.")

        if any(len(value) > limits.ID_LENGTH for value in path.values()):
            raise Invalid(f"An id in the path has more than {limits.ID_LENGTH} characters.")
        query = bodies.parse_query(route.query, fields) if route.query else None
        if scope["query_string"] and route.query is None and route.method != "GET":
            given = scope["query_string"][:100].decode(errors="replace")
            raise Invalid(f"This route takes no query, so remove `?{given}`.")
        body = None
        if route.body is not None:
            raw = await bodies.read_body(receive, headers, limits.BODY_BYTES)
            body = bodies.parse_body(route.body, raw, headers.get(b"content-type", b""))
        return Call(service, caller, id, path, query, body, headers)


def _credential(headers: Mapping[bytes, bytes], in_query: list[str] | None) -> str | None:
    if (header := headers.get(b"authorization")) is None:
        return in_query[0] if in_query else None
    scheme, _, credential = header.decode(errors="replace").partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthorized("Send `Authorization: Bearer <key or token>`.")
    return credential.strip()

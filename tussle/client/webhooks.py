"""One method for each route of webhooks, named as its `operationId`."""

# mypy: warn-return-any=False
# JSON has no static type. A test holds each annotation to the type that its route sends.

from collections.abc import Sequence
from typing import Literal

from tussle.client.modes import call
from tussle.client.requests import given, segment
from tussle.client.routes import Routes, _several
from tussle.projections.documents import DeliveryDocument
from tussle.protocol.webhooks import WebhookDocument


def _path(name: str, tail: str = "") -> str:
    return f"/v1/webhooks/{segment(name)}{tail}"


class WebhookRoutes(Routes):
    @call
    async def create_webhook(
        self,
        name: str,
        url: str,
        *,
        types: Sequence[str] = (),
        forks: bool | None = None,
        start: Literal["oldest", "end"] | None = None,
        timeout: float | None = None,
        retry_delays: Sequence[float] | None = None,
    ) -> str:
        """Its secret. The same settings again give the same secret, and may change `url`."""
        body = given(url=url, types=_several(types) or None, forks=forks, start=start)
        body |= given(timeout=timeout, retry_delays=retry_delays)
        return (await self._send("PUT", _path(name), body))["secret"]

    @call
    async def list_webhooks(self) -> list[WebhookDocument]:
        return (await self._get("/v1/webhooks"))["webhooks"]

    @call
    async def describe_webhook(self, name: str) -> WebhookDocument:
        return await self._get(_path(name))

    @call
    async def delete_webhook(self, name: str) -> None:
        await self._send("DELETE", _path(name))

    @call
    async def rotate_webhook_secret(self, name: str, *, overlap: float | None = None) -> str:
        """The new secret. Never repeated: after `Unreachable`, `create_webhook` shows it."""
        path, body = _path(name, "/rotations"), given(overlap=overlap)
        return (await self._send("POST", path, body, repeatable=False))["secret"]

    @call
    async def skip_webhook_gap(self, name: str) -> WebhookDocument:
        return await self._send("POST", _path(name, "/skips"))

    @call
    async def list_webhook_dead_letters(
        self, name: str, *, limit: int | None = None
    ) -> list[DeliveryDocument]:
        return (await self._get(_path(name, "/dead-letters"), limit=limit))["deliveries"]

    @call
    async def retry_webhook_dead_letters(self, name: str, ids: Sequence[str]) -> int:
        return await self._count(_path(name, "/dead-letters/retries"), ids)

    @call
    async def discard_webhook_dead_letters(self, name: str, ids: Sequence[str]) -> int:
        return await self._count(_path(name, "/dead-letters/discards"), ids)

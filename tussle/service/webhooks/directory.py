"""Creates, finds, changes and deletes webhooks, in the store that every worker shares."""

import logging
from contextlib import suppress

from msgspec import msgpack
from msgspec.structs import replace

from tussle import limits
from tussle.errors import Exists, NotFound, TooLarge
from tussle.events.store import Store
from tussle.events.store.named_records import NamedRecords
from tussle.events.subscriptions import WebhookGroups
from tussle.projections.deliveries import lag_document
from tussle.protocol.webhooks import WebhookDocument, WebhookFailure
from tussle.service.unstored_results import consumers_reader
from tussle.service.webhooks.webhook import RETRY_DELAYS, Webhook, WebhookRequest

log = logging.getLogger(__name__)

_decode = msgpack.Decoder(Webhook).decode


class Webhooks:
    """A webhook's record is written before its group and deleted after it.

    So a request that was cut off between the two is completed by sending it again.
    """

    def __init__(self, store: Store) -> None:
        self.groups = WebhookGroups(store, reader=consumers_reader(store))
        self.now = store.clock.now_ms
        self._latest: dict[str, Webhook] = {}
        self._records = NamedRecords(store, b"webhooks", "webhook")
        self._failures = NamedRecords(store, b"webhook-failures", "webhook")

    async def names(self) -> list[str]:
        return list(await self._records.all())

    async def find(self, name: str) -> Webhook:
        webhook = self._latest[name] = _decode(await self._record(name))
        return webhook

    def is_current(self, webhook: Webhook) -> bool:
        """False once this process has changed it. Another's change shows at the next `find`."""
        return self._latest.get(webhook.group.name) == webhook

    async def put(self, name: str, asked: WebhookRequest) -> tuple[Webhook, bool]:
        """The webhook, and whether it is new. One that exists can change only its URL.

        One that was paused goes on.
        """
        if len(set(await self.names()) - {name}) >= limits.WEBHOOKS:
            raise TooLarge(f"There can be at most {limits.WEBHOOKS} webhooks. Delete one first.")
        while True:
            record = await self._records.get(name)
            old = _decode(record) if record else None
            wanted = Webhook.new(name, asked, old.retry_delays if old else RETRY_DELAYS)
            webhook = replace(old, url=wanted.url, paused=False) if old else wanted
            if (webhook.group, webhook.retry_delays) != (wanted.group, wanted.retry_delays):
                raise Exists(
                    f"The webhook {name!r} exists with other settings, and only `url` can change."
                    " Delete it first, or use another name."
                )
            if await self._replace(record, webhook):
                return webhook, await self.groups.create(webhook.group)

    async def rotate(self, name: str, overlap: float) -> Webhook:
        while True:
            record = await self._record(name)
            webhook = _decode(record).rotated(self.now() + round(overlap * 1000))
            if await self._replace(record, webhook):
                return webhook

    async def pause(self, name: str, url: str) -> None:
        """Because this URL answered 410. A webhook that has been moved since goes on."""
        while True:
            record = await self._record(name)
            if (webhook := _decode(record)).paused or webhook.url != url:
                return
            if await self._replace(record, replace(webhook, paused=True)):
                message = "The receiver answered 410, so its webhook is paused. PUT it to go on."
                log.error(message, extra={"webhook": name})
                return

    async def delete(self, name: str) -> None:
        await self._failures.delete(name)
        with suppress(NotFound):
            await self.groups.delete(name)
        deleted = await self._records.delete(name)
        self._latest.pop(name, None)
        if not deleted:
            raise _missing(name)

    async def note_failure(self, name: str, encounter: str, detail: str) -> None:
        failure = WebhookFailure(at=self.now(), encounter=encounter, detail=detail)
        await self._failures.put(name, msgpack.encode(failure))

    async def describe(self, name: str) -> WebhookDocument:
        webhook = await self.find(name)
        lag, failure = await self.groups.lag(name), await self._failures.get(name)
        return {
            "name": name,
            "url": webhook.url,
            "types": sorted(webhook.group.types) if webhook.group.types else None,
            "forks": bool(webhook.group.forks),
            "start": webhook.group.start,
            "timeout": webhook.timeout,
            "retry_delays": list(webhook.retry_delays),
            "paused": webhook.paused,
            "lag": lag_document(lag),
            "last_failure": msgpack.decode(failure, type=WebhookFailure) if failure else None,
        }

    async def _replace(self, record: bytes, webhook: Webhook) -> bool:
        name = webhook.group.name
        if replaced := await self._records.replace(name, record, msgpack.encode(webhook)):
            self._latest[name] = webhook
        return replaced

    async def _record(self, name: str) -> bytes:
        if record := await self._records.get(name):
            return record
        raise _missing(name)


def _missing(name: str) -> NotFound:
    return NotFound(f"There is no webhook {name!r}.")

"""Creates, finds, changes and deletes webhooks, in the store that every worker shares."""

from contextlib import suppress

from msgspec import msgpack
from msgspec.structs import replace

from tussle import limits
from tussle.errors import Exists, NotFound, TooLarge
from tussle.events.store import Store
from tussle.events.subscriptions.webhook_groups import WebhookGroups
from tussle.events.subscriptions.webhook_records import WebhookRecords
from tussle.events.wall_clock import now_ms
from tussle.projections.deliveries import lag_document
from tussle.protocol.webhooks import WebhookDocument, WebhookFailure
from tussle.service.webhooks.webhook import Webhook, WebhookRequest

_decode = msgpack.Decoder(Webhook).decode


class Webhooks:
    """A webhook's record is written before its group and deleted after it.

    So a request that was cut off between the two is completed by sending it again.
    """

    def __init__(self, store: Store) -> None:
        self.groups = WebhookGroups(store)
        self._records = WebhookRecords(store, b"webhooks")
        self._failures = WebhookRecords(store, b"webhook-failures")

    async def names(self) -> list[str]:
        return await self._records.names()

    async def find(self, name: str) -> Webhook:
        return _decode(await self._record(name))

    async def put(self, name: str, asked: WebhookRequest) -> tuple[Webhook, bool]:
        """The webhook, and whether it is new. One that exists can change only its URL."""
        wanted = Webhook.new(name, asked)
        if len(set(await self.names()) - {name}) >= limits.WEBHOOKS:
            raise TooLarge(f"There can be at most {limits.WEBHOOKS} webhooks. Delete one first.")
        while True:
            record = await self._records.get(name)
            webhook = replace(_decode(record), url=wanted.url) if record else wanted
            if (webhook.group, webhook.retry_delays) != (wanted.group, wanted.retry_delays):
                raise Exists(
                    f"The webhook {name!r} exists with other settings, and only `url` can change."
                    " Delete it first, or use another name."
                )
            if await self._records.replace(name, record, msgpack.encode(webhook)):
                return webhook, await self.groups.create(webhook.group)

    async def rotate(self, name: str, overlap: float) -> Webhook:
        while True:
            record = await self._record(name)
            webhook = _decode(record).rotated(now_ms() + round(overlap * 1000))
            if await self._records.replace(name, record, msgpack.encode(webhook)):
                return webhook

    async def delete(self, name: str) -> None:
        await self._failures.delete(name)
        with suppress(NotFound):
            await self.groups.delete(name)
        if not await self._records.delete(name):
            raise _missing(name)

    async def note_failure(self, name: str, encounter: str, detail: str) -> None:
        failure = WebhookFailure(at=now_ms(), encounter=encounter, detail=detail)
        await self._failures.put(name, msgpack.encode(failure))

    async def describe(self, name: str) -> WebhookDocument:
        webhook = await self.find(name)
        lag, failure = await self.groups.lag(name), await self._failures.get(name)
        return {
            "name": name,
            "url": webhook.url,
            "types": sorted(webhook.group.types) if webhook.group.types else None,
            "forks": webhook.group.forks,
            "start": webhook.group.start,
            "timeout": webhook.timeout,
            "retry_delays": list(webhook.retry_delays),
            "lag": lag_document(lag),
            "last_failure": msgpack.decode(failure, type=WebhookFailure) if failure else None,
        }

    async def _record(self, name: str) -> bytes:
        if record := await self._records.get(name):
            return record
        raise _missing(name)


def _missing(name: str) -> NotFound:
    return NotFound(f"There is no webhook {name!r}.")

"""The consumer groups of webhooks, which the service reads beside its players' commands."""

from collections.abc import Collection, Mapping, Sequence
from random import sample
from typing import Any

from tussle.events.store import Store
from tussle.events.store.keys import Partition
from tussle.events.store.servers import Script
from tussle.events.subscriptions.groups import WEBHOOK_GROUPS, Delivery, Groups, _Registered


class WebhookGroups(Groups):
    """Apart from the consumers' groups, so that no consumer's token can take a delivery.

    A script goes through all that waits in its partition, which behind a dead receiver takes
    about a millisecond. So these groups run as few as they can, and one at a time.
    """

    def __init__(self, store: Store) -> None:
        super().__init__(store, registry=WEBHOOK_GROUPS)

    async def read_beside(
        self, name: str, consumer: str, limit: int, ids: Collection[str]
    ) -> list[Delivery]:
        """Reads only the partitions of these deliveries, which have what their fights did next."""
        partitions = list(self._entries(ids))
        in_any_order = sample(partitions, len(partitions))
        return (await self._take(await self._find(name), consumer, limit, in_any_order))[0]

    async def _run(
        self, found: _Registered, script: Script, args: Mapping[Partition, Sequence[Any]]
    ) -> list[Any]:
        replies = []
        for partition, words in args.items():
            replies += await super()._run(found, script, {partition: words})
        return replies

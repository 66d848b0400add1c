"""TLS to a server whose address was announced by a Cluster or by Sentinels."""

import ssl
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from redis.asyncio.connection import SSLConnection


class AnnouncedTLS(SSLConnection):
    """Its certificate may be for that address, or for one of the `other_names`.

    Servers announce IP addresses unless they are told otherwise, and few certificates name those.
    """

    def __init__(self, *, other_names: Sequence[str] = (), **options: Any) -> None:
        super().__init__(**options)
        self.names = [self.host, *other_names]
        self._name = self.host

    def _connection_arguments(self) -> Mapping[str, Any]:
        return {**super()._connection_arguments(), "server_hostname": self._name}

    async def _connect(self) -> None:
        *others, last = dict.fromkeys(self.names)
        for name in others:
            with suppress(ssl.SSLCertVerificationError):
                return await self._connect_as(name)
        return await self._connect_as(last)

    async def _connect_as(self, name: str) -> None:
        self._name = name
        await super()._connect()  # type: ignore[no-untyped-call]

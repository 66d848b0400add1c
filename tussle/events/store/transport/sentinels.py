"""Asks Redis Sentinels which server is the primary."""

import asyncio
from typing import Any

from redis import exceptions
from redis.asyncio.sentinel import MasterNotFoundError, Sentinel

from tussle.events.store.transport.failures import Cause, Outlook, RedisFailure, unavailable

Address = tuple[str, int]

NO_PRIMARY = Cause("The Sentinels have no working primary to name", Outlook.MAY_PASS)
UNKNOWN_NAME = Cause("The Sentinels watch no primary of the URL's name")
WRONG_LOGIN = Cause("The Sentinels refused the login (see sentinel_username and sentinel_password)")
UNREACHABLE = Cause("No Sentinel can be reached", Outlook.MAY_PASS)


class Sentinels:
    def __init__(
        self, addresses: list[Address], name: str, options: dict[str, Any], timeout: float
    ) -> None:
        # They are asked in turn, so one that hangs must leave time for the others.
        times = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), timeout / 4)
        self._client = Sentinel(addresses, sentinel_kwargs=options | times | {"protocol": 2})
        self._name = name

    async def primary(self) -> Address:
        try:
            address: Address = await self._client.discover_master(self._name)
        except MasterNotFoundError:
            raise RedisFailure(await self._why_none()) from None
        except exceptions.RedisError as error:
            raise unavailable(error) from None
        return address

    async def close(self) -> None:
        await self._client.aclose()

    async def _why_none(self) -> Cause:
        """redis-py raises one error for every reason."""
        asked = (each.sentinel_masters() for each in self._client.sentinels)
        replies = await asyncio.gather(*asked, return_exceptions=True)
        if watched := [reply for reply in replies if isinstance(reply, dict)]:
            return NO_PRIMARY if any(self._name in names for names in watched) else UNKNOWN_NAME
        if any(isinstance(reply, exceptions.AuthenticationError) for reply in replies):
            return WRONG_LOGIN
        causes = (unavailable(each).cause for each in replies if isinstance(each, Exception))
        return next((each for each in causes if each.outlook is Outlook.LASTING), UNREACHABLE)

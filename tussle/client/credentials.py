"""Signs requests with a key or a token, or with the key that a service beside us has made."""

from msgspec.structs import replace
from yarl import URL

from tussle.client.wire import Attempt, Reply, Wire
from tussle.errors import Invalid, Unauthorized
from tussle.protocol import kept_key


class Credential:
    """With None, it looks for the key once the service asks, since a client may be the older."""

    def __init__(self, url: URL, given: str | None) -> None:
        self._address = (url.raw_host or "", url.port or 0) if given is None else None
        self._key: str | None = (given or "").strip() or None
        if self._key and not self._key.isprintable():
            raise Invalid("The key or token has a line break or a control character in it.")

    async def send(self, wire: Wire, attempt: Attempt) -> Reply:
        tried = self._key
        reply = await wire.send(_signed(attempt, tried))
        if reply.status == Unauthorized.status and self._address:
            self._key = kept_key.found(*self._address)
            if self._key != tried:
                reply.release()
                return await wire.send(_signed(attempt, self._key))
        return reply


def _signed(attempt: Attempt, key: str | None) -> Attempt:
    if key is None:
        return attempt
    return replace(attempt, headers={**attempt.headers, "Authorization": f"Bearer {key}"})

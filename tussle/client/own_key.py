"""Signs a client in to a service that was started beside it and made its own key."""

from collections.abc import Generator

import httpx

from tussle.protocol import kept_key


class OwnKey(httpx.Auth):
    """It looks for the key when the service asks for one, since a client may be the older."""

    def __init__(self) -> None:
        self._key: str | None = None

    def auth_flow(self, request: httpx.Request) -> Generator[httpx.Request, httpx.Response, None]:
        tried = self._key
        if (yield _signed(request, tried)).status_code == httpx.codes.UNAUTHORIZED:
            self._key = kept_key.found(request.url.host, request.url.port or 80)
            if self._key != tried:
                yield _signed(request, self._key)


def _signed(request: httpx.Request, key: str | None) -> httpx.Request:
    request.headers.pop("Authorization", None)
    if key:
        request.headers["Authorization"] = f"Bearer {key}"
    return request

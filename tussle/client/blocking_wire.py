"""The wire of `Client`, on urllib3. Its coroutines never suspend."""

import ssl
import time
from collections.abc import Mapping
from functools import lru_cache

import urllib3
from urllib3 import exceptions

from tussle.client.wire import Attempt, Cut, Endpoint

IDLE_CONNECTIONS = 100
_PART_BYTES = 1 << 16
_ONCE = urllib3.Retry(False)
_timeouts = lru_cache(16)(urllib3.Timeout)


class BlockingWire:
    def __init__(self, endpoint: Endpoint) -> None:
        self._timeout, origin = endpoint.timeout, str(endpoint.origin)
        # Without a tunnel, a proxy is told the whole URL.
        self._prefix = origin if endpoint.proxy and not endpoint.tls else ""
        self._pool = _manager(endpoint).connection_from_url(origin)

    async def send(self, attempt: Attempt) -> "_Reply":
        # As text, a value would be sent in Latin-1.
        headers = {name: value.encode() for name, value in attempt.headers.items()}
        try:
            response = self._pool.urlopen(
                attempt.method,
                self._prefix + attempt.target,
                attempt.body,
                {"Accept-Encoding": "gzip", **headers},  # type: ignore[dict-item]
                retries=_ONCE,
                redirect=False,
                assert_same_host=False,
                timeout=_timeouts(connect=self._timeout, read=attempt.silence),
                preload_content=False,
            )
        except exceptions.HTTPError as error:
            raise _cut(error) from error
        return _Reply(response)

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251

    async def close(self) -> None:
        self._pool.close()


class _Reply:
    def __init__(self, response: urllib3.BaseHTTPResponse) -> None:
        self._response, self.status = response, response.status
        self.headers: Mapping[str, str] = response.headers

    async def whole(self) -> bytes:
        try:
            return self._response.read()
        except exceptions.HTTPError as error:
            raise _cut(error) from error

    async def part(self) -> bytes:
        try:
            return self._response.read1(_PART_BYTES)
        except exceptions.HTTPError as error:
            raise _cut(error) from error

    def release(self) -> None:
        """A connection whose reply was read to its end is back in the pool already."""
        self._response.close()
        self._response.release_conn()


def _manager(endpoint: Endpoint) -> urllib3.PoolManager:
    if (proxy := endpoint.proxy) is None:
        return urllib3.PoolManager(maxsize=IDLE_CONNECTIONS, ssl_context=endpoint.tls)
    login = proxy.user and f"{proxy.user}:{proxy.password or ''}"
    return urllib3.ProxyManager(
        str(proxy.origin()),
        proxy_headers=urllib3.make_headers(proxy_basic_auth=login),
        maxsize=IDLE_CONNECTIONS,
        ssl_context=endpoint.tls,
    )


def _cut(error: BaseException) -> Cut:
    """urllib3 wraps what happened in errors whose words are about its own objects."""
    sent = True
    while True:
        if isinstance(error, exceptions.ConnectTimeoutError | ssl.SSLCertVerificationError):
            sent = False
        cause = error.__cause__ or error.__context__
        if cause is None or not isinstance(error, exceptions.HTTPError):
            return Cut(str(error) or type(error).__name__, sent=sent)
        error = cause

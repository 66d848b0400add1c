"""Reads a Redis URL into a way to make connections."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from redis import exceptions
from redis.asyncio.connection import AbstractConnection, Connection, SSLConnection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from tussle.errors import Invalid
from tussle.events.store.transport.sentinels import Address, Sentinels
from tussle.events.store.transport.tls import AnnouncedTLS

REPLY_SECONDS = 4.0
SENTINEL_PORT = 26379

_SENTINEL_URL = re.compile(
    r"(?P<scheme>rediss?)\+sentinel://(?P<login>[^/?#]*@)?(?P<hosts>[^/?#@]+)"
    r"/(?P<name>[^/?#@]+)(?P<rest>(/\d*)?(\?.*)?)",
    re.IGNORECASE,
)


class Endpoint(NamedTuple):
    connection: Callable[..., AbstractConnection]
    """Takes `host` and `port`, for another server with the same login and TLS."""
    timeout: float
    sentinels: Sentinels | None = None


def in_memory() -> Endpoint:
    from fakeredis import FakeServer  # Slow to import, and unused with a real server.
    from fakeredis.aioredis import FakeAsyncRedisConnection

    server = FakeServer()
    connection = partial(FakeAsyncRedisConnection, server=server, protocol=2, socket_timeout=None)
    return Endpoint(connection, 60.0)


def from_url(url: str) -> Endpoint:
    if (endpoint := _if_valid(url := url.strip())) is None:
        raise Invalid(_fault_in(url))
    if isinstance(sample := endpoint.connection(), SSLConnection):
        _check_tls_files(sample)
    return endpoint


def _if_valid(url: str) -> Endpoint | None:
    try:
        endpoint = _parse(url)
        endpoint.connection()
    except (ValueError, TypeError, AttributeError, OSError, exceptions.RedisError):
        return None  # The error's own text can quote the password.
    return endpoint


def _fault_in(url: str) -> str:
    base, _, query = url.partition("?")
    if "@" not in query and _if_valid(base):  # With an @, the query may be part of a password.
        for name, value in parse_qsl(query):
            if not _if_valid(f"{base}?{urlencode({name: value})}"):
                return (
                    f"The Redis URL has the option {name!r}, which Tussle does not take, or not "
                    "with that value and scheme. The query takes redis-py's connection options."
                )
    return (
        "The Redis URL is not valid. Write redis://[USER:PASSWORD@]HOST[:PORT][/DB], "
        "rediss://... for TLS, unix:///PATH or redis+sentinel://HOST:PORT,HOST:PORT/NAME, and "
        "percent-encode the password."
    )


def _parse(url: str) -> Endpoint:
    if watched := _SENTINEL_URL.fullmatch(url):
        url = f"{watched['scheme']}://{watched['login'] or ''}{watched['rest']}"
    options: dict[str, Any] = dict(parse_url(url))
    kind = options.pop("connection_class", Connection)
    timeout = options.get("socket_timeout") or REPLY_SECONDS
    sentinels, hosts = None, [options.get("host", "localhost")]
    if watched:
        theirs = {name: value for name, value in options.items() if name.startswith("ssl_")}
        theirs["ssl"] = kind is SSLConnection
        theirs["username"] = options.pop("sentinel_username", None)
        theirs["password"] = options.pop("sentinel_password", None)
        addresses = [_address(each) for each in watched["hosts"].split(",")]
        sentinels = Sentinels(addresses, unquote(watched["name"]), theirs, timeout)
        hosts = [host for host, _ in addresses]
    if kind is SSLConnection:
        kind = partial(AnnouncedTLS, other_names=hosts)
    # The links keep the time and the servers retry, for a whole batch at once.
    options |= {
        "protocol": 2,
        "decode_responses": False,
        "socket_timeout": None,
        "retry": Retry(NoBackoff(), 0),
    }
    return Endpoint(partial(kind, **options), timeout, sentinels)


def _address(text: str) -> Address:
    parts = urlsplit(f"//{text}")
    if not parts.hostname:
        raise ValueError
    return parts.hostname, parts.port or SENTINEL_PORT


def _check_tls_files(connection: SSLConnection) -> None:
    """redis-py reads them as it connects, where a fault would pass for one of the network."""
    tls = connection.ssl_context
    files = {"ssl_ca_certs": tls.ca_certs, "ssl_certfile": tls.certfile, "ssl_keyfile": tls.keyfile}
    given = {option: path for option, path in files.items() if path}
    for option, path in given.items():
        try:
            Path(path).read_bytes()
        except (OSError, ValueError) as error:
            raise Invalid(f"The Redis URL's {option} cannot be read. {error}.") from None
    try:
        tls.get()
    except (OSError, TypeError) as error:
        raise Invalid(
            f"The Redis URL's TLS options ({', '.join(given)}) cannot be used. Each file must be "
            f"PEM, and a key must come with its own certificate. OpenSSL says: {error}."
        ) from None

"""What went wrong with Redis, in words that quote no address, password or argument."""

import ssl
from enum import Enum, auto
from typing import NamedTuple

from redis import exceptions

from tussle.errors import StoreUnavailable

TIMEOUTS = (TimeoutError, exceptions.TimeoutError)


class Outlook(Enum):
    """Whether waiting helps."""

    MAY_PASS = auto()
    WILL_PASS = auto()
    LASTING = auto()


class Cause(NamedTuple):
    text: str
    outlook: Outlook = Outlook.LASTING


class Announced(NamedTuple):
    """An address that is not the URL's own, and who gave it: the Cluster or the Sentinels."""

    address: str
    by: str


class RedisFailure(StoreUnavailable):
    """`announced` is set if the fault may lie in an address. It is for the operator alone."""

    def __init__(self, cause: Cause, announced: Announced | None = None) -> None:
        where = f" at the address given by {announced.by}" if announced else ""
        super().__init__(f"{cause.text}{where}. Try again, with the same idempotency key if any.")
        self.cause = cause
        self.announced = announced

    @property
    def for_the_operator(self) -> str:
        if not (announced := self.announced):
            return self.cause.text
        return f"{self.cause.text} at {announced.address}, the address given by {announced.by}"


class HungUp(exceptions.ConnectionError):
    """The server took a new connection, and closed it without a reply."""


class ReplicasBehind(exceptions.RedisError):
    """Too few replicas confirmed in time."""


UNREACHABLE = Cause("Redis cannot be reached", Outlook.MAY_PASS)
SILENT = Cause("Redis did not answer in time", Outlook.MAY_PASS)
NO_PERMISSION = Cause("The Redis user lacks a permission")
OUT_OF_MEMORY = Cause("Redis is out of memory")
BEHIND = Cause("Too few Redis replicas confirmed in time", Outlook.MAY_PASS)
STREAM_DAMAGED = Cause("Redis has lost a part of this fight, as it can when it evicts keys")

BY_TYPE: tuple[tuple[type[Exception] | tuple[type[Exception], ...], Cause], ...] = (
    (TIMEOUTS, SILENT),
    (ReplicasBehind, BEHIND),
    (exceptions.AuthenticationError, Cause("Redis refused the user name or password")),
    (exceptions.NoPermissionError, NO_PERMISSION),
    (exceptions.BusyLoadingError, Cause("Redis is loading its data", Outlook.WILL_PASS)),
    (exceptions.OutOfMemoryError, OUT_OF_MEMORY),
    (exceptions.ReadOnlyError, Cause("Redis is a read-only replica")),
    (exceptions.ClusterDownError, Cause("The Redis Cluster is down", Outlook.MAY_PASS)),
    (
        (exceptions.TryAgainError, exceptions.AskError),
        Cause("Redis is moving this data to another node", Outlook.MAY_PASS),
    ),
    (
        # Redis's TLS alert is usually lost in the reset. A proxy before a dead Redis hangs up too.
        HungUp,
        Cause(
            "Redis hung up on a new connection, as it does when it wants TLS (rediss://) or a "
            "client certificate that it trusts (ssl_certfile and ssl_keyfile)",
            Outlook.MAY_PASS,
        ),
    ),
)

# What redis-py has no exception type for, by a part of the message from Redis or OpenSSL.
BY_MESSAGE = {
    "OOM command": OUT_OF_MEMORY,
    "MISCONF": Cause("Redis cannot write to its disk"),
    "NOREPLICAS": Cause("Redis has too few replicas to accept a write", Outlook.MAY_PASS),
    "BUSY Redis": Cause("Redis is busy with another client's script"),
    "max number of clients": Cause("Redis has too many clients", Outlook.MAY_PASS),
    "WRONGTYPE": Cause("Another program has overwritten one of Tussle's keys in Redis"),
    "DAMAGED": STREAM_DAMAGED,
    "ACL failure": NO_PERMISSION,
    "DB index": Cause("Redis has no database with the URL's number"),
    "SELECT is not allowed": Cause("A Redis Cluster has only database 0"),
    "mismatch, certificate": Cause("Redis's TLS certificate is for another host name"),
    "certificate has expired": Cause("Redis's TLS certificate has expired"),
    "CERTIFICATE_VERIFY_FAILED": Cause("Redis's TLS certificate is not trusted (see ssl_ca_certs)"),
    "_ALERT_": Cause(
        "Redis refused the TLS connection, as it does when it wants a client certificate that it "
        "trusts (ssl_certfile and ssl_keyfile)"
    ),
    "WRONG_VERSION_NUMBER": Cause("Redis does not speak TLS, and the URL asks for it"),
}


def unavailable(error: BaseException, announced: Announced | None = None) -> RedisFailure:
    cause = _cause(error)
    return RedisFailure(cause, announced if cause in (UNREACHABLE, SILENT) else None)


def is_hang_up(error: exceptions.ConnectionError) -> bool:
    """Whether a connection failed at its other end, with no reason given."""
    origin = error.__cause__ or error.__context__
    closed = (ConnectionResetError, BrokenPipeError, ssl.SSLEOFError)
    return _cause(error) is UNREACHABLE and (origin is None or isinstance(origin, closed))


def _cause(error: BaseException) -> Cause:
    for kind, cause in BY_TYPE:
        if isinstance(error, kind):
            return cause
    message = str(error)
    for part, cause in BY_MESSAGE.items():
        if part in message:
            return cause
    if isinstance(error, exceptions.ResponseError):
        # Redis puts arguments in quotes.
        return Cause("Redis refused a command: " + message.partition("'")[0][:160].rstrip(". "))
    return UNREACHABLE

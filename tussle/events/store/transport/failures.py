"""What went wrong with Redis, in words that quote no address, password or argument."""

import re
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
    advice: str = ""
    """What the operator can do about it."""


class Announced(NamedTuple):
    """An address that is not the URL's own, and who gave it: the Cluster or the Sentinels."""

    address: str
    by: str


class RedisFailure(StoreUnavailable):
    """`announced` is set if the fault may lie in an address. It is for the operator alone."""

    def __init__(self, cause: Cause, announced: Announced | None = None) -> None:
        where = f" at the address given by {announced.by}" if announced else ""
        retry = "Try again, with the same idempotency key if any."
        super().__init__(". ".join(filter(None, [cause.text + where, cause.advice, retry])))
        self.cause = cause
        self.announced = announced

    @property
    def for_the_operator(self) -> str:
        return ". ".join(filter(None, [self.problem, self.cause.advice]))

    @property
    def problem(self) -> str:
        if not (announced := self.announced):
            return self.cause.text
        return f"{self.cause.text} at {announced.address}, the address given by {announced.by}"


class HungUp(exceptions.ConnectionError):
    """The server took a new connection, and closed it without a reply."""


class ReplicasBehind(exceptions.RedisError):
    """Too few replicas confirmed in time."""


class NotDurable(exceptions.ResponseError):
    """Tussle's own refusal to use a server that can lose an acknowledged write."""

    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(problem)
        accept = "accept the risk with --allow-data-loss (allow_data_loss on Embedded)"
        self.cause = Cause(problem, advice=f"{remedy}, or {accept}")


UNREACHABLE = Cause("Redis cannot be reached", Outlook.MAY_PASS)
SILENT = Cause("Redis did not answer in time", Outlook.MAY_PASS)
NO_PERMISSION = Cause("The Redis user lacks a permission")
OUT_OF_MEMORY = Cause("Redis is out of memory")
BEHIND = Cause(
    "Too few Redis replicas confirmed in time",
    Outlook.MAY_PASS,
    "If they have gone for good, start the service with --replicas 0, or as many as are left",
)
WRONG_NAME = Cause(
    "Redis's TLS certificate is for another host name",
    advice="It must name the URL's host, or the address that the server announces",
)
ALLOW_COMMANDS = "Allow the commands that docs/operations.md lists"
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
    "Unknown Redis command": Cause("Redis lacks a command. The next start will name it"),
}

_BY_TLS_MESSAGE = {
    "mismatch, certificate": WRONG_NAME,
    "certificate has expired": Cause("Redis's TLS certificate has expired"),
    "CERTIFICATE_VERIFY_FAILED": Cause("Redis's TLS certificate is not trusted (see ssl_ca_certs)"),
    "_ALERT_": Cause(
        "Redis refused the TLS connection, as it does when it wants a client certificate that it "
        "trusts (ssl_certfile and ssl_keyfile)"
    ),
    "WRONG_VERSION_NUMBER": Cause("Redis does not speak TLS, and the URL asks for it"),
}

_OF_ONE_ADDRESS = {UNREACHABLE, SILENT, *_BY_TLS_MESSAGE.values()}

_BLOCKED = re.compile(r"(unknown command|no permissions to run the) ['`]([\w|]+)['`]")


def unavailable(error: BaseException, announced: Announced | None = None) -> RedisFailure:
    cause = _cause(error)
    return RedisFailure(cause, announced if cause in _OF_ONE_ADDRESS else None)


def is_blocked(reply: object) -> bool:
    """Whether the server lacks the command, or denies it to this user."""
    return isinstance(reply, exceptions.ResponseError) and bool(_BLOCKED.search(str(reply)))


def is_hang_up(error: exceptions.ConnectionError) -> bool:
    """Whether a connection failed at its other end, with no reason given."""
    origin = error.__cause__ or error.__context__
    closed = (ConnectionResetError, BrokenPipeError, ssl.SSLEOFError)
    return _cause(error) is UNREACHABLE and (origin is None or isinstance(origin, closed))


def _cause(error: BaseException) -> Cause:
    if isinstance(error, NotDurable):
        return error.cause
    message = str(error)
    if blocked := _BLOCKED.search(message):
        problem = (
            "Redis lacks"
            if blocked[1] == "unknown command"
            else "The Redis user lacks a permission for"
        )
        command = blocked[2].upper().replace("|", " ")
        return Cause(f"{problem} the command {command}", advice=ALLOW_COMMANDS)
    for kind, cause in BY_TYPE:
        if isinstance(error, kind):
            return cause
    for part, cause in (BY_MESSAGE | _BY_TLS_MESSAGE).items():
        if part in message:
            return cause
    if isinstance(error, exceptions.ResponseError):
        # Redis puts arguments in quotes.
        return Cause("Redis refused a command: " + message.partition("'")[0][:160].rstrip(". "))
    return UNREACHABLE

"""Words for what went wrong with Redis. They quote no address, password or argument."""

from redis import exceptions

from tussle.errors import StoreUnavailable

TIMEOUTS = (TimeoutError, exceptions.TimeoutError)

CAUSES: tuple[tuple[type[Exception] | tuple[type[Exception], ...], str], ...] = (
    (TIMEOUTS, "Redis did not answer in time"),
    (exceptions.AuthenticationError, "Redis refused the user name or password"),
    (exceptions.NoPermissionError, "The Redis user lacks a permission"),
    (exceptions.BusyLoadingError, "Redis is loading its data"),
    (exceptions.OutOfMemoryError, "Redis is out of memory"),
    (exceptions.ReadOnlyError, "Redis is a read-only replica"),
    (exceptions.ClusterDownError, "The Redis Cluster is down"),
    ((exceptions.TryAgainError, exceptions.AskError), "Redis is moving this data to another node"),
)

# What redis-py has no exception type for, by a part of the message.
MESSAGES = {
    "OOM command": "Redis is out of memory",
    "MISCONF": "Redis cannot write to its disk",
    "NOREPLICAS": "Redis has too few replicas to accept a write",
    "BUSY Redis": "Redis is busy with another client's script",
    "WRONGTYPE": "Another program has overwritten one of Tussle's keys in Redis",
    "DAMAGED": "Redis has lost a part of this fight, as it can when it evicts keys",
    "ACL failure": "The Redis user lacks a permission",
    "DB index": "Redis has no database with the URL's number",
    "SELECT is not allowed": "A Redis Cluster has only database 0",
    "CERTIFICATE_VERIFY_FAILED": "Redis's TLS certificate is not trusted (see ssl_ca_certs)",
}


def unavailable(error: BaseException) -> StoreUnavailable:
    return StoreUnavailable(f"{_cause(error)}. Try again, with the same idempotency key if any.")


def _cause(error: BaseException) -> str:
    for kind, cause in CAUSES:
        if isinstance(error, kind):
            return cause
    message = str(error)
    for part, cause in MESSAGES.items():
        if part in message:
            return cause
    if isinstance(error, exceptions.ResponseError):
        # Redis puts arguments in quotes.
        return "Redis refused a command: " + message.partition("'")[0][:160].rstrip(". ")
    return "Redis cannot be reached"

"""Where fights are kept: one Redis stream for each, on one server, a Cluster or fakeredis."""

from tussle.events.store.appends import Append, Conflict, Recorded, Stored
from tussle.events.store.retention import Removal
from tussle.events.store.store import Head, Loaded, Store
from tussle.events.store.transport.failures import Outlook, RedisFailure

__all__ = [
    "Append",
    "Conflict",
    "Head",
    "Loaded",
    "Outlook",
    "Recorded",
    "RedisFailure",
    "Removal",
    "Store",
    "Stored",
]

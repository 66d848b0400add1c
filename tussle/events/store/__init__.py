"""Where fights are kept: one Redis stream for each, on one server, a Cluster or fakeredis."""

from tussle.events.store.appends import Append, Conflict, Recorded, Stored
from tussle.events.store.failures import Outlook, RedisFailure
from tussle.events.store.retention import Removal
from tussle.events.store.store import Head, Loaded, Store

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

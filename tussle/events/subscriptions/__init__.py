"""Ways to follow what is appended: to one fight, or to all of them."""

from tussle.events.subscriptions.feed import Feed, Page
from tussle.events.subscriptions.watcher import Watcher

__all__ = ["Feed", "Page", "Watcher"]

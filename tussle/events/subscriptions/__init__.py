"""Ways to follow what is appended: to one fight, or to all of them."""

from tussle.events.subscriptions.feed import Feed, Page
from tussle.events.subscriptions.groups import Delivery, Group, Groups, Lag
from tussle.events.subscriptions.projection import Projection
from tussle.events.subscriptions.queries import Found
from tussle.events.subscriptions.read_model import ReadModel
from tussle.events.subscriptions.reader import Damage, EventReader
from tussle.events.subscriptions.watcher import Watcher

__all__ = [
    "Damage",
    "Delivery",
    "EventReader",
    "Feed",
    "Found",
    "Group",
    "Groups",
    "Lag",
    "Page",
    "Projection",
    "ReadModel",
    "Watcher",
]

"""Ways to follow what is appended: to one fight, or to all of them."""

from tussle.events.subscriptions.feed import Feed
from tussle.events.subscriptions.groups.consuming import Groups, Lag, Outcome, WebhookGroups
from tussle.events.subscriptions.groups.deliveries import Delivery
from tussle.events.subscriptions.groups.settings import Group
from tussle.events.subscriptions.models.generations import failures_by_model
from tussle.events.subscriptions.models.projection import Projection
from tussle.events.subscriptions.models.read_model import ReadModel
from tussle.events.subscriptions.models.search import Found
from tussle.events.subscriptions.reader import Damage, EventReader
from tussle.events.subscriptions.unstored_results import ResultReader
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
    "Outcome",
    "Projection",
    "ReadModel",
    "ResultReader",
    "Watcher",
    "WebhookGroups",
    "failures_by_model",
]

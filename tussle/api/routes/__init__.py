"""Every route of the API."""

from tussle.api.route import Route
from tussle.api.routes import (
    disputes,
    events,
    fights,
    groups,
    operations,
    service,
    tokens,
    webhooks,
)

ROUTES = [
    value
    for module in (fights, events, groups, webhooks, tokens, disputes, operations, service)
    for value in vars(module).values()
    if isinstance(value, Route)
]

"""What the feed and the groups give, as the documents that consumers read."""

from tussle.events.subscriptions import Damage, Delivery, Lag
from tussle.projections.documents import DamageDocument, DeliveryDocument, LagDocument
from tussle.projections.event_views import event_document


def delivery_document(delivery: Delivery) -> DeliveryDocument:
    document: DeliveryDocument = {
        "id": delivery.id,
        "encounter": delivery.encounter,
        "attempt": delivery.attempt,
        "events": [event_document(delivery.encounter, event) for event in delivery.events],
    }
    if delivery.damaged:
        document["damaged"] = damage_document(delivery.damaged)
    if delivery.history_changed:
        document["history_changed"] = True
    return document


def damage_document(damage: Damage) -> DamageDocument:
    return {
        "encounter": damage.encounter,
        "first": damage.first,
        "last": damage.last,
        "detail": damage.detail,
    }


def lag_document(lag: Lag) -> LagDocument:
    document = LagDocument(
        events=lag.events, pending=lag.pending, dead=lag.dead, expired=lag.expired
    )
    if lag.history_changed:
        document["history_changed"] = True
    return document

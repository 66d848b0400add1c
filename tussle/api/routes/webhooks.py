"""Webhooks: the service posts events to a receiver, and tries again until they are taken."""

from contextlib import suppress
from typing import Annotated

from msgspec import Meta

from tussle import errors, limits
from tussle.api.route import MASTER, Call, Reply, route
from tussle.api.routes.groups import DeadLettersQuery, IdsRequest
from tussle.events.commands import Input
from tussle.events.subscriptions import Groups
from tussle.projections.deliveries import delivery_document
from tussle.protocol.consumers import CountReply, DeliveriesReply
from tussle.protocol.webhooks import WebhookDocument, WebhookSecret, WebhooksReply
from tussle.service.process.settings import DAY
from tussle.service.webhooks.webhook import WebhookRequest

WEBHOOK = "/v1/webhooks/{name}"


class SecretRotation(Input, frozen=True):
    """For `overlap` seconds, deliveries are signed with the old secret as well as the new."""

    overlap: Annotated[float, Meta(ge=0, le=limits.SECONDS)] = DAY


async def _group(call: Call) -> tuple[Groups, str]:
    """It looks for the webhook first, so that a wrong name is not reported as a missing group."""
    webhook = await call.service.webhooks.find(call.path["name"])
    return call.service.webhooks.groups, webhook.group.name


@route(
    "PUT",
    WEBHOOK,
    MASTER,
    {201: WebhookSecret, 200: WebhookSecret},
    body=WebhookRequest,
    refusals=(errors.Exists,),
)
async def create_webhook(call: Call) -> Reply:
    """Creates a webhook. The same settings again, with any `url`, get 200 and the same secret.

    That also lets a paused webhook go on.
    """
    webhook, new = await call.service.webhooks.put(call.path["name"], call.body)
    return Reply(201 if new else 200, {"secret": webhook.secret})


@route("GET", "/v1/webhooks", MASTER, WebhooksReply)
async def list_webhooks(call: Call) -> WebhooksReply:
    """Every webhook with its lag, in order of name."""
    described = []
    for name in await call.service.webhooks.names():
        with suppress(errors.NotFound):  # It was deleted meanwhile.
            described.append(await call.service.webhooks.describe(name))
    return {"webhooks": described}


@route("GET", WEBHOOK, MASTER, WebhookDocument)
async def describe_webhook(call: Call) -> WebhookDocument:
    """A webhook's settings, its lag and its last failure."""
    return await call.service.webhooks.describe(call.path["name"])


@route("DELETE", WEBHOOK, MASTER, {204: None})
async def delete_webhook(call: Call) -> Reply:
    """Deletes a webhook, with what it has not delivered and its dead letters."""
    await call.service.webhooks.delete(call.path["name"])
    return Reply(204)


@route("POST", f"{WEBHOOK}/rotations", MASTER, WebhookSecret, body=SecretRotation)
async def rotate_webhook_secret(call: Call) -> WebhookSecret:
    """Gives a webhook a new secret."""
    webhook = await call.service.webhooks.rotate(call.path["name"], call.body.overlap)
    return {"secret": webhook.secret}


@route("POST", f"{WEBHOOK}/skips", MASTER, WebhookDocument)
async def skip_webhook_gap(call: Call) -> WebhookDocument:
    """Accepts a loss: it clears `history_changed` and `expired` in the webhook's `lag`."""
    groups, name = await _group(call)
    await groups.skip_gap(name)
    return await call.service.webhooks.describe(name)


@route("GET", f"{WEBHOOK}/dead-letters", MASTER, DeliveriesReply, query=DeadLettersQuery)
async def list_webhook_dead_letters(call: Call) -> DeliveriesReply:
    """Deliveries that ran out of attempts, with their events."""
    groups, name = await _group(call)
    letters = await groups.dead_letters(name, min(call.query.limit, limits.DELIVERIES))
    return {"deliveries": [delivery_document(each) for each in letters]}


@route("POST", f"{WEBHOOK}/dead-letters/retries", MASTER, CountReply, body=IdsRequest)
async def retry_webhook_dead_letters(call: Call) -> CountReply:
    """Gives dead letters fresh attempts. Later events of their fights may have passed them."""
    groups, name = await _group(call)
    return {"count": await groups.retry(name, call.body.ids)}


@route("POST", f"{WEBHOOK}/dead-letters/discards", MASTER, CountReply, body=IdsRequest)
async def discard_webhook_dead_letters(call: Call) -> CountReply:
    """Deletes dead letters."""
    groups, name = await _group(call)
    return {"count": await groups.discard(name, call.body.ids)}

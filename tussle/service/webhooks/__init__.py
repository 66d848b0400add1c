"""Webhooks: consumer groups whose consumer is the service itself, which posts what it reads."""

from tussle.service.webhooks.directory import Webhooks
from tussle.service.webhooks.sending import send_webhooks

__all__ = ["Webhooks", "send_webhooks"]

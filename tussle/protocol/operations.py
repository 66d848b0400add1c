"""Replies about archiving and sweeps."""

from typing import TypedDict


class ArchivalReply(TypedDict):
    """`changed` is false if the fight was there already."""

    id: str
    archived: bool
    changed: bool


class Sweep(TypedDict):
    """What one sweep did.

    It ended `idle` fights, dropped `trimmed` events from the feed, and `archived` fights. The feed
    still holds events of those `waiting`. `failed` says why others stay. Redis has no trace left
    of the `forgotten` ones. With `more`, time ran out. `held_back_by` names the groups and webhooks
    that still need events which would have been dropped, as in "group billing".
    """

    idle: int
    trimmed: int
    archived: int
    waiting: int
    forgotten: int
    failed: dict[str, str]
    more: bool
    held_back_by: list[str]

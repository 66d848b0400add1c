"""Replies about tokens."""

from typing import Literal, TypedDict

Role = Literal["master", "gm", "player", "spectator", "moderator", "consumer"]


class Grant(TypedDict):
    """What a token allows. Commands sent with it have the sender `token:<id>`."""

    id: str
    role: Role
    encounter: str | None
    combatants: list[str]
    expires_at: int | None
    label: str | None


class Issued(Grant):
    """The `token` is shown only here."""

    token: str


class TokensReply(TypedDict):
    tokens: list[Grant]

"""Replies about the service itself."""

from typing import Any, NotRequired, TypedDict

from tussle.projections.documents import RulesetDocument


class Problem(TypedDict):
    """An RFC 9457 problem document. `code` and `reason` are stable. `detail` says what to do."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    reason: NotRequired[str]


class HealthReply(TypedDict):
    status: str


class PublicKey(TypedDict):
    """An Ed25519 public key. The `current` one signs, and the others signed earlier receipts."""

    id: str
    key: str
    current: bool


class KeysReply(TypedDict):
    keys: list[PublicKey]


class RulesetReply(RulesetDocument):
    """`descriptions` says what each action does. `sheet_schema` is a JSON Schema."""

    descriptions: dict[str, str]
    sheet_schema: dict[str, Any]


class RulesetsReply(TypedDict):
    rulesets: list[RulesetDocument]

"""Replies about the service itself."""

from typing import Annotated, Any, TypedDict

from msgspec import Meta, Struct

from tussle.messages import Params, Phrase
from tussle.projections.documents import RulesetDocument

KeyId = Annotated[str, Meta(pattern="^[0-9a-f]{16}$", max_length=16)]
Hex32 = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]

_INTERNAL = Phrase("internal", "{detail:text}")


class Problem(TypedDict):
    """An RFC 9457 problem document. `code` and `reason` are stable. `detail` says what to do.

    The template of the key `reason`, filled in with `params`, gives `detail`.
    """

    type: str
    title: str
    status: int
    code: str
    detail: str
    reason: str
    params: Params


class HealthReply(TypedDict):
    status: str


class PublicKey(Struct, frozen=True):
    """An Ed25519 public key. The `current` one signs, and the others signed earlier receipts."""

    id: KeyId
    key: Hex32
    current: bool


class KeysReply(TypedDict):
    keys: list[PublicKey]


class RulesetReply(RulesetDocument):
    """`descriptions` says what each action does. `sheet_schema` is a JSON Schema.

    `templates` has the English of every key, in any version of the ruleset.
    """

    descriptions: dict[str, str]
    sheet_schema: dict[str, Any]
    templates: dict[str, str]


class RulesetsReply(TypedDict):
    rulesets: list[RulesetDocument]

"""The service itself: its health, its rulesets and its signing keys."""

from typing import TypedDict

from msgspec import to_builtins
from msgspec.structs import asdict

from tussle.api.route import MASTER, Call, route
from tussle.audit.receipts import PublicKey
from tussle.projections.documents import RulesetDocument
from tussle.statemachine import registry
from tussle.statemachine.machines import MACHINES


class HealthReply(TypedDict):
    status: str


class KeysReply(TypedDict):
    keys: list[PublicKey]


class RulesetsReply(TypedDict):
    rulesets: list[RulesetDocument]


@route("GET", "/healthz", None, HealthReply)
async def check_health(call: Call) -> HealthReply:
    """200 when the store answers."""
    await call.service.store.ping()
    return {"status": "ok"}


@route("GET", "/v1/rulesets", None, RulesetsReply)
async def list_rulesets(call: Call) -> RulesetsReply:
    """The rulesets that are installed."""
    return {
        "rulesets": [
            {
                "name": rules.name,
                "version": rules.version,
                "actions": list(rules.by_name),
                "answers": sorted(rules.answers),
                "machines": {table.name: list(table.states) for table in (*MACHINES, rules.holds)},
                "house_rules": to_builtins(asdict(rules.house_rules()), str_keys=True),
            }
            for rules in map(registry.find, registry.names())
        ]
    }


@route("GET", "/v1/keys", None, KeysReply)
async def list_keys(call: Call) -> KeysReply:
    """The public keys that have signed receipts."""
    return {"keys": (await call.service.signing.refresh()).public_keys()}


@route("POST", "/v1/keys/rotations", MASTER, KeysReply)
async def rotate_keys(call: Call) -> KeysReply:
    """Signs with a new key from now on. Old receipts stay valid."""
    return {"keys": (await call.service.signing.rotate()).public_keys()}

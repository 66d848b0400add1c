"""The service itself: its health, its rulesets and its signing keys."""

from msgspec import to_builtins
from msgspec.structs import asdict

from tussle.api.route import MASTER, Call, route
from tussle.protocol.service import HealthReply, KeysReply, RulesetsReply
from tussle.statemachine import registry
from tussle.statemachine.narration import machines


@route("GET", "/healthz", None, HealthReply, other_methods=("HEAD", "OPTIONS"))
async def check_health(call: Call) -> HealthReply:
    """200 when the store answers. HEAD and OPTIONS check it too."""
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
                "machines": machines(rules),
                "house_rules": to_builtins(asdict(rules.house_rules()), str_keys=True),
            }
            for rules in registry.installed()
        ]
    }


@route("GET", "/v1/keys", None, KeysReply)
async def list_keys(call: Call) -> KeysReply:
    """The public keys that have signed receipts."""
    return {"keys": to_builtins((await call.service.signing.refresh()).public_keys())}


@route("POST", "/v1/keys/rotations", MASTER, KeysReply)
async def rotate_keys(call: Call) -> KeysReply:
    """Signs with a new key from now on. Old receipts stay valid."""
    return {"keys": to_builtins((await call.service.signing.rotate()).public_keys())}

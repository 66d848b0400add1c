"""The service itself: its health, its rulesets and its signing keys."""

from functools import cache

from msgspec import json, to_builtins
from msgspec.structs import asdict

from tussle.api.route import MASTER, Call, route
from tussle.errors import NotFound
from tussle.projections.documents import RulesetDocument
from tussle.protocol.service import HealthReply, KeysReply, RulesetReply, RulesetsReply
from tussle.schemas.definitions import DIALECT, Schema, plain
from tussle.statemachine import registry
from tussle.statemachine.deciding.catalogue import templates
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.questions.narration import machines


@route("GET", "/healthz", None, HealthReply, other_methods=("HEAD", "OPTIONS"))
async def check_health(call: Call) -> HealthReply:
    """200 when the store answers. HEAD and OPTIONS check it too."""
    await call.service.store.ping()
    return {"status": "ok"}


@route("GET", "/v1/rulesets", None, RulesetsReply)
async def list_rulesets(call: Call) -> RulesetsReply:
    """The rulesets that are installed."""
    return {"rulesets": [_outline(rules) for rules in registry.installed()]}


@route("GET", "/v1/rulesets/{ruleset}", None, RulesetReply)
async def describe_ruleset(call: Call) -> RulesetReply:
    """One ruleset, with descriptions, the schema of its sheets and the template of every key."""
    installed = {rules.name: rules for rules in registry.installed()}
    if (rules := installed.get(call.path["ruleset"])) is None:
        raise NotFound(f"There is no such ruleset. Choose from: {', '.join(installed)}.")
    return {
        **_outline(rules),
        "descriptions": {name: action.description for name, action in rules.by_name.items()},
        "sheet_schema": _sheet_schema(rules.sheet),
        "templates": templates(rules),
    }


def _outline(rules: Ruleset) -> RulesetDocument:
    return {
        "name": rules.name,
        "version": rules.version,
        "actions": list(rules.by_name),
        "answers": sorted(rules.answers),
        "machines": machines(rules),
        "house_rules": to_builtins(asdict(rules.house_rules()), str_keys=True),
    }


@cache
def _sheet_schema(sheet: type) -> Schema:
    return {"$schema": DIALECT, **plain(json.schema(sheet))}


@route("GET", "/v1/keys", None, KeysReply)
async def list_keys(call: Call) -> KeysReply:
    """The public keys that have signed receipts."""
    return {"keys": to_builtins((await call.service.signing.refresh()).public_keys())}


@route("POST", "/v1/keys/rotations", MASTER, KeysReply)
async def rotate_keys(call: Call) -> KeysReply:
    """Signs with a new key from now on. Old receipts stay valid."""
    return {"keys": to_builtins((await call.service.signing.rotate()).public_keys())}

"""Every route has a method, which reaches it and is annotated with what it sends."""

import inspect
import re
import typing
from datetime import UTC, datetime, timedelta

import msgspec.inspect as shapes
import pytest

from tests.client.proxy import Proxy
from tests.receivers import Receiver
from tests.redis_servers import eventually
from tests.services import KEY, serving
from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tussle import errors
from tussle.api.routes import ROUTES
from tussle.client import Client

each_route = pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.handler.__name__)


def method_for(route):
    """`read_events` gives a bare list, as it was released, so its route has a second method."""
    name = route.handler.__name__
    return getattr(Client, "read_marked_events" if name == "read_events" else name)


def shape(info):
    """A type as JSON shows it."""
    match info:
        case shapes.StructType():
            return "DictType"  # The client gives a record's fields as a plain map.
        case shapes.TypedDictType():
            return dict(sorted((field.encode_name, shape(field.type)) for field in info.fields))
        case shapes.CollectionType():
            return [shape(info.item_type)]
        case shapes.UnionType():
            return sorted(repr(shape(each)) for each in info.types)
        case shapes.Metadata():
            return shape(info.type)
        case shapes.LiteralType():
            return "StrType"
    return type(info).__name__


@each_route
def test_the_route_has_a_method_that_is_annotated_with_its_reply(route):
    returned = typing.get_type_hints(method_for(route))["return"]
    [sent] = set(route.replies.values())
    if isinstance(sent, str):
        assert returned in (bytes, str)
        return
    whole = shape(shapes.type_info(sent))
    unwrapped = list(whole.values()) if isinstance(whole, dict) and len(whole) == 1 else []
    assert shape(shapes.type_info(returned)) in (whole, *unwrapped)


@each_route
def test_the_method_takes_every_field_of_the_routes_query_and_body(route):
    taken = set(inspect.signature(method_for(route)).parameters)
    for kind in filter(None, (route.query, route.body)):
        if kind.__name__.lower() not in taken:
            assert [f for f in kind.__struct_fields__ if not {f, f + "s"} & taken] == []


def test_a_tour_of_the_client_reaches_every_route(connect, tmp_path):
    with serving(api_key=KEY, archive=tmp_path) as api, Proxy(api.url) as proxy:
        client = connect(proxy.url, KEY)
        for part in (_service, _fight, _tokens, _groups, _webhooks, _disputes, _archive):
            part(client)
    seen = {f"{request.method} {request.target.partition('?')[0]}" for request in proxy.seen}
    patterns = [re.sub(r"{\w+}", "[^/]+", f"{route.method} {route.path}") for route in ROUTES]
    assert [p for p in patterns if not any(re.fullmatch(p, each) for each in seen)] == []


def _service(client):
    assert client.check_health() == "ok"
    assert {"3d6", "d20", "opposed"} <= {rules["name"] for rules in client.list_rulesets()}
    assert "grapple" in client.describe_ruleset("3d6")["descriptions"]
    [first] = client.list_keys()
    assert client.rotate_keys()[1] == first | {"current": False}
    assert "# TYPE tussle_" in client.read_metrics()


def _fight(client):
    state = client.create_encounter("alley", duel(labels={"match": "a&b: 1"}))["state"]
    offer = client.list_options("alley", "ana", odds=True)
    assert offer["version"] == state["version"] and "odds" in offer["options"][0]
    assert client.fight("alley").check(GRAPPLE)["allowed"] and client.fight("alley").unavailable(
        "ana"
    )
    played = client.send_command("alley", GRAPPLE)
    client.send_command("alley", DECLINE)
    assert client.read_state("alley", at=state["version"]) == state
    assert client.read_events("alley", state["version"], limit=1) == played["events"][:1]
    assert [line["seq"] for line in client.read_timeline("alley", 1, limit=2)] == [2, 3]
    fed = client.read_feed(types=["created", "command"], limit=2)["events"]
    assert [event["type"] for event in fed] == ["created", "command"]


def _tokens(client):
    player = client.issue_encounter_token("alley", "player", "ana", expires_in=60, label="Ana's")
    [grant] = client.list_encounter_tokens("alley")
    assert (grant["id"], grant["combatants"], grant["label"]) == (player["id"], ["ana"], "Ana's")
    client.revoke_encounter_token("alley", player["id"])
    consumer = client.issue_service_token("consumer")
    assert [grant["id"] for grant in client.list_service_tokens()] == [consumer["id"]]
    client.revoke_service_token(consumer["id"])
    assert client.list_service_tokens() == client.list_encounter_tokens("alley") == []


def _groups(client):
    group = client.create_group("stats", types=["created"], visibility=60, max_attempts=1)
    assert client.list_groups() == [group] == [client.skip_gap("stats")]

    def fail_one():
        [delivery] = client.read_group("stats", "worker", limit=1)
        assert client.release_deliveries("stats", [delivery["id"]]) == 1
        assert client.read_group("stats", "worker") == []
        assert [letter["id"] for letter in client.list_dead_letters("stats")] == [delivery["id"]]
        return [delivery["id"]]

    assert client.retry_dead_letters("stats", fail_one()) == 1
    assert client.discard_dead_letters("stats", fail_one()) == 1
    client.create_encounter("bridge", duel())
    [delivery] = client.read_group("stats", "worker", wait=5)
    assert client.acknowledge_deliveries("stats", [delivery["id"]]) == 1
    assert client.describe_group("stats")["lag"]["events"] == 0
    client.delete_group("stats")


def _webhooks(client):
    with Receiver() as receiver:
        receiver.answer = lambda post: 500
        settings = {"types": "created", "start": "oldest", "retry_delays": []}
        secret = client.create_webhook("shop", receiver.url, **settings)
        eventually(lambda: client.describe_webhook("shop")["lag"]["dead"] == 2)
        first, second = client.list_webhook_dead_letters("shop")
        assert receiver.posts[0].signed_with(secret)
        assert client.rotate_webhook_secret("shop", overlap=0) != secret
        assert client.retry_webhook_dead_letters("shop", [first["id"]]) == 1
        assert client.discard_webhook_dead_letters("shop", second["id"]) == 1
        assert client.skip_webhook_gap("shop")["url"] == client.list_webhooks()[0]["url"]
        client.delete_webhook("shop")


def _disputes(client):
    with pytest.raises(errors.StaleVersion):
        client.send_command("alley", PASS | {"expected_version": 1})
    assert [refusal["code"] for refusal in client.list_refusals("alley")] == ["stale_version"]
    receipt = client.send_command("alley", {"action": "end"})["receipt"]
    assert client.read_result("alley")["revision"] == 1
    filters = {"combatants": ["Ana", "Bo"], "labels": {"match": "a&b: 1"}, "status": "ended"}
    [found] = eventually(lambda: client.search_encounters(**filters)["encounters"])
    assert found["id"] == "alley"
    assert client.search_encounters(since=datetime.now(UTC) + timedelta(1))["encounters"] == []
    assert client.read_dice_statistics("alley", "ana")["scripted"] == 1
    assert client.verify_encounter("alley")["ok"]
    assert client.verify_receipts("alley", [receipt])["ok"]
    assert not client.verify_receipts("alley", [receipt | {"version": 1}])["ok"]
    assert receipt["signature"].encode() in client.export_bundle("alley")
    assert client.export_page("alley", reveal=True).lower().startswith(b"<!doctype html>")
    assert client.fork_encounter("alley", "what if", at=1)["state"]["id"] == "what if"
    assert client.redecide_encounter("alley", {})["seq"] is None


def _archive(client):
    assert client.sweep(feed_age=0)["trimmed"] > 0
    client.send_command("bridge", PASS)
    assert client.archive_encounter("alley")["archived"]
    with pytest.raises(errors.Archived):
        client.read_state("alley")
    assert client.restore_encounter("alley")["changed"]

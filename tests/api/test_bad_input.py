"""Each mistake gets a 4xx that names its cause, and appends nothing."""

import codecs
import json

import msgpack
import pytest

from tests.services import serving
from tests.setups import GRAPPLE, PASS, duel
from tussle import limits


@pytest.fixture(scope="module")
def fight():
    with serving() as api:
        yield api.fight("alley", duel())


def refused(fight, response, status, code, named):
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert named in response.json()["detail"]
    assert [event["type"] for event in fight.events()] == ["created", "round"]


@pytest.mark.parametrize(
    ("command", "named"),
    [
        (PASS | {"colour": "red"}, "colour"),
        (PASS | {"action": "grappel"}, '"grapple"'),
        (PASS | {"actor": "cy"}, '"cy"'),
        (PASS | {"target": "bo"}, "`target`"),
        (GRAPPLE | {"part": "tail"}, '"tail"'),
        (GRAPPLE | {"target": "nobody"}, '"nobody"'),
        (GRAPPLE | {"target": 7}, "$.target"),
        (GRAPPLE | {"rolls": {"ana.attack": 19}}, "ana.attack"),
        (GRAPPLE | {"rolls": {"ana.attack": "10"}}, "$.rolls"),
        ({"actor": "ana", "action": "grapple"}, "`target`"),
        ({"actor": "ana", "action": "strike", "target": "bo", "weapon": "axe"}, '"axe"'),
        ({"actor": "ana", "action": "move", "to": [1]}, "$.to"),
        ({"actor": "ana", "action": "move", "to": [0, limits.COORDINATE + 1]}, "$.to"),
        ({"action": "damage", "target": "bo", "amount": 1.5}, "$.amount"),
        ({"action": "damage", "target": "bo", "amount": 10**30}, "$.amount"),
        ({"action": "join", "combatant": {"id": "cy", "sheet": {"st": 10**30}}}, "sheet"),
        ({"actor": "ana"}, "action"),
        ([PASS], "object"),
    ],
)
def test_a_malformed_command_is_invalid(fight, command, named):
    refused(fight, fight.post(command), 400, "invalid", named)


@pytest.mark.parametrize(
    ("body", "kind", "named"),
    [
        (b"", "json", "empty"),
        (b'{"actor": "ana", ', "json", "JSON"),
        (b'{"action": "\xff"}', "json", "JSON"),
        (b'{"action": "\\ud800"}', "json", "JSON"),
        (b"\xc1", "msgpack", "MessagePack"),
        (msgpack.packb(PASS)[:-2], "msgpack", "MessagePack"),
        (msgpack.packb(PASS) + b"\x00", "msgpack", "MessagePack"),
        (b"\x81\xa6action\xa1\xff", "msgpack", "MessagePack"),
        (msgpack.packb({"action": b"pass"}), "msgpack", "$.action"),
    ],
)
def test_a_broken_body_is_invalid(fight, body, kind, named):
    headers = {"Content-Type": f"application/{kind}"}
    response = fight.api.post(f"{fight.path}/commands", content=body, headers=headers)
    refused(fight, response, 400, "invalid", named)


def test_a_body_over_the_limit_is_too_large_with_or_without_a_length(fight):
    body = json.dumps(PASS).encode().ljust(limits.BODY_BYTES + 1)
    for content in (body, iter([body[:1000], body[1000:]])):
        response = fight.api.post(f"{fight.path}/commands", content=content)
        refused(fight, response, 413, "too_large", str(limits.BODY_BYTES))


def test_a_body_at_the_limit_is_read(fight):
    body = json.dumps(duel()).encode().ljust(limits.BODY_BYTES)
    assert fight.api.put("/v1/encounters/padded", content=body).status_code == 201


@pytest.mark.parametrize("depth", [limits.NESTING, 100_000])
def test_a_body_nested_past_the_limit_is_too_large(fight, depth):
    body = json.dumps(duel(ties="@")).replace('"@"', "[" * depth + "]" * depth)
    refused(fight, fight.api.put("/v1/encounters/deep", content=body), 413, "too_large", "nested")


@pytest.mark.parametrize("field", ["sheet", "meta"])
def test_an_amendment_nested_past_the_limit_is_too_large(fight, field):
    body = json.dumps({"action": "amend", "target": "bo", field: {"deep": "@"}})
    body = body.replace('"@"', "[" * limits.NESTING + "]" * limits.NESTING)
    reply = fight.api.post(f"/v1/encounters/{fight.id}/commands", content=body)
    refused(fight, reply, 413, "too_large", "nested")


@pytest.mark.parametrize(
    ("setup", "named"),
    [
        (duel() | {"ruleset": "3d8"}, '"3d6"'),
        (duel() | {"combatants": []}, "$.combatants"),
        (duel({"dx": "quick"}), "$.combatants[0].sheet.dx"),
        (duel(bo={"luck": 3}), "luck"),
        (duel(turn="free"), '"turns"'),
        (duel(order=["ana"]), "order"),
        (duel(obstacles=[[0, 0]]), "obstacle"),
        (duel(prompt_seconds=-1), "prompt_seconds"),
    ],
)
def test_a_malformed_setup_creates_nothing(fight, setup, named):
    refused(fight, fight.api.put("/v1/encounters/new", json=setup), 400, "invalid", named)
    assert fight.api.get("/v1/encounters/new").status_code == 404


@pytest.mark.parametrize(
    ("tail", "named"),
    [
        ("?at=soon", "at"),
        ("/events?after=-1", "after"),
        ("/events?limit=0", "limit"),
        ("/events?wait=nan", "wait"),
        ("/events?afer=3", "afer"),
        ("/options?actor=cy", '"cy"'),
    ],
)
def test_a_malformed_query_is_invalid(fight, tail, named):
    refused(fight, fight.api.get(fight.path + tail), 400, "invalid", named)


@pytest.mark.parametrize("query", ["dry_run=true", "dry_run=", "dry_run"])
def test_a_command_with_a_query_is_invalid_and_is_not_played(fight, query):
    refused(fight, fight.post(PASS, tail=f"/commands?{query}"), 400, "invalid", "dry_run")


def test_spare_slashes_in_a_path_do_no_harm(fight):
    assert fight.api.get(f"{fight.api.url}//v1/encounters/alley/").json()["id"] == "alley"


def test_an_unknown_route_or_method_gets_a_problem_document(fight):
    refused(fight, fight.api.get("/v1/nothing"), 404, "not_found", "/v1/nothing")
    refused(fight, fight.api.delete(fight.path), 405, "not_found", "DELETE")
    assert fight.api.delete(fight.path).headers["allow"] == "GET, OPTIONS, PUT"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_with_a_byte_order_mark_is_the_same_body(fight, encoding):
    body = codecs.encode(json.dumps(duel(), indent=2).replace("\n", "\r\n"), encoding)
    assert fight.api.put(fight.path, content=body).status_code == 200

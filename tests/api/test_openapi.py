"""The OpenAPI document is valid and true, whatever is sent.

For a longer search, set TUSSLE_FUZZ_EXAMPLES to the requests for each test, and TUSSLE_FUZZ_SEED.
"""

import copy
import os
import re
from json import dumps
from random import Random
from urllib.parse import quote
from uuid import uuid4

import jsonschema_rs
import msgspec
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.random_fights import RULESETS, pick, random_setup
from tests.receivers import Receiver
from tests.redis_servers import RedisServer
from tests.services import KEY, Api, RemoteFight, bearer, serving
from tests.setups import GRAPPLE, duel
from tussle.api.app import openapi_document
from tussle.api.routes import ROUTES
from tussle.errors import BY_CODE
from tussle.events.commands import Command
from tussle.events.facts import BY_TYPE
from tussle.schemas.definitions import within
from tussle.statemachine.deciding.directives import DIRECTIVES

EXAMPLES = int(os.environ.get("TUSSLE_FUZZ_EXAMPLES", "10"))
SEED = int(os.environ.get("TUSSLE_FUZZ_SEED", "1"))
DOCUMENT = openapi_document()
SCHEMA = schemathesis.openapi.from_dict(copy.deepcopy(DOCUMENT))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
ENCOUNTER = "/v1/encounters/{id}"


def searching(times=1):
    quick = settings(
        max_examples=EXAMPLES * times,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: seed(SEED)(quick(test))


@schemathesis.serializer("application/msgpack")
def _packed(context, value):
    try:
        return msgspec.msgpack.encode(value)
    except (OverflowError, UnicodeError):
        return b"\xc1"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    archive = tmp_path_factory.mktemp("archive")
    with (
        RedisServer() as redis,
        serving(redis.url, api_key=KEY, rate_limit=0, archive=archive) as api,
    ):
        yield api


def test_the_served_document_is_valid_openapi(service):
    served = service.get("/openapi.json").json()
    schemathesis.openapi.from_dict(served).validate()
    assert served == msgspec.json.decode(msgspec.json.encode(DOCUMENT))
    for schema in served["components"]["schemas"].values():
        jsonschema_rs.meta.validate(schema)
    referenced = set(re.findall(r"#/components/schemas/([^'\"]+)", repr(served)))
    assert referenced == set(served["components"]["schemas"])
    assert all(re.fullmatch(r"[\w.-]+", name) for name in referenced)
    ids = [each["operationId"] for path in served["paths"].values() for each in path.values()]
    assert len(set(ids)) == len(ids) == len(ROUTES)


def test_the_document_has_none_of_what_stops_a_generator_of_clients():
    parts = [part for each in DOCUMENT["components"]["schemas"].values() for part in within(each)]
    assert [part for part in parts if "default" in part or part.get("items") is False] == []
    maps = [part for part in parts if part.get("type") == "object" and "properties" not in part]
    assert all("additionalProperties" in part for part in maps)


def test_every_event_type_error_code_and_ruleset_has_its_place_in_the_document():
    schemas = DOCUMENT["components"]["schemas"]
    assert schemas["EventDocument"]["discriminator"]["mapping"].keys() == BY_TYPE.keys()
    assert schemas["Setup"]["discriminator"]["mapping"].keys() >= set(RULESETS)
    assert set(schemas["ErrorCode"]["enum"]) == {*BY_CODE, "internal"}


@pytest.fixture
def real(service):
    """For each parameter of a path, values that exist: an open fight, an ended one, and so on."""
    name = uuid4().hex
    service.fight(f"{name}-open", duel())
    service.fight(f"{name}-prompt", duel()).send(GRAPPLE)
    service.fight(f"{name}-ended", duel()).send({"action": "end"})
    service.put(f"/v1/groups/{name}", json={}).raise_for_status()
    tokens = [service.token("spectator", f"{name}-open"), service.token("consumer")]
    return {
        "id": [f"{name}-{kind}" for kind in ("open", "prompt", "ended")],
        "group": [name],
        "ruleset": list(RULESETS),
        "token_id": [token.split("_")[1] for token in tokens],
    }


@pytest.fixture
def webhook(service):
    with Receiver() as receiver:
        service.put("/v1/webhooks/shop", json={"url": receiver.url}).raise_for_status()
        yield "shop"
        service.delete("/v1/webhooks/shop")


# A generated webhook would make the service post to a made-up address.
FUZZED = [route for route in ROUTES if route.handler.__name__ != "create_webhook"]


@pytest.mark.parametrize("route", FUZZED, ids=lambda route: route.handler.__name__)
def test_generated_requests_get_only_documented_replies(service, real, route, monkeypatch, request):
    if route.path.startswith("/v1/webhooks"):
        real["name"] = [request.getfixturevalue("webhook")]
    monkeypatch.setattr("tussle.limits.WAIT_SECONDS", 0.01)
    operation, statuses = SCHEMA[route.path][route.method], []
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

    @searching()
    @given(st.one_of(modes), st.randoms(use_true_random=True))
    def send(case, random):
        # The first requests go through the real values in order, so that some get past 404.
        in_order = (n := len(statuses)) < len(real["id"])
        for name in case.path_parameters or {}:
            if in_order:
                case.path_parameters[name] = real[name][n % len(real[name])]
            elif random.random() < 0.8:
                case.path_parameters[name] = random.choice(real[name])
        headers = bearer(KEY) if in_order or random.random() < 0.95 else bearer("wrong")
        reply = case.call_and_validate(service.url, headers=headers, checks=CHECKS, timeout=30)
        statuses.append(reply.status_code)

    send()
    assert set(statuses) - {401, 404}


def _closed(schema):
    """The same schema, with no room for a field that it does not name."""
    if isinstance(schema, dict) and "properties" in schema:
        return {"additionalProperties": False} | schema
    return schema


class Conformance:
    def __init__(self):
        schemas = {name: _closed(each) for name, each in DOCUMENT["components"]["schemas"].items()}
        self._components, self._validators = {"components": {"schemas": schemas}}, {}

    def __call__(self, reply, path):
        """The body, once its status, its media type and its shape are found in the document."""
        responses = DOCUMENT["paths"][path][reply.request.method.lower()]["responses"]
        assert str(reply.status_code) in responses, (reply.request.content, reply.text)
        documented = responses[str(reply.status_code)]
        schema = documented["content"][reply.headers["content-type"]]["schema"]
        if (name := schema["$ref"]) not in self._validators:
            self._validators[name] = jsonschema_rs.validator_for(schema | self._components)
        self._validators[name].validate(body := reply.json())
        assert reply.is_success or body["code"] in documented["description"], body
        return body


conforming = Conformance()


def _next_command(fight, random):
    offered = conforming(fight.get("/options", odds=True), f"{ENCOUNTER}/options")["options"]
    commands = [msgspec.convert(option["command"], Command) for option in offered]
    return msgspec.to_builtins(pick(random, commands)) if commands else {"action": "end_round"}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_replies_of_a_random_fight_fit_their_schemas(service, ruleset):
    random, id = Random(f"{ruleset}/{SEED}"), uuid4().hex
    setup = random_setup(ruleset, random, 3, prompt_seconds=600, turn_seconds=600)
    conforming(service.put(f"/v1/encounters/{id}", json=setup), ENCOUNTER)
    master = service.fight(id, setup)
    spectator = master.seen_by("spectator")
    for _ in range(4 * EXAMPLES):
        reply = master.post(_next_command(master, random))
        assert conforming(reply.raise_for_status(), f"{ENCOUNTER}/commands")["events"]
        conforming(spectator.get(), ENCOUNTER)
    conforming(master.post({"action": "resume"}), f"{ENCOUNTER}/commands")
    for tail in ("/events", "/timeline", "/dice"):
        conforming(spectator.get(tail).raise_for_status(), ENCOUNTER + tail)
    master.send({"action": "end"})
    for tail in ("", "/events", "/timeline", "/dice", "/refusals", "/verification", "/tokens"):
        conforming(master.get(tail).raise_for_status(), ENCOUNTER + tail)
    for tail, body in (("/forks", {"id": f"{id}-copy"}), ("/redecisions", {"options": {}})):
        conforming(master.post(body, tail=tail).raise_for_status(), ENCOUNTER + tail)
    for path in ("/v1/feed", "/v1/encounters"):
        conforming(service.get(path).raise_for_status(), path)


ODD = [None, True, 0, -1, 1, 0.5, 999_999, -(10**6), 2**63, 10**30, 1e308, "", "c0", "c1", "0d0"]
ODD += ["1d6", "1000d1000", "\0", "\ud800", "İß", [], [0, 0], [10**6, 0], ["c1", "c1"], {}, [[]]]


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def _mangled(document, random):
    """Generated bodies seldom name a ruleset or a combatant. This one is wrong in one place."""
    document = msgspec.json.decode(msgspec.json.encode(document))
    holder, key = random.choice(list(_places(document)))
    if random.random() < 0.1:
        del holder[key]
    else:
        holder[key] = random.choice(ODD)
    return document


@pytest.mark.parametrize("ruleset", RULESETS)
def test_real_setups_and_commands_with_one_odd_value_get_only_documented_replies(service, ruleset):
    random, accepted = Random(f"{ruleset}/{SEED}"), set()
    for _ in range(2 * EXAMPLES):
        setup, id = random_setup(ruleset, random, 2), uuid4().hex
        created = service.put(f"/v1/encounters/{id}", content=dumps(_mangled(setup, random)))
        conforming(created, ENCOUNTER)
        if created.is_error:
            service.create(id, setup)
        fight = RemoteFight(service, id)
        for _ in range(4):
            command = _next_command(fight, random)
            for sent in (_mangled(command, random), _with_more(command, random), command):
                reply = service.post(f"{fight.path}/commands", content=dumps(sent))
                conforming(reply, f"{ENCOUNTER}/commands")
                accepted.add(reply.is_success)
        assert fight.read("/verification")["ok"]
        conforming(fight.get("/timeline").raise_for_status(), f"{ENCOUNTER}/timeline")
    assert accepted == {True, False}


def _with_more(command, random):
    if random.random() < 0.5:
        action = random.choice([name for name in DIRECTIVES if name not in ("end", "pause")])
        command = {"action": action, "target": "c0"}
        command |= {field: random.choice(ODD) for field in DIRECTIVES[action].needs[1:]}
    return command | {random.choice(Command.__struct_fields__): random.choice(ODD)}


@pytest.mark.parametrize("id", ["%2Fx", "x%2f", "x%2Ftokens", "%2E", "%2e%2E", "%FF"])
def test_an_id_that_decoding_would_turn_into_another_is_invalid(service, id):
    refusal = conforming(service.put(f"/v1/encounters/{id}", json=duel()), ENCOUNTER)
    assert refusal["code"] == "invalid" and "id in the path" in refusal["detail"]


HEADER_BYTES = st.binary(min_size=1, max_size=80).map(lambda raw: re.sub(rb"[\0- \x7f]", b"_", raw))


def test_no_credential_but_the_issued_one_is_accepted(service):
    id = uuid4().hex
    service.create(id, duel())
    token, other = (service.token("spectator", id).encode() for _ in range(2))
    cut = st.integers(0, len(token))
    spliced = st.builds(lambda a, b, new: token[:a] + new + token[b:], cut, cut, HEADER_BYTES)
    crossed = cut.map(lambda n: token[:n] + other[n:])
    shaped = st.from_regex(r"tsl_[0-9a-f]{16}_\w{43}", fullmatch=True).map(str.encode)
    near = st.sampled_from([token[:-1], token.upper(), token[4:], KEY.encode()[:-1], token * 100])

    @searching(30)
    @given(HEADER_BYTES | spliced | crossed | shaped | near, st.booleans())
    def send(credential, in_query):
        query = f"?token={quote(credential)}" if in_query else ""
        headers = {} if in_query else {"Authorization": b"Bearer " + credential}
        reply = stranger.get(f"/v1/encounters/{id}/events{query}", headers=headers)
        assert reply.status_code == (200 if credential in (token, other) else 401)

    with Api(service.url) as stranger:
        send()

import re
import time

import pytest

from tests.redis_servers import eventually
from tests.services import KEY, Api, RemoteFight, bearer, checked, serving
from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tussle.api.routes import ROUTES

pytestmark = pytest.mark.parametrize("backend", ["redis"])

EVERYONE = "anyone"
WATCH = "gm player spectator moderator"

# Who may call each route besides the holder of the master key, while the fight runs.
ACCESS = {
    "PUT /v1/encounters/{id}": "",
    "GET /v1/encounters/{id}": WATCH,
    "GET /v1/encounters/{id}/options": "gm player moderator",
    "POST /v1/encounters/{id}/commands": "gm player moderator",
    "POST /v1/encounters/{id}/checks": "gm player moderator",
    "GET /v1/encounters/{id}/events": WATCH,
    "GET /v1/encounters/{id}/result": f"{WATCH} consumer",
    "GET /v1/encounters/{id}/timeline": WATCH,
    "GET /v1/encounters/{id}/dice": WATCH,
    "GET /v1/encounters/{id}/refusals": "gm moderator",
    "GET /v1/encounters/{id}/bundle": "gm moderator",
    "GET /v1/encounters/{id}/page": "gm moderator",
    "GET /v1/encounters/{id}/verification": "gm moderator",
    "POST /v1/encounters/{id}/verification": "gm moderator",
    "POST /v1/encounters/{id}/forks": "moderator",
    "POST /v1/encounters/{id}/redecisions": "gm moderator",
    "POST /v1/encounters/{id}/tokens": "gm",
    "GET /v1/encounters/{id}/tokens": "gm",
    "DELETE /v1/encounters/{id}/tokens/{token_id}": "gm",
    "GET /v1/encounters": "moderator",
    "GET /v1/feed": "consumer",
    "PUT /v1/groups/{group}": "consumer",
    "GET /v1/groups": "consumer",
    "GET /v1/groups/{group}": "consumer",
    "DELETE /v1/groups/{group}": "consumer",
    "POST /v1/groups/{group}/reads": "consumer",
    "POST /v1/groups/{group}/acks": "consumer",
    "POST /v1/groups/{group}/releases": "consumer",
    "POST /v1/groups/{group}/skips": "consumer",
    "GET /v1/groups/{group}/dead-letters": "consumer",
    "POST /v1/groups/{group}/dead-letters/retries": "consumer",
    "POST /v1/groups/{group}/dead-letters/discards": "consumer",
    "PUT /v1/webhooks/{name}": "",
    "GET /v1/webhooks": "",
    "GET /v1/webhooks/{name}": "",
    "DELETE /v1/webhooks/{name}": "",
    "POST /v1/webhooks/{name}/rotations": "",
    "POST /v1/webhooks/{name}/skips": "",
    "GET /v1/webhooks/{name}/dead-letters": "",
    "POST /v1/webhooks/{name}/dead-letters/retries": "",
    "POST /v1/webhooks/{name}/dead-letters/discards": "",
    "POST /v1/sweeps": "",
    "POST /v1/encounters/{id}/archivals": "",
    "POST /v1/encounters/{id}/restorations": "moderator",
    "GET /metrics": "consumer",
    "POST /v1/tokens": "",
    "GET /v1/tokens": "",
    "DELETE /v1/tokens/{token_id}": "",
    "POST /v1/keys/rotations": "",
    "GET /v1/keys": EVERYONE,
    "GET /v1/rulesets": EVERYONE,
    "GET /v1/rulesets/{ruleset}": EVERYONE,
    "GET /healthz": EVERYONE,
}
BODIES = {"POST /v1/encounters/{id}/verification": {}}


def tokens_for(api, id):
    return {
        "gm": api.token("gm", id),
        "player": api.token("player", id, ["ana"]),
        "spectator": api.token("spectator", id),
    }


def test_every_route_admits_exactly_its_roles_and_another_encounters_token_opens_nothing(api):
    assert ACCESS.keys() == {f"{route.method} {route.path}" for route in ROUTES}
    api.create("alley", duel())
    api.create("yard", duel())
    credentials = tokens_for(api, "alley") | {r: api.token(r) for r in ("moderator", "consumer")}
    credentials |= {f"foreign {role}": token for role, token in tokens_for(api, "yard").items()}
    credentials |= {"master": KEY, "nobody": None, "guesser": "tsl_" + "0" * 16 + "_" + "a" * 43}

    with Api(api.url) as anonymous:
        for route, allowed in ACCESS.items():
            method, path = route.split()
            path = re.sub(r"{\w+}", "x", path.replace("{id}", "alley"))
            for who, credential in credentials.items():
                status = anonymous.request(
                    method, path, headers=bearer(credential), json=BODIES.get(route)
                ).status_code
                if allowed == EVERYONE or who in ("master", *allowed.split()):
                    assert status not in (401, 403, 500), (route, who)
                else:
                    assert status == (401 if who in ("nobody", "guesser") else 403), (route, who)


@pytest.mark.parametrize(
    "command",
    [
        {"actor": "bo", "action": "pass"},
        {"actor": "bo", "action": "surrender"},
        {"target": "bo", "action": "leave"},
        {"actor": "bo", "action": "autopilot"},
        {"action": "pass"},
        GRAPPLE,
        PASS | {"rolls": {}},
        PASS | {"situation": ["behind"]},
        {"action": "end"},
        {"action": "end_round", "actor": "ana"},
        {"action": "heal", "target": "ana", "amount": 1},
        {"action": "note", "author": "Ana", "reason": "I won"},
    ],
)
def test_a_player_sends_only_their_own_combatants_plain_commands(api, command):
    fight = api.fight("alley", duel())
    assert fight.seen_by("player", "ana").post(command).json()["code"] == "forbidden"
    assert fight.state["version"] == 2


def test_a_player_acts_for_and_lists_options_of_their_own_combatants(api):
    ana = api.fight("alley", duel()).seen_by("player", "ana")
    assert {option["actor"] for option in ana.options()} == {"ana"}
    assert ana.get("/options", actor="bo").status_code == 403
    assert ana.send(PASS)["events"][0]["data"]["sender"].startswith("token:")
    assert ana.send({"actor": "ana", "action": "surrender"})["events"][1]["type"] == "surrendered"


def test_a_moderator_adds_notes_and_nothing_else(api):
    moderator = api.fight("alley", duel()).seen_by("moderator")
    assert moderator.post(PASS).status_code == moderator.post({"action": "end"}).status_code == 403
    assert moderator.post({"action": "note", "author": "Desk 2", "reason": "Seen."}).is_success


def test_players_and_spectators_get_the_bundle_once_the_secrets_end(api):
    fight = api.fight("alley", duel(secrets="until_end"))
    onlookers = [fight.seen_by("player", "ana"), fight.seen_by("spectator")]
    assert [each.get("/bundle").status_code for each in onlookers] == [403, 403]
    fight.send({"action": "end"})
    assert [each.get("/bundle").status_code for each in onlookers] == [200, 200]


def test_a_token_stops_working_when_it_expires_or_is_revoked(api):
    fight = api.fight("alley", duel())
    lasting = checked(fight.post({"role": "spectator"}, tail="/tokens"))
    brief = RemoteFight(api, "alley", api.token("spectator", "alley", expires_in=0.2))
    eventually(lambda: brief.get().status_code == 401)

    watching = RemoteFight(api, "alley", lasting["token"])
    assert watching.get().is_success
    assert fight.read("/tokens")["tokens"] == [{k: v for k, v in lasting.items() if k != "token"}]
    assert api.delete(f"{fight.path}/tokens/{lasting['id']}").status_code == 204
    assert watching.get().status_code == 401


def test_a_game_master_cannot_revoke_or_outlive_beyond_their_own_reach(api):
    api.create("alley", duel())
    gm = RemoteFight(api, "alley", api.token("gm", "alley", expires_in=60))
    issued = checked(gm.post({"role": "gm", "expires_in": 9999}, tail="/tokens"))
    assert issued["expires_at"] <= (time.time() + 60) * 1000
    moderator = checked(api.post("/v1/tokens", json={"role": "moderator"}))
    assert api.delete(f"{gm.path}/tokens/{moderator['id']}", headers=gm.headers).status_code == 404
    assert gm.post({"role": "moderator"}, tail="/tokens").status_code == 400


def test_a_url_takes_only_a_players_or_a_spectators_token(api):
    api.create("alley", duel())
    staff = [KEY, api.token("gm", "alley"), api.token("moderator"), api.token("consumer")]
    others = [api.token("player", "alley", ["bo"]), api.token("spectator", "alley")]
    with Api(api.url) as anonymous:
        fight = RemoteFight(anonymous, "alley")
        statuses = [fight.get("/events", token=each).status_code for each in (*staff, *others)]
    assert statuses == [403] * 4 + [200] * 2


def test_a_token_past_its_rate_is_limited_and_others_are_not(redis_url):
    with serving(redis_url, rate_limit=0.4) as api:
        fight = api.fight("alley", duel())
        eager, calm = fight.seen_by("spectator"), fight.seen_by("spectator")
        replies = [eager.get() for _ in range(6)]
        assert replies[0].is_success
        assert replies[-1].json()["code"] == "rate_limited"
        assert "retry-after" in replies[-1].headers
        assert calm.get().is_success


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:1234"}, 200),
        ({"Host": "[::1]:1234"}, 200),
        ({"Host": "localhost", "Origin": "http://localhost"}, 200),
        ({"Origin": "https://game.example"}, 200),
        ({"Host": "evil.example"}, 403),
        ({"Host": "localhost.evil.example"}, 403),
        ({"Origin": "https://evil.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"X-Forwarded-For": "192.0.2.7"}, 403),
        ({"Forwarded": "for=192.0.2.7"}, 403),
        ({"X-Real-IP": "192.0.2.7"}, 403),
    ],
)
def test_without_a_key_only_loopback_and_listed_origins_are_served(redis_url, headers, status):
    with serving(redis_url, cors_origins=("https://game.example",)) as api:
        assert api.get("/v1/feed", headers=headers).status_code == status


@pytest.mark.parametrize(
    ("leave", "held", "may"),
    [
        ("always", True, True),
        ("never", False, False),
        ("unhindered", True, False),
        ("unhindered", False, True),
    ],
)
def test_a_player_leaves_only_as_the_fight_allows_and_the_game_master_always(api, leave, held, may):
    fight, going = api.fight("alley", duel(leave=leave)), {"actor": "bo", "action": "leave"}
    if held:
        fight.send(GRAPPLE)
        fight.send(DECLINE)
    reply = fight.seen_by("player", "bo").post(going)
    if not may:
        assert reply.json()["code"] == "not_allowed"
        fight.send(going)
    assert not fight.state["combatants"]["bo"]["present"]


@pytest.mark.parametrize("listed", ["https://game.example", "https://g*.example"])
def test_only_a_listed_origin_passes_a_browsers_checks(redis_url, listed):
    with serving(redis_url, api_key=KEY, cors_origins=(listed,)) as api:

        def allowed(method, origin, **headers):
            reply = api.request(method, "/v1/feed", headers={"Origin": origin, **headers})
            return reply.is_success and reply.headers.get("access-control-allow-origin") == origin

        asks = {
            "Access-Control-Request-Method": "GET",
            "Access-Control-Request-Headers": "authorization",
        }
        assert allowed("OPTIONS", "https://game.example", **asks)
        assert allowed("GET", "https://game.example")
        assert not allowed("OPTIONS", "https://evil.example", **asks)
        assert not allowed("GET", "https://evil.example")

"""What a player may not know, on every path that leads to them."""

import base64
import json

import pytest

from tests.api.test_events import STREAM, messages
from tests.services import checked
from tests.setups import GRAPPLE, duel

pytestmark = pytest.mark.parametrize("backend", ["redis"])

# Numbers that nothing else in these fights would give.
BO = {"dodge": 47, "skills": {"wrestling": 53}, "hard_to_kill": 4, "ht": 12}
COLLAPSE = {"action": "damage", "target": "bo", "amount": 20}


def everything(fight):
    """All that a caller can read about a fight, with what differs between any two taken out."""
    version = fight.state["version"]
    read = [fight.read(at=at) for at in range(1, version + 1)]
    read += [fight.read(tail) for tail in ("/events", "/timeline", "/dice")]
    read += [fight.get("/options", odds="true").json(), fight.get("/bundle").json()]
    with fight.api.stream("GET", f"{fight.path}/events", headers=fight.headers | STREAM) as live:
        received = messages(live)
        read += [next(received)[1] for _ in range(version)]
    return json.dumps(comparable(read)).replace(fight.id, "")


def comparable(value):
    if isinstance(value, dict):
        varying = ("at", "seed_hash", "sender", "receipt")
        return {key: comparable(inner) for key, inner in value.items() if key not in varying}
    return [comparable(inner) for inner in value] if isinstance(value, list) else value


def test_another_teams_sheet_is_on_no_path(api):
    fight = api.fight("alley", duel(bo=BO))
    fight.send(GRAPPLE | {"rolls": {"ana.attack": 10, "bo.defense": 17}})
    assert fight.seen_by("player", "ana").state["pending"]["options"] == []
    fight.send({"actor": "bo", "action": "dodge"})
    fight.send({"actor": "bo", "action": "grapple", "target": "ana", "rolls": {"bo.attack": 17}})

    own = everything(fight.seen_by("player", "bo"))
    assert "47" in own and "53" in own and "wrestling" in own
    for outsider in (fight.seen_by("player", "ana"), fight.seen_by("spectator")):
        seen = everything(outsider)
        assert "47" not in seen and "53" not in seen and "wrestling" not in seen
        assert [event["seq"] for event in outsider.events()] == [e["seq"] for e in fight.events()]


def test_apparent_death_reads_exactly_as_death_does(api):
    def after_a_death_roll_of(total):
        fight = api.fight(f"rolled-{total}", duel(bo=BO))
        fight.send(COLLAPSE | {"rolls": {"bo.death": total}})
        fight.send({"action": "end_round"})
        ana = fight.seen_by("player", "ana")
        replies = [comparable(ana.send({"actor": "ana", "action": "pass"}, key="k")) for _ in "12"]
        errors = [ana.post({"actor": "ana", "action": "choke", "target": "bo"}).json()]
        told = json.dumps([replies, errors]).replace(fight.id, "")
        return fight, everything(ana) + told

    alive, seeming = after_a_death_roll_of(13)
    dead, real = after_a_death_roll_of(17)
    assert "apparently_dead" in alive.state["combatants"]["bo"]["conditions"]
    assert "dead" in dead.state["combatants"]["bo"]["conditions"]
    assert seeming == real
    assert "apparently" not in seeming


def test_a_diagnosis_tells_only_the_team_that_made_it(api):
    fight = api.fight("alley", duel({"skills": {"diagnosis": 14}}, BO))
    fight.send(COLLAPSE | {"rolls": {"bo.death": 13}})
    fight.send({"actor": "ana", "action": "diagnose", "target": "bo", "rolls": {"ana.check": 8}})
    assert (
        "apparently_dead" in fight.seen_by("player", "ana").state["combatants"]["bo"]["conditions"]
    )
    assert "dead" in fight.seen_by("spectator").state["combatants"]["bo"]["conditions"]


def test_the_seed_is_in_no_reply_feed_bundle_fork_or_log_until_the_end(api, caplog):
    caplog.set_level("DEBUG")
    replies = [api.put("/v1/encounters/alley", json=duel())]
    fight = api.fight("alley", duel())
    replies += [fight.post(GRAPPLE), fight.post({"id": "copy"}, tail="/forks")]
    for id in ("alley", "copy"):
        tails = ("", "/events", "/timeline", "/options", "/verification", "/dice", "/bundle")
        replies += [api.get(f"/v1/encounters/{id}{tail}") for tail in tails]
    replies += [api.get("/v1/feed"), api.get("/v1/encounters")]
    seed = bytes.fromhex(fight.send({"action": "end"})["events"][-1]["data"]["seed"])
    checked(fight.post({"id": "after"}, tail="/forks"))
    replies += [api.get("/v1/encounters/after/events"), api.get("/v1/encounters/after/bundle")]

    def exposes(reply):
        stored = reply.json()["events"] if "bundle" in reply.url.path else []
        content = reply.content + b"".join(map(base64.b64decode, stored))
        return seed in content or seed.hex().encode() in content

    assert all(reply.is_success and not exposes(reply) for reply in replies)
    assert seed.hex() not in caplog.text
    assert exposes(fight.get("/bundle"))


def test_a_diagnosis_does_not_see_through_a_later_collapse(api):
    fight = api.fight("alley", duel({"skills": {"diagnosis": 14}}, BO))
    fight.send(COLLAPSE | {"rolls": {"bo.death": 13}})
    fight.send({"actor": "ana", "action": "diagnose", "target": "bo", "rolls": {"ana.check": 8}})
    for condition in ("alert", "apparently_dead"):
        fight.send({"action": "set_condition", "target": "bo", "condition": condition})
    assert "dead" in fight.seen_by("player", "ana").state["combatants"]["bo"]["conditions"]

import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from tests.services import checked
from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tussle.events.facts import BY_TYPE

STREAM = {"Accept": "text/event-stream"}


def messages(response):
    """Each as the seq in its id, and its event."""
    id = None
    for line in response.iter_lines():
        if line.startswith("id: "):
            id = int(re.fullmatch(r"id: (\d+)-[0-9a-f]{16}", line)[1])
        elif line.startswith("data: "):
            yield id, json.loads(line[6:])


def test_pages_give_every_event_once_and_end_with_an_empty_one(api):
    fight = api.fight("alley", duel())
    replied = [e for command in (PASS, GRAPPLE, DECLINE) for e in fight.send(command)["events"]]
    events = []
    while page := fight.events(after=len(events), limit=3):
        assert len(page) <= 3
        events += page
    assert [event["seq"] for event in events] == list(range(1, fight.state["version"] + 1))
    assert events[2:] == replied
    fields = {"encounter", "seq", "type", "at", "command", "round", "data"}
    assert all(event.keys() == fields for event in events)


def test_a_long_poll_returns_the_next_event_or_nothing_in_time(api):
    fight = api.fight("alley", duel())
    assert fight.events(after=2, wait=0.05) == []
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(fight.events, after=2, wait=20)
        sent = fight.send(PASS)["events"]
        assert waiting.result() == sent


def test_a_stream_starts_after_the_last_event_id_and_follows_the_fight(api):
    fight = api.fight("alley", duel())
    with api.stream("GET", f"{fight.path}/events", headers=STREAM | {"Last-Event-ID": "1"}) as live:
        assert live.headers["content-type"].startswith("text/event-stream")
        received = messages(live)
        assert next(received)[0] == 2
        sent = fight.send(GRAPPLE)["events"] + fight.send(DECLINE)["events"]
        assert list(islice(received, len(sent))) == [(event["seq"], event) for event in sent]


@pytest.mark.parametrize("backend", ["redis"])
def test_a_stream_takes_a_token_in_its_url_and_ends_when_that_is_revoked(api):
    fight = api.fight("alley", duel())
    issued = checked(fight.post({"role": "spectator"}, tail="/tokens"))
    request = api.build_request("GET", f"{fight.path}/events", headers=STREAM)
    del request.headers["Authorization"]
    request.url = request.url.copy_add_param("token", issued["token"])
    live = api.send(request, stream=True)
    received = messages(live)
    assert [id for id, _ in islice(received, 2)] == [1, 2]
    api.delete(f"{fight.path}/tokens/{issued['id']}")
    fight.send(PASS)
    assert list(received) == []


@pytest.mark.parametrize("backend", ["redis"])
def test_a_mark_or_an_id_that_the_service_never_gave_is_invalid(api):
    fight = api.fight("alley", duel())
    assert fight.get("/events", history="yesterday").json()["code"] == "invalid"
    for id in (b"2-", b"2-xyz", b"-1", b"\xb2", b"9" * 16):
        reply = api.get(f"{fight.path}/events", headers=STREAM | {"Last-Event-ID": id})
        assert reply.json()["code"] == "invalid"


def test_the_feed_has_every_event_of_every_fight_in_each_ones_order(api):
    fights = [api.fight(f"f{n}", duel()) for n in range(5)]
    for command in (GRAPPLE, DECLINE):
        for fight in fights:
            fight.send(command)
    events, query = [], {"limit": 7}
    while (page := checked(api.get("/v1/feed", params=query)))["events"]:
        assert len(page["events"]) <= 7
        events += page["events"]
        query["cursor"] = page["cursor"]
    for fight in fights:
        assert [event for event in events if event["encounter"] == fight.id] == fight.events()


def test_the_feed_starts_from_now_filters_by_type_and_waits(api):
    fight = api.fight("alley", duel())
    cursor = checked(api.get("/v1/feed?cursor=now"))["cursor"]
    query = {"cursor": cursor, "type": "roll,prompt", "wait": 20}
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(api.get, "/v1/feed", params=query)
        fight.send(GRAPPLE)
        assert [event["type"] for event in waiting.result().json()["events"]] == ["roll", "prompt"]
    assert api.get("/v1/feed?type=rol").json()["code"] == "invalid"
    assert api.get("/v1/feed?cursor=nonsense").json()["code"] == "invalid"


@pytest.mark.parametrize("backend", ["redis"])
def test_a_filter_for_any_one_type_gives_just_the_events_of_that_type(api):
    fight = api.fight("alley", duel())
    for command in (PASS, GRAPPLE, DECLINE, {"action": "pause"}, {"action": "end"}):
        fight.send(command)
    events = fight.events()
    for kind in BY_TYPE:
        page = checked(api.get("/v1/feed", params={"type": kind}))
        assert page["events"] == [event for event in events if event["type"] == kind]
        assert checked(api.get("/v1/feed", params={"cursor": page["cursor"]}))["events"] == []

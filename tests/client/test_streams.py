"""Streams give each event once and in order, wherever they are cut."""

import json
import threading
from itertools import islice

import pytest

from tests.client.proxy import cut_after, cut_before, cut_within, passed, refusing, replying
from tests.services import KEY
from tests.setups import PASS
from tussle import errors
from tussle.client import Unreachable
from tussle.client.streams import Messages

END = {"action": "end"}
NOTE = {"action": "note", "author": "Moderator", "reason": "one\u2028two\x85three\n\ndata: {}"}


def test_a_stream_goes_on_from_the_last_whole_event(fight, direct, proxy):
    for command in (PASS, PASS, NOTE, END):
        direct.send(command)
    half_of_the_third, just_the_headers = cut_within(b'"seq"', 3), cut_within(b"\r\n\r\n")
    unavailable = refusing(errors.StoreUnavailable)
    proxy.will(passed, half_of_the_third, just_the_headers, unavailable, half_of_the_third)
    assert list(fight.follow()) == direct.events()
    asked = [request.headers["Last-Event-ID"] for request in proxy.seen[1:]]
    assert asked == ["0", "2", "2", "2", "4"]


def test_a_stream_gives_events_as_they_happen_and_stops_at_the_end(fight, direct):
    stream = fight.follow(direct.state["version"] - 1)
    next(stream)
    for command in (PASS, END):
        events = direct.send(command)["events"]
        assert list(islice(stream, len(events))) == events
    assert list(stream) == []


def test_following_a_fight_from_past_its_end_does_not_wait(fight, direct):
    version = direct.send(END)["state"]["version"]
    assert list(fight.follow(version)) == []
    noted = direct.send(NOTE)["events"]
    assert list(fight.follow(version)) == noted


def test_a_stream_can_stay_for_notes_after_the_end(fight, direct):
    stream = fight.follow(direct.send(END)["state"]["version"] - 1, until_end=False)
    assert next(stream)["type"] == "ended"
    assert direct.send(NOTE)["events"][0] == next(stream)


def test_a_stream_whose_token_is_revoked_says_so(connect, client, direct):
    issued = client.issue_encounter_token(direct.id, "spectator")
    stream = connect(client.url, issued["token"]).follow_events(direct.id)
    next(stream)
    client.revoke_encounter_token(direct.id, issued["id"])
    direct.send(PASS)
    with pytest.raises(errors.Unauthorized):
        list(stream)


def test_a_stream_gives_up_on_a_service_that_stays_away(connect, direct, proxy):
    proxy.will(passed, cut_within(b'"seq"', 2))
    proxy.usually = cut_before
    stream = connect(proxy.url, KEY, retry_seconds=0.2).follow_events(direct.id)
    assert next(stream)["seq"] == 1
    with pytest.raises(Unreachable):
        next(stream)


def test_a_page_in_place_of_a_stream_is_an_error(fight, proxy):
    proxy.will(passed, replying(200))
    with pytest.raises(Unreachable, match="event stream"):
        next(fight.follow())


def test_messages_are_found_however_the_bytes_are_divided():
    wire = 'retry: 1\n\nid: 1\ndata: "é\u2028"\n\n: waiting\n\nid: 2\ndata: 2\n\ndata: 3\n'.encode()
    for size in range(1, len(wire) + 1):
        messages, chunks = Messages(), [wire[n : n + size] for n in range(0, len(wire), size)]
        found = [message for chunk in chunks for message in messages.completed_by(chunk)]
        assert [(id, json.loads(data)) for id, data in found] == [("1", "é\u2028"), ("2", 2)]


def test_the_feed_loses_nothing_when_replies_are_lost(client, direct, proxy):
    feed = client.follow_feed("now", limit=2)
    assert next(feed)["events"] == []
    sent = direct.send(PASS)["events"] + direct.send(END)["events"]
    proxy.will(cut_after, passed, cut_within(b'"seq"'), cut_before)
    fed = []
    while len(fed) < len(sent):
        fed += next(feed)["events"]
    assert fed == sent


def test_the_feed_goes_on_from_a_cursor_that_was_kept(client, direct):
    cursor = next(client.follow_feed("now"))["cursor"]
    ended = direct.send(END)["events"][-1]
    assert next(client.follow_feed(cursor, types=["ended"]))["events"] == [ended]


def test_a_long_poll_may_be_silent_for_longer_than_the_timeout(connect, direct, proxy):
    version, later = direct.state["version"], threading.Timer(1, direct.send, [PASS])
    later.start()
    client = connect(proxy.url, KEY, timeout=0.5, retry_seconds=0)
    assert client.read_events(direct.id, version, wait=30)[0]["seq"] == version + 1
    later.join()


def test_a_batch_is_acknowledged_only_once_the_next_is_asked_for(client, direct, proxy, name):
    client.create_group(name, start="end", visibility=0.5)
    first = direct.send(PASS)["events"]
    [dropped] = next(client.follow_group(name, "crashes"))
    batches = client.follow_group(name, "goes-on")
    [again] = next(batches)
    assert (dropped["events"], again["events"], again["attempt"]) == (first, first, 2)
    second = direct.send(PASS)["events"]
    proxy.will(cut_after)
    assert [delivery["events"] for delivery in next(batches)] == [second]
    assert client.describe_group(name)["lag"]["events"] == len(second)


def test_a_consumer_names_the_furthest_delivery_that_it_has_had(
    client, direct, service, name, monkeypatch
):
    def spy(*args, seen):
        named.append(list(seen))
        return read(*args)

    named, had, read = [], [], service.service.groups.read
    monkeypatch.setattr(service.service.groups, "read", spy)
    client.create_group(name, start="end")
    batches = client.follow_group(name, "a")
    for _ in range(3):
        direct.send(PASS)
        had += [delivery["id"] for delivery in next(batches)]
    assert named == [[], had[:1], had[1:2]]

"""Every way of reading an event gives its command, its round, and whether it is of a fork."""

from itertools import islice

import pytest

from tests.api.test_events import STREAM, messages
from tests.services import RemoteFight, checked
from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tussle import Fight
from tussle.events.subscriptions import reader

END_ROUND, END = {"action": "end_round"}, {"action": "end"}
COMMANDS = (PASS, GRAPPLE, DECLINE, END_ROUND, PASS, PASS, PASS, END_ROUND, PASS, END)


def envelopes(events):
    return [(e["seq"], e.get("fork", False), e["command"], e["round"]) for e in events]


def by_the_rule(events, fork=False):
    """A command begins with `created` or `command`, and a round with `round`."""
    expected, command, round = [], 0, 0
    for event in events:
        command = event["seq"] if event["type"] in ("created", "command") else command
        round += event["type"] == "round"
        expected.append((event["seq"], fork, command, round))
    assert round == 3
    return expected


@pytest.fixture
def fights(api):
    """A fight and its fork, each with the events that its commands were answered with."""
    real = api.fight("real", duel())
    replies = [event for command in COMMANDS for event in real.send(command)["events"]]
    checked(real.post({"id": "copy"}, tail="/forks"))
    copy = RemoteFight(api, "copy")
    return {real: replies, copy: copy.send(END)["events"]}


@pytest.mark.parametrize("backend", ["redis"])
def test_replies_pages_and_streams_agree_wherever_they_start(api, fights, monkeypatch):
    monkeypatch.setattr(reader, "NEAR", 1)
    for fight, replies in fights.items():
        events = fight.events()
        assert envelopes(events) == by_the_rule(events, fork=fight.id == "copy")
        assert events[-len(replies) :] == replies
        for after in reversed(range(len(events))):
            assert fight.events(after=after, limit=1) == [events[after]]
        headers = STREAM | {"Last-Event-ID": "7"}
        with api.stream("GET", f"{fight.path}/events", headers=headers) as live:
            assert [event for _, event in islice(messages(live), 9)] == events[7:16]


@pytest.mark.parametrize("types", [None, ["ended"], ["prompt", "transition"]])
def test_the_feed_and_groups_give_the_same_and_a_group_can_leave_forks_out(api, fights, types):
    real, copy = (
        [event for event in fight.events() if not types or event["type"] in types]
        for fight in fights
    )
    fed = checked(api.get("/v1/feed", params={"type": types or []}))["events"]
    assert sorted(fed, key=lambda event: event["encounter"]) == copy + real
    for name, more, expected in (("all", {"forks": True}, copy + real), ("real", {}, real)):
        group = checked(api.put(f"/v1/groups/{name}", json={"types": types} | more))
        assert group["forks"] == (name == "all")
        read = checked(api.post(f"/v1/groups/{name}/reads", json={"consumer": "a"}))
        deliveries = sorted(read["deliveries"], key=lambda each: each["encounter"])
        assert [event for each in deliveries for event in each["events"]] == expected
        assert all(each["events"] for each in deliveries)


def test_a_fight_in_process_gives_the_same_from_any_event():
    fight = Fight(duel())
    for command in COMMANDS:
        fight.send(command)
    expected = by_the_rule(fight.events())
    for after in range(len(expected) + 1):
        documents = fight.events(after)
        assert envelopes(documents) == expected[after:]

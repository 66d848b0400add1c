"""When Redis loses its newest writes, whoever has seen them is told, however the fight goes on."""

import json
import shutil
import subprocess
import sys
from itertools import islice
from subprocess import PIPE
from uuid import uuid4

import pytest

from tests.api.test_events import STREAM
from tests.services import checked, serving
from tests.setups import PASS, duel
from tussle.client import Client
from tussle.errors import HistoryChanged

OTHER = PASS | {"nonce": "other"}


@pytest.fixture
def api(own_redis):
    with serving(own_redis.url) as api:
        api.put("/v1/groups/loot", json={})
        yield api


@pytest.fixture
def fight(api):
    return api.fight("alley", duel())


@pytest.fixture
def lose(own_redis, fight, tmp_path):
    """The fight is at version 4. This restores a backup of version 2, and plays commands."""
    files = own_redis.directory / "appendonlydir"
    shutil.copytree(files, tmp_path / "backup")
    assert fight.send(PASS)["state"]["version"] == 4

    def lose(*commands):
        own_redis.kill()
        shutil.rmtree(files)
        shutil.copytree(tmp_path / "backup", files)
        own_redis.start()
        for command in commands:
            fight.send(command, key=uuid4().hex)

    return lose


def received(response):
    return (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: "))


@pytest.mark.parametrize("commands", [0, 1, 2], ids=["shorter", "as long", "longer"])
def test_a_follower_who_comes_back_with_a_mark_is_told(api, fight, lose, commands):
    kept, lost = (fight.read("/events", limit=n, history="now")["history"] for n in (2, 4))
    assert fight.read("/events", after=4, history=lost) == {"events": [], "history": lost}
    lose(*[OTHER] * commands)
    with pytest.raises(HistoryChanged):
        fight.read("/events", after=4, history=lost)
    true = fight.events()
    assert fight.read("/events", after=2, history=kept)["events"] == true[2:]
    headers = STREAM | {"Last-Event-ID": f"4-{lost}" if commands else "4"}
    with api.stream("GET", f"{fight.path}/events", headers=headers) as live:
        signal, *again = islice(received(live), 1 + len(true))
    assert (signal["type"], signal["seq"], again) == ("history_changed", 0, true)


def test_the_client_starts_again_and_ends_with_the_true_events(api, fight, lose):
    with Client(api.url) as client:
        stream = client.follow_events("alley")
        held = list(islice(stream, 4))
        lose(OTHER, {"action": "end"})
        for event in stream:
            held = [] if event["type"] == "history_changed" else [*held, event]
        page = client.read_marked_events("alley", limit=3)
        assert client.read_marked_events("alley", 3, page["history"])["events"] == held[3:]
    assert held == fight.events() and held[2]["data"]["command"]["nonce"] == "other"


@pytest.mark.parametrize("commands", [0, 2], ids=["shorter", "longer"])
def test_a_stream_that_stays_open_is_told_without_asking(api, fight, own_redis, commands):
    def backup():
        return {key: client.dump(key) for key in client.keys("*alley")}

    def put_back(keys):
        with client.pipeline() as at_once:
            for key, dumped in keys.items():
                at_once.restore(key, 0, dumped, replace=True)
            at_once.execute()

    client = own_redis.client
    start = backup()
    for _ in range(commands):
        fight.send(OTHER, key=uuid4().hex)
    other, true = backup(), fight.events()
    put_back(start)
    fight.send(PASS)
    with api.stream("GET", f"{fight.path}/events", headers=STREAM) as live:
        events = received(live)
        assert [event["seq"] for event in islice(events, 4)] == [1, 2, 3, 4]
        put_back(other)
        client.client_kill_filter(_type="pubsub")
        signal, *again = islice(events, 1 + len(true))
    assert (signal["type"], again) == ("history_changed", true)


def test_the_feed_tells_a_lost_history_from_a_trim(api, fight, lose):
    cursor = checked(api.get("/v1/feed"))["cursor"]
    lose(OTHER)
    lost = api.get("/v1/feed", params={"cursor": cursor}).json()
    cursor = checked(api.get("/v1/feed?limit=1"))["cursor"]
    api.delete("/v1/groups/loot")
    api.post("/v1/sweeps", json={"feed_age": 0})
    trimmed = api.get("/v1/feed", params={"cursor": cursor}).json()
    assert lost["code"] == trimmed["code"] == "cursor_expired"
    assert lost["reason"] == "history_changed" != trimmed.get("reason")


@pytest.mark.parametrize("witness", ["worker", "consumer", "acknowledgement"])
def test_a_group_is_told_until_it_accepts_the_loss(api, fight, lose, own_redis, witness):
    def read(through, seen=()):
        body = {"consumer": "a", "seen": seen}
        deliveries = checked(through.post("/v1/groups/loot/reads", json=body))["deliveries"]
        through.post("/v1/groups/loot/acks", json={"ids": [each["id"] for each in deliveries]})
        return deliveries

    created, lost = read(api)
    assert "history_changed" not in lost
    lose(OTHER)
    seen = [lost["id"]] if witness == "consumer" else []
    with serving(own_redis.url) as restarted:
        through = api if witness == "worker" else restarted
        if witness == "acknowledgement":
            assert through.post("/v1/groups/loot/acks", json={"ids": [lost["id"]]}).is_success
        again, true = read(through, seen)
        assert (again["id"], true["history_changed"]) == (created["id"], True)
        assert true["id"] != lost["id"] and true["events"][0]["seq"] == lost["events"][0]["seq"]
        assert 'tussle_group_history_changed{group="loot"} 1.0' in through.get("/metrics").text
        assert checked(through.get("/v1/groups/loot"))["lag"]["history_changed"]
        assert "history_changed" not in checked(through.post("/v1/groups/loot/skips"))["lag"]
        fight.send(PASS)
        assert ["history_changed" in each for each in read(through, seen)] == [False]


def test_tail_says_so_and_tells_the_fight_again(api, fight, lose):
    command = [sys.executable, "-m", "tussle", "tail", "alley", "--url", api.url, "--type=command"]
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True) as tail:
        try:
            assert tail.stdout.readline().split() == ["3", "Ana:", "pass."]
            lose({"action": "end"})
            told, complaint = tail.communicate(timeout=60)
        finally:
            tail.kill()
    assert (told.strip(), tail.returncode) == ("3   The game master: end the fight.", 0)
    assert "lost events" in complaint

"""The whole service, while Redis or its subscribers misbehave."""

import resource
import socket
import threading
import time
from contextlib import ExitStack, contextmanager
from itertools import count

import pytest

from tests.events.store.fights import slot_of
from tests.redis_servers import RedisCluster, eventually
from tests.services import serving
from tests.setups import PASS, duel
from tussle.api import replies
from tussle.service.reading.followers import BATCH

NOTE = {"action": "note", "author": "Desk 2", "reason": "x" * 4000}


def is_whole(fight, acknowledged):
    """The stream and the feed hold the creation's two events, and just what was acknowledged."""
    events = fight.events()
    assert events[2:] == [event for reply in acknowledged for event in reply["events"]]
    assert fight.api.get("/v1/feed?limit=10000").json()["events"] == events
    return fight.read("/verification")["ok"]


@contextmanager
def subscriber(api, id, buffer=None, token=None):
    """A bare socket that has asked for a fight's event stream."""
    with socket.socket() as connection:
        if buffer:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
        connection.settimeout(30)
        connection.connect((api.base_url.host, api.base_url.port))
        query = f"?token={token}" if token else ""
        request = f"GET /v1/encounters/{id}/events{query} HTTP/1.1\r\nHost: localhost\r\n"
        connection.sendall(f"{request}Accept: text/event-stream\r\n\r\n".encode())
        yield connection


def read_until(connection, wanted):
    seen = b""
    while wanted not in seen:
        chunk = connection.recv(65536)
        assert chunk
        seen += chunk


def open_streams(api):
    return float(api.get("/metrics").text.partition("\ntussle_open_streams ")[2].split()[0])


def test_a_fight_and_its_stream_survive_the_move_of_its_slot():
    with RedisCluster() as cluster, serving(cluster.url) as api:
        fight = api.fight("alley", duel({"attacks": 1000}))
        slot = slot_of(api.service.store, "alley")
        source, acknowledged, moved = cluster.owner(slot), [], threading.Event()

        def play():
            while not moved.is_set() and len(acknowledged) < 900:
                reply = fight.post(PASS, key=f"k{len(acknowledged)}")
                if reply.status_code != 503:
                    acknowledged.append(reply.json())
                time.sleep(0.005)

        with subscriber(api, "alley") as stream:
            player = threading.Thread(target=play)
            player.start()
            try:
                eventually(lambda: acknowledged)
                for _ in cluster.move_slot(slot):
                    time.sleep(0.05)
            finally:
                moved.set()
                player.join()
            acknowledged.append(fight.send(PASS))
            read_until(stream, b"id: %d-" % fight.state["version"])
        assert cluster.owner(slot) is not source
        assert "errorstat_TRYAGAIN" in source.client.info("errorstats")
        assert is_whole(fight, acknowledged)


def test_a_full_redis_refuses_a_whole_command_and_the_retry_lands_once(own_redis):
    with serving(own_redis.url) as api:
        fight, acknowledged = api.fight("alley", duel()), []
        used = own_redis.client.info("memory")["used_memory"]
        own_redis.client.config_set("maxmemory", used + 300_000)
        for n in count():
            reply = fight.post(NOTE, key=f"k{n}")
            if not reply.is_success:
                break
            acknowledged.append(reply.json())
        assert acknowledged and reply.status_code == 503
        assert "out of memory" in reply.json()["detail"]
        assert is_whole(fight, acknowledged)
        own_redis.client.config_set("maxmemory", 0)
        assert is_whole(fight, [*acknowledged, fight.send(NOTE, key=f"k{n}")])


def test_scripts_flushed_at_any_moment_cost_no_command(own_redis):
    done = threading.Event()

    def flush():
        while not done.wait(0.001):
            own_redis.client.script_flush()

    with serving(own_redis.url) as api:
        flusher = threading.Thread(target=flush)
        flusher.start()
        try:
            fight = api.fight("alley", duel())
            assert is_whole(fight, [fight.send(PASS, key=f"k{n}") for n in range(40)])
        finally:
            done.set()
            flusher.join()
    assert own_redis.client.info("errorstats")["errorstat_NOSCRIPT"]["count"] > 10


def test_a_thousand_streams_share_two_connections_to_redis_and_commands_go_on(own_redis):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    with serving(own_redis.url) as api, ExitStack() as stack:
        fights = [api.fight(f"f{n}", duel()) for n in range(100)]
        streams = [stack.enter_context(subscriber(api, fight.id)) for fight in fights * 10]
        for stream in streams:
            read_until(stream, b"id: 2-")
        assert open_streams(api) == 1000
        for fight in fights:
            fight.send(PASS)
        for stream in streams:
            read_until(stream, b"id: 4-")
        assert len(own_redis.client.client_list()) <= 2 + 1  # And the test's own.
        stack.close()
        eventually(lambda: open_streams(api) == 0)


@pytest.mark.parametrize("backend", ["redis"])
def test_a_subscriber_that_stops_reading_is_sent_no_more_and_then_dropped(redis_url, monkeypatch):
    monkeypatch.setattr(replies, "SLOW_READER_SECONDS", 1)
    with serving(redis_url) as api:
        fight = api.fight("alley", duel())
        followers = api.service.history.followers
        followers.after = counting(followers.after, made := [])
        big = NOTE | {"reason": "\x7f\u2028" * 2000}
        for _ in range(600):  # About 10 MB, far more than the sockets' buffers hold.
            fight.send(big)
        with subscriber(api, "alley", buffer=4096) as stream:
            stream.recv(1)
            assert fight.send(PASS)
            eventually(lambda: open_streams(api) == 0)
        assert 0 < sum(made) <= 5 * BATCH < fight.state["version"]


def counting(after, made):
    async def counted(*args):
        batch = await after(*args)
        made.append(len(batch.events))
        return batch

    return counted

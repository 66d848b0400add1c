"""No connection, caller or fight can take all of a worker."""

import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

from tests.redis_servers import eventually
from tests.services import KEY, serving
from tests.setups import PASS, duel
from tussle import limits
from tussle.api.load import Allowance, Overloaded
from tussle.api.server import listen

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
COMMAND = b"POST /v1/encounters/alley/commands HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture(scope="module")
def site():
    with serving() as api:
        api.create("alley", duel())
        yield api


def connect(api):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(30)
    connection.connect((api.base_url.host, api.base_url.port))
    return connection


def reply_to(api, data):
    """All that comes back before the service closes the connection."""
    received = b""
    with connect(api) as connection, suppress(ConnectionResetError):
        connection.sendall(data)
        while chunk := connection.recv(65536):
            received += chunk
    return received


def problem_in(reply):
    return json.loads(reply.rpartition(b"\r\n\r\n")[2])


def test_headers_may_fill_their_limit_and_no_more(site):
    start = (HEALTH + b"Connection: close\r\nX-Filler: ").ljust(limits.HEADER_BYTES - 4, b"x")
    assert reply_to(site, start + b"\r\n\r\n").startswith(b"HTTP/1.1 200")
    refusal = problem_in(reply_to(site, start + b"xxxx"))
    assert (refusal["status"], refusal["code"]) == (431, "too_large")


def test_a_bodys_trailers_are_limited_too(site):
    start = COMMAND + b"Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n0\r\nX-Filler: "
    assert problem_in(reply_to(site, start.ljust(2 * limits.HEADER_BYTES, b"x")))["status"] == 431


@pytest.mark.parametrize(
    ("sent", "part"),
    [
        (HEALTH, "headers"),
        (HEALTH + b"\r\n" + HEALTH, "headers"),
        (COMMAND + b"Content-Length: 50\r\n\r\n{", "body"),
    ],
)
def test_a_request_that_is_not_finished_in_time_is_refused(site, monkeypatch, sent, part):
    monkeypatch.setattr(limits, f"{part.removesuffix('s').upper()}_SECONDS", 0.5)
    refusal = problem_in(reply_to(site, sent))
    assert refusal["status"] == 408 and part in refusal["detail"]


@pytest.mark.parametrize("sent", [b"", b"\r\n"])
def test_a_silent_connection_is_closed(site, monkeypatch, sent):
    monkeypatch.setattr(limits, "HEADER_SECONDS", 0.05)
    assert reply_to(site, sent) == b""


def test_a_long_poll_outlasts_the_time_to_send_a_request(site, monkeypatch):
    monkeypatch.setattr(limits, "BODY_SECONDS", 0.01)
    assert site.get("/v1/encounters/alley/events?after=2&wait=0.1").json() == {"events": []}


def test_unread_replies_are_bounded_for_each_fight_and_dropped_in_the_end(monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_BYTES", 20_000_000)

    async def page(*_):
        return [{"filler": "x" * 15_000_000}], None, None

    def status(id):
        with api.stream("GET", f"/v1/encounters/{id}/events") as reply:
            return reply.status_code

    with serving() as api, connect(api) as unread:
        api.service.history.page = page
        unread.sendall(b"GET /v1/encounters/alley/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert unread.recv(12) == b"HTTP/1.1 200"
        assert (status("alley"), status("bridge")) == (429, 200)
        monkeypatch.setattr(limits, "UNREAD_SECONDS", 0.05)
        taken = 0
        while taken < 6_000_000:  # The new time counts once the sockets' buffers have turned over.
            try:
                taken += len(unread.recv(65536)) or 6_000_000
            except ConnectionResetError:
                break
        eventually(lambda: status("alley") == 200)


@pytest.mark.parametrize("backend", ["redis"])
def test_past_its_load_a_worker_refuses_at_once_and_one_fight_gets_only_half(
    redis_url, monkeypatch
):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 4)
    held, released = [], []
    with (
        serving(redis_url, api_key=KEY) as api,
        ThreadPoolExecutor(4) as callers,
        ExitStack() as stack,
    ):
        alley, bridge, cellar = (api.fight(id, duel()) for id in ("alley", "bridge", "cellar"))
        command = api.service.referee.command

        async def slow(*args):
            held.append(args)
            while not released:
                await asyncio.sleep(0.01)
            return await command(*args)

        api.service.referee.command = slow
        stack.callback(released.append, True)
        replies = [callers.submit(alley.post, PASS) for _ in range(2)]
        eventually(lambda: len(held) == 2)
        refused = alley.post(PASS)
        assert (refused.json()["code"], refused.headers["retry-after"]) == ("rate_limited", "1")
        replies += [callers.submit(bridge.post, PASS) for _ in range(2)]
        eventually(lambda: len(held) == 4)
        assert cellar.post(PASS).status_code == 429
        assert api.get("/healthz").is_success and len(alley.events()) == 2
        stack.close()
        assert [reply.result().status_code for reply in replies] == [200] * 4
        assert cellar.send(PASS)


def test_the_more_callers_are_refused_the_more_their_returns_are_spread():
    full, pauses = Allowance(0, "things"), []
    for _ in range(3000):
        with pytest.raises(Overloaded) as refusal, full.take("alley"):
            pass
        pauses.append(refusal.value.seconds)
    assert set(pauses[:200]) == {1} and set(pauses[2000:]) == set(range(1, 11))


def test_the_health_check_asks_redis_whatever_the_method(own_redis):
    def statuses():
        return [api.request(each, "/healthz").status_code for each in ("GET", "HEAD", "OPTIONS")]

    with serving(own_redis.url) as api:
        assert statuses() == [200] * 3
        own_redis.kill()
        assert statuses() == [503] * 3


def test_the_health_check_does_not_queue_behind_other_calls_to_redis(own_redis):
    with serving(f"{own_redis.url}?socket_timeout=60") as api, ThreadPoolExecutor(1) as caller:
        fight = api.fight("alley", duel())
        own_redis.client.client_pause(30_000, all=False)  # Writes wait, and reads go on.
        reply = caller.submit(fight.post, PASS)
        eventually(lambda: own_redis.client.info("clients")["blocked_clients"])
        assert api.get("/healthz").is_success and not reply.done()
        own_redis.client.client_unpause()


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_listening_on_every_ipv6_address_also_takes_ipv4():
    with listen("::", 0) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1]), 30).close()

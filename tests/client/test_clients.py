"""Settings, ids, errors, and the handle on a fight."""

import asyncio
import inspect
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import MappingProxyType

import pytest

from tests.client.proxy import refusing, replying
from tests.services import KEY
from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tussle import Fight, errors, limits
from tussle.client import AsyncClient, Client, RemoteFight, Unreachable
from tussle.events.commands import Command
from tussle.events.store.damage import DamagedFight


def test_the_url_and_key_come_from_the_environment_as_people_type_them(
    connect, service, monkeypatch
):
    monkeypatch.setenv("TUSSLE_URL", f" {service.url.removeprefix('http://')}/\n")
    monkeypatch.setenv("TUSSLE_API_KEY", f"{KEY}\r\n")
    assert connect().list_service_tokens() == []
    with pytest.raises(errors.Unauthorized):
        connect(credential="").list_service_tokens()


def test_the_default_url_is_the_services_default(monkeypatch):
    monkeypatch.delenv("TUSSLE_URL", raising=False)
    with Client() as client:
        assert client.url == "http://127.0.0.1:8000"


def test_a_path_in_the_url_comes_before_every_route(connect, proxy):
    proxy.will(replying(200, '{"status": "ok"}'))
    connect(f"{proxy.url}/tussle/").check_health()
    assert proxy.seen[0].target == "/tussle/healthz"


def test_loopback_is_not_reached_through_a_proxy(connect, service, proxy, monkeypatch):
    monkeypatch.setenv("http_proxy", proxy.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    assert connect(service.url, KEY).check_health() == "ok" and proxy.seen == []


@pytest.mark.parametrize(
    "url", ["redis://localhost", "http://", "localhost:port", "localhost:99999", "localhost/?a=1"]
)
def test_a_url_that_cannot_be_a_services_is_invalid(url):
    with pytest.raises(errors.Invalid, match="URL"):
        Client(url)


@pytest.mark.parametrize("given", [("http://me:hunter2@localhost",), ("localhost", "hunter2\nX")])
def test_a_misplaced_secret_is_invalid_and_is_not_shown(given):
    with pytest.raises(errors.Invalid) as caught:
        Client(*given)
    assert "hunter2" not in caught.value.detail


@pytest.mark.parametrize("id", ["a b", "%2F%41", "?q=1#x", "...", "бой⚔", "a\\b;c+d", " {id} "])
def test_an_id_arrives_as_it_was_given(client, id):
    assert client.start_fight(id, duel()).state["id"] == id


@pytest.mark.parametrize("id", ["", ".", "..", "alley/tokens", "\ud800", None])
def test_an_id_that_would_reach_another_route_is_not_sent(client, proxy, id):
    with pytest.raises(errors.Invalid):
        client.read_state(id)
    assert proxy.seen == []


def test_a_body_that_cannot_be_sent_is_refused_without_a_request(fight, proxy):
    with pytest.raises(errors.Invalid, match="object"):
        fight.act("ana", "move", to=object())
    with pytest.raises(errors.TooLarge):
        fight.act("ana", "pass", nonce="x" * limits.BODY_BYTES)
    assert proxy.seen == []


def test_each_error_code_is_raised_as_its_own_type(connect, proxy):
    client = connect(proxy.url, KEY, retry_seconds=0)
    for error in errors.BY_CODE.values():
        proxy.will(refusing(error))
        with pytest.raises(errors.Refused) as caught:
            client.check_health()
        assert (type(caught.value), caught.value.detail) == (error, "Why.")


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (replying(409, '{"code": "from_a_later_version", "detail": "Why."}'), errors.Refused),
        (replying(500, '{"code": "internal", "detail": "Why."}'), Unreachable),
        (replying(404), Unreachable),
        (replying(301, headers="Location: /healthz\r\n"), Unreachable),
        (replying(200), Unreachable),
        (replying(200, "[]"), Unreachable),
    ],
)
def test_a_reply_that_the_client_does_not_know_is_an_error_at_once(client, proxy, reply, error):
    proxy.will(reply)
    with pytest.raises(error):
        client.check_health()
    assert len(proxy.seen) == 1


@pytest.mark.parametrize("method", ["act", "send", "options", "events", "timeline"])
def test_a_remote_fight_takes_the_arguments_of_a_local_one(method):
    local, remote = (inspect.signature(getattr(k, method)).parameters for k in (Fight, RemoteFight))
    assert list(remote)[: len(local)] == list(local)


def test_a_remote_fight_gives_what_a_local_one_does(client, name):
    setup = duel(order=["ana", "bo"])
    remote, local = client.start_fight(name, setup), Fight(setup, id=name)
    for fight in (remote, local):
        fight.act(**GRAPPLE)
        fight.send(MappingProxyType(DECLINE))
        fight.send(Command("pass", "bo"))
    assert remote.state | {"at": 0} == local.state | {"at": 0}
    assert remote.options("bo", odds=True)[0] == local.options("bo", odds=True)[0]
    assert [e["type"] for e in remote.events(2)] == [e["type"] for e in local.events(2)]
    assert [e["text"] for e in remote.timeline(2)] == [e["text"] for e in local.timeline(2)]


def test_a_fights_events_come_whole_from_many_pages(fight, direct, monkeypatch):
    direct.send(GRAPPLE)
    monkeypatch.setattr(limits, "PAGE_EVENTS", 2)
    seqs = list(range(1, direct.state["version"] + 1))
    assert [e["seq"] for e in fight.events()] == [e["seq"] for e in fight.timeline()] == seqs


def test_a_fight_keeps_its_latest_receipt(fight):
    fight.send(PASS, key="first")
    latest = fight.send(PASS)[-1]["seq"]
    fight.send(PASS, key="first")
    assert fight.receipt["version"] == latest


def test_threads_and_tasks_may_share_a_client(service, direct):
    async def in_tasks():
        async with AsyncClient(service.url, KEY) as client:
            return await asyncio.gather(*(client.fight(direct.id).send(PASS) for _ in range(20)))

    with Client(service.url, KEY) as client, ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(client.fight(direct.id).send, [PASS] * 20))
    assert len({events[0]["seq"] for events in replies + asyncio.run(in_tasks())}) == 40


async def test_the_blocking_client_works_where_an_event_loop_is_running(service, direct):
    direct.send({"action": "end"})
    with Client(service.url, KEY) as client:
        assert list(client.follow_events(direct.id)) == direct.events()


def test_a_refusals_reason_reaches_the_caller(connect, service, monkeypatch):
    async def damaged(id):
        raise DamagedFight(id, "An event cannot be read.")

    client = connect(service.url, KEY, retry_seconds=0)
    with pytest.raises(errors.NotFound) as plain:
        client.read_state("nowhere")
    monkeypatch.setattr(service.service.encounters, "current", damaged)
    with pytest.raises(errors.StoreUnavailable) as reasoned:
        client.read_state("nowhere")
    assert (plain.value.reason, reasoned.value.reason) == ("not_found", "damaged")


def test_importing_the_client_loads_no_server():
    code = "import sys, tussle.client; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"starlette", "tussle.service", "uvicorn", "redis", "fakeredis"} & set(loaded) == set()


def test_a_type_checker_sees_each_clients_own_form(pytestconfig):
    from mypy import api

    source = """
from typing import assert_type
from tussle.events.store.damage import DamagedFight
from tussle.client import AsyncClient, Client
from tussle.projections.documents import EventDocument

async def use(blocking: Client, awaited: AsyncClient) -> None:
    assert_type(blocking.start_fight("a", {}).state["version"], int)
    assert_type((await (await awaited.start_fight("a", {})).state)["version"], int)
    assert_type(next(blocking.fight("a").follow()), EventDocument)
    assert_type(await anext(awaited.fight("a").follow()), EventDocument)
    blocking.read_state("a", at="now")  # type: ignore[arg-type]
"""
    settings = ["--config-file=", "--strict", "--follow-imports=silent"]
    cache = pytestconfig.rootpath / ".mypy_cache" / "client"
    report, _, status = api.run([*settings, f"--cache-dir={cache}", "-c", source])
    assert status == 0, report

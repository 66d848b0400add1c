"""A start tells the true reason why Redis cannot be used, and waits only where that can help."""

import asyncio
import math
import socket

import pytest
from typer.testing import CliRunner

from tests.events.store.fights import opened, passes
from tests.redis_servers import HOST, RedisServer, eventually, free_port
from tests.replicated_redis import WatchedRedis
from tests.services import serving
from tests.setups import duel
from tussle.cli import app
from tussle.errors import Refused, StoreUnavailable
from tussle.events.subscriptions import Watcher
from tussle.service.process.settings import Settings
from tussle.service.startup import wait_for_redis

# As docs/operations.md gives it.
ACL = "ACL SETUSER tussle on >secret ~tussle:* &tussle:* +@all -@dangerous +info"


async def refusal(url, wait=math.inf, **settings):
    with pytest.raises(Refused) as raised:
        async with asyncio.timeout(60):
            await wait_for_redis(Settings(url, redis_wait=wait, **settings))
    return raised.value.detail


def user(server, *changes):
    server.client.execute_command(*ACL.split(), *changes)
    return f"redis://tussle:secret@{HOST}:{server.port}"


@pytest.fixture(scope="module")
def strict_tls():
    with RedisServer(tls=True, tls_auth_clients="yes") as server:
        yield server


def test_the_manuals_acl_is_enough(own_redis):
    url = user(own_redis)
    asyncio.run(wait_for_redis(Settings(url, redis_wait=0)))
    with serving(url) as api:
        fight = api.fight("alley", duel(turns="ordered", turn_seconds=0.05))
        assert fight.events(after=fight.state["version"], wait=30)
    assert {each["object"] for each in own_redis.client.acl_log()} == {"config|get"}


@pytest.mark.parametrize("lacking", ["resetchannels", "-spublish", "-ssubscribe"])
async def test_a_user_without_channel_rights_cannot_serve_but_can_run_tools(own_redis, lacking):
    url = user(own_redis, lacking)
    assert "&tussle:*" in await refusal(url)
    await wait_for_redis(Settings(url, redis_wait=0), serving=False)


async def test_channel_rights_that_are_taken_away_are_logged_once(own_redis, caplog):
    async with opened(user(own_redis, "resetchannels")) as store:
        for _ in range(3):
            with pytest.raises(StoreUnavailable, match="channels"):
                await passes(Watcher(store), store, "alley", 0, 30)
    assert ["channels" in record.message for record in caplog.records] == [True]


def test_deadlines_are_taken_even_without_channel_rights(own_redis):
    with serving(user(own_redis, "resetchannels")) as api:
        fight = api.fight("alley", duel(turns="ordered", turn_seconds=0.05))
        eventually(lambda: any(e["data"].get("sender") == "deadline" for e in fight.events()))


@pytest.mark.parametrize("option", ["ssl_ca_certs", "ssl_certfile", "ssl_keyfile"])
async def test_a_tls_file_that_is_missing_or_wrong_is_named_at_once(strict_tls, tmp_path, option):
    url = f"rediss://{HOST}:{strict_tls.port}?{option}={tmp_path}/file"
    said = await refusal(url)
    assert f"{option} cannot be read" in said and "No such file" in said
    (tmp_path / "file").write_text("Not PEM.")
    assert f"({option}) cannot be used" in await refusal(url)


async def test_a_missing_client_certificate_is_named(strict_tls):
    assert "client certificate" in await refusal(strict_tls.url, wait=0)
    files = strict_tls.settings
    query = f"&ssl_certfile={files['tls-cert-file']}&ssl_keyfile={files['tls-key-file']}"
    await wait_for_redis(Settings(strict_tls.url + query, redis_wait=0))


async def test_a_url_without_tls_or_with_another_host_name_is_named(strict_tls):
    assert "wants TLS (rediss://)" in await refusal(f"redis://{HOST}:{strict_tls.port}", wait=0)
    assert "another host name" in await refusal(strict_tls.url.replace(HOST, "localhost"))


async def test_a_cluster_that_announces_an_address_out_of_reach_is_named():
    with socket.socket() as closed:
        closed.bind((HOST, 0))
        port = closed.getsockname()[1]
        with RedisServer(
            cluster_enabled="yes", cluster_port=free_port(), cluster_announce_port=port
        ) as node:
            node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
            eventually(lambda: b"state:ok" in node.client.execute_command("CLUSTER", "INFO"))
            said = await refusal(node.url, wait=0)
    assert f"cannot be reached at {HOST}:{port}, the address given by the Cluster" in said


async def test_a_start_that_lacks_its_replicas_says_so(own_redis):
    said = await refusal(f"{own_redis.url}?socket_timeout=2", wait=0, replicas=1)
    assert "Too few Redis replicas" in said and "--replicas 0" in said


def test_only_a_start_that_names_a_number_of_replicas_changes_it(monkeypatch):
    """`tussle serve` gets as far as the checks of its store."""

    def start(settings, *_, **__):
        asyncio.run(wait_for_redis(settings))

    monkeypatch.setattr("tussle.api.server.run", start)
    with WatchedRedis() as redis:
        for more, kept in [(["--replicas", "1"], b"1"), ([], b"1"), (["--replicas", "0"], b"0")]:
            serve = ["serve", "--port", "0", "--redis", redis.url, *more]
            assert CliRunner().invoke(app, serve).exit_code == 0
            assert redis.pairs[0].primary.client.get("tussle:setting:replicas") == kept


async def test_a_tool_is_not_told_of_an_option_that_it_lacks():
    with socket.socket() as closed:
        closed.bind((HOST, 0))
        settings = Settings(f"redis://{HOST}:{closed.getsockname()[1]}", redis_wait=0)
        with pytest.raises(StoreUnavailable) as raised:
            await wait_for_redis(settings, serving=False)
    assert "cannot be reached" in raised.value.detail and "--redis-wait" not in raised.value.detail

"""What hosted servers do differently: commands left out, and certificates for a name."""

import re
from pathlib import Path

import pytest

from tests.events.store.fights import Fight, opened
from tests.redis_servers import HOST, RedisCluster, RedisServer, certificate_for, eventually
from tussle.errors import StoreUnavailable
from tussle.events.store import Store
from tussle.events.store.transport import commands
from tussle.service.process.settings import Settings
from tussle.service.startup import wait_for_redis

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("hidden", [["XREVRANGE"], ["SPUBLISH", "COMMAND"], ["EVAL"]])
async def test_a_command_that_redis_lacks_is_named_at_the_start(hidden):
    with (
        RedisServer(without=hidden) as redis,
        pytest.raises(StoreUnavailable, match=f"lacks the command {hidden[0]}\\."),
    ):
        await Store.open(redis.url)


async def test_a_command_that_the_user_is_denied_is_named(own_redis):
    own_redis.client.execute_command("ACL", "SETUSER", "default", "-zcard", "-command")
    async with opened(own_redis.url) as store:
        with pytest.raises(StoreUnavailable, match="permission for the command ZCARD"):
            await store.count()


def test_the_manual_and_the_start_know_every_command_that_is_sent(shared_redis):
    real = {name.decode().upper() for name in shared_redis.client.command_list()}
    sources = [
        *ROOT.glob("tussle/events/**/*.py"),
        ROOT / "tussle/service/callers/token_records.py",
    ]
    quoted = {
        word for each in sources for word in re.findall(r"['\"]([A-Z]+)['\"]", each.read_text())
    }
    section = (ROOT / "docs/operations.md").read_text().split("### Commands")[1].split("\n#")[0]
    needed, others = section.split("```")[1:]
    assert set(needed.split()[1:]) == set(commands.NEEDED) <= quoted
    assert quoted & real <= {*commands.NEEDED, *re.findall("[A-Z]+", others)}


async def test_a_tls_cluster_that_announces_ip_addresses_is_known_by_its_names(tmp_path):
    async def play(prefix):
        await wait_for_redis(Settings(url, prefix, redis_wait=0))
        async with opened(url, prefix=prefix) as store:
            for n in range(20):
                await Fight(store, str(n)).add()
        assert all(node.client.keys(f"{prefix}:*:events:*") for node in cluster.nodes)

    trusted, _ = shared = certificate_for(tmp_path / "shared", "DNS:localhost")
    with RedisCluster(tls=shared, tls_cluster="yes") as cluster:
        url, first, last = cluster.url.replace(HOST, "localhost"), *cluster.nodes[::2]
        await play("by-the-urls-name")

        own, key = certificate_for(tmp_path / "own", "DNS:last.test")
        trusted.write_bytes(trusted.read_bytes() + own.read_bytes())
        last.client.config_set("tls-cert-file", str(own), "tls-key-file", str(key))
        with pytest.raises(StoreUnavailable, match=f"another host name at {HOST}:{last.port}"):
            await play("by-no-name")

        last.client.config_set("cluster-announce-hostname", "last.test")
        eventually(lambda: "last.test" in str(first.client.execute_command("CLUSTER", "SLOTS")))
        await play("by-its-own-name")

import socket

import pytest

from tests.events.store.fights import Fight, opened
from tests.redis_servers import HOST, RedisServer, eventually
from tests.replicated_redis import NAME, Sentinel
from tussle.errors import Invalid, StoreUnavailable
from tussle.events.store import Store


def watch(sentinel, port, **settings):
    sentinel.client.sentinel_monitor(NAME, HOST, port, 1)
    for name, value in ({"down_after_milliseconds": 600_000} | settings).items():
        sentinel.client.sentinel_set(NAME, name.replace("_", "-"), value)


@pytest.fixture
def sentinel():
    with Sentinel() as sentinel:
        yield sentinel


async def test_sentinels_that_are_down_or_hang_are_passed_over(sentinel, own_redis):
    watch(sentinel, own_redis.port)
    with socket.socket() as down, socket.create_server((HOST, 0)) as hanging:
        down.bind((HOST, 0))
        ports = [down.getsockname()[1], hanging.getsockname()[1], sentinel.port]
        hosts = ",".join(f"{HOST}:{port}" for port in ports)
        async with opened(f"redis+sentinel://{hosts}/{NAME}/3") as store:
            await Fight(store).add(2)
    async with opened(f"{own_redis.url}/3") as direct:
        assert (await direct.head("alley")).version == 2


async def test_the_store_goes_on_without_its_sentinels(sentinel, own_redis):
    watch(sentinel, own_redis.port)
    async with opened(f"redis+sentinel://{HOST}:{sentinel.port}/{NAME}") as store:
        sentinel.kill()
        own_redis.restart()
        await Fight(store).add()


async def test_the_primary_and_the_sentinels_have_logins_of_their_own():
    with RedisServer(password="p@ss") as primary, Sentinel(password="hunter2") as sentinel:
        watch(sentinel, primary.port, auth_pass="p@ss")
        url = f"redis+sentinel://:p%40ss@{HOST}:{sentinel.port}/{NAME}"
        async with opened(f"{url}?sentinel_password=hunter2") as store:
            await Fight(store).add()
        for query in ("", "?sentinel_password=hunter3"):
            with pytest.raises(StoreUnavailable, match="sentinel_password") as refusal:
                await Store.open(url + query)
            assert "hunter" not in str(refusal.value)


async def test_tls_reaches_both_the_sentinels_and_the_primary(tmp_path):
    with RedisServer(tls=True) as primary, Sentinel(tls=True) as sentinel:
        watch(sentinel, primary.port)
        trusted = tmp_path / "trusted.pem"
        trusted.write_text(
            "".join(e.settings["tls-cert-file"].read_text() for e in (primary, sentinel))
        )
        url = f"rediss+sentinel://{HOST}:{sentinel.port}/{NAME}"
        async with opened(f"{url}?ssl_ca_certs={trusted}") as store:
            await Fight(store).add()
        with pytest.raises(StoreUnavailable, match="certificate is not trusted"):
            await Store.open(url)


async def test_each_reason_for_having_no_primary_is_named(sentinel, own_redis):
    url = f"redis+sentinel://{HOST}:{sentinel.port}/{NAME}"
    with pytest.raises(StoreUnavailable, match="watch no primary of the URL's name"):
        await Store.open(url)
    watch(sentinel, own_redis.port)
    own_redis.kill()
    with pytest.raises(StoreUnavailable, match="reached at the address given by the Sentinels"):
        await Store.open(url)
    sentinel.client.sentinel_set(NAME, "down-after-milliseconds", 1)
    eventually(lambda: sentinel.client.sentinel_master(NAME)["is_sdown"])
    with pytest.raises(StoreUnavailable, match="no working primary"):
        await Store.open(url)
    sentinel.kill()
    with pytest.raises(StoreUnavailable, match="No Sentinel can be reached"):
        await Store.open(url)


@pytest.mark.parametrize("rest", ["{0}", "{0}/", "{0},/name", "{0}x/name", "{0}/name/x", "/name"])
async def test_a_malformed_sentinel_url_is_refused_with_the_right_form(own_redis, rest):
    with pytest.raises(Invalid, match="HOST:PORT,HOST:PORT/NAME"):
        await Store.open("redis+sentinel://" + rest.format(f"{HOST}:{own_redis.port}"))

"""Fixtures that run a test on fakeredis, on a real Redis and on a Redis Cluster.

To narrow a test, mark it `parametrize("backend", ["redis"])`.
"""

import os
import signal

import pytest

from tests.browsers import browser, open_page, page  # noqa: F401
from tests.redis_servers import RedisCluster, RedisServer
from tests.services import KEY, serving
from tussle.events.store import Store


def pytest_configure():
    """A run that a shell put in the background ignores Ctrl-C, and so would all that it starts."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a server."""
    return len(os.sched_getaffinity(0)) + 1


@pytest.fixture(params=["memory", "redis", "cluster"])
def backend(request):
    return request.param


@pytest.fixture(scope="session")
def shared_redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def shared_cluster():
    with RedisCluster() as cluster:
        yield cluster


@pytest.fixture
def redis_url(request, backend):
    """The URL of an empty Redis, or None for fakeredis. Tests share these, so kill none of them."""
    if backend == "memory":
        return None
    servers = request.getfixturevalue(f"shared_{backend}")
    servers.flush()
    return servers.url


@pytest.fixture
def own_redis():
    """A durable server that the test may kill, restart and reconfigure."""
    with RedisServer() as server:
        yield server


@pytest.fixture
async def store(redis_url):
    store = await Store.open(redis_url)
    yield store
    await store.close()


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture
def api(redis_url):
    """The master's client of a service that has a key."""
    with serving(redis_url, api_key=KEY) as api:
        yield api

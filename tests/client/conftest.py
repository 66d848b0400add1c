"""Each test that takes `client` or `connect` runs with the blocking client and the async one."""

import asyncio
import inspect
from contextlib import ExitStack
from uuid import uuid4

import pytest

from tests.client.proxy import Proxy
from tests.redis_servers import RedisServer
from tests.services import KEY, serving
from tests.setups import duel
from tussle.client import AsyncClient, AsyncRemoteFight, Client


class Awaited:
    """Runs on an event loop whatever an async client or its fight gives."""

    def __init__(self, inner, runner):
        self._inner, self._runner = inner, runner

    def __getattr__(self, name):
        found = getattr(self._inner, name)
        if callable(found):
            return lambda *args, **named: self._settled(found(*args, **named))
        return self._settled(found)

    def _settled(self, value):
        if inspect.isasyncgen(value):
            return self._each(value)
        if inspect.iscoroutine(value):
            value = self._runner.run(value)
        return Awaited(value, self._runner) if isinstance(value, AsyncRemoteFight) else value

    def _each(self, items):
        async def step():
            return await anext(items, None)

        yield from iter(lambda: self._runner.run(step()), None)


@pytest.fixture(params=["blocking", "async"])
def connect(request):
    with ExitStack() as stack:
        runner = stack.enter_context(asyncio.Runner())

        def connect(*args, **settings):
            if request.param == "blocking":
                return stack.enter_context(Client(*args, **settings))
            client = Awaited(AsyncClient(*args, **settings), runner)
            stack.callback(client.close)
            return client

        yield connect


@pytest.fixture(scope="module")
def service():
    with RedisServer() as redis, serving(redis.url, api_key=KEY) as api:
        yield api


@pytest.fixture
def proxy(service):
    with Proxy(service.url) as proxy:
        yield proxy


@pytest.fixture
def client(connect, proxy):
    return connect(proxy.url, KEY)


@pytest.fixture
def name():
    return uuid4().hex


@pytest.fixture
def direct(service, name):
    """A new fight, reached without the client or the proxy."""
    return service.fight(name, duel())


@pytest.fixture
def fight(client, direct):
    return client.fight(direct.id)

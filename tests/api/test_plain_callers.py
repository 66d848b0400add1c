"""Callers that we did not write, with their default settings."""

import json
import os
import re
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import httpx
import pytest
from starlette.applications import Starlette
from starlette.routing import Mount

from tests.client.proxy import Proxy
from tests.services import KEY, RemoteFight, bearer, serving
from tests.setups import PASS, duel
from tussle.embedded import Embedded

OFFER = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAEAAEAA"}


@pytest.fixture(scope="module")
def site():
    with serving(api_key=KEY) as api:
        yield api


@pytest.mark.parametrize("chunked", [False, True])
def test_a_request_that_offers_http_2_keeps_its_body_and_its_connection(site, chunked):
    connection, id = HTTPConnection(site.base_url.netloc.decode(), timeout=30), f"h2c-{chunked}"
    last = OFFER | {"Connection": "Upgrade, close"}
    for method, tail, body, headers, status in (
        ("PUT", "", duel(), OFFER, 201),
        ("GET", "?at=1", None, OFFER, 200),
        ("POST", "/commands", PASS, OFFER, 200),
        ("POST", "/commands", PASS, last, 200),
    ):
        content = body and json.dumps(body).encode()
        sent = iter([content[:9], content[9:]]) if content and chunked else content
        connection.request(method, f"/v1/encounters/{id}{tail}", sent, headers | bearer(KEY))
        reply = connection.getresponse()
        assert (reply.status, reply.will_close) == (status, headers is last), reply.read()
        reply.read()
    assert [event["type"] for event in RemoteFight(site, id).events()].count("command") == 2


async def test_a_mounted_apis_document_says_where_it_is(site):
    assert "servers" not in site.get("/openapi.json").json()
    async with Embedded(memory=True, api_key=KEY) as tussle:
        game = httpx.ASGITransport(Starlette(routes=[Mount("/{realm}/tussle", tussle.app)]))
        async with httpx.AsyncClient(transport=game, base_url="http://game.example") as web:
            [server] = (await web.get("/far north/tussle/openapi.json")).json()["servers"]
            assert server == {"url": "/far%20north/tussle"}
            assert (await web.get(f"{server['url']}/healthz")).is_success


def test_dockers_health_check_goes_past_a_proxy(site):
    dockerfile = (Path(__file__).parents[2] / "Dockerfile").read_text()
    _, *args = json.loads(re.search(r"^HEALTHCHECK CMD (.*)", dockerfile, re.MULTILINE)[1])
    command = [sys.executable, *(arg.replace("http://127.0.0.1:8000", site.url) for arg in args)]
    env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    with Proxy(site.url) as proxy:
        done = subprocess.run(command, env=env | {"HTTP_PROXY": proxy.url}, timeout=60)
    assert (done.returncode, proxy.seen) == (0, [])

"""The service inside another program."""

import asyncio
from contextlib import aclosing

import httpx
import pytest
from starlette.applications import Starlette
from starlette.routing import Mount

from tests.services import KEY, bearer
from tests.setups import GRAPPLE, PASS, duel
from tussle import errors
from tussle.audit import verify_bundle
from tussle.embedded import Embedded


@pytest.fixture(autouse=True)
def no_variables(monkeypatch):
    for name in ("TUSSLE_REDIS_URL", "TUSSLE_API_KEY", "TUSSLE_PREFIX"):
        monkeypatch.delenv(name, raising=False)


async def test_a_fight_is_played_and_followed_with_its_deadlines_running(redis_url):
    async with Embedded(redis_url, memory=redis_url is None) as tussle:
        fight = await tussle.start_fight("переулок 1%", duel(prompt_seconds=0.05))
        await fight.send(GRAPPLE)
        async with aclosing(fight.follow()) as events:
            async for event in events:
                if event["data"].get("sender") == "deadline":
                    break
        assert (await fight.state)["holds"]
        with pytest.raises(errors.Invalid, match='"cy"'):
            await fight.act("cy", "pass")
        await fight.send({"action": "end"})
        assert [event async for event in fight.follow()] == await fight.events()
        assert verify_bundle(await tussle.export_bundle(fight.id)).ok


@pytest.mark.parametrize("backend", ["redis"])
async def test_closing_answers_a_command_ends_a_wait_and_leaves_no_task(redis_url):
    tussle, before = Embedded(redis_url), asyncio.all_tasks()
    async with tussle:
        fight = await tussle.start_fight("alley", duel())
        waiting = asyncio.create_task(tussle.read_events("alley", 100, wait=60))
        sending = asyncio.create_task(fight.send(PASS))
        await asyncio.sleep(0)
    assert await waiting == [] and await sending
    assert asyncio.all_tasks() <= before
    with pytest.raises(RuntimeError, match="async with"):
        await fight.state
    async with tussle:
        assert await fight.events(2) == await sending


async def test_the_mounted_api_checks_tokens_and_serves_the_viewer_under_its_path():
    tussle = Embedded(memory=True, api_key=KEY)
    game = Starlette(routes=[Mount("/realms/{id}/tussle", tussle.app)])
    url, path = "http://game.example/realms/north/tussle", "/v1/encounters/alley"
    async with httpx.AsyncClient(transport=httpx.ASGITransport(game), base_url=url) as web:
        assert (await web.get("/healthz")).status_code == 503
        async with tussle:
            fight = await tussle.start_fight("alley", duel())
            token = bearer((await tussle.issue_encounter_token("alley", "player", "ana"))["token"])
            assert (await web.get(path)).status_code == 401
            reply = await web.post(f"{path}/commands", json=PASS, headers=token)
            assert reply.json()["events"] == await fight.events(2)
            assert "viewer/app.js" in (await web.get("/")).text
            assert (await web.get("/viewer/app.js")).is_success
            assert (await web.get("/v1/nothing")).json()["code"] == "not_found"


def test_the_api_is_not_mounted_without_a_key():
    with pytest.raises(errors.Invalid, match="api_key"):
        Mount("/tussle", Embedded(memory=True).app)


@pytest.mark.parametrize("given", [{}, {"redis_url": "redis://127.0.0.1:1", "memory": True}])
def test_it_needs_one_place_to_keep_its_fights(given):
    with pytest.raises(errors.Invalid, match="either"):
        Embedded(**given)

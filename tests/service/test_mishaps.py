"""A rule that fails, or an autopilot that is behind, costs no command and wedges no fight."""

import asyncio

import pytest

from tests.service.test_referee import Process, senders
from tests.setups import GRAPPLE, duel
from tussle.errors import NotAllowed
from tussle.events.subscriptions import EventReader
from tussle.service.playing import referee
from tussle.service.reading import history
from tussle.statemachine import autopilot, unattended

pytestmark = pytest.mark.parametrize("backend", ["redis"])


def raising(error):
    def rule(*_):
        raise error

    return rule


@pytest.mark.parametrize("error", [KeyError("bug"), NotAllowed("Not that.")])
async def test_a_command_stands_though_the_autopilot_after_it_fails(
    store, monkeypatch, caplog, error
):
    monkeypatch.setattr(referee, "CLAIM_MS", 0)
    process = Process(store)
    await process.create(duel())
    await process.send(GRAPPLE)
    with monkeypatch.context() as patch:
        patch.setattr(autopilot, "choose", raising(error))
        outcome = await process.send({"action": "autopilot", "actor": "bo"})
        assert outcome.state.pending.actor == "bo"
        assert [record.encounter for record in caplog.records] == ["alley"]
        assert [await process.service.deadlines.sweep() for _ in range(3)] == [0, 0, 0]
        assert len(caplog.records) == 2
    assert await Process(store).service.deadlines.sweep() == 1
    assert (await senders(store))[:3] == ["gm", "gm", "autopilot"]


async def test_the_default_gets_a_fight_past_an_autopilot_that_fails(store, monkeypatch):
    monkeypatch.setattr(autopilot, "choose", raising(KeyError("bug")))
    process = Process(store)
    await process.create(duel(prompt_seconds=0.02))
    await process.send({"action": "autopilot", "actor": "bo"})
    await process.send(GRAPPLE)
    await asyncio.sleep(0.03)
    await process.service.deadlines.sweep()
    assert await senders(store) == ["gm", "gm", "deadline"]


@pytest.mark.parametrize("error", [KeyError("bug"), NotAllowed("The rules have changed.")])
async def test_a_fight_whose_default_fails_can_still_be_ended(store, monkeypatch, error):
    monkeypatch.setattr(unattended, "default", raising(error))
    process = Process(store)
    await process.create(duel(prompt_seconds=0.02))
    await process.send(GRAPPLE)
    await asyncio.sleep(0.03)
    assert (await process.send({"action": "end"})).state.status == "ended"
    assert await store.due(2**50) == []


async def test_a_standing_order_that_is_behind_does_not_lose_to_the_default(store, monkeypatch):
    process = Process(store)
    await process.create(duel(prompt_seconds=0.02))
    await process.send({"actor": "bo", "action": "standing_orders", "orders": ["dodge"]})
    with monkeypatch.context() as patch:
        patch.setattr(referee, "DELEGATED_AT_ONCE", 0)
        await process.send(GRAPPLE)
    await asyncio.sleep(0.03)
    await process.service.deadlines.sweep()
    assert await senders(store) == ["gm", "gm", "standing_order"]


async def test_a_slow_autopilot_plays_a_command_at_a_time(store, monkeypatch):
    monkeypatch.setattr(referee, "DELEGATED_SECONDS", 0)
    monkeypatch.setattr(referee, "BACKGROUND_SECONDS", 0)
    process = Process(store)
    await process.create(duel())
    await process.send({"actor": "ana", "action": "standing_orders", "orders": ["decline"]})
    await process.send({"action": "autopilot", "actor": "bo"})
    assert await senders(store) == ["gm", "gm", "autopilot"]
    await process.service.deadlines.sweep()
    assert len(await senders(store)) == 4


async def test_only_a_few_whole_fights_are_in_memory_at_once(store, monkeypatch):
    process = Process(store)
    now = await process.create(duel())
    studied, held, pages = [], [], EventReader.pages

    def counted(*args, **more):
        held.append(len(held) + 1 - len(studied))
        return pages(*args, **more)

    monkeypatch.setattr(EventReader, "pages", counted)
    await asyncio.gather(*(process.service.history.study(now, studied.append) for _ in range(9)))
    assert (len(studied), max(held)) == (9, history.STUDIES_AT_ONCE)


async def test_a_fight_that_is_due_with_nothing_to_play_is_no_reason_to_hurry(store, monkeypatch):
    monkeypatch.setattr(referee, "DELEGATED_AT_ONCE", 0)
    process = Process(store)
    await process.create(duel())
    await process.send({"action": "autopilot", "actor": "bo"})
    monkeypatch.setattr(unattended, "delegated", lambda *_: None)
    assert await store.due(2**50) == ["alley"]
    assert await process.service.deadlines.sweep() == 0

"""Long work takes turns, off the event loop and behind commands."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from tests.service.test_referee import Process, senders
from tests.setups import GRAPPLE, duel
from tussle.events.store import schedule
from tussle.service.playing import referee
from tussle.service.process import slow_lane
from tussle.statemachine import autopilot
from tussle.statemachine.continuation import Continuation


async def test_long_lists_are_made_a_slice_of_each_in_turn(monkeypatch):
    monkeypatch.setattr(slow_lane, "SLICE_SECONDS", -1)
    made = []
    lists = (slow_lane.collect(made.append(n) or n for n in text) for text in ("abc", "xyz"))
    assert await asyncio.gather(*lists) == [list("abc"), list("xyz")]
    assert "".join(made) == "axbycz"


async def test_only_urgent_work_is_done_while_a_command_is_under_way(monkeypatch):
    monkeypatch.setattr(slow_lane, "GIVE_WAY_SECONDS", 600)
    done = []
    with slow_lane.giving_way():
        other = asyncio.create_task(slow_lane.run(lambda: done.append("other")))
        for _ in range(2):
            await slow_lane.run(lambda: done.append("urgent"), urgent=True)
    await other
    assert done == ["urgent", "urgent", "other"]


async def test_only_urgent_work_overtakes_a_long_piece():
    started, enough, done = threading.Event(), threading.Event(), []
    long = asyncio.create_task(slow_lane.run(lambda: started.set() or enough.wait(30)))
    await asyncio.to_thread(started.wait, 30)
    other = asyncio.create_task(slow_lane.run(lambda: done.append("other")))
    for _ in range(2):
        await slow_lane.run(lambda: done.append("urgent"), urgent=True)
    assert done == ["urgent", "urgent"] and not long.done()
    enough.set()
    assert await asyncio.gather(long, other) == [True, None]


async def test_commands_do_not_hold_other_work_back_for_ever():
    with slow_lane.giving_way():
        assert await slow_lane.run(lambda: 7) == 7


@pytest.mark.parametrize(
    ("fault", "error"), [(lambda: 1 / 0, ZeroDivisionError), (lambda: next(iter(())), RuntimeError)]
)
async def test_work_that_fails_or_is_given_up_hurts_no_other(fault, error):
    done = []
    works = (fault, lambda: done.append("given up"), lambda: done.append("last"))
    failing, given_up, last = (asyncio.create_task(slow_lane.run(work)) for work in works)
    await asyncio.sleep(0)
    given_up.cancel()
    await last
    assert isinstance(failing.exception(), error) and done == ["last"]


@pytest.mark.parametrize("backend", ["redis"])
async def test_an_autopilot_that_thinks_long_holds_up_no_other_fight(store, monkeypatch):
    process, thinking, enough = Process(store), threading.Event(), threading.Event()
    await process.create(duel(prompt_seconds=0.001))
    await process.create(duel(), id="bridge")
    with monkeypatch.context() as patch:
        patch.setattr(referee, "DELEGATED_AT_ONCE", 0)
        await process.send({"action": "autopilot", "actor": "bo"}, id="bridge")

    def choose(state, options, random):
        thinking.set()
        assert enough.wait(30)
        return options[0]

    monkeypatch.setattr(autopilot, "choose", choose)
    attending = asyncio.create_task(process.service.referee.attend("bridge"))
    await asyncio.to_thread(thinking.wait, 30)
    await process.send(GRAPPLE)
    while not await process.service.referee.attend("alley"):
        pass
    assert await senders(store) == ["gm", "deadline"] and not attending.done()
    enough.set()
    assert await attending


async def left_to_the_autopilot(process, monkeypatch, id, **level):
    await process.create(duel(), id=id)
    with monkeypatch.context() as patch:
        patch.setattr(referee, "DELEGATED_AT_ONCE", 0)
        await process.send({"action": "autopilot", "actor": "bo", **level}, id=id)


@pytest.fixture
def held_thoughts(monkeypatch):
    """The fights for which a decision was begun. None is finished until `enough` is set."""
    held = SimpleNamespace(begun=[], thinking=threading.Event(), enough=threading.Event())

    def choose(state, options, *_, **__):
        held.begun.append(state.id)
        held.thinking.set()
        assert held.enough.wait(30)
        return next(option for option in options if option.action == "pass")

    monkeypatch.setattr(autopilot, "choose", choose)
    yield held
    held.enough.set()


async def test_nothing_waits_behind_decisions_that_look_ahead(store, monkeypatch, held_thoughts):
    process, sharp = Process(store), {"action": "autopilot", "actor": "bo", "level": "sharp"}
    for id in "abc":
        await process.create(duel(), id=id)
    commands = [asyncio.create_task(process.send(sharp, id=id)) for id in "abc"]
    await asyncio.to_thread(held_thoughts.thinking.wait, 30)
    await asyncio.sleep(3 * slow_lane.OVERTAKE_AFTER_SECONDS)
    monkeypatch.setattr(slow_lane, "SLICE_SECONDS", -1)
    assert await slow_lane.collect("menu", urgent=True) == list("menu")
    assert len(held_thoughts.begun) == 1 and not any(each.done() for each in commands)
    held_thoughts.enough.set()
    await asyncio.gather(*commands)


async def test_two_workers_do_not_both_make_a_decision(store, monkeypatch, held_thoughts):
    first, second = Process(store), Process(store)
    await left_to_the_autopilot(first, monkeypatch, "alley", level="sharp")
    attending = asyncio.create_task(first.service.referee.attend("alley"))
    assert await asyncio.to_thread(held_thoughts.thinking.wait, 30)
    assert not await second.service.referee.attend("alley")
    assert await store.due(store.clock.now_ms()) == []
    assert held_thoughts.begun == ["alley"]
    held_thoughts.enough.set()
    assert await attending


async def test_no_decision_is_made_that_is_not_played(store, monkeypatch, held_thoughts):
    held_thoughts.enough.set()
    monkeypatch.setattr(referee, "DELEGATED_AT_ONCE", 1)
    setup = duel(turns="ordered")
    setup["combatants"] = [each | {"autopilot": True} for each in setup["combatants"]]
    await Process(store).create(setup, id="alley")
    assert held_thoughts.begun == ["alley"]
    assert await store.due(store.clock.now_ms()) == ["alley"]


async def test_a_claim_lasts_until_its_time_or_the_next_append(store, monkeypatch):
    process = Process(store)
    await left_to_the_autopilot(process, monkeypatch, "alley")
    assert await schedule.claim(store, "alley", 60_000)
    now = store.clock.now_ms()
    assert [await store.due(now + ms) for ms in (30_000, 60_000)] == [[], ["alley"]]
    await process.send({"action": "end"})
    assert await store.due(2**50) == []


@pytest.mark.parametrize("backend", ["redis"])
@pytest.mark.parametrize(("obstacles", "on_the_loop"), [(10, True), (1000, False)])
async def test_only_a_large_fight_is_decided_off_the_loop(
    store, monkeypatch, obstacles, on_the_loop
):
    threads, append = [], Continuation.append

    def watched(*args):
        threads.append(threading.current_thread())
        append(*args)

    monkeypatch.setattr(Continuation, "append", watched)
    process = Process(store)
    await process.create(duel(obstacles=[[5, y] for y in range(obstacles)]))
    await process.send(GRAPPLE)
    assert [each is threading.current_thread() for each in threads] == [on_the_loop] * 2

import asyncio
from random import Random

import pytest

from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tussle.errors import NotAllowed, StaleVersion
from tussle.events.codec import decode
from tussle.events.commands import Command, Setup
from tussle.events.facts import Commanded
from tussle.events.validation import parse
from tussle.projections.fold import fold
from tussle.service.playing import referee
from tussle.service.process.settings import Settings
from tussle.service.service import Service
from tussle.statemachine.basics.seed import Seed


class Process:
    """A service with a cache of its own, on a store that others share."""

    def __init__(self, store, **settings):
        self.service = Service(store, Settings(**settings))

    async def create(self, setup, id="alley"):
        return (await self.service.referee.create(id, parse(Setup, setup)))[0].state

    async def send(self, command, key=None, id="alley"):
        return await self.service.referee.command(id, parse(Command, command), key=key)

    async def state(self, id="alley"):
        return (await self.service.encounters.current(id)).state


async def senders(store):
    facts = [decode(payload).fact for payload in await store.read("alley")]
    return [fact.sender for fact in facts if isinstance(fact, Commanded)]


async def test_any_process_continues_an_exchange_and_a_stale_cache_refuses_nothing(store):
    one, other = Process(store), Process(store)
    await one.create(duel())
    await other.send(GRAPPLE)
    outcome = await one.send(DECLINE)  # On its cached state, no prompt is open.
    assert outcome.state.holds()
    assert await other.state() == outcome.state == fold(map(decode, await store.read("alley")))


async def test_a_stale_cache_accepts_nothing_that_the_real_state_refuses(store):
    one, other = Process(store), Process(store)
    await one.create(duel())
    await other.send({"action": "set_condition", "target": "ana", "condition": "stunned"})
    with pytest.raises(NotAllowed):
        await one.send(PASS)


@pytest.mark.parametrize("backend", ["redis"])
async def test_a_cache_of_another_history_at_the_same_version_is_dropped(store, shared_redis):
    one, other = Process(store), Process(store)
    await one.create(duel())
    shared_redis.flush()
    await other.create(duel({"hp": 33}))
    assert (await one.send(PASS)).state.combatants["ana"].pools["hp"] == 33


async def test_among_many_fights_at_once_each_command_gets_its_own_outcome(store):
    process, ids = Process(store), [f"f{n}" for n in range(48)]
    for id in ids:
        await process.create(duel(), id=id)
    sent = (process.send(DECLINE if n % 2 else GRAPPLE, id=id) for n, id in enumerate(ids))
    outcomes = await asyncio.gather(*sent, return_exceptions=True)
    assert all(isinstance(refusal, NotAllowed) for refusal in outcomes[1::2])
    for id, played in zip(ids[::2], outcomes[::2], strict=True):
        assert played.state.pending.actor == GRAPPLE["target"]
        assert played.state == fold(map(decode, await store.read(id)))


async def test_the_cache_stays_within_its_bound(store):
    process = Process(store, cached_combatants=6)
    for n in range(10):
        await process.create(duel(), id=f"f{n}")
    assert len(process.service.encounters) == 3
    assert (await process.send(PASS, id="f0")).state.version == 4


async def test_long_sheets_take_more_of_the_cache(store):
    process = Process(store, cached_combatants=40)
    skills = {f"skill_number_{n}": 10 for n in range(1000)}
    for n in range(10):
        await process.create(duel({"skills": skills}), id=f"f{n}")
    assert len(process.service.encounters) == 2


@pytest.mark.parametrize("backend", ["redis"])
async def test_a_cold_command_reads_no_more_of_a_long_fight_than_of_a_short_one(store, monkeypatch):
    process = Process(store)
    await process.create(duel({"attacks": 1000}))
    for _ in range(600):
        await process.send(PASS)

    read, pages = [], store.pages

    async def counted(*args, **named):
        async for page in pages(*args, **named):
            read.extend(page)
            yield page

    monkeypatch.setattr(store, "pages", counted)
    outcome = await Process(store).send(PASS)
    assert outcome.state.version > 1200
    assert len(read) <= 64


async def test_snapshots_can_be_deleted_at_any_time(store):
    process = Process(store)
    await process.create(duel())
    for command in [PASS] * 40 + [GRAPPLE]:
        outcome = await process.send(command)
    assert (await store.load("alley")).snapshot is not None
    assert await Process(store).state() == outcome.state
    partition, name = store.keys.locate("alley")
    assert await store.servers.call(partition.slot, (b"DEL", partition.snapshots + name))
    assert await Process(store).state() == outcome.state


async def test_a_default_is_taken_once_however_many_processes_see_the_deadline(store):
    processes = [Process(store) for _ in range(4)]
    await processes[0].create(duel(prompt_seconds=0.02))
    await processes[0].send(GRAPPLE)
    await asyncio.sleep(0.03)
    for _ in range(2):
        await asyncio.gather(*(each.service.deadlines.sweep() for each in processes))
    assert await senders(store) == ["gm", "deadline"]
    assert (await processes[1].state()).holds()
    assert await store.due(2**50) == []


async def test_no_default_is_taken_before_its_time_or_during_a_pause(store):
    process = Process(store)
    await process.create(duel(prompt_seconds=600))
    deadline = (await process.send(GRAPPLE)).state.deadline
    await process.service.referee.attend("alley")
    assert await store.due(deadline - 1) == []
    assert await store.due(deadline) == ["alley"]
    await process.send({"action": "pause"})
    assert await store.due(2**50) == []
    await process.send({"action": "resume"})
    assert await store.due(2**50) == ["alley"]
    assert "deadline" not in await senders(store)


async def test_a_late_answer_loses_to_a_default_that_nobody_has_taken_yet(store):
    process = Process(store)
    await process.create(duel(prompt_seconds=0.02))
    prompt = (await process.send(GRAPPLE)).state.pending.id
    await asyncio.sleep(0.03)
    with pytest.raises(StaleVersion):
        await process.send({"actor": "bo", "action": "dodge", "prompt": prompt})
    assert await senders(store) == ["gm", "deadline"]


async def test_a_standing_order_answers_within_the_same_reply_and_a_retry_repeats_it(store):
    process = Process(store)
    await process.create(duel())
    await process.send({"actor": "bo", "action": "standing_orders", "orders": ["dodge"]})
    outcome = await process.send(GRAPPLE, key="k")
    assert outcome.state.pending is None
    assert await Process(store).send(GRAPPLE, key="k") == outcome
    assert await senders(store) == ["gm", "gm", "standing_order"]


async def test_the_autopilot_plays_a_long_fight_out_in_the_background(store, monkeypatch):
    monkeypatch.setattr(referee, "DELEGATED_AT_ONCE", 1)
    monkeypatch.setattr(referee, "new_seed", lambda: Seed(bytes(32)))
    monkeypatch.setattr(referee, "Random", lambda: Random(0))
    setup = duel({"attacks": 1}, {"attacks": 1}, turns="ordered", end_when="last_team")
    for combatant in setup["combatants"]:
        combatant["autopilot"] = True
    process = Process(store)
    assert (await process.create(setup)).status == "active"
    while await process.service.deadlines.sweep():
        pass
    assert (await process.state()).status == "ended"

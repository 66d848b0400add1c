"""Many followers of one fight cost Redis no more than one, and long pages go in slices."""

import asyncio
from contextlib import ExitStack

import pytest

from tests.service.test_strain import read_until, subscriber
from tests.services import serving
from tests.setups import GRAPPLE, PASS, duel
from tussle.events.commands import Command, Setup
from tussle.events.validation import parse
from tussle.service.callers.access import MASTER, Caller
from tussle.service.process import slow_lane
from tussle.service.process.settings import Settings
from tussle.service.reading import followers, history
from tussle.service.service import Service

pytestmark = pytest.mark.parametrize("backend", ["redis"])


@pytest.fixture
async def service(redis_url):
    async with Service.open(Settings(redis_url), background=False) as service:
        await service.referee.create("alley", parse(Setup, duel()))
        yield service


def test_a_hundred_streams_with_tokens_of_their_own_share_each_read(
    redis_url, shared_redis, monkeypatch
):
    monkeypatch.setattr(followers, "KEPT_SECONDS", 60)
    with serving(redis_url) as api, ExitStack() as stack:
        fight = api.fight("alley", duel())
        tokens = [api.token("spectator", "alley") for _ in range(100)]
        streams = [stack.enter_context(subscriber(api, "alley", token=each)) for each in tokens]
        for stream in streams:
            read_until(stream, b"id: 2-")
        shared_redis.client.config_resetstat()
        for version in (4, 6, 8):
            fight.send(PASS)
            for stream in streams:
                read_until(stream, b"id: %d-" % version)
        calls = shared_redis.client.info("commandstats")
    reads = [calls.get(f"cmdstat_{name}", {"calls": 0}) for name in ("xrange", "hget", "hmget")]
    assert sum(each["calls"] for each in reads) < len(streams)


async def test_followers_who_share_a_read_each_see_only_their_own_secrets(service, monkeypatch):
    async def valid(caller):
        return True

    monkeypatch.setattr(service.tokens, "still_valid", valid)
    callers = [MASTER, *(Caller("player", id, "alley", (id,)) for id in ("ana", "bo"))]
    polls = [service.history.page("alley", each, 2, 100, 30) for each in callers]
    polls = [asyncio.create_task(poll) for poll in polls]
    while not service.history.followers._reads:
        await asyncio.sleep(0)
    await service.referee.command("alley", parse(Command, GRAPPLE))
    hidden = [
        [event["type"] for event in events if event.get("hidden")]
        for events, *_ in await asyncio.gather(*polls)
    ]
    assert hidden == [[], ["command", "prompt"], ["command", "roll"]]


async def waiting(service, monkeypatch):
    """A poll that has found nothing after event 2, and the reads of the head from then on."""
    heads, head = [], service.store.head

    async def counted(*args):
        heads.append(found := await head(*args))
        return found

    monkeypatch.setattr(service.store, "head", counted)
    poll = asyncio.create_task(service.history.page("alley", MASTER, 2, 100, 30))
    while len(heads) < 2:  # One before it listens, and one after.
        await asyncio.sleep(0.01)
    heads.clear()
    return poll, heads


async def test_a_signal_of_this_workers_own_command_spares_the_read_of_the_head(
    service, monkeypatch
):
    poll, heads = await waiting(service, monkeypatch)
    await service.referee.command("alley", parse(Command, PASS))
    events, now, _ = await poll
    assert ([event["seq"] for event in events], now.version, heads) == ([3, 4], 4, [])


async def test_another_workers_command_comes_with_the_state_that_it_led_to(
    service, redis_url, monkeypatch
):
    poll, _ = await waiting(service, monkeypatch)
    async with Service.open(Settings(redis_url), background=False) as other:
        await other.referee.command("alley", parse(Command, PASS))
    events, now, _ = await poll
    assert ([event["seq"] for event in events], now.version) == ([3, 4], 4)


async def test_a_signal_of_events_that_were_lost_is_not_taken_for_damage(
    service, shared_redis, monkeypatch
):
    poll, heads = await waiting(service, monkeypatch)
    partition, name = service.store.keys.locate("alley")
    shared_redis.client.spublish(partition.events + name, 9)
    while not (heads or poll.done()):
        await asyncio.sleep(0.01)
    await service.referee.command("alley", parse(Command, PASS))
    events, *_ = await poll
    assert [event["seq"] for event in events] == [3, 4]


async def test_a_wait_that_everyone_has_given_up_leaves_nothing_behind(service):
    polls = (service.history.page("alley", MASTER, after, 100, 0.01) for after in (2, 2, 9))
    assert [events for events, *_ in await asyncio.gather(*polls)] == [[]] * 3
    assert service.history.followers._reads == {}


async def test_a_long_page_is_made_in_slices_off_the_loop_and_comes_out_the_same(
    service, monkeypatch
):
    for _ in range(5):
        await service.referee.command("alley", parse(Command, PASS))
    whole = await service.history.lines("alley", MASTER, 0, 100, 0, dict)
    pieces, run = [], slow_lane.run
    monkeypatch.setattr(history, "SLICE", 3)
    monkeypatch.setattr(slow_lane, "SLICE_SECONDS", -1)
    monkeypatch.setattr(slow_lane, "run", lambda work, **more: pieces.append(1) or run(work))
    assert await service.history.lines("alley", MASTER, 0, 100, 0, dict) == whole
    assert len(whole) == 12 and len(pieces) >= 12 / 3 + 12

import asyncio
import random
from collections import Counter
from contextlib import asynccontextmanager, suppress

import msgspec
import pytest

from tests.events.store.fights import Fight, hit, note, opened, slot_of
from tussle.errors import Invalid, StoreUnavailable
from tussle.events.store.transport import signals
from tussle.events.subscriptions import Projection, ReadModel
from tussle.events.subscriptions.models import projector, read_model, search, updating


class Leaderboard(Projection):
    name, types = "leaderboard", frozenset({"damage"})

    def fold(self, document, encounter, event):
        dealt = document or {}
        dealt[event.fact.by] = dealt.get(event.fact.by, 0) + event.fact.lost["hp"]
        return dealt

    def scores(self, document):
        return {"damage": document}


class Doubled(Leaderboard):
    version = 2

    def scores(self, document):
        return {"damage": {name: 2 * points for name, points in document.items()}}


class Summary(msgspec.Struct):
    at: int
    words: list[str]


class Search(Projection):
    """A fight is found by the words of its latest note."""

    name, types, document = "search", frozenset({"note"}), Summary

    def fold(self, document, encounter, event):
        return Summary(event.at, event.fact.reason.split()) if event.fact.reason else None

    def terms(self, document):
        return document.words

    def order(self, document):
        return document.at


@pytest.fixture
async def board(store):
    model = ReadModel(store, Leaderboard())
    await model.catch_up()
    return model


@asynccontextmanager
async def running(*models):
    tasks = [asyncio.create_task(model.run(interval=0.005)) for model in models]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def shows(model, expected):
    async with asyncio.timeout(30):
        while True:
            with suppress(StoreUnavailable):
                if await model.top("damage") == expected:
                    return
            await asyncio.sleep(0.01)


async def archive(store, fight):
    await store.retention.trim(max_age=0)
    await store.retention.remove(fight.name, fight.version, fight.head)


async def test_scores_are_summed_over_fights(store, board):
    await Fight(store, "one").add([hit("ana", 3), note("x"), hit("cy", 7), hit("", 1)])
    await Fight(store, "two").add([hit("ana", 4), hit("bo", 9)])
    assert await board.lag() == 6
    await board.catch_up()
    assert await board.top("damage", 3) == [("bo", 9), ("ana", 7), ("cy", 7)]
    assert [await board.score("damage", name) for name in ("", "nobody")] == [1, 0]
    assert (await board.get("two"), await board.get("three")) == ({"ana": 4, "bo": 9}, None)
    assert await board.lag() == 0


async def test_a_model_that_is_not_built_says_so_and_is_built_from_the_streams(store):
    await Fight(store).add([hit("ana", 3)])
    await store.retention.trim(max_age=0)
    model = ReadModel(store, Leaderboard())
    for _ in range(2):
        assert await model.lag() is None
        with pytest.raises(StoreUnavailable, match="not built"):
            await model.top("damage")
        await model.catch_up()
        assert await model.top("damage") == [("ana", 3)]
        await model.drop()


async def test_processes_that_fold_at_once_count_each_event_once(store, board, monkeypatch):
    monkeypatch.setattr(updating, "EVENTS", 4)
    for n in range(10):
        await Fight(store, str(n)).add([hit("ana", 1)] * 3)
    await asyncio.gather(*(ReadModel(store, Leaderboard()).catch_up() for _ in range(3)))
    assert await board.top("damage") == [("ana", 30)]


async def test_a_rebuild_amid_appends_serves_throughout_and_ends_equal(store, board):
    fights = [Fight(store, str(n)) for n in range(20)]
    for fight in fights:
        await fight.add([hit("ana", 1)])
    await board.catch_up()
    reports, total = [], 20
    async with running(board, ReadModel(store, Leaderboard())):
        rebuild = asyncio.create_task(board.rebuild(lambda *report: reports.append(report)))
        while not rebuild.done():
            await fights[total % 20].add([hit("ana", 1)])
            total += 1
            assert 20 <= await board.score("damage", "ana") <= total
        await shows(board, [("ana", total)])
    assert (await rebuild, reports[0], reports[-1]) == (20, (0, 20), (20, 20))
    assert total > 20 and reports == sorted(reports)


async def test_a_model_behind_a_trim_is_rebuilt(store, board):
    fight = Fight(store)
    for _ in range(3):
        await fight.add([hit("ana", 1)])
    await store.retention.trim(max_age=0)
    async with running(board):
        await shows(board, [("ana", 3)])


async def test_a_newer_version_takes_over_and_an_older_one_leaves_it_alone(store, board):
    fight, newer = Fight(store), ReadModel(store, Doubled())
    await fight.add([hit("ana", 1)])
    await newer.catch_up()
    await fight.add([hit("ana", 2)])
    await board.catch_up()
    async with running(board, newer):
        await shows(newer, [("ana", 6)])


class RaisesInFold(Leaderboard):
    def fold(self, document, encounter, event):
        return 1 / event.fact.lost["hp"] and super().fold(document, encounter, event)


class RaisesInScores(Leaderboard):
    def scores(self, document):
        return {"damage": {name: points + 0 // (points - 5) for name, points in document.items()}}


@pytest.mark.parametrize("backend", ["redis"])
@pytest.mark.parametrize("projection", [RaisesInFold(), RaisesInScores()])
async def test_a_projection_that_raises_leaves_out_that_fight_alone_until_it_is_mended(
    store, board, projection, caplog
):
    broken, fight = ReadModel(store, projection), Fight(store)
    await fight.add([hit("ana", 2)])
    await broken.catch_up()
    await fight.add([hit("ana", 0), hit("ana", 3)])
    await Fight(store, "yard").add([hit("bo", 1)])
    for call in (broken.catch_up, broken.rebuild):
        await call()
        assert (await broken.top("damage"), await broken.get("alley")) == ([("bo", 1)], None)
        [(id, reason)] = (await broken.failures()).items()
        assert id == "alley" and "ZeroDivisionError" in reason
    assert "leaderboard" in caplog.messages[0] and "alley" in caplog.messages[0]
    await board.refresh("alley")
    assert (await board.top("damage"), await board.failures()) == ([("ana", 5), ("bo", 1)], {})


@pytest.mark.parametrize("backend", ["redis"])
async def test_a_failure_is_listed_until_its_fight_is_forgotten(store):
    fight, model = Fight(store), ReadModel(store, RaisesInFold())
    await fight.add([hit("ana", 0)])
    await model.catch_up()
    await archive(store, fight)
    await model.rebuild()
    assert list(await model.failures()) == ["alley"]
    await store.retention.forget("alley")
    await model.rebuild()
    assert await model.failures() == {}


@pytest.mark.parametrize("backend", ["cluster"])
async def test_each_fights_document_lies_in_the_slot_of_its_fight(store, board):
    for n in range(40):
        await Fight(store, str(n)).add([hit("ana", 1)])
    await board.catch_up()
    for partition in store.keys.partitions:
        fights = sorted(b"%d" % n for n in range(40) if slot_of(store, str(n)) == partition.slot)
        keys = await store.servers.call(partition.slot, ("KEYS", partition.root + b"*:records"))
        held = [await store.servers.call(partition.slot, ("HKEYS", key)) for key in keys]
        assert sorted(name for names in held for name in names) == fights


@pytest.mark.parametrize("backend", ["redis"])
async def test_a_board_is_the_sum_over_all_partitions_with_ties_and_negative_points(store, board):
    dice, sums = random.Random(5), Counter()
    for n in range(60):
        points = {f"m{m:02}": dice.randint(-4, 5) for m in dice.sample(range(40), 8)}
        points["steady"] = 1  # It leads the board, though it leads in no partition.
        await Fight(store, str(n)).add([hit(*each) for each in points.items()])
        sums.update(points)
    await board.catch_up()
    ranked = sorted((each for each in sums.items() if each[1]), key=lambda e: (-e[1], e[0]))
    assert ranked[0] == ("steady", 60) and ranked[-1][1] < 0
    for limit in (1, 2, 5, 20, 38, 100):
        assert await board.top("damage", limit) == ranked[:limit]


@pytest.mark.parametrize("backend", ["redis"])
async def test_a_running_model_asks_nothing_while_idle_and_then_only_where_it_rang(
    store, board, monkeypatch
):
    asked, turns = [], asyncio.Queue()
    call, call_all, take_turn = store.servers.call, store.servers.call_all, board._take_turn

    async def counted_turn(*args):
        result = await take_turn(*args)
        turns.put_nowait(asked[:])
        return result

    def counted_all(calls):
        calls = list(calls)
        asked.extend(slot for slot, _ in calls)
        return call_all(calls)

    monkeypatch.setattr(board, "_take_turn", counted_turn)
    monkeypatch.setattr(store.servers, "call", lambda slot, c: asked.append(slot) or call(slot, c))
    monkeypatch.setattr(store.servers, "call_all", counted_all)
    async with running(board):
        await turns.get()
        asked.clear()
        await asyncio.sleep(0.1)  # Twenty of its intervals.
        assert asked == []
        await Fight(store).add([hit("ana", 1)])
        touched = set(await turns.get()) & {each.slot for each in store.keys.partitions}
    assert touched == {slot_of(store, "alley")}
    assert await board.top("damage") == [("ana", 1)]


@pytest.mark.parametrize("backend", ["redis"])
async def test_a_busy_model_stops_listening_and_listens_again_when_it_is_quiet(
    store, board, shared_redis, monkeypatch
):
    monkeypatch.setattr(signals, "LINGER_SECONDS", 0.01)
    fights, total = [Fight(store, str(n)) for n in range(64)], 0
    take_turn, busy = board._take_turn, False

    async def amid_appends(*args):
        nonlocal total
        if busy:
            await asyncio.gather(*(fight.add([hit("ana", 1)]) for fight in fights))
            total += len(fights)
        return await take_turn(*args)

    async def until_it_listens_to(count):
        async with asyncio.timeout(30):
            while len(shared_redis.client.pubsub_shardchannels()) != count:
                await asyncio.sleep(0.01)

    monkeypatch.setattr(board, "_take_turn", amid_appends)
    async with running(board):
        await until_it_listens_to(16)
        busy = True
        await Fight(store).add([hit("ana", 1)])
        await until_it_listens_to(0)
        busy = False
        await until_it_listens_to(16)
        await shows(board, [("ana", total + 1)])


@pytest.mark.parametrize("backend", ["redis"])
async def test_a_model_of_release_0_1_0_keeps_its_archived_fights_and_leaves_no_keys(
    store, shared_redis
):
    class Reworded(Search):
        version, documents_since = 2, 1

        def terms(self, document):
            return [word.upper() for word in document.words]

    fight, client, root = Fight(store), shared_redis.client, "tussle:{model.search}:"
    await fight.add([note("old")], at=7)
    await archive(store, fight)
    client.hset(f"{root}state", "live", "ab")
    client.sadd(f"{root}generations", "ab")
    client.hset(f"{root}ab:checkpoint", mapping={"version": 1, "revision": "r", "cursor": "c"})
    client.hset(f"{root}ab:records", "alley", msgspec.msgpack.encode((1, Summary(7, ["old"]))))
    model = ReadModel(store, Reworded())
    await model.catch_up()
    assert (await model.find(["OLD"])).documents == [("alley", Summary(7, ["old"]))]
    assert [client.keys(root + each) for each in ("ab:*", "state", "generations")] == [[]] * 3


@pytest.mark.parametrize("backend", ["redis"])
async def test_a_new_fight_under_a_forgotten_id_is_folded_from_its_start(store, board):
    fight = Fight(store)
    await fight.add([hit("ana", 5), hit("ana", 5)])
    await board.catch_up()
    await archive(store, fight)
    await store.retention.forget("alley")
    await Fight(store).add([hit("bo", 1)])
    await board.catch_up()
    assert await board.get("alley") == {"bo": 1}


async def test_an_archived_fight_counts_until_it_is_forgotten_and_again_once_restored(store, board):
    fight = Fight(store)
    await fight.add([hit("ana", 5)])
    await board.catch_up()
    await archive(store, fight)
    await board.rebuild()
    assert await board.top("damage") == [("ana", 5)]
    await board.forget("alley")
    assert (await board.top("damage"), await board.get("alley")) == ([], None)
    await store.retention.restore("alley", fight.payloads, b"seed")
    for _ in range(2):
        await board.refresh("alley")
        assert await board.top("damage") == [("ana", 5)]


async def test_a_new_version_folds_archived_fights_from_their_bundles(store):
    fight = Fight(store)
    await fight.add([hit("ana", 5)])
    await archive(store, fight)

    async def bundles():
        yield "alley", fight.payloads

    model = ReadModel(store, Doubled(), archive=bundles)
    await model.rebuild()
    assert await model.top("damage") == [("ana", 10)]


async def test_a_fight_first_met_in_its_middle_is_folded_from_its_start(store, board):
    fight = Fight(store)
    fight.payloads += fight.next([hit("ana", 5)]).payloads
    await store.retention.restore("alley", fight.payloads, b"seed")
    await fight.add([hit("ana", 1)])
    await board.catch_up()
    assert await board.top("damage") == [("ana", 6)]


async def test_a_search_gives_what_a_scan_would(store, monkeypatch):
    monkeypatch.setattr(search, "SCAN", 3)
    dice, model, latest = random.Random(3), ReadModel(store, Search()), {}
    fights = [Fight(store, f"é{n}") for n in range(30)]
    for _ in range(2):
        for fight in fights:
            words, at = (
                dice.sample(["a", "ab", "b", "{c}"], dice.randint(0, 3)),
                dice.randint(-3, 6),
            )
            await fight.add([note(" ".join(words))], at=at)
            latest[fight.name] = Summary(at, words)
        await model.catch_up()
    for terms in ([], ["a"], ["a", "b"], ["{c}", "ab", "a"], ["a", "none"]):
        for since, until in [(None, None), (-1, 4), (4, -1), (-(10**30), 10**30)]:
            expected = [
                (name, summary)
                for name, summary in latest.items()
                if summary.words
                and set(terms) <= set(summary.words)
                and (since is None or since <= summary.at < until)
            ]
            pages, cursor = [], None
            while not pages or cursor:
                found = await model.find(terms, since=since, until=until, limit=4, cursor=cursor)
                pages, cursor = [*pages, found.documents], found.cursor
            expected.sort(key=lambda pair: (pair[1].at, pair[0]), reverse=True)
            assert pages == [expected[n : n + 4] for n in range(0, max(len(expected), 1), 4)]
    monkeypatch.setattr(read_model, "IDS_AT_ONCE", 1)
    early = [name for name, each in latest.items() if "a" in each.words and each.at < 4]
    assert sorted([id async for ids in model.ids("a", 4) for id in ids]) == sorted(early)
    for bad in ({"cursor": "é"}, {"cursor": "A" * 30}, {"cursor": ""}, {"limit": 0}):
        with pytest.raises(Invalid):
            await model.find(**bad)


async def test_a_runner_outlasts_redis_and_rebuilds_leave_no_keys_behind(own_redis, monkeypatch):
    monkeypatch.setattr(projector, "RETRY_SECONDS", 0.01)
    async with opened(own_redis.url) as store:
        fight, model = Fight(store), ReadModel(store, Leaderboard())
        async with running(model):
            for total in (1, 2, 3):
                await fight.add([hit("ana", 1)])
                await shows(model, [("ana", total)])
                own_redis.restart()
        before = len(own_redis.client.keys("*model*"))
        await asyncio.gather(model.rebuild(), model.rebuild())
        assert len(own_redis.client.keys("*model*")) == before
        await model.drop()
        assert own_redis.client.keys("*model*") == []

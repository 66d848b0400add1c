import asyncio
import random
from contextlib import asynccontextmanager, suppress

import msgspec
import pytest

from tests.events.store.fights import Fight, hit, note, opened
from tussle.errors import Invalid, StoreUnavailable
from tussle.events.subscriptions import Projection, ReadModel, projector, queries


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
    monkeypatch.setattr(projector, "EVENTS", 4)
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


async def test_a_fold_that_fails_passes_over_nothing(store, board):
    class Broken(Leaderboard):
        def fold(self, document, encounter, event):
            return 1 / event.fact.lost["hp"] and super().fold(document, encounter, event)

    await Fight(store).add([hit("ana", 2), hit("ana", 0), hit("ana", 3)])
    for call in (ReadModel(store, Broken()).catch_up(), ReadModel(store, Broken()).rebuild()):
        with pytest.raises(ZeroDivisionError):
            await call
    assert await board.top("damage") == []
    await board.catch_up()
    assert await board.top("damage") == [("ana", 5)]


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
    fight, model = Fight(store), ReadModel(store, Doubled())
    await fight.add([hit("ana", 5)])
    await archive(store, fight)

    async def bundles():
        yield "alley", fight.payloads

    await model.rebuild(archive=bundles())
    assert await model.top("damage") == [("ana", 10)]


async def test_a_fight_first_met_in_its_middle_is_folded_from_its_start(store, board):
    fight = Fight(store)
    fight.payloads += fight.next([hit("ana", 5)]).payloads
    await store.retention.restore("alley", fight.payloads, b"seed")
    await fight.add([hit("ana", 1)])
    await board.catch_up()
    assert await board.top("damage") == [("ana", 6)]


async def test_a_search_gives_what_a_scan_would(store, monkeypatch):
    monkeypatch.setattr(queries, "SCAN", 3)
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

import asyncio
import errno
import fcntl
import json
import os
import shutil
import time
from urllib.parse import quote

import pytest

from tests.events.store.fights import neighbours
from tests.redis_servers import eventually
from tests.services import KEY, RemoteFight, checked, serving
from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tussle.audit.verify import verify_bundle
from tussle.errors import Archived, StoreUnavailable
from tussle.events.codec import decode
from tussle.events.commands import Command, Setup
from tussle.events.store import Removal, retention
from tussle.events.store.refusals import LOST
from tussle.events.validation import parse
from tussle.service.process.settings import Policy, Settings
from tussle.service.service import Service
from tussle.service.upkeep.archive_files import ArchiveFiles

END = {"action": "end"}
NOTE = {"action": "note", "author": "Desk 2", "reason": "Seen."}
AT_ONCE = Policy(archive_after=0, feed_age=0)
one_backend = pytest.mark.parametrize("backend", ["redis"])


@pytest.fixture
def api(redis_url, tmp_path):
    with serving(redis_url, api_key=KEY, archive=tmp_path) as api:
        yield api


@pytest.fixture
async def service(redis_url, tmp_path):
    """It has one ended fight, "alley", which the feed no longer holds."""
    async with Service.open(Settings(redis_url, archive=tmp_path), background=False) as service:
        await service.referee.create("alley", parse(Setup, duel()))
        await service.referee.command("alley", Command("end"))
        await service.retention.sweep(Policy(archive_after=None, feed_age=0))
        yield service


def sweep(api, **ages):
    return checked(api.post("/v1/sweeps", json={"archive_after": 0, "feed_age": 0} | ages))


def ended(api, id="alley"):
    fight = api.fight(quote(id, safe=""), duel())
    for command in (GRAPPLE, DECLINE, END):
        fight.send(command)
    return fight


def bundles(directory):
    return sorted(directory.rglob("*.bundle.json"))


def test_an_archived_fight_is_gone_but_a_moderator_finds_it_proves_it_and_restores_it(api):
    fight, running = ended(api), api.fight("yard", duel())
    state, events = fight.state, fight.events()
    player, moderator = fight.seen_by("player", "ana"), fight.seen_by("moderator")
    assert sweep(api)["archived"] == 1

    for reply in (fight.get(), fight.get("/events"), fight.post(NOTE)):
        assert (reply.status_code, reply.json()["code"]) == (410, "archived")
    assert api.put(fight.path, json=duel()).status_code == 410
    assert player.get("/bundle").status_code == 401
    assert running.send(PASS)
    found = api.get("/v1/encounters?q=ana&status=ended", headers=moderator.headers).json()
    assert [each["id"] for each in found["encounters"]] == ["alley"]
    report = verify_bundle(moderator.get("/bundle").content)
    assert (report.ok, report.events) == (True, len(events))

    cursor = api.get("/v1/feed").json()["cursor"]
    replies = [checked(moderator.post(None, tail="/restorations")) for _ in range(2)]
    assert [reply["changed"] for reply in replies] == [True, False]
    assert (fight.state, fight.events()) == (state, events)
    assert api.get("/v1/feed", params={"cursor": cursor}).json()["events"] == []

    moderator.send(NOTE)
    assert sweep(api)["archived"] == 1
    assert verify_bundle(moderator.get("/bundle").content).events == len(events) + 2


@one_backend
def test_nothing_goes_before_its_time_or_while_the_feed_holds_it(api, tmp_path):
    behind = api.get("/v1/feed").json()["cursor"]
    fight = ended(api)
    assert sweep(api, feed_age=3600)["waiting"] == 1
    assert "feed" in fight.post(None, tail="/archivals").json()["detail"]
    caught_up = api.get("/v1/feed").json()["cursor"]
    done = sweep(api, archive_after=3600)
    assert (done["trimmed"], done["archived"], bundles(tmp_path)) == (len(fight.events()), 0, [])
    assert api.get("/v1/feed", params={"cursor": behind}).json()["code"] == "cursor_expired"
    assert api.get("/v1/feed", params={"cursor": caught_up}).is_success

    assert "not ended" in api.fight("yard", duel()).post(None, tail="/archivals").json()["detail"]
    replies = [checked(fight.post(None, tail="/archivals")) for _ in range(2)]
    assert [reply["changed"] for reply in replies] == [True, False]


@one_backend
def test_any_id_gets_a_file_of_its_own_inside_the_directory(api, tmp_path):
    ids = ["a", "A", "a b", "a_b", "...", "..\\up", "-rf", "nul\0", "é" * 128, "🤼", "a\nb"]
    fights = [ended(api, id) for id in ids]
    assert sweep(api)["archived"] == len(ids)
    names = [path.name for path in bundles(tmp_path)]
    assert len({name.lower() for name in names}) == len(ids)
    assert all(name.isascii() and name.isprintable() and len(name) <= 255 for name in names)
    assert [verify_bundle(fight.get("/bundle").content).encounter for fight in fights] == ids


@one_backend
def test_services_that_sweep_by_themselves_leave_only_tombstones_and_summaries(
    redis_url, shared_redis, tmp_path
):
    settings = {"archive": tmp_path, "retention": AT_ONCE, "sweep_seconds": 0.05}
    with serving(redis_url, **settings) as one, serving(redis_url, **settings) as two:
        fights = [ended(api, f"{n}-{m}") for n in range(5) for m, api in enumerate((one, two))]
        eventually(lambda: all(fight.get().status_code == 410 for fight in fights))
        assert len(one.get("/v1/encounters?status=ended").json()["encounters"]) == 10
    assert len(bundles(tmp_path)) == 10
    for kind in ("events", "seed", "snapshots"):
        assert shared_redis.client.keys(f"*:{kind}:*") == []


@one_backend
def test_idle_fights_are_ended_only_when_the_operator_says_so(api):
    asked, paused, lively = (api.fight(id, duel()) for id in ("asked", "paused", "lively"))
    asked.send(GRAPPLE)
    paused.send({"action": "pause"})
    assert sweep(api)["idle"] == 0
    time.sleep(1)
    lively.send(PASS)
    assert sweep(api, end_idle_after=0.9)["idle"] == 2
    assert [each.state["status"] for each in (asked, paused, lively)] == [*["ended"] * 2, "active"]
    assert sweep(api)["archived"] == 2


@one_backend
def test_a_fight_that_was_tampered_with_stays_and_does_not_hold_up_the_others(
    api, shared_redis, tmp_path
):
    ended(api, "forged"), ended(api, "honest")
    [key] = shared_redis.client.keys("*:events:forged")
    entries = shared_redis.client.xrange(key)
    shared_redis.client.delete(key)
    for id, fields in entries:
        shared_redis.client.xadd(key, {b"e": fields[b"e"].replace(b"Ana", b"Eve")}, id)
    done = sweep(api)
    assert (done["archived"], list(done["failed"])) == (1, ["forged"])
    assert RemoteFight(api, "forged").get().is_success
    assert [path.name.split(".")[0] for path in bundles(tmp_path)] == ["honest"]


@one_backend
def test_a_changed_or_missing_file_restores_nothing(api, tmp_path):
    fight = ended(api)
    sweep(api)
    [path] = bundles(tmp_path)
    bundle = json.loads(path.read_text())
    del bundle["events"][3]
    path.write_text(json.dumps(bundle))
    assert "Nothing was restored" in fight.post(None, tail="/restorations").json()["detail"]
    path.unlink()
    assert path.name in fight.get("/bundle").json()["detail"]
    assert fight.get().status_code == 410


def test_a_redis_that_is_out_of_memory_can_be_relieved(own_redis, tmp_path):
    with serving(own_redis.url, archive=tmp_path) as api:
        sweep(api)
        fight = ended(api)
        api.get("/v1/encounters")
        own_redis.client.config_set("maxmemory", 1)
        assert api.put("/v1/encounters/more", json=duel()).status_code == 503
        assert sweep(api)["archived"] == 1
        assert verify_bundle(fight.get("/bundle").content).ok


@one_backend
@pytest.mark.parametrize("fault", ["full", "garbles"])
async def test_a_disk_that_fails_leaves_the_fight_in_the_store(
    service, tmp_path, monkeypatch, fault
):
    await service.archive.check()

    def flush(self, draft):
        if fault == "full":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        draft.seek(100)
        draft.write(b"AAAAAAAA")
        draft.flush()

    monkeypatch.setattr(ArchiveFiles, "flush", flush)
    assert list((await service.retention.sweep(AT_ONCE))["failed"]) == ["alley"]
    assert await service.store.count() == 1
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["archive.id"]


@one_backend
async def test_a_slow_worker_cannot_replace_the_file_of_a_fight_that_got_a_note(
    service, monkeypatch
):
    loop, publish = asyncio.get_running_loop(), ArchiveFiles.publish

    async def overtake():
        await service.referee.command("alley", parse(Command, NOTE))
        assert (await service.retention.sweep(AT_ONCE))["archived"] == 1

    def slowly(self, draft, path):
        monkeypatch.undo()
        asyncio.run_coroutine_threadsafe(overtake(), loop).result()
        publish(self, draft, path)

    monkeypatch.setattr(ArchiveFiles, "publish", slowly)
    assert await service.archive.put("alley") is Removal.MOVED
    assert len([id async for id, _ in service.archive.fights()]) == 1
    assert await service.archive.restore("alley")
    assert (await service.index.get("alley"))["notes"] == 1


@one_backend
async def test_a_host_without_the_shared_directory_archives_nothing(service, redis_url, tmp_path):
    await service.archive.check()
    elsewhere = tmp_path / "unmounted"
    async with Service.open(Settings(redis_url, archive=elsewhere), background=False) as other:
        with pytest.raises(StoreUnavailable, match="not the archive directory"):
            await other.retention.sweep(AT_ONCE)
        assert await other.store.count() == 1
        elsewhere.mkdir()
        shutil.copy(tmp_path / "archive.id", elsewhere)
        assert (await other.retention.sweep(AT_ONCE))["archived"] == 1
    with pytest.raises(Archived):
        await service.encounters.current("alley")


@one_backend
@pytest.mark.parametrize("kept", [True, False], ids=["kept", "archived by 0.1.0"])
async def test_refused_commands_outlive_archiving_or_are_known_to_be_lost(service, tmp_path, kept):
    await service.store.refusals.add("alley", b"too late")
    dumped = await service.store.refusals.dump("alley")
    await service.archive.put_now("alley")
    if not kept:
        next(tmp_path.rglob("*.refusals")).unlink()
    assert await service.archive.refusals("alley") == (dumped if kept else None)
    await service.archive.restore("alley")
    assert await service.store.refusals.list("alley") == [b"too late" if kept else LOST]


@one_backend
async def test_an_archived_fights_events_are_read_only_from_its_own_file(service, tmp_path):
    payloads = await service.store.read("alley")
    await service.referee.create("yard", parse(Setup, duel()))
    await service.referee.command("yard", Command("end"))
    await service.retention.sweep(AT_ONCE)
    assert await service.archive.read("alley") == list(map(decode, payloads))
    shutil.copy(*(next(tmp_path.rglob(f"{id}.*.json")) for id in ("yard", "alley")))
    with pytest.raises(Archived, match="damaged"):
        await service.archive.read("alley")


@one_backend
def test_old_archived_fights_are_forgotten_whole_even_in_a_full_redis(api, shared_redis, tmp_path):
    fight, client = ended(api), shared_redis.client
    assert sweep(api, forget_after=3600)["forgotten"] == 0
    ended(api, "unarchived")
    api.get("/v1/encounters")
    client.config_set("maxmemory", 1)
    try:
        assert sweep(api, archive_after=3600, forget_after=0)["forgotten"] == 1
    finally:
        client.config_set("maxmemory", 0)
    assert [each["id"] for each in api.get("/v1/encounters").json()["encounters"]] == ["unarchived"]
    assert (fight.get().status_code, client.keys("*alley*"), len(bundles(tmp_path))) == (404, [], 1)
    api.create("alley", duel())
    assert len(api.get("/v1/encounters?status=active").json()["encounters"]) == 1


@one_backend
async def test_search_answers_in_a_full_redis_that_it_cannot_catch_up_with(service, shared_redis):
    await service.referee.create("yard", parse(Setup, duel()))
    shared_redis.client.config_set("maxmemory", 1)
    try:
        assert [id for id, _ in (await service.search([])).documents] == ["alley"]
    finally:
        shared_redis.client.config_set("maxmemory", 0)


@one_backend
async def test_a_sweep_does_not_look_at_every_fight_that_must_wait(
    service, shared_redis, monkeypatch
):
    monkeypatch.setattr(retention, "LOOKED_AT", 2)
    for at, fight in enumerate(neighbours(service.store, 60), 1):
        await fight.add(ended_at=at)
    await service.index.catch_up()
    shared_redis.client.config_resetstat()
    done = await service.retention.sweep(Policy(archive_after=3600, feed_age=None))
    assert done["waiting"] == 60
    assert shared_redis.client.info("commandstats")["cmdstat_hget"]["calls"] < 10


@pytest.mark.parametrize(
    ("error", "synced"), [(None, []), (errno.ENOTSUP, ["fsync"] * 3), (errno.EIO, None)]
)
def test_macos_is_asked_for_a_full_sync_where_the_volume_has_one(
    tmp_path, monkeypatch, error, synced
):
    def control(descriptor, operation):
        full.append(operation)
        if error:
            raise OSError(error, os.strerror(error))

    full, plain, files = [], [], ArchiveFiles(tmp_path)
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda descriptor: plain.append("fsync"))
    with files.draft() as draft:
        if synced is None:
            with pytest.raises(OSError, match="Input/output"):
                files.flush(draft)
            return
        files.flush(draft)
        files.publish(draft, files.path("alley", b"\1" * 32))
    assert (full, plain) == ([51] * 3, synced)  # The file, its directory, and the one above.

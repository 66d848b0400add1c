"""`tussle archive`, `restore` and `rebuild`, which open the store themselves."""

import asyncio
import json
import logging
import sys
import threading
from pathlib import Path

import pytest
from typer.testing import CliRunner

from examples.leaderboard import Leaderboard
from tests.services import RemoteFight, ServiceProcess, serving
from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tussle.cli import app
from tussle.errors import Refused
from tussle.projections import snapshots
from tussle.subscribers import connect

EXAMPLE = f"{Path(__file__).parents[2]}/examples/leaderboard.py:Leaderboard"
NOW = ("--archive-after", "0s", "--feed-age", "0s")


@pytest.fixture
def tussle(monkeypatch):
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    monkeypatch.setattr(sys, "path", sys.path[:])

    def tussle(*args, status=0):
        result = CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in args else result.output

    yield tussle
    logging.getLogger("tussle").setLevel(logging.NOTSET)
    logging.captureWarnings(False)


def won_by_ana(api, id):
    fight = api.fight(id, duel())
    fight.send({"actor": "bo", "action": "surrender"})
    fight.send({"action": "end"})
    return fight


def wins(**where):
    async def read():
        async with connect(**where) as subscriber:
            return await subscriber.read_model(Leaderboard()).top("wins")

    return asyncio.run(read())


def test_they_reach_the_private_redis_whether_the_service_runs_or_not(tussle, tmp_path):
    data = ("--data", tmp_path)
    with ServiceProcess(*data) as service:
        fight = won_by_ana(service.api, "alley")
        assert "wait for the feed" in tussle("archive", "--archive-after", "0s", *data)
        assert "feed" in tussle("archive", "alley", *data, status=1)
        assert tussle("archive", *NOW, *data, "--json")["archived"] == 1
        assert fight.get().status_code == 410 and fight.get("/bundle").is_success
        won_by_ana(service.api, "yard")

        said = tussle("rebuild", EXAMPLE, *data)
        assert all(word in said for word in ("encounters", "leaderboard", "snapshots", "100%"))
        assert wins(data=tmp_path) == [("ana", 2)]

        service.stop()
        assert "Restored alley" in tussle("restore", "alley", *data)
        assert "nowhere" in tussle("restore", "nowhere", *data, status=1)
        service.start()
        assert fight.state["winner"] == "ana"


def test_an_archive_directory_restores_its_fights_into_a_new_store(tussle, own_redis, tmp_path):
    store = ("--redis", own_redis.url, "--archive", tmp_path)
    with serving(own_redis.url, archive=tmp_path) as api:
        fight = won_by_ana(api, "alley")
        events = fight.events()
        (running := tmp_path / "running.json").write_bytes(
            api.fight("yard", duel()).get("/bundle").content
        )
        tussle("archive", *NOW, *store)
    own_redis.flush()
    given = ("--file", tmp_path, "--file", running, "--file", tmp_path / "archive.id")
    done = tussle("restore", *given, *store, "--json", status=1)
    assert done["restored"] == ["alley"]
    assert "ended fight" in done["failed"][str(running)]
    assert "not a Tussle bundle" in done["failed"][str(tmp_path / "archive.id")]
    with serving(own_redis.url) as api:
        assert RemoteFight(api, "alley").events() == events
        assert [each["id"] for each in api.get("/v1/encounters").json()["encounters"]] == ["alley"]


def test_a_rebuild_mends_the_search_and_the_snapshots_while_commands_go_on(
    tussle, own_redis, tmp_path
):
    store, client = ("--redis", own_redis.url, "--archive", tmp_path), own_redis.client
    with serving(own_redis.url, archive=tmp_path) as api:
        won_by_ana(api, "archived")
        tussle("archive", *NOW, *store)
        quiet = api.fight("quiet", duel())
        for command in [PASS] * 40 + [GRAPPLE]:
            quiet.send(command)
        before = quiet.state
        [key] = client.keys("*:snapshots:quiet")
        [(member, version)] = client.zrange(key, 0, -1, withscores=True)
        state, head = snapshots.unpack(member.partition(b":")[2])
        state.combatants["bo"].pools["hp"] = 999
        client.delete(key, *client.keys("*model.encounters*records"))
        client.zadd(key, {b"%d:%b" % (version, snapshots.pack(state, head)): version})
        assert quiet.read(at=before["version"] - 1)["combatants"]["bo"]["hp"] == 999

        made, done = [], threading.Event()

        def play():
            while not done.is_set():
                made.append(won_by_ana(api, f"meanwhile-{len(made)}").id)

        player = threading.Thread(target=play)
        player.start()
        try:
            tussle("rebuild", *store, "--json")
        finally:
            done.set()
            player.join()
        found = api.get("/v1/encounters?limit=500").json()["encounters"]
        assert {each["id"] for each in found} == {"archived", "quiet", *made}
        assert client.zcard(key) == 1
    with serving(own_redis.url) as api:
        quiet = RemoteFight(api, "quiet")
        assert quiet.state == before
        quiet.send(DECLINE)
        assert quiet.read("/verification")["ok"]


@pytest.mark.parametrize(
    ("args", "named"),
    [
        (["rebuild", "leaderboard"], "module:Class"),
        (["rebuild", "no_such_module:X"], "No module named"),
        (["rebuild", "json:JSONDecoder"], "subclass"),
        (["rebuild", EXAMPLE, EXAMPLE], "of its own"),
        (["rebuild"], "No service has kept data"),
        (["archive", "--archive-after", "-1d"], "--archive-after"),
        (["restore"], "Name a fight"),
    ],
)
def test_a_mistake_is_named_and_makes_no_store(tussle, tmp_path, args, named):
    with pytest.raises(Refused, match=named):
        tussle(*args, "--data", tmp_path / "typo")
    assert list(tmp_path.iterdir()) == []

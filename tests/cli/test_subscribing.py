"""`tussle tail`, `export`, `token` and `keys`, which call a service over HTTP."""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from tests.redis_servers import eventually
from tests.services import KEY, RemoteFight, ServiceProcess
from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tussle.cli import app
from tussle.errors import Refused

pytestmark = pytest.mark.parametrize("backend", ["redis"])


@pytest.fixture
def tussle(api):
    def tussle(*args, key=KEY):
        env = {"TUSSLE_URL": api.url, "TUSSLE_API_KEY": key}
        result = CliRunner().invoke(app, list(map(str, args)), env=env, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    return tussle


def parsed(text):
    return [json.loads(line) for line in text.splitlines()]


def test_tail_tells_a_fight_or_the_feed_in_words_or_json_and_obeys_no_name(api, tussle):
    setup = duel()
    setup["combatants"][0]["name"] = "Ana\x1b[2J"
    fight = api.fight("alley", setup)
    player = api.token("player", "alley", ["bo"])
    fight.send(GRAPPLE), fight.send(DECLINE)
    assert "Bo: decline" in tussle("tail", "alley", "--no-follow", key=player).stdout
    fight.send({"action": "end"})

    assert parsed(tussle("tail", "alley", "--json", "--after", 2).stdout) == fight.events()[2:]
    assert parsed(tussle("tail", "--json", "--no-follow").stdout) == fight.events()
    for told in (tussle("tail", "alley").stdout, tussle("tail", "--no-follow").stdout):
        assert "Ana\\x1b[2J: grapple" in told and "\x1b" not in told
    only = parsed(tussle("tail", "alley", "--json", "--type", "roll,ended").stdout)
    assert [event["type"] for event in only] == ["roll", "ended"]


def test_tail_acknowledges_what_it_printed_of_a_group(api, tussle):
    fight = api.fight("alley", duel())
    args = ("tail", "--group", "stats", "--no-follow", "--json")
    assert parsed(tussle(*args).stdout) == fight.events()
    later = fight.send(PASS)["events"]
    assert parsed(tussle(*args).stdout) == later
    assert api.get("/v1/groups/stats").json()["lag"]["events"] == 0


def test_tail_and_export_go_on_after_the_service_is_killed(redis_url, tmp_path):
    with ServiceProcess("--redis", redis_url) as service:
        fight = service.api.fight("alley", duel())
        commands = {
            "fight": ["tail", "alley", "--json"],
            "feed": ["tail", "--cursor", "oldest", "--json"],
            "export": ["export", "--follow"],
        }
        followers = []
        try:
            for name, args in commands.items():
                with (tmp_path / name).open("w") as output:
                    command = [sys.executable, "-m", "tussle", *args, "--url", service.url]
                    beside = {"env": service.env, "cwd": service.directory}
                    followers.append(subprocess.Popen(command, stdout=output, **beside))

            def all_have(count):
                return all((tmp_path / name).read_text().count("\n") >= count for name in commands)

            eventually(lambda: all_have(2))
            service.kill()
            service.start()
            fight.send({"action": "end"})
            eventually(lambda: all_have(4))
            assert followers[0].wait(30) == 0
        finally:
            for follower in followers:
                follower.kill()
                follower.wait()
        assert all(parsed((tmp_path / name).read_text()) == fight.events() for name in commands)


def test_an_export_goes_on_from_the_cursor_that_it_printed(api, tussle):
    fight = api.fight("alley", duel())
    first = tussle("export")
    assert parsed(first.stdout) == fight.events()
    later = fight.send(PASS)["events"]
    assert parsed(tussle("export", "--cursor", first.stderr.split()[-1]).stdout) == later


def test_a_file_has_each_event_once_after_a_killed_export_and_after_it_is_moved(
    api, tussle, tmp_path
):
    fight, path = api.fight("alley", duel()), tmp_path / "events.ndjson"
    with pytest.raises(Refused, match="cursor"):
        tussle("export", "-o", path, "--cursor", "mistyped")
    tussle("export", "-o", path)
    fight.send(PASS)
    with path.open("a") as file:
        file.write('{"encounter":"alley","seq":3,"ty')
    tussle("export", "-o", path)
    assert parsed(path.read_text()) == fight.events()

    path.rename(tmp_path / "monday.ndjson")
    later = fight.send(PASS)["events"]
    tussle("export", "-o", path)
    assert parsed(path.read_text()) == later

    fight.send(PASS)
    api.post("/v1/sweeps", json={"feed_age": 0})
    for args, named in [
        (("-o", path), "no longer holds"),
        (("-o", path, "--type", "roll"), "other --type"),
        (("-o", tmp_path / "monday.ndjson"), "not empty"),
        (("-o", tmp_path), "Cannot write"),
    ]:
        with pytest.raises(Refused, match=named):
            tussle("export", *args)
    assert parsed(path.read_text()) == later
    os.truncate(path, 10)
    with pytest.raises(Refused, match="shorter"):
        tussle("export", "-o", path)


def test_tokens_are_issued_listed_without_secrets_and_revoked(api, tussle):
    api.create("alley", duel())
    for role, scope, more in [
        ("moderator", [], []),
        ("player", ["--encounter", "alley"], ["--combatant", "ana", "--expires-in", "1h"]),
    ]:
        token = tussle("token", "issue", role, *scope, *more, "--label", "Desk 2").stdout.strip()
        assert RemoteFight(api, "alley", token).get().is_success
        listed = tussle("token", "list", *scope).stdout
        assert role in listed and "Desk 2" in listed and token[-20:] not in listed
        tussle("token", "revoke", token if scope else listed.split()[0], *scope)
        assert RemoteFight(api, "alley", token).get().status_code == 401
        assert json.loads(tussle("token", "list", *scope, "--json").stdout) == {"tokens": []}


def test_a_rotation_retires_the_key_and_signs_with_a_new_one(api, tussle):
    [old] = json.loads(tussle("keys", "list", "--json").stdout)["keys"]
    new, retired = (line.split() for line in tussle("keys", "rotate").stdout.splitlines())
    assert retired == [old["id"], old["key"], "retired"]
    assert api.create("alley", duel())["receipt"]["key"] == new[0]


def test_mistakes_are_named(tussle):
    for args, named in [
        (("tail", "nowhere"), "no encounter"),
        (("tail", "--type", "damge"), "damage"),
        (("tail", "--after", 3), "needs a fight"),
        (("tail", "alley", "--group", "g"), "only one"),
        (("token", "issue", "player"), "--encounter"),
        (("token", "issue", "consumer", "--expires-in", "soon"), "--expires-in"),
    ]:
        with pytest.raises(Refused, match=named):
            tussle(*args)
    with pytest.raises(Refused, match="TUSSLE_API_KEY"):
        tussle("export", key="")

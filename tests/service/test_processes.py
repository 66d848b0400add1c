"""`tussle serve` as real processes, racing each other and being killed."""

import os
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.redis_servers import eventually
from tests.services import RemoteFight, ServiceProcess, serving
from tests.setups import DECLINE, GRAPPLE, PASS, duel


def working_in(directory):
    """The processes whose working directory this is."""
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            found += [link.parent.name] if link.readlink() == directory else []
        except OSError:
            continue
    return found


def test_a_prompt_and_its_deadline_survive_kill_9_and_no_redis_is_left_behind(tmp_path):
    with ServiceProcess("--data", tmp_path) as service:
        fight = service.api.fight("alley", duel())
        before = fight.send(GRAPPLE, key="k")
        timed = service.api.fight("timed", duel(prompt_seconds=1))
        timed.send(GRAPPLE)
        assert working_in(tmp_path)
        service.kill()
        eventually(lambda: not working_in(tmp_path))

        service.start()
        assert fight.state == before["state"]
        assert fight.send(GRAPPLE, key="k") == before
        assert fight.send(DECLINE | {"prompt": before["state"]["pending"]["id"]})["state"]["holds"]
        eventually(lambda: timed.state["pending"] is None)
        assert [event["data"].get("sender") for event in timed.events()].count("deadline") == 1
        assert service.stop(signal.SIGINT) == 0
        eventually(lambda: not working_in(tmp_path))


@pytest.mark.parametrize("backend", ["redis", "cluster"])
def test_fifty_clients_racing_through_two_processes_leave_one_winner_for_each_version(redis_url):
    with ServiceProcess("--redis", redis_url) as one, ServiceProcess("--redis", redis_url) as two:
        one.api.create("alley", duel({"attacks": 1000}))
        fights = [RemoteFight(each.api, "alley") for each in (one, two)] * 25

        with ThreadPoolExecutor(50) as pool:
            for _ in range(5):
                command = PASS | {"expected_version": fights[0].state["version"]}
                replies = pool.map(RemoteFight.post, fights, [command] * 50)
                codes = Counter(reply.json().get("code", "won") for reply in replies)
                assert codes == {"won": 1, "stale_version": 49}

            unconditional = list(pool.map(lambda fight: fight.send(PASS), fights))
            assert len({reply["state"]["version"] for reply in unconditional}) == 50

            grapple = {"actor": "ana", "action": "grapple", "target": "bo"}
            repeated = list(pool.map(lambda fight: fight.send(grapple, key="once"), fights))
            assert all(reply == repeated[0] for reply in repeated)

        events = fights[1].events()
        assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
        types = Counter(event["type"] for event in events)
        assert (types["command"], types["roll"]) == (5 + 50 + 1, 1)
        assert fights[0].read("/verification")["ok"]


def test_with_redis_down_the_reply_is_store_unavailable_and_the_service_recovers(own_redis):
    with serving(own_redis.url) as api:
        fight = api.fight("alley", duel())
        own_redis.kill()
        for reply in (
            fight.post(PASS, key="k"),
            fight.post(DECLINE),
            fight.get(),
            api.get("/healthz"),
        ):
            assert (reply.status_code, reply.json()["code"]) == (503, "store_unavailable")
        own_redis.start()
        eventually(lambda: api.get("/healthz").is_success)
        assert fight.send(PASS, key="k")["state"]["version"] == 4


def test_the_demo_is_the_rule_texts_fight_and_a_second_start_does_not_repeat_it(tmp_path):
    with ServiceProcess("--demo", "--data", tmp_path) as service:
        demo = RemoteFight(service.api, "demo")
        state = demo.state
        naga = state["combatants"]["naga"]
        assert (naga["hp"], naga["position"]) == (14 - 30, [2, 0])
        assert f"{service.url}/#/fights/demo" in service.output
        service.stop()
        service.start()
        assert demo.state == state


@pytest.mark.parametrize(
    ("args", "env", "named"),
    [
        (["--host", "0.0.0.0"], {}, "TUSSLE_API_KEY"),
        (["--memory", "--workers", "2"], {}, "--redis"),
        (["--memory", "--data", "x"], {}, "only one"),
        (["--redis", "ftp://localhost"], {}, "redis://"),
        (["--no-key", "--host", "0.0.0.0"], {}, "loopback"),
        (["--no-key"], {"TUSSLE_API_KEY": "secret"}, "--no-key"),
        (["--demo"], {"PATH": ""}, "install redis"),
    ],
)
def test_a_start_that_cannot_work_exits_with_2_and_says_why(args, env, named, tmp_path):
    command = [sys.executable, "-m", "tussle", "serve", "--port", "0", *args]
    clean = {key: value for key, value in os.environ.items() if not key.startswith("TUSSLE_")}
    done = subprocess.run(
        command, env=clean | env, capture_output=True, text=True, cwd=tmp_path, timeout=60
    )
    assert done.returncode == 2
    assert named in done.stderr
    assert "Traceback" not in done.stderr

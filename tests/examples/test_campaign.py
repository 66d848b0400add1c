"""examples/campaign.py: what lasts from fight to fight, and loot that is paid exactly once."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.redis_servers import eventually
from tests.services import KEY, RemoteFight, checked

EXAMPLES = Path(__file__).parents[2] / "examples"

# The worst moment for a crash: the gold is paid, and the delivery is not yet acknowledged.
CRASHING = """
import os, sys, campaign
settle = campaign.settle
campaign.settle = lambda *paid: (settle(*paid), os.kill(os.getpid(), 9))
campaign.loot(campaign.Client(), sys.argv[1])
"""


@contextmanager
def running(api, *args):
    env = os.environ | {"TUSSLE_URL": api.url, "TUSSLE_API_KEY": KEY}
    with subprocess.Popen(
        [sys.executable, *args], cwd=EXAMPLES, env=env, stdout=subprocess.PIPE
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("backend", ["redis"])
def test_wounds_last_and_loot_is_paid_once_across_a_crash_a_fork_and_an_overturned_result(
    api, tmp_path
):
    def played():
        with running(api, "campaign.py", "play") as game:
            return [
                json.loads(line)["carry"] for line in game.communicate(timeout=60)[0].splitlines()
            ]

    def gold():
        with closing(sqlite3.connect(path)) as database:
            return dict(database.execute("SELECT owner, sum(gold) FROM purses GROUP BY owner"))

    def caught_up():
        lag = checked(api.get("/v1/groups/loot"))["lag"]
        return lag["events"] == lag["pending"] == 0

    # A bite for 3 and a tick; another tick and a potion of 8, which stops at 30; a blow for 3.
    spider, bandit, ogre = carries = played()
    assert [carry["pools"]["hp"] for carry in carries] == [26, 30, 27]
    assert spider["conditions"] == [{"name": "poisoned", "turns": 3}]
    assert (bandit["supplies"], "conditions" in ogre) == ({"potion": 0, "net": 0}, False)
    assert played() == carries

    path = tmp_path / "gold.db"
    with running(api, "-c", CRASHING, path) as crashing:
        assert crashing.wait(60) == -signal.SIGKILL
    assert gold() == {"hero": 100} and not caught_up()

    checked(api.post("/v1/encounters/campaign-ogre/forks", json={"id": "what-if", "at": 3}))
    fork = RemoteFight(api, "what-if")
    fork.send({"action": "surrender", "actor": "hero"})
    assert (fork.read("/result")["fork"], fork.read("/result")["winner"]) == (True, "foe")
    with running(api, "campaign.py", "loot", path):
        eventually(caught_up, 60)
        assert gold() == {"hero": 300}
        ruling = {"action": "correct", "author": "desk", "reason": "A bot played", "winner": "foe"}
        RemoteFight(api, "campaign-bandit").send(ruling)
        eventually(caught_up, 60)
        assert gold() == {"hero": 200, "foe": 100}

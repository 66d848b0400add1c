"""The backend, the bot and the subscriber, run as their docstrings say."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.redis_servers import eventually
from tests.services import KEY, RemoteFight
from tests.setups import duel

EXAMPLES = Path(__file__).parents[2] / "examples"

pytestmark = pytest.mark.parametrize("backend", ["redis"])


@pytest.fixture
def start(api):
    with ExitStack() as stack:

        def start(name, *args, credential=KEY):
            env = os.environ | {"TUSSLE_URL": api.url, "TUSSLE_API_KEY": credential}
            command = [sys.executable, EXAMPLES / name, *args]
            process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def test_the_bot_plays_the_backends_match_and_a_restarted_backend_reports_it(api, start):
    crashed = start("backend.py", "7")
    seat = json.loads(crashed.stdout.readline())
    crashed.kill()
    backend = start("backend.py", "7")
    assert json.loads(backend.stdout.readline())["fight"] == seat["fight"]

    bot = start("bot.py", seat["fight"], credential=seat["token"])
    labels = bot.communicate(timeout=120)[0].splitlines()
    result = json.loads(backend.communicate(timeout=30)[0])

    fight = RemoteFight(api, seat["fight"])
    senders = [event["data"]["sender"] for event in fight.events() if event["type"] == "command"]
    assert (bot.returncode, backend.returncode, fight.state["status"]) == (0, 0, "ended")
    assert result == {"match": "7", "winner": fight.state["winner"]}
    assert len(labels) == sum(sender.startswith("token:") for sender in senders)
    assert "deadline" not in senders and fight.read("/refusals")["refusals"] == []


def test_two_bots_fight_each_other_and_answer_prompts(api, start):
    sturdy = {"attacks": 1, "hp": 500}
    fight = api.fight("alley", duel(sturdy, sturdy, turns="ordered"))
    tokens = [api.token("player", "alley", [id]) for id in ("ana", "bo")]
    bots = [start("bot.py", "alley", credential=token) for token in tokens]

    def both_have_acted_and_one_has_answered():
        sent = [event["data"]["command"] for event in fight.events() if event["type"] == "command"]
        return len({each["actor"] for each in sent}) == 2 and any("prompt" in c for c in sent)

    eventually(both_have_acted_and_one_has_answered, 60)
    fight.send({"action": "end"})
    assert [bot.wait(30) for bot in bots] == [0, 0]


def test_two_subscribers_record_every_result_from_before_and_after_they_start(api, start, tmp_path):
    def finish(id, loser):
        api.fight(id, duel(end_when="last_team")).send({"action": "surrender", "target": loser})

    def recorded():
        with closing(sqlite3.connect(path)) as database:
            return dict(database.execute("SELECT fight, winner FROM results"))

    def caught_up():
        return any(group["lag"]["events"] == 0 for group in api.get("/v1/groups").json()["groups"])

    path, token = tmp_path / "results.db", api.token("consumer")
    finish("before", "bo")
    subscribers = [start("subscriber.py", path, name, credential=token) for name in "ab"]
    eventually(caught_up, 60)
    assert recorded() == {"before": "ana"}
    for n in range(10):
        finish(f"after-{n}", "ana")
    eventually(caught_up)
    assert recorded() == {"before": "ana"} | {f"after-{n}": "bo" for n in range(10)}
    assert [each.poll() for each in subscribers] == [None, None]

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.setups import PASS, duel
from tussle.errors import Invalid
from tussle.statemachine import registry
from tussle.subscribers import Group, connect

pytestmark = pytest.mark.parametrize("backend", ["redis", "cluster"])

EXAMPLE = Path(__file__).parents[1] / "examples" / "leaderboard.py"


async def test_a_handler_that_fails_gets_that_fight_again_in_order_and_holds_up_no_other(
    api, redis_url
):
    fights = [api.fight(id, duel()) for id in ("alley", "yard")]
    for fight in fights:
        fight.send(PASS)
    seen, failures = [], ["alley"]
    async with connect(redis_url) as subscriber:

        async def handle(encounter, events):
            if encounter in failures:
                raise RuntimeError(failures.pop())
            seen.extend((encounter, event.seq) for event in events)
            if len(seen) == 8:
                await subscriber.stop()

        await subscriber.groups.create(Group("stats", visibility=0.5))
        await asyncio.wait_for(subscriber.consume("stats", "one", handle), 20)
        assert seen == [(id, seq) for id in ("yard", "alley") for seq in (1, 2, 3, 4)]
        assert (await subscriber.groups.lag("stats")).events == 0
    with pytest.raises(Invalid):
        await connect(redis_url, data="both").__aenter__()


def test_the_leaderboard_sums_fights_follows_corrections_and_ignores_copies(api, redis_url):
    # In the rule text's example, Sookie wins with a neck snap that does 30.
    demo = registry.demo()
    for id in ("first", "second", "third"):
        fight = api.fight(id, demo["setup"])
        for command in demo["commands"]:
            fight.send(command)
    fight.send({"action": "correct", "author": "Desk 2", "reason": "Foul.", "winner": "naga"})
    assert fight.post({"id": "copy"}, tail="/forks").is_success

    env = os.environ | {"TUSSLE_REDIS_URL": redis_url}
    printed = subprocess.check_output([sys.executable, EXAMPLE], env=env, text=True)
    assert printed.split() == ["wins", "2", "'sookie'", "1", "'naga'", "damage", "90", "'sookie'"]

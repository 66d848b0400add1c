import os
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from tests.services import KEY, RemoteFight

TAVERN = Path(__file__).parents[2] / "examples" / "tavern.py"
BEAT_MS = 2000


@pytest.mark.parametrize("backend", ["redis"])
def test_twelve_strangers_come_and_go_and_none_holds_up_the_others(api):
    env = os.environ | {"TUSSLE_URL": api.url, "TUSSLE_API_KEY": KEY}
    subprocess.run([sys.executable, TAVERN, "tavern"], env=env, check=True, timeout=120)
    fight = RemoteFight(api, "tavern")
    events = fight.events()

    def of(*kinds):
        return [event for event in events if event["type"] in kinds]

    assert fight.read("/refusals")["refusals"] == []
    assert len(fight.state["combatants"]) == 12
    seats = {(event["data"]["combatant"], event["data"]["sender"]) for event in of("chosen")}
    assert len(seats) == len({sender for _, sender in seats} - {"gm"}) == 11
    assert (len(of("left")), len(of("joined"))) == (4, 8)
    missed = [event["data"]["missed"] for event in of("awaited") if "missed" in event["data"]]
    assert len(missed) == 4 and all("hal" in each for each in missed)

    for began, over in pairwise(of("beat", "ended")):
        within = events[began["seq"] : over["seq"]]
        deadline = began["at"] + BEAT_MS
        assert [e["data"] for e in within if e["type"] == "clock"] == [{"deadline": deadline}]
        assert all(e["at"] < deadline for e in within if e["type"] == "chosen")
        # What is left is the time that the service takes to wake, on a machine that may be busy.
        assert over["at"] < deadline + BEAT_MS

    report = fight.read("/verification")
    assert (report["ok"], report["edit_count"], report["scripted_roll_count"]) == (True, 0, 0)
    assert fight.read("/result")["cause"] == "rounds"

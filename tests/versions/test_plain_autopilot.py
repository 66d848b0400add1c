"""In a version 1 fight, the `plain` autopilot makes the choices that release 0.1.0's made.

`autopilot_digests.json` was recorded with that release's `play_out`. Each digest is a fight's count
of events, and the start of its hash chain's head.
"""

import json
from pathlib import Path

import pytest

from tests.versions.driver import Driver
from tussle.events.commands import Setup
from tussle.events.validation import parse
from tussle.simulation.bout import play_out

DIGESTS = json.loads(Path(__file__).with_name("autopilot_digests.json").read_text())


@pytest.mark.parametrize("name", DIGESTS)
def test_the_plain_autopilot_plays_the_fight_that_the_release_played(name):
    setup = Driver(name).setup
    setup["options"] |= {"turns": "ordered", "end_when": "last_team"}
    fight = play_out(parse(Setup, setup), name, number=1, rounds=8, level="plain")
    assert f"{fight.state.version}:{fight.head.hex()[:24]}" == DIGESTS[name]

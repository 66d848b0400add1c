"""The costly things that are worked out from a fight: looking ahead, and telling it."""

from itertools import count
from random import Random

from benchmarks import load, workload
from benchmarks.rows import in_slices, ratio, row
from benchmarks.sizes import verified
from tests.random_fights import RULESETS
from tests.services import KEY
from tussle import Fight
from tussle.client import Client

_DUELS = 15


@row
async def sharp(bench):
    """`Fight` plays duels of all three rulesets between two autopilots, for up to ten rounds. The
    time is for each command. No pair of sheets comes twice at one level.
    """

    def duels(level, spells):
        seeds = count(1000 * spells)
        return lambda: [
            workload.left_to_the_autopilot(Random(next(seeds)), level, spells, RULESETS[n % 3])
            for n in range(_DUELS)
        ]

    def play(setup):
        return sum(event["type"] == "command" for event in Fight(setup, seed=0).events())

    for spells, limit, aim in ((0, 10, 5), (3, 50, 20)):
        sides = (in_slices(play, duels(level, spells)) for level in ("sharp", "plain"))
        what = f"A `sharp` decision over a `plain` one, with {spells or 'no'} spells"
        yield await ratio(what, *sides, min(bench.rounds, 3), limit, aim)


@row
async def timeline(bench):
    """`Fight.timeline` of the usual fights once they have ended, and `verify_bundle` of theirs."""
    fights = [recording.played() for recording in bench.now.recordings]
    with bench.now.worker() as worker, Client(worker.url, KEY) as client:
        ids, scripts = await worker.prepare()
        await load.flood(worker.port, scripts)
        for id, fight in zip(ids, fights, strict=True):
            if fight.state["status"] != "ended":
                fight.send({"action": "end"})
                client.send_command(id, {"action": "end"})
        bundles = list(map(client.export_bundle, ids))
    sides = in_slices(lambda fight: len(fight.timeline()), fights), in_slices(verified, bundles)
    yield await ratio("A timeline, over verifying the same fight", *sides, bench.rounds, 0.7, 0.4)

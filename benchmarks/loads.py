"""Heavy uses of one worker, each of which goes on until its process is ended.

Usage: python -m benchmarks.loads NAME PORT. It prints a line once the load is on.
"""

import asyncio
import sys
from itertools import count
from random import Random

import uvloop

from benchmarks import workload
from benchmarks.load import Connection, Refusal, request
from tests.random_fights import RULESETS, random_setup
from tests.setups import PASS, duel

NOTE = {"action": "note", "author": "Desk 2", "reason": "Seen."}


async def nothing(port):
    """No load."""
    return [asyncio.Event().wait()]


async def autopilot_fights(port):
    """Fifty fights of eight, all on autopilot."""

    def setup(random):
        setup = random_setup(
            random.choice(RULESETS), random, 8, end_when="last_team", max_rounds=20
        )
        return setup | {"combatants": [each | {"autopilot": True} for each in setup["combatants"]]}

    return [_keep_one_going(port, n, setup, 3) for n in range(50)]


async def sharp_fights(port):
    """Four duels between `sharp` autopilots with 50 actions."""

    def setup(random):
        return workload.left_to_the_autopilot(random, "sharp", 50, random.choice(RULESETS))

    return [_keep_one_going(port, n, setup, 0.1) for n in range(4)]


async def _keep_one_going(port, n, setup, seconds):
    """It looks every so many seconds whether the fight has ended, and then starts another."""
    connection, random = await Connection.open(port), Random(n)
    for serial in count():
        path = f"/v1/encounters/autopilot-{n}-{serial}"
        state = await connection.send(request("PUT", path, setup(random)))
        while b'"status":"ended"' not in state:
            await asyncio.sleep(seconds)
            state = await connection.send(request("GET", path))


async def long_timelines(port):
    """Fifty requests at a time for 10,000 lines of a timeline."""
    path = await _created(port, "long", duel({"attacks": 1000}))
    connection = await Connection.open(port)
    for _ in range(5000):
        await connection.send(request("POST", f"{path}/commands", NOTE))
    return [_repeat(port, request("GET", f"{path}/timeline?limit=10000")) for _ in range(50)]


async def options_on_a_walled_map(port):
    """One menu after another, where a wall is so long that every search for a way runs out."""
    wall = [[0, y] for y in range(-4000, 4000)]
    setup = duel(obstacles=wall)
    for who, x in zip(setup["combatants"], (-60, 60), strict=True):
        who["position"] = [x, 0]
    path = await _created(port, "walled", setup)

    async def ask():
        connection = await Connection.open(port)
        for n in count(1):  # From another square each time, or the search would be remembered.
            step = {"actor": "ana", "action": "move", "to": [-60, 100 - abs(n % 200 - 100)]}
            for command in (step, {"action": "end_round"}):
                await connection.send(request("POST", f"{path}/commands", command))
            await connection.send(request("GET", f"{path}/options?odds=true"))

    return [ask()]


async def followers(port):
    """2,000 streams of one fight, which gets two commands a second."""
    path = await _created(port, "famous", duel({"attacks": 1000}))
    follow = request("GET", f"{path}/events", headers="Accept: text/event-stream\r\n")
    loop, streams = asyncio.get_running_loop(), []
    for _ in range(2000):
        streams.append((await loop.create_connection(asyncio.Protocol, "127.0.0.1", port))[0])
        streams[-1].write(follow)

    async def play():
        connection = await Connection.open(port)
        while streams:
            await connection.send(request("POST", f"{path}/commands", PASS))
            await asyncio.sleep(0.5)

    return [play()]


async def too_many_callers(port):
    """6,000 callers of 100 fights, who never pause but for `Retry-After`."""
    paths = [await _created(port, f"crowded-{n}", duel()) for n in range(100)]
    connections = [await Connection.open(port) for _ in range(6000)]
    notes = [request("POST", f"{path}/commands", NOTE) for path in paths] * 60
    return [_repeat(port, *each) for each in zip(notes, connections, strict=True)]


async def _created(port, id, setup):
    path = f"/v1/encounters/{id}"
    await (await Connection.open(port)).send(request("PUT", path, setup))
    return path


async def _repeat(port, data, connection=None):
    connection = connection or await Connection.open(port)
    while True:
        try:
            await connection.send(data)
        except Refusal as refusal:
            if refusal.retry_after is None:
                raise
            await asyncio.sleep(refusal.retry_after)


LOADS = {
    each.__name__: each
    for each in (
        nothing,
        autopilot_fights,
        sharp_fights,
        long_timelines,
        options_on_a_walled_map,
        followers,
        too_many_callers,
    )
}


async def main(name, port):
    running = asyncio.gather(*await LOADS[name](int(port)))
    print("on", flush=True)
    await running


if __name__ == "__main__":
    uvloop.run(main(*sys.argv[1:]))

"""Plays the workload in a process of its own, with whichever release is first on the path.

It reads a call from each line of its input, and prints the result. Both are JSON.
"""

import asyncio
import json
import logging
import sys
from dataclasses import asdict
from time import perf_counter, process_time
from uuid import uuid4

import uvloop

import tussle
from benchmarks.recordings import record_all
from benchmarks.rows import sliced
from tussle.embedded import Embedded

_ODDS_EVERY = 20


class Side:
    """A measurement gives the CPU seconds, the units of work and the seconds on the clock."""

    async def where(self):
        return tussle.__file__

    async def record(self, setups):
        self._recordings = record_all(setups)
        return list(map(asdict, self._recordings))

    async def send(self, slice):
        fights = [(each.begin(), each.commands) for each in sliced(self._recordings)[slice]]
        start = _now()
        for fight, commands in fights:
            for command in commands:
                fight.send(command)
        return _since(start, sum(len(commands) for _, commands in fights))

    async def odds(self, slice):
        seconds = options = 0
        for recording in sliced(self._recordings)[slice]:
            fight = recording.begin()
            for n, command in enumerate(recording.commands):
                if n % _ODDS_EVERY == slice and "actor" in command:
                    start = process_time()
                    options += len(fight.options(command["actor"], odds=True))
                    seconds += process_time() - start
                fight.send(command)
        return seconds, options, None

    async def durable(self, redis_url):
        async def play(fight, recording):
            for command in recording.commands:
                await fight.send(command)

        async with Embedded(redis_url, prefix=uuid4().hex) as service:
            fights = [await service.start_fight(uuid4().hex, r.setup) for r in self._recordings]
            start = _now()
            await asyncio.gather(*map(play, fights, self._recordings))
            return _since(start, sum(len(each.commands) for each in self._recordings))


def _now():
    return process_time(), perf_counter()


def _since(start, units):
    return process_time() - start[0], units, perf_counter() - start[1]


async def main():
    logging.disable(logging.WARNING)  # Each `Embedded` would advise an archive.
    side = Side()
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(await getattr(side, name)(*arguments)), flush=True)


if __name__ == "__main__":
    uvloop.run(main())

"""Recorded random fights of all three rulesets, which replay exactly from their seeds."""

from dataclasses import dataclass
from itertools import count, pairwise
from random import Random

from tests.random_fights import RULESETS, next_command, random_setup
from tussle.events.commands import Command, Setup
from tussle.events.validation import parse
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.continuation import Continuation

FIGHTS = 64
SLICES = 5
START = 1_700_000_000_000

_runs = count()


@dataclass
class Recording:
    setup: Setup
    seed: Seed
    commands: list[Command]
    opening_sizes: list[int]
    sizes: list[list[int]]
    """For each command, the size in bytes of each of its events."""

    def begin(self, id):
        return Continuation.create(id, self.setup, self.seed, START)


def record(commands):
    """Each fight has two to eight combatants, and ends early if only one team is left."""
    recordings = []
    for n in range(FIGHTS):
        random = Random(n)
        setup = random_setup(RULESETS[n % len(RULESETS)], random, end_when="last_team")
        recording = Recording(parse(Setup, setup), Seed(random.randbytes(32)), [], [], [])
        fight = recording.begin(f"fight-{n}")
        recording.opening_sizes = [len(payload) for payload in fight.payloads]
        while len(recording.commands) < commands and fight.state.status != "ended":
            before, command = len(fight.payloads), next_command(fight.state, random)
            fight.play(command, START)
            recording.commands.append(command)
            recording.sizes.append([len(payload) for payload in fight.payloads[before:]])
        recordings.append(recording)
    return recordings


def sliced(items):
    """In `SLICES` parts of nearly one size."""
    edges = [len(items) * n // SLICES for n in range(SLICES + 1)]
    return [items[start:end] for start, end in pairwise(edges)]


def command_count(recordings):
    return sum(len(recording.commands) for recording in recordings)


def event_count(recordings):
    return sum(len(each.opening_sizes) + sum(map(len, each.sizes)) for each in recordings)


async def create_all(service, recordings):
    """Stores each fight's opening under a new id, with the seed that its commands were made for."""
    run = next(_runs)
    ids = [f"run-{run}-fight-{n}" for n in range(len(recordings))]
    for id, recording in zip(ids, recordings, strict=True):
        await service.referee.found(recording.begin(id), recording.seed, recording.setup)
    return ids

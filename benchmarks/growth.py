"""What grows with the length of a fight, its size, and the number of fights."""

import io
import tracemalloc
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

import redis

from benchmarks import load
from benchmarks.ratios import play_durably
from benchmarks.workload import START, event_count
from tests.random_fights import RULESETS, next_command, random_setup
from tussle.audit.bundle import write_bundle
from tussle.audit.receipts import Keyring
from tussle.audit.verify import verify_bundle
from tussle.events.commands import Command, Setup
from tussle.events.validation import parse
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.continuation import Continuation
from tussle.statemachine.questions.options import option_documents

SEED = Seed(bytes(32))
LENGTHS = (1_000, 100_000)
SIZES = (4, 40, 400)


def long_fight(events):
    """Two who are too tough to fall, playing random options, so that it is alike throughout."""
    sheet = {"st": 10, "dx": 12, "ht": 12, "hp": 1_000_000, "fp": 1_000_000, "attacks": 2}
    combatants = [{"id": id, "sheet": sheet} for id in ("ana", "bo")]
    setup = parse(Setup, {"ruleset": "3d6", "combatants": combatants})
    fight, random = Continuation.create(f"long-{events}", setup, SEED, START), Random(0)
    while fight.state.version < events or fight.state.pending:
        command = next_command(fight.state, random)
        while command.action in ("move", "choke", "shove"):
            command = next_command(fight.state, random)
        fight.play(command, START)
    return fight


async def with_length(service, fights):
    """Microseconds for one durable command, with the fight in the cache and not."""
    figures = {length: {"warm": [], "cold": []} for length in fights}
    for fight in fights.values():
        await service.referee.found(fight, SEED, fight.state.id)
    for n in range(600):
        kind = "cold" if n % 2 else "warm"
        for length, fight in fights.items():
            id = fight.state.id
            command = Command("pass", service.encounters.cached(id).state.turn)
            if kind == "cold":
                service.encounters.forget(id)
            start = perf_counter()
            await service.referee.command(id, command, key=str(n))
            figures[length][kind].append(perf_counter() - start)
    return {
        str(length): {kind: round(median(times) * 1e6) for kind, times in kinds.items()}
        for length, kinds in figures.items()
    }


def with_size():
    """Mean microseconds in process, over the three rulesets, with one combatant to a square."""
    figures = {}
    for size in SIZES:
        options, commands, side = [], [], round(size**0.5)
        for ruleset in RULESETS:
            random = Random(size)
            setup = random_setup(ruleset, random, size, turns="ordered", obstacles=[])
            for n, combatant in enumerate(setup["combatants"]):
                combatant["position"] = [n % side, n // side]
            fight = Continuation.create("crowd", parse(Setup, setup), SEED, START)
            for _ in range(max(200, 2 * size)):
                start = perf_counter()
                option_documents(fight.state)
                options.append(perf_counter() - start)
                command = next_command(fight.state, random)
                start = perf_counter()
                fight.play(command, START)
                commands.append(perf_counter() - start)
        means = {"options": options, "command": commands}
        figures[str(size)] = {name: round(sum(t) / len(t) * 1e6) for name, t in means.items()}
    return figures


async def service_memory(url, recordings):
    """A worker's resident megabytes, once it has played a command in so many encounters."""
    figures, created = {}, 0
    with load.worker(url, "--prefix", "memory") as process:
        for total in (1_000, 10_000, 30_000):
            scripts = [[] for _ in recordings]
            for n in range(created, total):
                path, lane = f"/v1/encounters/live-{n}", n % len(recordings)
                scripts[lane].append(load.request("PUT", path, recordings[lane].setup))
                scripts[lane].append(load.request("POST", f"{path}/commands", Command("end_round")))
            await load.flood(process.port, scripts)
            created = total
            pages = int(Path(f"/proc/{process.process.pid}/statm").read_text().split()[1])
            figures[str(total)] = round(pages * 4096 / 1e6)
    return figures


async def redis_bytes_per_event(url, service, recordings):
    """Everything that Redis holds for the fights: events, feed, idempotency records, snapshots."""
    with redis.Redis.from_url(url) as client:

        def used():
            memory = client.info("memory")
            buffers = ("mem_clients_normal", "mem_aof_buffer")
            return memory["used_memory"] - sum(memory[name] for name in buffers)

        before = used()
        await play_durably(service, recordings)
        return round((used() - before) / event_count(recordings))


def verification(fights):
    """Events a second, and the most that Python held at once beside the file."""
    figures, keyring = {}, Keyring.generate()
    for length, fight in fights.items():
        ended = Continuation(fight.state, fight.head, SEED)
        ended.play(Command("end"), START)
        bundle = b"".join(write_bundle(fight.state.id, fight.payloads + ended.payloads, keyring))
        start = perf_counter()
        report = verify_bundle(io.BytesIO(bundle))
        seconds = perf_counter() - start
        assert report.ok, report.failure
        tracemalloc.start()
        verify_bundle(io.BytesIO(bundle))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        rate = round(report.events / seconds)
        figures[str(length)] = {"events_per_second": rate, "peak_kb": round(peak / 1000)}
    return figures

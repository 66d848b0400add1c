"""Measures Tussle beside its baselines, in one run on this machine."""

import argparse
import json
import os
import platform
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import uvloop
from rich.console import Console
from rich.table import Table

from benchmarks import fairness, growth, latency, load, loads, ratios, workload
from tussle.service.process.private_redis import private_redis
from tussle.service.process.settings import Settings
from tussle.service.service import Service

# What is compared, with what, and the ratio that Tussle must reach.
COMPARISONS = {
    "in_process": ("Commands/s in process", "eventsourcing in memory", 2),
    "durable": ("Durable commands/s", "eventsourcing on SQLite", 3.5),
    "replay": ("Events/s replayed", "eventsourcing on SQLite", 8),
    "http": ("Commands/s over HTTP", "a bare Litestar route", 0.45),
}


def progress(what):
    print(f"Measuring {what}", file=sys.stderr, flush=True)


async def at_half_load(directory, recordings, rate):
    """On a new Redis, so that it is not rewriting the log of the other measurements."""
    with private_redis(directory) as url, load.worker(url) as process:
        async with Service.open(Settings(redis_url=url), background=False) as service:
            return await latency.at_rate(recordings, rate, service, process.port)


async def under_loads(names, directory):
    figures = {}
    for name in names:
        progress(f"a small fight beside {name}")
        figures[name] = await fairness.under(name, directory)
        print(json.dumps(figures[name]), file=sys.stderr)
    return figures


async def measure(url, directory, quick):
    # Shorter fights would give other ratios, since each fight has a cost of its own.
    recordings, rounds = workload.record(100), 3 if quick else 7
    commands, events = workload.command_count(recordings), workload.event_count(recordings)
    figures = {
        "machine": {
            "cores": os.cpu_count(),
            "python": platform.python_version(),
            "eventsourcing": version("eventsourcing"),
        },
        "workload": {"fights": len(recordings), "commands": commands, "events": events},
        "rounds": rounds,
    }
    rates = figures["rates"] = {}
    async with Service.open(Settings(redis_url=url), background=False) as service:
        figures["redis_bytes_per_event"] = await growth.redis_bytes_per_event(
            url, service, recordings
        )
        progress("commands in process")
        rates["in_process"] = await ratios.in_process(recordings, rounds)
        progress("durable commands")
        rates["durable"] = await ratios.durable(recordings, rounds, service, directory)
        progress("replay")
        rates["replay"] = await ratios.replay(recordings, rounds, service, directory)
        progress("HTTP")
        with load.worker(url) as process:
            rates["http"] = await ratios.http(recordings, rounds, service, directory, process.port)
            if not quick:
                progress("two workers")
                with load.worker(url) as other:
                    figures["two_workers_beside_one"] = await ratios.two_workers(
                        recordings, 3, service, process.port, other.port
                    )
        progress("latency")
        half = rates["http"]["tussle"]["median"] / 2
        figures["latency"] = await at_half_load(directory / "latency", recordings, half)
        figures["ratios"] = {name: rate["ratio"]["median"] for name, rate in rates.items()}
        if not quick:
            progress("long fights, large fights, memory and verification")
            fights = {length: growth.long_fight(length) for length in growth.LENGTHS}
            figures["command_us_by_events"] = await growth.with_length(service, fights)
            figures["verification_by_events"] = growth.verification(fights)
            figures["us_by_combatants"] = growth.with_size()
            figures["service_mb_by_encounters"] = await growth.service_memory(url, recordings)
            figures["under_load"] = await under_loads(loads.LOADS, directory)
    return figures


def show(figures):
    table = Table("Measure", "Tussle", "Baseline", "Ratio", "Must reach", caption="median (range)")
    for name, (measure, baseline, least) in COMPARISONS.items():
        tussle, theirs, ratio = (
            "{median:,} ({min:,} to {max:,})".format(**spread)
            for spread in figures["rates"][name].values()
        )
        verdict = "met" if figures["ratios"][name] >= least else "MISSED"
        table.add_row(measure, tussle, f"{theirs}\n{baseline}", ratio, f"{least}: {verdict}")
    Console().print(table)
    for name, figure in figures.items():
        if name not in ("rates", "ratios"):
            print(f"{name}: {json.dumps(figure)}")


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="the ratios and latency, in brief")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument(
        "--under",
        nargs="*",
        choices=loads.LOADS,
        help="only a small fight under these loads, or all",
    )
    wanted = parser.parse_args()
    # Not the system's temporary directory, which may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as name:
        directory = Path(name).absolute()
        if wanted.under is not None:
            figures = uvloop.run(under_loads(wanted.under or loads.LOADS, directory))
            print(json.dumps(figures, indent=2))
            return
        with private_redis(directory / "redis") as url:
            figures = uvloop.run(measure(url, directory, wanted.quick))
    if wanted.json:
        print(json.dumps(figures, indent=2))
    else:
        show(figures)


if __name__ == "__main__":
    main()

"""Measures Tussle through its public interfaces. A ratio is one of CPU time, unless it says not."""

import argparse
import json
import os
import platform
import sys
import tempfile
import textwrap
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

import uvloop

from benchmarks import baselines, callers, fairness, features, latency, sizes, thinking  # noqa: F401
from benchmarks.bench import Bench
from benchmarks.rows import ROWS, NotMeasured, method_of


async def measure(bench, name, out):
    method = method_of(name)
    print(textwrap.fill(f"{name}: {method}", 100), file=out, flush=True)
    result = {"method": method, "figures": []}
    try:
        async for figure in ROWS[name](bench):
            result["figures"].append(asdict(figure))
            print(f"  {figure.value:>8g}  {figure.what}{_remarks(figure)}", file=out, flush=True)
    except NotMeasured as missing:
        result["not_measured"] = str(missing)
        print(f"  Not measured. {missing}", file=out)
    print(file=out)
    return result


def _remarks(figure):
    remarks = f" ({figure.detail})" if figure.detail else ""
    if figure.limit is not None:
        verdict = "met" if figure.value <= figure.limit else "MISSED"
        remarks += f". Limit {figure.limit}: {verdict}. Aim {figure.aim}"
    return remarks


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"only these: {', '.join(ROWS)}")
    parser.add_argument("--rounds", type=int, default=3, help="for each ratio (default 3)")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    wanted = parser.parse_args()
    if unknown := [name for name in wanted.rows if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]}. Choose from: {', '.join(ROWS)}")
    if wanted.rounds < 1:
        parser.error("--rounds must be at least 1")
    out = sys.stderr if wanted.json else sys.stdout
    machine = {
        "cores": os.cpu_count(),
        "python": platform.python_version(),
        "load_at_the_start": round(os.getloadavg()[0], 1),
    }
    print(json.dumps(machine), end="\n\n", file=out)
    # Not the system's temporary directory, which may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as name, ExitStack() as stack:
        bench = Bench(Path(name).absolute(), wanted.rounds, stack)
        rows = {name: uvloop.run(measure(bench, name, out)) for name in wanted.rows or ROWS}
    if wanted.json:
        print(json.dumps({"machine": machine, "rows": rows}, indent=2))


if __name__ == "__main__":
    main()

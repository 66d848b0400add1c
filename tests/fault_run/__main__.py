"""The long fault run. Exit status 1 means that a promise was broken."""

import gc
import json
import sys
import time
from argparse import ArgumentParser

from tests.fault_run.evidence import CHECKS
from tests.fault_run.run import Plan, run

SHOWN = 5

parser = ArgumentParser(prog="scripts/fault-run", description=__doc__)
for name, about in {
    "fights": "fights to play",
    "commands": "commands in each fight",
    "faults": "kills, cuts and failovers",
    "clients": "fights under way at once",
    "followers": "callers who each follow one fight after another",
    "services": "service processes",
    "minutes": "begin no fight and no fault after so long",
    "seed": "for the sheets, the choices and the moments of the faults",
}.items():
    parser.add_argument(
        f"--{name}", type=int, default=getattr(Plan, name), help=f"{about} (%(default)s)"
    )
parser.add_argument("--cluster", action="store_true", help="use a Redis Cluster of three")
parser.add_argument(
    "--failovers",
    action="store_true",
    help="give each primary a replica that lags and takes over: under Sentinel, or in the Cluster",
)
parser.add_argument(
    "--no-keys", dest="keys", action="store_false", help="retry without idempotency keys: must fail"
)
parser.add_argument(
    "--no-append-only",
    dest="append_only",
    action="store_false",
    help="run Redis without its append-only file: must fail",
)
parser.add_argument(
    "--no-confirmation",
    dest="confirmed",
    action="store_false",
    help="serve with --replicas 0: must fail with --failovers",
)
parser.add_argument("--json", action="store_true", help="print JSON")
given = vars(parser.parse_args())
as_json, plan = given.pop("json"), Plan(**given)
if min(plan.fights, plan.commands, plan.clients, plan.services, plan.minutes) < 1:
    parser.error("--fights, --commands, --clients, --services and --minutes must be at least 1")
if min(plan.faults, plan.followers) < 0:
    parser.error("No number can be negative")

# The evidence grows to millions of objects, and each full collection stalls every caller.
gc.set_threshold(50_000, 10, 1000)
started = time.monotonic()
evidence = run(plan)
counts = evidence.counts() | {"seconds": round(time.monotonic() - started)}
problems = evidence.problems()
if as_json:
    print(json.dumps({"counts": counts, "problems": problems}, indent=2))
else:
    for name, count in counts.items():
        print(f"{count:>9,}  {name}")
    for check in CHECKS:
        found = problems.get(check.__name__, [])
        print(f"{f'{len(found)} FAILED' if found else 'ok':>9}  {check.__name__.replace('_', ' ')}")
        for problem in found[:SHOWN]:
            print(f"{'':11}{problem}")
sys.exit(bool(problems))

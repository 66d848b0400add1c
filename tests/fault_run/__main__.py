"""The long fault run. Exit status 1 means that a promise was broken."""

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
    "faults": "kills and cuts",
    "clients": "fights under way at once",
    "services": "service processes",
    "seed": "for the sheets, the choices and the moments of the faults",
}.items():
    parser.add_argument(
        f"--{name}", type=int, default=getattr(Plan, name), help=f"{about} (%(default)s)"
    )
parser.add_argument("--cluster", action="store_true", help="use a Redis Cluster of three")
parser.add_argument(
    "--no-keys", dest="keys", action="store_false", help="retry without idempotency keys: must fail"
)
parser.add_argument(
    "--no-append-only",
    dest="append_only",
    action="store_false",
    help="run Redis without its append-only file: must fail",
)
parser.add_argument("--json", action="store_true", help="print JSON")
given = vars(parser.parse_args())
as_json, plan = given.pop("json"), Plan(**given)
if min(plan.fights, plan.commands, plan.clients, plan.services) < 1 or plan.faults < 0:
    parser.error("--faults must be at least 0, and the other numbers at least 1")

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

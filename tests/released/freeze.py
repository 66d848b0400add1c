"""Records this version's interface, and samples of what it stores, in a folder named after it.

Of Python, it records the names of the last release that still exist, and those given as arguments.
Give each name that the manual has begun to show since, such as `tussle.rules.Scene.roll`.
"""

import json
import re
import shutil
import sys
from importlib.metadata import version
from itertools import product
from pathlib import Path

import msgspec

from tests.content.random_content import content_fight
from tests.random_fights import RULESETS, random_fight, steps
from tests.redis_servers import RedisServer
from tests.released import interface, keyspace
from tests.services import KEY, checked, serving
from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tests.versions.games import fights_to_pin
from tests.versions.table_driver import TableDriver
from tussle.api.app import openapi_document
from tussle.audit.bundle import write_bundle
from tussle.audit.receipts import Keyring

HERE = Path(__file__).parent
SCENARIOS = HERE.parent / "scenarios"
FIGHTS = 3
NEWEST_RULES = 3
BREAKS = """\
# What later releases break on purpose, one to a line, as the test that fails prints it.
# CHANGELOG.md gives the upgrade step for each.
"""


def write(path, data):
    """One entry to a line."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(data, dict):
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items()]
    else:
        lines = map(json.dumps, data)
    start, end = "{}" if isinstance(data, dict) else "[]"
    path.write_text(start + "\n" + ",\n".join(lines) + "\n" + end + "\n")


def freeze_bundles(folder):
    keyring = Keyring.generate()
    for name, fight in sample_fights():
        record, id = fight.record, fight.state["id"]
        receipt = msgspec.to_builtins(keyring.sign(id, record.state.version, record.head))
        write(folder / f"{name}.reply.json", {"state": fight.state, "receipt": receipt})
        bundle = b"".join(write_bundle(id, record.payloads, keyring))
        (folder / f"{name}.bundle.json").write_bytes(bundle)


def sample_fights():
    for ruleset, seed in product(RULESETS, range(FIGHTS)):
        options = {"size": 2 + seed, "meddling": 0.1, "prompt_seconds": 60}
        yield f"{ruleset}-{seed}", random_fight(ruleset, seed, 80, **options)
        fight, _, random = content_fight(ruleset, seed)
        for _ in steps(fight, random, 60, meddling=0.05):
            pass
        fight.send({"action": "end"})
        yield f"{ruleset}-content-{seed}", fight
    yield from fights_with_every_event()


def fights_with_every_event():
    """Those of the pinned fights that each have a type of event which none before them had."""
    seen = set()
    for name in fights_to_pin(NEWEST_RULES):
        for _ in (driver := TableDriver(name)).steps():
            pass
        fight = driver.fight
        if fight.state["status"] != "ended":
            fight.send({"action": "end"})
        if not (types := {event["type"] for event in fight.events()}) <= seen:
            seen |= types
            yield re.sub(r"\W", "-", name), fight


def freeze_store(folder):
    """A service that was stopped with fights archived, over and waiting, and readers halfway."""
    archive = folder / "archive"
    with RedisServer() as redis, serving(redis.url, api_key=KEY, archive=archive) as api:
        archived = api.fight("archived", duel(labels={"match": "16"}))
        archived.post(DECLINE)
        archived.send({"action": "end"})
        checked(api.post("/v1/sweeps", json={"archive_after": 0, "feed_age": 0}))
        # It wants an event that never comes, so nothing is ever sent to that address.
        hook = {"url": "http://127.0.0.1/loot", "types": ["surrendered"]}
        checked(api.put("/v1/webhooks/loot", json=hook))
        checked(api.put("/v1/groups/billing", json={}))
        over = api.fight("over", duel(labels={"match": "17"}))
        over.send({"action": "end"})
        api.fight("crowd", duel(turns="simultaneous")).send(GRAPPLE)
        fight = api.fight("waiting", duel())
        for _ in range(40):
            fight.send(PASS)
        fight.post(DECLINE)
        cursor = checked(api.get("/v1/feed"))["cursor"]
        reply = fight.send(GRAPPLE, key="retry")
        checked(api.get("/v1/encounters"))
        remembered = {"reply": reply, "cursor": cursor, "token": api.token("moderator")}
        write(folder / "remembered.json", remembered)
        redis.client.set("tussle:setting:archive-directory", "/var/lib/tussle/archive")  # Not ours.
        write(folder / "redis.json", keyspace.dump(redis.client))


def shown_names(added):
    records = HERE.glob("*/python.json")
    last = max(records, key=lambda path: [int(part) for part in path.parent.name.split(".")])
    then = json.loads(last.read_text())
    now = interface.python_names([*then, *added])
    if missing := [name for name in added if name not in now]:
        sys.exit(f"There is no {', '.join(missing)}.")
    # Where the manual shows a class but not how to make one, its parameters stay free.
    return {name: now[name] if name in added or then[name] is not None else None for name in now}


def main():
    names = shown_names(sys.argv[1:])
    folder = HERE / version("tussle")
    folder.mkdir()
    (folder / "breaks.txt").write_text(BREAKS)
    write(folder / "python.json", names)
    write(folder / "command-line.json", interface.command_line())
    write(folder / "openapi.json", openapi_document())
    freeze_bundles(folder / "bundles")
    freeze_store(folder / "store")
    (folder / "scenarios").mkdir()
    for pattern in ("*.yaml", "*/cases.yaml", "*/version-*.yaml"):
        for file in SCENARIOS.glob(pattern):
            shutil.copy(file, folder / "scenarios" / "-".join(file.relative_to(SCENARIOS).parts))


if __name__ == "__main__":
    main()

"""Records this version's interface, and samples of what it stores, in a folder named after it."""

import json
import shutil
from importlib.metadata import version
from pathlib import Path

import msgspec

from tests.random_fights import RULESETS, random_fight
from tests.redis_servers import RedisServer
from tests.released import interface, keyspace
from tests.services import KEY, checked, serving
from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tussle.api.app import openapi_document
from tussle.audit.bundle import write_bundle
from tussle.audit.receipts import Keyring

HERE = Path(__file__).parent
FIGHTS = 3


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
    for ruleset in RULESETS:
        for seed in range(FIGHTS):
            fight = random_fight(ruleset, seed, 80, size=2 + seed, meddling=0.1, prompt_seconds=60)
            record, id = fight.record, fight.state["id"]
            receipt = msgspec.to_builtins(keyring.sign(id, record.state.version, record.head))
            write(folder / f"{id}.reply.json", {"state": fight.state, "receipt": receipt})
            bundle = b"".join(write_bundle(id, record.payloads, keyring))
            (folder / f"{id}.bundle.json").write_bytes(bundle)


def freeze_store(folder):
    """A service that was stopped with one fight at a prompt, another over, and readers halfway."""
    with RedisServer() as redis, serving(redis.url, api_key=KEY) as api:
        checked(api.put("/v1/groups/billing", json={}))
        over = api.fight("over", duel(labels={"match": "17"}))
        over.send({"action": "end"})
        fight = api.fight("waiting", duel())
        for _ in range(40):
            fight.send(PASS)
        fight.post(DECLINE)
        cursor = checked(api.get("/v1/feed"))["cursor"]
        reply = fight.send(GRAPPLE, key="retry")
        checked(api.get("/v1/encounters"))
        remembered = {"reply": reply, "cursor": cursor, "token": api.token("moderator")}
        write(folder / "remembered.json", remembered)
        write(folder / "redis.json", keyspace.dump(redis.client))


def main():
    folder = HERE / version("tussle")
    folder.mkdir()
    write(folder / "python.json", interface.python_names())
    write(folder / "command-line.json", interface.command_line())
    write(folder / "openapi.json", openapi_document())
    freeze_bundles(folder / "bundles")
    freeze_store(folder / "store")
    (folder / "scenarios").mkdir()
    shutil.copy(HERE.parent / "scenarios/core.yaml", folder / "scenarios")
    for ruleset in RULESETS:
        cases = HERE.parent / f"scenarios/{ruleset}/cases.yaml"
        shutil.copy(cases, folder / f"scenarios/{ruleset}.yaml")


if __name__ == "__main__":
    main()

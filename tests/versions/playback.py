"""Plays pinned fights, and says what their stored events hash to and what they reached.

`python -m tests.versions.playback NAME...` prints that as JSON. With `--pin VERSION` in place of
the names, it prints the file of digests for a new version of the rules.
"""

import json
import sys
from hashlib import sha256

from msgspec.structs import replace

from tests.versions.driver import Driver
from tests.versions.games import GAMES, fights_to_pin
from tests.versions.table_driver import TableDriver
from tussle.events.codec import encode

STEPS_PER_CHECKPOINT = 15


def play(name, **how):
    """Each checkpoint is the count of events so far, and the start of the hash chain's head."""
    version = GAMES[name.partition("/")[0]].version
    driver = (TableDriver if version >= 3 else Driver)(name, **how)
    events = driver.fight.record.events
    counts = [len(events) for step in driver.steps() if step % STEPS_PER_CHECKPOINT == 0]
    heads = list(_unsealed_heads(events))
    checkpoints = [f"{count}:{heads[count - 1][:8]}" for count in counts]
    checkpoints.append(f"{len(events)}:{heads[-1][:24]}")
    reached = {thing for event in driver.fight.events() for thing in _reached(event)}
    return {"checkpoints": checkpoints, "reached": sorted(reached)}


def _unsealed_heads(events):
    """Sealed text has a random salt, so the digests are of the chain with the text left in it."""
    head = b""
    for event in events:
        head = sha256(encode(replace(event, previous=head))).digest()
        yield head.hex()


def _reached(event):
    kind, data = event["type"], event["data"]
    yield f"events: {kind}"
    if kind == "created":
        yield from (f"house_rules: {rule}" for rule in data.get("house_rules", ()))
        yield from (f"terms: {term}" for term in data["terms"])
        yield f"turns: {data['terms'].get('turns', 'ordered')}"
    elif kind == "command":
        command = data["command"]
        yield f"{'answers' if 'prompt' in command else 'commands'}: {command['action']}"
        yield f"senders: {data['sender']}"
        if data["sender"] == "deadline":
            yield f"defaults: {command['action']}"
        yield from (f"situations: {word}" for word in command.get("situation", ()))
        for field in ("using", "attack", "declare", "pace", "type", "part"):
            if field in command:
                yield f"{field}: {command[field]}"
    elif kind == "transition":
        yield f"{data['machine']}: {data['from']} {data['trigger']} {data['to']}"
        yield f"changes: {data['trigger']} by {data['cause']}"
    elif kind in ("roll", "contest"):
        yield f"rolls: {data['rule']}"
    elif kind in ("damage", "restored", "moved", "item_moved", "ended"):
        yield f"{kind}: {data['cause']}"
    elif kind == "prompt":
        yield f"prompts: {data['kind']}"


if __name__ == "__main__":
    if sys.argv[1] == "--pin":
        names = fights_to_pin(int(sys.argv[2]))
        print(json.dumps({name: " ".join(play(name)["checkpoints"]) for name in names}, indent=0))
    else:
        json.dump({name: play(name) for name in sys.argv[1:]}, sys.stdout)

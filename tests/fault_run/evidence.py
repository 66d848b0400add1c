"""What a fault run saw, and the promises that are checked against it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial

from tussle.audit.receipts import receipt_in
from tussle.audit.verify import verify_bundle


@dataclass
class Evidence:
    """Every command has a nonce of its own, by which it is found in its stream."""

    created: list = field(default_factory=list)
    acknowledged: dict = field(default_factory=partial(defaultdict, dict))
    """By fight and then by nonce, the reply."""
    feed: list = field(default_factory=list)
    group: list = field(default_factory=list)
    streams: dict = field(default_factory=dict)
    bundles: dict = field(default_factory=dict)
    live: dict = field(default_factory=dict)
    rebuilt: dict = field(default_factory=dict)
    surprises: list = field(default_factory=list)
    logged: list = field(default_factory=list)
    """The errors in the services' logs."""
    tally: list = field(default_factory=list)
    """One word each time that something happened. Threads can share a list, but not a counter."""

    def counts(self):
        events = [event for stream in self.streams.values() for event in stream]
        rulesets = Counter(e["data"]["ruleset"] for e in events if e["type"] == "created")
        return {
            "fights": len(self.created),
            **{f"fights under {name}": count for name, count in sorted(rulesets.items())},
            "commands acknowledged": sum(map(len, self.acknowledged.values())),
            "defaults at deadlines": sum(e["data"].get("sender") == "deadline" for e in events),
            "events stored": len(events),
            "events from the feed": len(self.feed),
            "events from the group": len(self.group),
            "documents rebuilt": len(self.rebuilt),
            **dict(sorted(Counter(self.tally).items())),
        }

    def problems(self):
        """By the name of the check, what it found. Empty if every promise was kept."""
        return {check.__name__: found for check in CHECKS if (found := list(check(self)))}


def exactly_once(evidence):
    for id in evidence.created:
        stream = evidence.streams.get(id, [])
        commands = (event["data"]["command"] for event in stream if event["type"] == "command")
        stored = Counter(command["nonce"] for command in commands if "nonce" in command)
        yield from (f"{id}: {nonce} is stored {n} times" for nonce, n in stored.items() if n > 1)
        for nonce, reply in evidence.acknowledged[id].items():
            first, last = reply["events"][0]["seq"], reply["events"][-1]["seq"]
            if not stored[nonce]:
                yield f"{id}: {nonce} was acknowledged and is lost"
            elif stream[first - 1 : last] != reply["events"]:
                yield f"{id}: {nonce} is not stored as it was acknowledged"


def gapless(evidence):
    for id in evidence.created:
        stream = evidence.streams.get(id)
        if not stream or [event["seq"] for event in stream] != list(range(1, len(stream) + 1)):
            yield f"{id} is missing, or has a gap"
        elif stream[-1]["type"] != "ended":
            yield f"{id} did not reach its end"


def verified(evidence):
    for id, bundle in evidence.bundles.items():
        report = verify_bundle(bundle, map(receipt_in, evidence.acknowledged[id].values()))
        if not report.ok:
            yield f"{id}: {report.summary}"
        elif report.events != len(evidence.streams[id]):
            yield f"{id}: its bundle and its stream differ in length"


def feed_complete(evidence):
    yield from _differences(evidence, evidence.feed, "the feed")


def group_complete(evidence):
    """A group may repeat an event, but must first show each fight's in order."""
    firsts = {}
    for event in evidence.group:
        if firsts.setdefault((event["encounter"], event["seq"]), event) != event:
            yield f"{event['encounter']}: the group gave two different events {event['seq']}"
    yield from _differences(evidence, firsts.values(), "the group")


def projections_equal(evidence):
    for id in evidence.created:
        if evidence.live.get(("encounters", id)) is None:
            yield f"{id} is not in the live search"
    for key in sorted(evidence.live.keys() | evidence.rebuilt.keys()):
        if evidence.live.get(key) != evidence.rebuilt.get(key):
            yield f"{key} differs once it is rebuilt"


def no_surprises(evidence):
    return [*dict.fromkeys(evidence.logged), *evidence.surprises]


def _differences(evidence, events, source):
    seen = defaultdict(list)
    for event in events:
        seen[event["encounter"]].append(event)
    for id in sorted(seen.keys() | evidence.streams.keys()):
        if seen[id] != (stream := evidence.streams.get(id, [])):
            yield f"{id}: the {len(seen[id])} events from {source} are not the {len(stream)} stored"


CHECKS = (
    exactly_once,
    gapless,
    verified,
    feed_complete,
    group_complete,
    projections_equal,
    no_surprises,
)

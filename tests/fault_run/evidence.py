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
    followed: list = field(default_factory=list)
    streams: dict = field(default_factory=dict)
    bundles: dict = field(default_factory=dict)
    live: dict = field(default_factory=dict)
    rebuilt: dict = field(default_factory=dict)
    surprises: list = field(default_factory=list)
    logged: list = field(default_factory=list)
    """The errors in the services' logs."""
    tally: list = field(default_factory=list)
    """One word each time that something happened. Threads can share a list, but not a counter."""
    _first_seen: dict = field(default_factory=dict)

    def shared(self, events):
        """The same events. Equal ones are kept once, or a long run would not fit in memory."""
        firsts = (self._first_seen.setdefault((e["encounter"], e["seq"]), e) for e in events)
        return [first if first == e else e for first, e in zip(firsts, events, strict=True)]

    def shown(self):
        """Every event that any caller was given, and how."""
        for replies in self.acknowledged.values():
            yield from (("a reply", e) for reply in replies.values() for e in reply["events"])
        yield from (("a follower", event) for event in self.followed)
        yield from (("the feed", event) for event in self.feed)
        yield from (("the group", event) for event in self.group)

    def is_stored(self, event):
        return self.streams.get(event["encounter"], [])[event["seq"] - 1 : event["seq"]] == [event]

    def counts(self):
        events = [event for stream in self.streams.values() for event in stream]
        rulesets = Counter(e["data"]["ruleset"] for e in events if e["type"] == "created")
        return {
            "fights": len(self.created),
            **{f"fights under {name}": count for name, count in sorted(rulesets.items())},
            "commands acknowledged": sum(map(len, self.acknowledged.values())),
            "defaults at deadlines": sum(e["data"].get("sender") == "deadline" for e in events),
            "choices played": sum(e["data"].get("sender") == "choice" for e in events),
            "undos": sum(e["type"] == "undone" for e in events),
            "events stored": len(events),
            "events from the feed": len(self.feed),
            "events from the group": len(self.group),
            "events from followers": len(self.followed),
            "documents rebuilt": len(self.rebuilt),
            **dict(sorted(Counter(self.tally).items())),
        }

    def problems(self):
        """By the name of the check, what it found. Empty if every promise was kept."""
        return {check.__name__: found for check in CHECKS if (found := list(check(self)))}


def exactly_once(evidence):
    for id in evidence.created:
        stream = evidence.streams.get(id, [])
        sent = (event["data"] for event in stream if event["type"] in ("command", "chosen"))
        commands = (each["command"] for each in sent if each["sender"] != "choice")
        stored = Counter(command["nonce"] for command in commands if "nonce" in command)
        yield from (f"{id}: {nonce} is stored {n} times" for nonce, n in stored.items() if n > 1)
        for nonce, reply in evidence.acknowledged[id].items():
            if not stored[nonce]:
                yield f"{id}: {nonce} was acknowledged and is lost"
            elif not all(map(evidence.is_stored, reply["events"])):
                yield f"{id}: {nonce} is not stored as it was acknowledged"


def choices_played_once(evidence):
    """The last choice of each combatant is played or lost before the next beat, unless undone."""
    for id, stream in evidence.streams.items():
        standing = {}
        for event in stream:
            kind, data = event["type"], event["data"]
            command = data.get("command", {})
            if kind == "chosen":
                standing[data["combatant"]] = command
            elif kind == "dropped" or (data.get("sender") == "choice" and "actor" in command):
                if standing.pop(command["actor"], None) != command:
                    yield f"{id}: event {event['seq']} plays a choice that did not stand"
            elif kind == "undone":
                standing.clear()
            elif kind == "beat" and standing:
                yield f"{id}: a choice was never played before event {event['seq']}"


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


def nothing_shown_vanished(evidence):
    vanished = {(e["encounter"], how) for how, e in evidence.shown() if not evidence.is_stored(e)}
    yield from (f"{id}: {how} had events that are not stored" for id, how in sorted(vanished))


def no_seed_of_a_running_fight(evidence):
    """A fight whose end was lost is running again, with the seed that its end revealed."""
    ends = (event for _, event in evidence.shown() if event["data"].get("seed"))
    for id in sorted({end["encounter"] for end in ends if not evidence.is_stored(end)}):
        yield f"{id}: its seed was shown, and its end was then lost"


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
    choices_played_once,
    gapless,
    verified,
    nothing_shown_vanished,
    no_seed_of_a_running_fight,
    feed_complete,
    group_complete,
    projections_equal,
    no_surprises,
)

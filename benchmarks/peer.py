"""The `eventsourcing` package, storing as many events as we do, of the same size, with no rules."""

from time import perf_counter

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

# The fastest settings that its docs offer: a cache that is neither copied from nor checked.
CACHED = {
    "AGGREGATE_CACHE_MAXSIZE": "1000",
    "AGGREGATE_CACHE_FASTFORWARD": "n",
    "DEEPCOPY_FROM_AGGREGATE_CACHE": "n",
}


class Log(Aggregate):
    def __init__(self):
        self.last = ""

    @event("Happened")
    def happen(self, data):
        self.last = data


def application(sqlite=None, *, cached=True):
    """In memory, or on a SQLite file: write-ahead log, and SQLite's default `synchronous=FULL`."""
    on_disk = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(sqlite)}
    return Application(env=(CACHED if cached else {}) | (on_disk if sqlite else {}))


def _envelope_size(app):
    log = Log()
    log.happen("")
    return len(app.mapper.to_stored_event(log.collect_events()[-1]).state)


def play(app, recordings):
    """The seconds that all commands took, and the aggregates' ids."""
    envelope = _envelope_size(app)

    def filler(sizes):
        return ["x" * max(size - envelope, 0) for size in sizes]

    ids, commands = [], []
    for recording in recordings:
        log = Log()
        for data in filler(recording.opening_sizes[1:]):
            log.happen(data)
        app.save(log)
        ids.append(log.id)
        commands += [(n, log.id, filler(sizes)) for n, sizes in enumerate(recording.sizes)]
    commands.sort(key=lambda command: command[0])

    start = perf_counter()
    for _, id, events in commands:
        log = app.repository.get(id)
        for data in events:
            log.happen(data)
        app.save(log)
    return perf_counter() - start, ids


def replay(app, ids):
    """The seconds that it took, and the number of events."""
    start = perf_counter()
    events = sum(app.repository.get(id).version for id in ids)
    return perf_counter() - start, events

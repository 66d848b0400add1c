"""The `eventsourcing` package, storing as many events as we do, of the same size, with no rules."""

from time import perf_counter

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.workload import sliced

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


def _filler(app):
    """Makes the data for events of given sizes."""
    log = Log()
    log.happen("")
    envelope = len(app.mapper.to_stored_event(log.collect_events()[-1]).state)
    return lambda sizes: ["x" * max(size - envelope, 0) for size in sizes]


def create_all(app, recordings):
    """Stores each fight's opening, and returns the aggregates' ids."""
    filler, ids = _filler(app), []
    for recording in recordings:
        log = Log()
        for data in filler(recording.opening_sizes[1:]):
            log.happen(data)
        app.save(log)
        ids.append(log.id)
    return ids


async def play(app, ids, recordings):
    """Yields the seconds that each slice of the commands took."""
    filler, commands = _filler(app), []
    for id, recording in zip(ids, recordings, strict=True):
        commands += [(n, id, filler(sizes)) for n, sizes in enumerate(recording.sizes)]
    commands.sort(key=lambda command: command[0])

    for some in sliced(commands):
        start = perf_counter()
        for _, id, events in some:
            log = app.repository.get(id)
            for data in events:
                log.happen(data)
            app.save(log)
        yield perf_counter() - start

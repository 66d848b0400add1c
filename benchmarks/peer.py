"""The `eventsourcing` package, storing as many events as we do, of the same size, with no rules."""

from time import perf_counter, process_time

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.rows import Cost, in_slices, sliced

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


def _application(sqlite=None, *, cached=True):
    """In memory, or on a SQLite file: write-ahead log, and SQLite's default `synchronous=FULL`."""
    on_disk = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(sqlite)}
    return Application(env=(CACHED if cached else {}) | (on_disk if sqlite else {}))


def _filler(app):
    """Makes the data for events of given sizes."""
    log = Log()
    log.happen("")
    envelope = len(app.mapper.to_stored_event(log.collect_events()[-1]).state)
    return lambda sizes: ["x" * max(size - envelope, 0) for size in sizes]


def _prepare(app, recordings):
    """Stores each fight's opening. Returns the ids, and every command's id and events in turn."""
    filler, ids, commands = _filler(app), [], []
    for recording in recordings:
        log, (opening, *later) = Log(), recording.sizes
        for data in filler(opening[1:]):
            log.happen(data)
        app.save(log)
        ids.append(log.id)
        commands += [(n, log.id, filler(sizes)) for n, sizes in enumerate(later)]
    commands.sort(key=lambda command: command[0])
    return ids, commands


def _play(app, commands, clock):
    start = clock()
    for _, id, events in commands:
        log = app.repository.get(id)
        for data in events:
            log.happen(data)
        app.save(log)
    return Cost(clock() - start, len(commands))


async def commands(recordings):
    app = _application()
    for some in sliced(_prepare(app, recordings)[1]):
        yield _play(app, some, process_time)


async def durable_commands(recordings, file):
    app = _application(file)
    yield _play(app, _prepare(app, recordings)[1], perf_counter)


def replaying(recordings, file):
    """A side that folds every event of one fight after another, with no cache and no snapshot."""
    app = _application(file)
    ids, commands = _prepare(app, recordings)
    _play(app, commands, process_time)
    app, recorded = _application(file, cached=False), dict(zip(ids, recordings, strict=True))

    def replay(id):
        assert app.repository.get(id).version == recorded[id].events
        return len(recorded[id].commands)

    return in_slices(replay, ids)

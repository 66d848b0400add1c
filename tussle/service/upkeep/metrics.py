"""Prometheus metrics. What a process counts is summed over the workers of one `tussle serve`."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead
from prometheus_client.registry import Collector

from tussle.errors import NotFound, StoreUnavailable
from tussle.events.store import Store
from tussle.events.subscriptions import Groups, ReadModel, WebhookGroups, failures_by_model
from tussle.events.subscriptions.feed import newest_places, oldest_places

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
SHARED = "PROMETHEUS_MULTIPROC_DIR"
BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 60)
OVERDUE_MS = 1000
OVERDUE_COUNTED = 1000
FIGHTS_NAMED = 20


class Metrics:
    """A label holds a caller's text only where the number of its values is limited."""

    def __init__(self, store: Store, groups: Groups, index: ReadModel[Any]) -> None:
        self._store = store
        self._groups = groups, WebhookGroups(store)
        self._index = index
        self._registry = registry = CollectorRegistry()
        requests = Histogram(
            "tussle_request_seconds",
            "Time until a reply is ready, by operation and by `ok` or the error's code.",
            ("operation", "code"),
            buckets=BUCKETS,
            registry=registry,
        )
        self._requests = cache(requests.labels)
        self.streams = Gauge(
            "tussle_open_streams",
            "Event streams and downloads under way.",
            multiprocess_mode="livesum",
            registry=registry,
        )
        self.archivals = Counter(
            "tussle_archivals", "Attempts to archive, by outcome.", ("outcome",), registry=registry
        )
        for outcome in ("archived", "failed"):
            self.archivals.labels(outcome)

    def request(self, operation: str, code: str, seconds: float) -> None:
        self._requests(operation, code).observe(seconds)

    async def exposition(self) -> bytes:
        try:
            stored, up = await self._of_the_store(), 1
        except StoreUnavailable:
            stored, up = [], 0
        stored.append(GaugeMetricFamily("tussle_store_up", "1 if Redis answers.", up))
        counted = await asyncio.to_thread(self._of_the_workers)
        return generate_latest(_Listed([*counted, *stored]))

    def _of_the_workers(self) -> list[Metric]:
        if not (shared := os.environ.get(SHARED)):
            return [_without_creation_times(each) for each in self._registry.collect()]
        for path in Path(shared).glob("gauge_livesum_*.db"):
            pid = int(path.stem.rpartition("_")[2])
            try:
                os.kill(pid, 0)
            except OSError:
                with suppress(FileNotFoundError):
                    mark_process_dead(pid, shared)  # type: ignore[no-untyped-call]
        return list(MultiProcessCollector(None, shared).collect())  # type: ignore[no-untyped-call]

    async def _of_the_store(self) -> list[Metric]:
        store = self._store
        oldest = sum(place.offset for place in await oldest_places(store))
        newest = sum(place.offset for place in await newest_places(store))
        overdue = len(await store.due(store.clock.now_ms() - OVERDUE_MS, OVERDUE_COUNTED))
        found: list[Metric] = [
            CounterMetricFamily("tussle_events", "Events appended, by all hosts.", newest),
            GaugeMetricFamily("tussle_feed_events", "Events in the feed.", newest - oldest),
            GaugeMetricFamily("tussle_encounters", "Fights in Redis.", await store.count()),
            GaugeMetricFamily("tussle_overdue_deadlines", "Deadlines a second late.", overdue),
        ]
        if (behind := await self._index.lag()) is not None:
            found.append(GaugeMetricFamily("tussle_search_lag", "Events not indexed.", behind))
        holders = await store.retention.holding_back()
        for groups in self._groups:
            found += await _of_groups(groups, holders)
        return found + await _of_damage(store)


async def _of_damage(store: Store) -> list[Metric]:
    damaged = sorted(await store.retention.damaged.all())
    named = GaugeMetricFamily("tussle_damaged", "1 for a damaged fight.", labels=["encounter"])
    for id in damaged[:FIGHTS_NAMED]:
        named.add_metric([_label(id)], 1)
    stopped = GaugeMetricFamily(
        "tussle_projection_stopped",
        "1 for a fight that a projection could not fold.",
        labels=["projection", "encounter"],
    )
    for name, failures in (await failures_by_model(store)).items():
        for id in list(failures)[:FIGHTS_NAMED]:
            stopped.add_metric([name, _label(id)], 1)
    count = GaugeMetricFamily("tussle_damaged_fights", "Fights known to be damaged.", len(damaged))
    return [count, named, stopped]


def _label(id: str) -> str:
    return id.encode(errors="replace").decode()


async def _of_groups(groups: Groups, holders: list[str]) -> Iterable[Metric]:
    kind = groups.kind
    holds_back = GaugeMetricFamily(
        f"tussle_{kind}_holds_back", "1 if trimming waits for it.", labels=[kind]
    )
    families = {
        field: GaugeMetricFamily(f"tussle_{kind}_{name}", about, labels=[kind])
        for field, name, about in (
            ("events", "lag", f"Events that the {kind} has not acknowledged."),
            ("pending", "pending", "Deliveries that are under way."),
            ("dead", "dead_letters", "Deliveries that ran out of attempts."),
            ("expired", "expired", "1 if an earlier release trimmed the feed past it."),
            ("history_changed", "history_changed", "1 if Redis lost events that were delivered."),
        )
    }
    for group in await groups.list():
        with suppress(NotFound):
            lag = await groups.lag(group.name)
            for field, family in families.items():
                family.add_metric([group.name], int(getattr(lag, field)))
            holds_back.add_metric([group.name], int(f"{kind} {group.name}" in holders))
    return [*families.values(), holds_back]


class _Listed(Collector):
    def __init__(self, metrics: Iterable[Metric]) -> None:
        self._metrics = metrics

    def collect(self) -> Iterable[Metric]:
        return self._metrics


def _without_creation_times(metric: Metric) -> Metric:
    """Several workers have none, and the page should not depend on their number."""
    metric.samples = [each for each in metric.samples if not each.name.endswith("_created")]
    return metric


@contextmanager
def shared_by_workers() -> Iterator[None]:
    """Processes that start inside it count in files that any of them can read."""
    os.environ[SHARED] = tempfile.mkdtemp(prefix="tussle-metrics-")
    try:
        yield
    finally:
        remove_shared()


def remove_shared() -> None:
    if shared := os.environ.pop(SHARED, None):
        shutil.rmtree(shared, ignore_errors=True)

"""The benchmark's arithmetic and its failures. Nothing here depends on a speed."""

import io
from contextlib import ExitStack
from random import Random

from benchmarks import bench, workload
from benchmarks.__main__ import measure
from benchmarks.recordings import record
from benchmarks.rows import Cost, ratio


def side(*rounds):
    remaining = iter(rounds)

    async def costs():
        for cost in next(remaining):
            yield Cost(*cost)

    return costs


async def test_a_ratio_is_the_median_of_the_rounds_costs_for_each_unit():
    ours = side([(1, 1), (5, 1)], [(2, 1), (2, 1)], [(90, 1), (90, 1)])
    theirs = side(*[[(1, 2), (3, 2)]] * 3)
    assert (await ratio("Ours, over theirs", ours, theirs, 3)).value == 3


async def test_a_row_says_so_when_the_last_release_is_not_in_the_history(tmp_path, monkeypatch):
    monkeypatch.setattr(bench, "ROOT", tmp_path)
    with ExitStack() as stack:
        result = await measure(bench.Bench(tmp_path, 1, stack), "send", out := io.StringIO())
    assert result["figures"] == []
    assert "Not measured. It needs release 0.2.0" in out.getvalue()


def test_a_recording_plays_again_to_the_same_number_of_events():
    for n, setup in enumerate(workload.usual_fights()[:3]):
        recording = record(setup, Random(n), 20)
        assert recording.played().state["version"] == recording.events > 20

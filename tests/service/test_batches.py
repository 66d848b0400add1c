import asyncio

import pytest

from tussle.service.batches import Batches


async def test_tasks_that_are_ready_together_have_their_work_done_back_to_back():
    batches, steps = Batches(), []

    async def task(name):
        steps.append(f"{name} asks")
        await batches.run(lambda: steps.append(f"{name} works"))
        steps.append(f"{name} goes on")

    await asyncio.gather(task("a"), task("b"))
    assert steps == ["a asks", "b asks", "a works", "b works", "a goes on", "b goes on"]


@pytest.mark.parametrize(
    ("work", "raised"),
    [(lambda: 1 / 0, ZeroDivisionError), (lambda: next(iter(())), RuntimeError)],
)
async def test_a_failure_reaches_its_own_task_alone(work, raised):
    batches, done = Batches(), []
    failing, other = batches.run(work), batches.run(lambda: done.append("other"))
    with pytest.raises(raised):
        await failing
    await other
    assert done == ["other"]


async def test_work_that_was_cancelled_is_not_done():
    batches, done = Batches(), []
    batches.run(lambda: done.append("cancelled")).cancel()
    await batches.run(lambda: done.append("wanted"))
    assert done == ["wanted"]

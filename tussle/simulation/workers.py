"""Spreads a run's fights over processes."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator
from functools import partial
from threading import Thread

from tussle.events.commands import AutopilotLevel, Setup
from tussle.simulation.bout import play_out
from tussle.simulation.recap import Recap, recap_of

_COMBATANTS_IN_A_BATCH = 40


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def recaps(
    setup: Setup, seed: str, fights: int, rounds: int, workers: int, level: AutopilotLevel = "plain"
) -> Generator[list[Recap], None, None]:
    """Batches, in the fights' order: stopping early does not favour the short ones.

    Closing the generator stops the workers. Raises ChildProcessError if one of them dies.
    """
    size = max(_COMBATANTS_IN_A_BATCH // len(setup.combatants), 1)
    starts = range(1, fights + 1, size)
    batches = (range(start, min(start + size, fights + 1)) for start in starts)
    play = partial(_play, setup, seed, rounds, level)
    if (workers := min(workers, len(starts))) == 1:
        yield from map(play, batches)
        return

    others = set(multiprocessing.active_children())
    release_interrupts = _hold_interrupts()
    try:
        with multiprocessing.Pool(workers, _start_worker) as pool:
            release_interrupts()
            ours = set(multiprocessing.active_children()) - others
            results, left = pool.imap(play, batches), len(starts)
            while left:
                try:
                    yield results.next(timeout=1)
                    left -= 1
                except multiprocessing.TimeoutError:
                    # A pool replaces a dead worker, but waits for its batch for ever.
                    if not all(worker.is_alive() for worker in ours):
                        raise ChildProcessError("A worker was killed.") from None
    finally:
        release_interrupts()


def _hold_interrupts() -> Callable[[], object]:
    """Ctrl-C reaches every process in the terminal. Workers inherit this mask, so none sees it.

    Windows has no masks, so there a worker ignores Ctrl-C only once it has started.
    """
    if not hasattr(signal, "pthread_sigmask"):
        return lambda: None
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    return partial(signal.pthread_sigmask, signal.SIG_SETMASK, mask)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(
    setup: Setup, seed: str, rounds: int, level: AutopilotLevel, numbers: range
) -> list[Recap]:
    fights = (play_out(setup, seed, number, rounds, level) for number in numbers)
    return [recap_of(fight.events, fight.state, rounds) for fight in fights]

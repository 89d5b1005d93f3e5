"""Doing one task for each of many items, on every core when that saves time."""

import gc
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from types import ModuleType
from typing import Any, TypeVar

from grader.errors import InputError
from grader.jobs import ONE_BLAS_THREAD, Progress

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_WORTH_STARTING = {"fork": 0.25, "spawn": 4.0}
"""Seconds of work left. A spawned worker has to import everything again."""
_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 16
"""The first items may be no guide to the rest, as when only the last students of a release are new."""
_MOST_WORKERS = 32

_task: Callable[[Any], Any]


def run_each(
    task: Callable[[Item], Outcome], items: Sequence[Item], stage: str, progress: Progress | None
) -> list[Outcome]:
    """The outcomes, in order. `task` is pickled once for each worker, and may keep what it learns."""
    outcomes = []
    for outcome in _outcomes(task, items):
        outcomes.append(outcome)
        if progress:
            progress(stage, len(outcomes), len(items))
    return outcomes


def start_method() -> str:
    """Forking is safe only on Linux, and only while there is one thread."""
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


def _outcomes(task: Callable[[Item], Outcome], items: Sequence[Item]) -> Iterator[Outcome]:
    # The first item loads the modules and fonts, which forked workers inherit. The next ones show the pace.
    yield from map(task, items[:1])
    cores, method, began = _cores(), start_method(), time.perf_counter()
    for done, item in enumerate(items[1:], 2):
        yield task(item)
        pace, left = (time.perf_counter() - began) / (done - 1), len(items) - done
        if cores > 1 and left > 1 and pace * left > _WORTH_STARTING[method]:
            batch = math.ceil(min(_BATCH_SECONDS / pace, left / (4 * cores), _LARGEST_BATCH))
            yield from _in_workers(task, items[done:], min(cores, left), batch, method)
            return


def _cores() -> int:
    if multiprocessing.current_process().daemon:
        return 1
    return min(len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1, _MOST_WORKERS)


def _in_workers(
    task: Callable[[Item], Outcome], items: Sequence[Item], count: int, batch: int, method: str
) -> Iterator[Outcome]:
    pool = ProcessPoolExecutor(count, multiprocessing.get_context(method), _start, (task,))
    try:
        with _as_workers_should_start():
            outcomes = pool.map(_run, items, chunksize=batch)
        yield from outcomes
    except BrokenProcessPool:
        raise InputError(
            "A worker process was stopped, perhaps for lack of memory. Run this again to finish the job."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _as_workers_should_start() -> Iterator[None]:
    """A spawned worker would run the caller's script again, unless it finds none."""
    script, unset = sys.modules["__main__"], ONE_BLAS_THREAD.keys() - os.environ.keys()
    sys.modules["__main__"] = ModuleType("__main__")
    os.environ.update({name: ONE_BLAS_THREAD[name] for name in unset})
    try:
        yield
    finally:
        sys.modules["__main__"] = script
        for name in unset:
            del os.environ[name]


def _start(task: Callable[[Any], Any]) -> None:
    global _task
    _task = task
    gc.freeze()  # A collection would make a forked worker copy all the memory that it shares.
    follow_parent()


def follow_parent() -> None:
    """In a child process: leave Ctrl+C to the parent, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(item: object) -> Any:
    return _task(item)

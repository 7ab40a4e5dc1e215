"""Spread independent pieces of work over the cores. The kernels release the interpreter lock."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from versarank.runtime import progress, turns

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each piece holds arrays as long as its window, so more threads would mostly cost memory.
THREADS = min(os.cpu_count() or 1, 8)
PIECE = 2**16  # rows: enough to outweigh handing them to a thread
_WORTH_HALVING = 2**20  # links

_helpers: ThreadPoolExecutor  # kept, since starting a thread takes as long as a pass


def _new_helpers() -> None:
    global _helpers
    _helpers = ThreadPoolExecutor(max(THREADS // 2, 1))


_new_helpers()
if hasattr(os, "register_at_fork"):  # a child has none of the threads, so its work would pile up
    os.register_at_fork(after_in_child=_new_helpers)


def thread_pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1 if turns.alone.get() else THREADS)


def map_threads(work: Callable[[Item], Result], items: Sequence[Item], step: str) -> list[Result]:
    """Results in order. An error, Ctrl-C or a watcher that gives up cancels what has not begun."""
    results: list[Result] = []
    progress.report(step, 0, len(items))
    pool = thread_pool()
    try:
        for result in pool.map(work, items):
            results.append(result)
            progress.report(step, len(results), len(items))
    finally:
        pool.shutdown(cancel_futures=True)
    return results


def in_pieces(
    work: Callable[[slice], Result], count: int, step: str, size: int = PIECE
) -> list[Result]:
    """Results in order for consecutive slices of `range(count)`. There is always at least one."""
    if count <= size:
        return [work(slice(0, count))]
    pieces = [slice(start, min(start + size, count)) for start in range(0, count, size)]
    return map_threads(work, pieces, step)


def in_halves(
    work: Callable[[slice], Result], count: int, links: int, middle: int | None = None
) -> list[Result]:
    """For one brief pass over many links, which more threads would only make wait on memory."""
    if links < _WORTH_HALVING or THREADS < 2:
        return [work(slice(0, count))]
    middle = count // 2 if middle is None else middle
    second = _helpers.submit(work, slice(middle, count))
    first = work(slice(0, middle))
    # Where every helper is busy, it is sooner done here.
    return [first, work(slice(middle, count)) if second.cancel() else second.result()]

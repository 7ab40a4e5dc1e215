"""Sort links by counting, which needs no memory beside the result's own 4 bytes for each."""

from collections.abc import Iterator

import numpy as np
from numba import njit

from versarank.corpus.links import Ints, Links, frozen

_SHORT = 40  # references; longer lists are too slow to sort by insertion


def references_of(citing: Ints, cited: Ints, number: Ints) -> Links:
    """With both ends renamed by `number`. A repeat counts once, and a self-citation not at all."""
    return Links(*_sorted(*_uniform(citing, cited, number, number), False))


def links_of(works: Ints, targets: Ints, work_number: Ints, target_number: Ints) -> Links:
    """With each end renamed by its numbers. A repeat counts once."""
    return Links(*_sorted(*_uniform(works, targets, work_number, target_number), True))


def _uniform(*arrays: Ints) -> Iterator[Ints]:
    return (frozen(np.ascontiguousarray(array, np.int32).view()) for array in arrays)


def reversed_links(links: Links, row_count: int) -> Links:
    """For each target, the rows that have it."""
    return Links(*_reversed(links.offsets, links.targets, row_count))


@njit(cache=True, nogil=True)
def _sorted(
    rows: Ints, ends: Ints, number: Ints, end_number: Ints, loops: bool
) -> tuple[Ints, Ints]:
    # While the lists are filled, each row's next free place is kept where its end will be.
    offsets = np.zeros(len(number) + 2, np.int64)
    for work in rows:
        offsets[number[work] + 2] += 1
    _accumulate(offsets)
    targets = np.empty(len(rows), np.int32)
    for link in range(len(rows)):
        row = number[rows[link]] + 1
        targets[offsets[row]] = ends[link]
        offsets[row] += 1
    # A loop by itself, so that the processor can wait for many numbers at once.
    for link in range(len(targets)):
        targets[link] = end_number[targets[link]]
    kept = start = 0
    for row in range(len(number)):
        stop, previous = offsets[row + 1], -1
        _sort(targets, start, stop)
        for link in range(start, stop):
            if targets[link] != previous and (loops or targets[link] != row):
                targets[kept] = previous = targets[link]
                kept += 1
        offsets[row + 1], start = kept, stop
    return offsets[:-1], targets[:kept]


@njit(cache=True, nogil=True)
def _reversed(offsets: Ints, targets: Ints, row_count: int) -> tuple[Ints, Ints]:
    free, citers = np.zeros(row_count + 2, np.int64), np.empty(len(targets), np.int32)
    for target in targets:
        free[target + 2] += 1
    _accumulate(free)
    for row in range(len(offsets) - 1):
        for link in range(offsets[row], offsets[row + 1]):
            citers[free[targets[link] + 1]] = row
            free[targets[link] + 1] += 1
    return free[:-1], citers


@njit(cache=True, nogil=True)
def _accumulate(counts: Ints) -> None:
    for place in range(1, len(counts)):
        counts[place] += counts[place - 1]


@njit(cache=True, nogil=True)
def _sort(values: Ints, start: int, stop: int) -> None:
    if stop - start > _SHORT:
        values[start:stop] = np.sort(values[start:stop])
        return
    for next_one in range(start + 1, stop):
        value, place = values[next_one], next_one
        while place > start and values[place - 1] > value:
            values[place] = values[place - 1]
            place -= 1
        values[place] = value

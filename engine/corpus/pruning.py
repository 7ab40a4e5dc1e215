"""Take the links of some works out of a corpus's parts. Works keep their numbers."""

import numpy as np
from numba import njit

from versarank.corpus.links import Ints, Links, Mask, frozen
from versarank.runtime.spilling import parked


def of_works(links: Links, kept: Mask) -> Links:
    """Only the links from the works that are `kept`."""
    return _pruned(links, kept, None)


def among_works(citations: Links, kept: Mask) -> Links:
    """Only the citations that have such a work at both ends."""
    return _pruned(citations, kept, frozen(kept.view()))


def _pruned(links: Links, rows: Mask, targets: Mask | None) -> Links:
    if not len(links.targets):
        return links
    ends, kept = np.zeros(len(links) + 1, np.int64), np.empty(len(links.targets), np.int32)
    _prune(links.offsets, links.targets, frozen(rows.view()), targets, ends, kept)
    return parked(Links(ends, kept[: ends[-1]]), len(links))


@njit(cache=True, nogil=True)
def _prune(
    offsets: Ints, targets: Ints, rows: Mask, wanted: Mask | None, ends: Ints, kept: Ints
) -> None:
    end = np.uint64(0)
    for row in range(len(rows)):
        if rows[row]:
            for link in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
                kept[end] = targets[link]
                end += np.uint64(1 if wanted is None else wanted[np.uint32(targets[link])])
        ends[row + 1] = end

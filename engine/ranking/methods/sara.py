"""SARA (Radicchi et al. 2009): PageRank on the producers' own citation network.

That network is W = Pᵀ C P, where P splits each work among its producers. Its three factors
are applied in turn, so W, which is far larger than they are, is never formed.
"""

from functools import reduce
from operator import iadd

import numpy as np

from versarank.corpus.links import Floats, Links
from versarank.ranking.fixed_point import fixed_point
from versarank.ranking.kernels import gather, occurring, scatter
from versarank.ranking.methods.method import Method, Scores
from versarank.ranking.network import Network
from versarank.ranking.received import linked
from versarank.runtime.parallel import in_halves

DAMPING = 0.9


class _Split:
    """P and Pᵀ, from the values of the producers with these `numbers` to the works', and back."""

    def __init__(self, network: Network) -> None:
        links, works, size = network.nodes.links, network.works, len(network.nodes)
        self.numbers = occurring(links, works, size)
        self._links, self._first = links, works.start
        if len(self.numbers) < size:  # so that a step in a window costs what the window holds
            places, span = np.empty(size, np.int32), links.span(works)
            places[self.numbers] = np.arange(len(self.numbers))
            offsets = links.offsets[works.start : works.stop + 1] - span.start
            self._links, self._first = Links(offsets, places[links.targets[span]]), 0
        self._parts = network.split(np.ones(len(network.field_counts)))

    def to_works(self, values: Floats, found: Floats) -> None:
        def fill(works: slice) -> None:
            gather(self._links, self._first + works.start, values, self._parts[works], found[works])

        in_halves(fill, len(found), len(self._links.targets))

    def to_producers(self, values: Floats) -> Floats:
        def part(works: slice) -> Floats:
            first, size = self._first + works.start, len(self.numbers)
            return scatter(self._links, first, values[works], size, self._parts[works])

        return reduce(iadd, in_halves(part, len(values), len(self._links.targets)))


class _Unsplit:
    """The same where each work is its own producer."""

    def __init__(self, network: Network) -> None:
        self._present = network.present

    def to_works(self, values: Floats, found: Floats) -> None:
        np.multiply(values, self._present, out=found)

    def to_producers(self, values: Floats) -> Floats:
        return values * self._present


def _sara(network: Network) -> Scores:
    if not len(network.members):
        return Scores(np.empty(0))
    split = _Unsplit(network) if network.undivided else _Split(network)
    (room, passed), received = network.citations.to_pass(), np.ones(len(network.field_counts))
    # Citations to the works after the window do not count.
    later = slice(network.window.stop - network.works.start, None)

    seed = split.to_producers(received)
    split.to_works(np.ones(len(seed)), passed)
    passed[later] = 0
    leaving = split.to_producers(linked(network, network.whole.references, passed))
    # The unknowns are in units of each one's seed, so the smallest are as exact as the largest.
    np.divide(DAMPING * seed, leaving, out=leaving, where=leaving > 0)
    unit = np.where(seed > 0, seed, 1) if network.undivided else seed

    def spread(ratio: Floats, found: Floats) -> None:
        split.to_works(np.multiply(leaving, ratio, out=found), passed)
        network.citations.receive(room, received)
        received[later] = 0
        np.divide(split.to_producers(received), unit, out=found)

    # Those who cite nobody hand their score back in proportion to the seed, which only rescales.
    score = seed * fixed_point(spread, len(seed))
    total = float(score.sum())
    if isinstance(split, _Unsplit):
        return Scores(network.collect(score), total=total)
    if len(network.members) < len(score):
        score = score[split.numbers.searchsorted(network.members)]
    return Scores(score, total=total)


SARA = Method(
    "SARA",
    "PageRank on who cites whom, with fields ignored: the paper's baseline.",
    "Who is cited by those who are themselves much cited?",
    _sara,
    measure="SARA score",
    leads_with="score",
    needs_network=True,
    by_work=False,
)

"""Eq. 13: PageRank of the works alone, each split equally among its producers."""

import numpy as np

from versarank.ranking.methods.method import Method, Scores
from versarank.ranking.network import Network, Walk


def _walk(network: Network) -> Walk:
    seed = network.present.view(np.uint8)
    return Walk(seed, network.rates(exits=0), network.split(np.ones(len(seed))))


def _paper_sum(network: Network) -> Scores:
    seed, rates, weights = _walk(network)
    value = network.solve(seed, rates).value
    shares = value * weights
    return Scores(
        network.collect(shares),
        total=float(value.sum()),
        shares=shares,
        publishing=lambda: network.collect(seed * weights),
    )


PAPER_SUM = Method(
    "Paper sum",
    "PageRank of the works alone, each split equally among its producers.",
    "Whose works are central among the works?",
    _paper_sum,
    walk=_walk,
    measure="paper-sum credit",
    needs_network=True,
)

"""Ranks, against sorting the scores themselves."""

import numpy as np
import pytest

from versarank.ranking.ranks import TIE, best_ranks


def slowly(scores):
    ranks, rank, previous = {}, 1, np.inf
    for place, score in enumerate(sorted(scores.tolist(), reverse=True), 1):
        rank = place if score < previous * (1 - TIE) else rank
        ranks[score], previous = rank, score
    return [ranks[score] for score in scores.tolist()]


@pytest.mark.parametrize("count", [0, 1, 2, 255, 256, 257, 5000])
@pytest.mark.parametrize("apart", [0, 1e-15, 0.7e-9, 1.5e-9, 1e-3])
def test_close_scores_tie_or_part_as_they_would_in_a_full_sort(count, apart):
    random = np.random.default_rng(count)
    scores = random.choice([0.0, -0.0, 1e-300, 0.1, 2.0, 1e9], count)
    scores *= 1 + apart * random.integers(-40, 40, count)
    assert best_ranks(scores).tolist() == slowly(scores)


@pytest.mark.slow
def test_scores_that_differ_only_past_their_leading_bits_are_told_apart():
    # So many positions take the bits that tell these scores apart.
    scores = np.zeros(2**24)
    scores[:600] = 1 + 1.2e-9 * np.random.default_rng(0).permutation(600)
    assert best_ranks(scores)[:601].tolist() == slowly(scores[:601])

"""How much a rank leans on a few works: a Bayesian bootstrap over the works' shares."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd

from versarank.analysis.accounts import account_of
from versarank.analysis.draws import draw_weights, seeds_of
from versarank.analysis.rivals import STEP, drawn_ranks
from versarank.cache import cached
from versarank.corpus.links import Floats, Ints
from versarank.errors import SettingsError
from versarank.ranking.indicators import INDICATORS
from versarank.ranking.methods import METHODS
from versarank.ranking.network import Network
from versarank.ranking.portfolios import Portfolios
from versarank.ranking.ranking import Ranking
from versarank.ranking.ranks import TIE
from versarank.runtime import progress

DRAWS = 200
ENDS = (0.025, 0.975)


def _check_by_work(ranking: Ranking) -> None:
    method = METHODS[ranking.settings.method]
    if not method.by_work:
        raise SettingsError(f"{method.label} is not a sum over works, so it has no interval.")


def intervals(ranking: Ranking, rows: Ints) -> pd.DataFrame:
    """`rank_low` and `rank_high`: the central 95% of each row's mid-rank over the draws.

    It is widened to hold the row's own place, or all the places of its tie. Among many close
    rivals some are lucky in every draw, so the draws alone push a leader's whole interval down.
    """
    _check_by_work(ranking)

    def compute() -> dict[str, np.ndarray]:
        ranks = drawn_ranks(ranking, rows, DRAWS)
        low, high = np.quantile(ranks, ENDS, axis=0, overwrite_input=True)
        low = np.minimum(low, ranking.columns["rank"][rows])
        high = np.maximum(high, ranking.columns.worst_of(rows))
        return {"rank_low": np.floor(low).astype(int), "rank_high": np.ceil(high).astype(int)}

    question = ("stability", ranking.settings, rows.astype(np.int32).tobytes())
    return pd.DataFrame(dict(cached(ranking.corpus, question, compute)))


def credit_intervals(ranking: Ranking, rows: Ints) -> pd.DataFrame:
    """`credit_low` and `credit_high`: the central 95% of each row's credit over the draws."""
    _check_by_work(ranking)

    def shares(_: Network, works: Ints) -> Floats:
        return account_of(ranking).shares(works)

    return _spread(ranking, rows, {"credit": lambda some: some.sum(some.once(shares))})


def indicator_intervals(ranking: Ranking, rows: Ints, names: Sequence[str]) -> pd.DataFrame:
    """`NAME_low` and `NAME_high`, likewise, for those of these indicators that have an interval.

    They are NaN where no reweighting moves the value, as with one work: that is no certainty.
    """
    able = (n for n in names if INDICATORS[n].has_interval)
    computed = {
        n: INDICATORS[n].compute for n in able if not INDICATORS[n].obstacle(ranking.network)
    }
    ends = _spread(ranking, rows, computed)
    for name in computed:
        low, high = f"{name}_low", f"{name}_high"
        ends.loc[np.isclose(ends[low], ends[high], rtol=TIE, atol=0), [low, high]] = np.nan
    return ends


def _spread(
    ranking: Ranking, rows: Ints, values: Mapping[str, Callable[[Portfolios], Floats]]
) -> pd.DataFrame:
    def compute() -> dict[str, np.ndarray]:
        members, repeats = np.unique(ranking.members[rows], return_inverse=True)
        portfolios = Portfolios(ranking.network, members)
        seeds = seeds_of(ranking.corpus, portfolios.works + ranking.network.works.start)
        draws = np.empty((len(values), DRAWS, len(members)))
        for draw in range(DRAWS):
            progress.report(STEP, draw, DRAWS)
            reweighted = portfolios.reweighted(draw_weights(seeds, draw))
            draws[:, draw] = [value(reweighted) for value in values.values()]
        low, high = np.quantile(draws, ENDS, axis=1, overwrite_input=True)[..., repeats]
        return {
            f"{name}_{end}": ends[index]
            for index, name in enumerate(values)
            for end, ends in (("low", low), ("high", high))
        }

    if not values:
        return pd.DataFrame(index=range(len(rows)))
    question = ("spread", ranking.settings, *values, rows.astype(np.int32).tobytes())
    return pd.DataFrame(dict(cached(ranking.corpus, question, compute)))

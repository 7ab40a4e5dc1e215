"""Ranks from window to window, and the works behind a change."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd

from versarank.analysis.accounts import account_of
from versarank.analysis.table import identities
from versarank.cache import cached
from versarank.cache.packing import Arrays
from versarank.corpus.links import Ints
from versarank.corpus.model import Corpus
from versarank.errors import SettingsError
from versarank.ranking.methods import METHODS
from versarank.ranking.network import fit_to_data
from versarank.ranking.ranking import Ranking
from versarank.ranking.ranks import largest
from versarank.ranking.windows import Window
from versarank.runtime.parallel import map_threads
from versarank.settings import Settings

_COLUMNS = ("first", "last", "number", "rank", "place", "line", "ranked", "share", "score")
LEADERS = 100  # more than a chart shows


def _points(ranking: Ranking, rows: Ints, line: Ints | int) -> Arrays:
    columns = np.broadcast_arrays(
        *(ranking.settings.years or ()),
        ranking.members[rows],
        ranking.columns["rank"][rows],
        ranking.places(rows),
        line,
        len(ranking),
        ranking.credit_shares(rows),
        ranking.columns["score"][rows],
    )
    return dict(zip(_COLUMNS, columns, strict=True))


def leaders(ranking: Ranking, top: int = LEADERS) -> Arrays:
    """The first of those shown. Cached apart, so that a chart need not read whole rankings."""
    kept = max(top, LEADERS)

    def compute() -> Arrays:
        rows = ranking.shown[:kept]
        return _points(ranking, rows, line=np.arange(1, len(rows) + 1))

    points = cached(ranking.corpus, ("leaders", ranking.settings, kept), compute)
    return {name: values[:top] for name, values in points.items()}


def evolution(
    corpus: Corpus,
    settings: Settings,
    windows: Sequence[Window],
    top: int = 20,
    pins: Sequence[int] = (),
) -> pd.DataFrame:
    """A row for each of the `top` shown in each window, and for each pin that is ranked there.

    `rank` is among all who are `ranked`, and `place` among those shown. `line` counts 1 to `top`
    without ties, for drawing; it is 0 for a pin outside the top. A pin that a filter hides has
    the `place` 0.
    """
    settings, pinned = fit_to_data(corpus, settings), np.unique(np.array(pins, int))

    def of_window(window: Window) -> list[Arrays]:
        ranking = Ranking(corpus, settings.but(years=window))
        parts = [leaders(ranking, top)] if top else []
        if len(pinned):
            rows = ranking.rows_of(np.setdiff1d(pinned, parts[0]["number"]) if top else pinned)
            points = _points(ranking, rows := rows[rows >= 0], line=0)
            if settings.changed("filter"):
                points = {**points, "place": points["place"] * np.isin(rows, ranking.shown)}
            parts.append(points)
        return parts

    parts = [*chain(*map_threads(of_window, windows, "Ranking the windows"))]
    frame = pd.DataFrame(
        {
            name: np.concatenate([np.empty(0, int), *(part[name] for part in parts)])
            for name in _COLUMNS
        }
    )
    numbers = frame.pop("number").to_numpy()
    names = identities(corpus, settings.by, numbers)
    frame.insert(2, "id", names["id"])
    frame.insert(3, "name", names["name"])
    return frame.assign(pinned=np.isin(numbers, pinned))


def work_shares(ranking: Ranking, member: int) -> pd.Series:
    """What each of a member's works adds to its share of all credit, by the work's number."""

    def compute() -> Arrays:
        network = ranking.network
        places = network.works_of(member)
        shares = account_of(ranking).shares(places)
        return {"works": places + network.works.start, "shares": shares}

    found = cached(
        ranking.corpus, ("work shares", ranking.settings.without("filter"), member), compute
    )
    return pd.Series(found["shares"] / (float(ranking.columns["total"]) or 1), found["works"])


def changes(
    corpus: Corpus, settings: Settings, member: int, before: Window, after: Window
) -> pd.DataFrame:
    """How far each work, by number, moved the member's share of all credit between two windows.

    `before` and `after` sum to its shares in the two windows, so `change` sums to the change.
    """
    method = METHODS[fit_to_data(corpus, settings).method]
    if not method.by_work:
        raise SettingsError(f"{method.label} is not a sum over works, so no works explain it.")
    sides = [
        work_shares(Ranking(corpus, settings.but(years=window)), member)
        for window in (before, after)
    ]
    both = pd.concat(sides, axis=1, keys=["before", "after"], sort=True)
    status = np.select([both["before"].isna(), both["after"].isna()], ["entered", "left"], "stayed")
    both = both.fillna(0.0)
    return both.assign(change=both["after"] - both["before"], status=status)


def largest_changes(corpus: Corpus, moved: pd.DataFrame, top: int | None = None) -> pd.DataFrame:
    """The works of `changes` by name, those that moved most first."""
    moved = moved.iloc[
        largest(moved["change"].abs().to_numpy(), len(moved) if top is None else top)
    ]
    works = identities(corpus, "work", moved.index.to_numpy())
    return pd.concat([works, moved.reset_index(drop=True)], axis=1)

"""The whole ranking of the chosen years: searched, sorted and paged on the server."""

import pandas as pd

from versarank.analysis.stability import indicator_intervals, intervals
from versarank.analysis.table import frame_of, select
from versarank.corpus.links import Ints
from versarank.dashboard.components import tables, widgets
from versarank.dashboard.components.empty_states import uncredited_note
from versarank.dashboard.components.wording import subject
from versarank.dashboard.pages.home import columns
from versarank.dashboard.pages.home.keys import HomeKeys
from versarank.dashboard.panels.keys import TYPED_LETTERS
from versarank.dashboard.panels.page import Content, Panel
from versarank.dashboard.panels.view import View
from versarank.presentation import formats
from versarank.ranking.indicators import INDICATORS
from versarank.ranking.methods import METHODS

PAGE_SIZE = 25


def _rows(view: View, start: int = 0, stop: int | None = None) -> tuple[Ints, int]:
    display = view.display
    known = display.sort in ("rank", "name", "score", *columns.offered(view))
    sort, descending = (display.sort, display.descending) if known else ("rank", False)
    return select(
        view.ranking,
        search=display.search,
        sort=sort,
        descending=descending,
        start=start,
        stop=stop,
    )


def _indicators(view: View) -> list[str]:
    return [name for name in columns.chosen(view) if name in INDICATORS]


def whole(view: View) -> pd.DataFrame:
    return frame_of(view.ranking, _rows(view)[0], indicators=_indicators(view))


def _page(view: View, rows: Ints) -> pd.DataFrame:
    ranking, names = view.ranking, _indicators(view)
    parts = [frame_of(ranking, rows, indicators=names)]
    if view.read(HomeKeys).intervals and len(rows):
        parts.append(indicator_intervals(ranking, rows, names))
        if METHODS[view.settings.method].by_work:
            parts.append(intervals(ranking, rows))
    return pd.concat(parts, axis=1)


def _draw(view: View) -> Content:
    start, search = (view.display.page - 1) * PAGE_SIZE, view.display.search
    rows, total = _rows(view, start, start + PAGE_SIZE)
    page = tables.page_of(view, total, PAGE_SIZE)
    if page.start != start:
        rows, _ = _rows(view, page.start, page.stop)
    frame = _page(view, rows)
    shown, count = columns.shown(view, frame), len(view.ranking.shown)
    return [
        widgets.heading(
            f"The whole ranking, {formats.period(view.years)}",
            f"{count:,} {subject(view, count != 1)}. A search changes no rank.",
            widgets.entry(
                "Search the ranking",
                "search",
                search,
                "Name or id",
                type="search",
                maxLength=TYPED_LETTERS,
            ),
            widgets.table_export(view, "ranking", "ranking"),
        ),
        uncredited_note(view, view.ranking),
        [
            columns.chooser(view),
            tables.table(view, frame, shown, "The ranking"),
            tables.pager(page, total, PAGE_SIZE),
            tables.glossary(view, shown),
        ]
        if total
        else widgets.message(
            "No name matches",
            f"None of the {view.noun()} of these years matches “{formats.clip(search, 60)}”.",
            widgets.button("Clear the search", {"search": None}),
        ),
    ]


_READS = ("search", "sort", "descending", "page", "columns", "intervals")
PANEL = Panel("ranking", _draw, _READS, "section")

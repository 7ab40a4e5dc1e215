"""The bump chart with its title, and with what it leaves out."""

from itertools import pairwise
from math import ceil

import pandas as pd
from dash import html

from versarank.analysis.evolution import LEADERS, evolution
from versarank.dashboard.components import widgets
from versarank.dashboard.components.empty_states import caveat_note, caveat_notes
from versarank.dashboard.components.wording import amount_of, describe_windows, subject
from versarank.dashboard.figures.bump import bump_chart
from versarank.dashboard.pages.home.introduction import purpose
from versarank.dashboard.pages.home.keys import HomeKeys
from versarank.dashboard.pages.home.pins import Pin, pins_of
from versarank.dashboard.panels.page import Content, Panel
from versarank.dashboard.panels.short_ids import handle
from versarank.dashboard.panels.view import View
from versarank.presentation.caveats import thin_windows
from versarank.presentation.formats import clip, counted, ordinal, period
from versarank.ranking.windows import Window, plan
from versarank.settings import Scheme

_MOST_POINTS = 700  # more cannot be read, and would make a slow reply
_STUB = 20  # a last window with so many times fewer works than the one before has barely begun


def _lines(view: View, windows: list[Window], pins: list[Pin]) -> pd.DataFrame:
    members = [pin.member for pin in pins if pin.member >= 0]
    return evolution(view.corpus, view.settings, windows, view.read(HomeKeys).top, members)


def all_lines(view: View) -> pd.DataFrame:
    return _lines(view, plan(view.corpus, view.scheme, view.years)[1], pins_of(view))


def _stride(view: View, windows: int, lines: int) -> int:
    """Draw one window in so many."""
    most = min(_MOST_POINTS // max(lines, 1), 40)
    if view.narrow:
        most = min(most, 5 if view.scheme == Scheme() else 12)
    return max(ceil(windows / most), 1)


def _works_in(view: View, window: Window) -> int:
    return len(view.corpus.years[view.corpus.between(*window)])


def _without_stub(view: View, windows: list[Window]) -> tuple[list[Window], str]:
    sizes = [_works_in(view, window) for window in windows[-2:]]
    if len(sizes) < 2 or _STUB * sizes[1] >= sizes[0]:
        return windows, ""
    works = counted(sizes[1], view.noun("work", False), view.noun("work"))
    return windows[:-1], f" {period(windows[-1])} is left out, since it holds only {works}."


def _worth_drawing(frame: pd.DataFrame, windows: list[Window]) -> list[Window]:
    """Names stand at the two ends, so the chart begins and ends where there are some to name."""
    counts = frame.groupby("last")["id"].transform("size")
    start = frame["last"][(4 * counts >= counts.max()) | frame["pinned"]].min()
    return [window for window in windows if start <= window[1] <= frame["last"].max()]


def _draw(view: View) -> Content:
    keys, pins = view.read(HomeKeys), pins_of(view)
    scheme, every = plan(view.corpus, view.scheme, view.years)
    every, left_out = _without_stub(view, every)
    stride = _stride(view, len(every), keys.top + len(pins))
    windows = every[::-stride][::-1]
    points = _lines(view, windows, pins)
    # Those with no credit all tie, and a line among them would show nothing.
    frame = points[(points["share"] > 0) & (points["place"] > 0)]
    undrawn = _undrawn_note(view, pins, points, frame)
    if frame.empty:
        return [purpose(view), caveat_notes(view), _nothing_to_draw(view), undrawn]
    drawn = _worth_drawing(frame, windows)
    frame = frame[frame["last"] >= drawn[0][1]]
    if empty := len(windows) - len(drawn):
        left_out += f" {counted(empty, 'window holds', 'windows hold')} too few to draw."
    top = frame["line"].max()
    leaders = f"{top} {subject(view)}" if top > 1 else subject(view, plural=False)
    title = f"The top {leaders}" if top else f"Pinned {subject(view)}"
    guide = [
        f"A line breaks where it leaves the top {keys.top}, or has no credit. " if top else None,
        f"Click a name for its profile, or a point for the {view.noun('work')} behind its move.",
        " Numbers are places among those shown." if view.filtered else None,
        " Pins outside the top are on a logarithmic scale."
        if keys.show == "rank" and (frame["line"] == 0).any()
        else None,
        f" One window in {stride} is drawn; the download has all." if stride > 1 else None,
        left_out,
    ]
    by_amount = keys.show == "share"
    measure = f": {amount_of(view).label.lower()}" if by_amount else ""
    figure = bump_chart(view, frame, drawn, by_amount)
    lead = [*_leaders(view, frame, drawn), describe_windows(scheme, drawn)]
    export = widgets.table_export(view, "evolution", "lines")
    return [
        purpose(view),
        widgets.heading(title, lead, export, level=html.H1),
        caveat_notes(view),
        caveat_note(view, thin_windows(view.ranking, drawn)),
        _ties_note(frame),
        widgets.chart(view, figure, f"{title}, {period(view.years)}{measure}"),
        undrawn,
        html.Div([html.P(guide), _largest_moves(view, frame, drawn)], className="guide"),
    ]


def _nothing_to_draw(view: View) -> Content:
    if not view.read(HomeKeys).top:
        way_out = widgets.button("Show the top 20", {"top": None})
        return widgets.message("No pin has a line", "Pin someone below, or show the top.", way_out)
    return widgets.message(
        "No single window has anyone to show",
        f"Wider windows hold more {view.noun('work')} and citations.",
        widgets.button("Use cumulative windows", {"windows": "cumulative", "width": None}),
    )


def _undrawn_note(
    view: View, pins: list[Pin], points: pd.DataFrame, drawn: pd.DataFrame
) -> Content:
    """Why each pin that has no line has none."""
    reasons: list[Content] = []
    for pin in pins:
        if pin.id in set(drawn["id"]):
            continue
        places = points["place"][points["id"] == pin.id]
        if pin.member < 0:
            why = "names nobody in this data, or several"
        elif places.empty:
            options = " under these options" * bool(view.settings.changed("network", "narrowing"))
            why = f"has no ranked {view.noun('work', False)} in any of these windows{options}"
        else:
            why = "has no credit in any of these windows" if places.any() else "is filtered out"
        reasons += [html.Bdi(clip(pin.name, 60)), f" {why}, and so has no line. "]
    return widgets.note(*reasons, style="warning") if reasons else None


def _leaders(view: View, frame: pd.DataFrame, windows: list[Window]) -> list[Content]:
    leads = frame[(frame["place"] == 1) & (frame["line"] > 0)]
    if leads.empty:
        return []
    latest = leads[leads["last"] == leads["last"].max()]
    first = latest.iloc[0]
    verb = "leads" if len(latest) == 1 else "shares the lead"
    where = f"in {period((first['first'], first['last']))}"
    if view.filtered:
        where = f"among these {where} ({ordinal(first['rank'])} overall)"
    led = int((leads["id"] == first["id"]).sum()) - 1
    earlier = sum(window[1] < first["last"] for window in windows)
    often = f", as in {led} of the {earlier} earlier windows" if led and earlier > 1 else ""
    return [html.Bdi(clip(first["name"], 90)), f" {verb} {where}{often}. "]


def _ties_note(frame: pd.DataFrame) -> Content:
    tied = int(frame[frame["line"] > 0].duplicated(["last", "rank"], keep=False).sum())
    if 2 * tied <= len(frame):
        return None
    return widgets.note(
        f"{tied:,} of these {len(frame):,} points are ties. The order inside a tie means nothing, "
        "and nor do the crossings that it makes.",
        style="warning",
    )


def _largest_moves(view: View, drawn: pd.DataFrame, windows: list[Window]) -> Content:
    """Also those into and out of the top, where a line only begins or breaks off."""
    frame = drawn.assign(drawn=True)
    if view.read(HomeKeys).top:
        below = evolution(view.corpus, view.settings, windows, LEADERS).query("share > 0")
        frame = pd.concat([frame, below.assign(drawn=False)]).drop_duplicates(["id", "last"])
    following = {before[1]: after[1] for before, after in pairwise(windows)}
    ahead = frame.assign(until=frame["last"], last=[following.get(y, -1) for y in frame["last"]])
    steps = frame.merge(ahead, on=["id", "last"], suffixes=("", "_was"))
    # Places lie closer lower down, so on this scale 1st to 8th is about as far as 7th to 54th.
    size = ((steps["place"] + 3) ** -0.5 - (steps["place_was"] + 3) ** -0.5).abs()
    steps = steps.assign(size=size).query("size > 0 and (drawn or drawn_was)")
    largest = steps.sort_values(["pinned", "size"], ascending=False).drop_duplicates("id").head(3)
    moves = [
        widgets.button(
            [html.Bdi(clip(row["name"], 44)), f" {row['place_was']:,} → {row['place']:,}"],
            {
                "jump": handle(row["id"]),
                "before": f"{row['first_was']}-{row['until']}",
                "after": f"{row['first']}-{row['last']}",
            },
            "chip",
        )
        for row in largest.to_dict("records")
    ]
    return html.Div([html.Span("Largest moves"), *moves], className="row") if moves else None


PANEL = Panel(
    "bump",
    _draw,
    ("top", "show", "pins"),
    "tall",
    sized=True,
    charts={"bump": "Who leads in each window of years, with any others that are pinned."},
)

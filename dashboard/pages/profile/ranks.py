"""A profile's rank in other years, and under other methods."""

from dash import html

from versarank.analysis.explain import sentences
from versarank.dashboard.components import tables, widgets
from versarank.dashboard.components.wording import describe_windows
from versarank.dashboard.figures.ranks import rank_history
from versarank.dashboard.pages.profile.subject import chart, explanation_of
from versarank.dashboard.panels.page import Content
from versarank.dashboard.panels.view import View
from versarank.presentation import formats
from versarank.presentation.vocabulary import COLUMNS
from versarank.ranking.fragments import is_fragment
from versarank.ranking.methods import METHODS
from versarank.ranking.windows import plan


def history(view: View) -> Content:
    scheme, windows = plan(view.corpus, view.scheme, view.years)
    why, title = explanation_of(view), "Rank over time"
    ranks = why.history(view.scheme)
    ranks = ranks[ranks["score"] > 0]
    if ranks.empty:
        other = view.scheme.windows != "cumulative" and why.summary["score"]
        way_out = widgets.button("Use cumulative windows", {"windows": "cumulative", "width": None})
        lack = "No window of this scheme gives them a rank."
        return widgets.heading(title, lack, way_out if other else None)
    lead = f"By {sentences.measure(why)}. {describe_windows(scheme, windows)}"
    return [
        widgets.heading(title, lead, widgets.table_export(view, "history")),
        chart(view, rank_history(view, ranks, windows), title, "rank_history"),
    ]


def methods(view: View) -> Content:
    why = explanation_of(view)

    def name(row: tables.Row) -> Content:
        method = METHODS[row["method"]]
        about = view.worded(f"{method.question} {method.summary}")
        if row["method"] == view.settings.method:
            return html.Strong(method.label, title=about)
        changes = {"method": row["method"], "page": None, "citing": None}
        return widgets.button(method.label, changes, "link", title=about)

    def rank(row: tables.Row) -> Content:
        if not row["score"]:
            return html.Small("no credit")
        if METHODS[row["method"]].needs_network and is_fragment(view.corpus):
            return html.Small("needs a whole network")
        if row["tied"] > 9:
            return [html.Small(f"{row['tied'] + 1:,} tie at"), f"\u00a0{row['rank']:,}"]
        return tables.standing(row["rank"], row["tied"], credited=True)

    columns = [
        tables.Column("Method", name, style="text"),
        tables.Column("Rank", rank, COLUMNS["rank"].explanation),
    ]
    if not view.corpus.has_context:
        columns.append(tables.if_credited(tables.indicator("percentile", formats.percentile)))
    gain, causes = sentences.gain(why)
    return [
        widgets.heading(
            "Under each method",
            [html.Strong(gain), " ", causes] if gain else None,
            widgets.table_export(view, "methods"),
        ),
        tables.table(view, why.methods, columns, "Ranks under each method"),
    ]

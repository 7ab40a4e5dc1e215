"""A profile's fields: where its credit came from, where it was earned, and who uses its work."""

from versarank.analysis.explain import Explanation, sentences
from versarank.dashboard.components import widgets
from versarank.dashboard.figures import style
from versarank.dashboard.figures.citations import CITATION_PARTS, citations_by_year, citing_fields
from versarank.dashboard.figures.fields import flow_diagram, mix_over_time
from versarank.dashboard.pages.profile.subject import chart, explanation_of
from versarank.dashboard.panels.page import Content
from versarank.dashboard.panels.view import View
from versarank.presentation.formats import percent, period
from versarank.ranking.fragments import default_method
from versarank.ranking.methods import METHODS

_TRACED = 8  # fields on each side, of which the diagram has room for six


def flow(view: View) -> Content:
    why = explanation_of(view)
    if not why.method.by_work:
        reason = view.worded(f"{why.method.label} is not a sum over works, so it cannot be traced.")
        usual = METHODS[default_method(view.corpus)]
        way_out = widgets.button(f"Trace the {usual.measure}", {"method": None})
        return widgets.heading("Where the credit came from", reason, way_out)
    title, flows = f"Where the {why.method.unit} came from", why.main_flows(_TRACED)
    if not (cited := flows["from_citations"].sum()):
        return widgets.heading(title, view.worded(_nothing_travelled(why)))
    return [
        widgets.heading(
            title, view.worded(_flow_lead(why, cited)), widgets.table_export(view, "flows", "flows")
        ),
        chart(view, flow_diagram(view, flows), title, "credit_flows"),
    ]


def _nothing_travelled(why: Explanation) -> str:
    if why.summary["credit"]:
        return "All of it comes from publishing. No citation brought any, so nothing flows in."
    return "There is nothing to trace, since no citation here counts for this method."


def _flow_lead(why: Explanation, cited: float) -> str:
    earners = "the work's own fields" if why.settings.by == "work" else "the cited works' fields"
    if not why.method.walk:
        return f"The citing fields are on the left, and {earners} on the right."
    rest = percent(why.summary["from_publishing"] / why.summary["credit"])
    return (
        f"The {sentences.amount(why, cited)} from being cited started in the fields on the left, "
        f"and travelled along citations to {earners} on the right. The other {rest} of the credit "
        "comes from publishing, and is not drawn."
    )


def mix(view: View) -> Content:
    why, title = explanation_of(view), "Field mix over time"
    if view.settings.by == "work" or not why.method.by_work:
        return _used_by(view, why)
    if why.field_mix.empty:
        return None
    weights = why.field_mix.groupby("field")["credit"].sum()
    colours, shown = style.field_colours(why.corpus), style.leading_fields(why.corpus, weights, 6)
    named = [*shown, style.OTHER] if len(shown) < len(weights) else shown
    unit = why.method.unit.capitalize()
    lead = f"{unit} by year of publication and by field."
    return [
        widgets.heading(title, lead, widgets.table_export(view, "field-mix")),
        chart(view, mix_over_time(view, why.field_mix, shown, unit), title, "field_mix"),
        widgets.legend((name, colours[name]) for name in named),
    ]


def _used_by(view: View, why: Explanation) -> Content:
    if why.used_by.empty:
        return None
    title = "The fields that cite " + ("it" if view.settings.by == "work" else "them")
    lead = view.worded("Citations by others, each split among the fields of the citing work.")
    return [
        widgets.heading(title, lead, widgets.table_export(view, "used-by")),
        chart(view, citing_fields(view, why.used_by), title, "citing_fields"),
        widgets.legend(
            (view.worded(label), colour)
            for part, (label, colour) in CITATION_PARTS.items()
            if part != "own"
        ),
    ]


def citations(view: View) -> Content:
    why, title = explanation_of(view), "Citations by year"
    first, last = view.years
    last = view.settings.cited_until or min(last, view.corpus.span[1])
    if why.citations.empty:
        return widgets.heading(title, f"Nothing in this data cites it in {period((first, last))}.")
    figure = citations_by_year(view, why.citations, (why.identity["year"], last))
    drawn = (look for part, look in CITATION_PARTS.items() if why.citations[part].any())
    return [
        widgets.heading(
            title,
            view.worded("By the year of the citing work, inside this data."),
            widgets.table_export(view, "citations"),
        ),
        chart(view, figure, title, "citations_by_year"),
        widgets.legend((view.worded(label), colour) for label, colour in drawn),
    ]

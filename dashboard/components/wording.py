"""How pages put what is ranked into words."""

from collections.abc import Callable
from typing import NamedTuple

from versarank.dashboard.panels.view import View
from versarank.presentation import formats
from versarank.presentation.formats import counted, number, percent
from versarank.presentation.vocabulary import options_in_force
from versarank.ranking.methods import METHODS
from versarank.ranking.windows import Window
from versarank.settings import Scheme, Settings


def subject(view: View, plural: bool = True) -> str:
    """Who is ranked and by what, such as "institutions in France by multilayer credit"."""
    phrases = options_in_force(view.corpus, view.settings)
    phrases.pop("min_works", None)  # it is shown with the other options, and makes a title long
    who, how = (
        [phrases[name] for name in Settings.names(role) if name in phrases]
        for role in ("filter", "narrowing")
    )
    measure = view.worded(METHODS[view.settings.method].measure)
    return " ".join([view.noun(plural=plural), *who[::-1], "by", measure, *how])


def describe_windows(scheme: Scheme, windows: list[Window]) -> str:
    if scheme.windows == "cumulative":
        return f"Each window holds everything from {windows[0][0]} to its last year."
    years = counted(scheme.width or 1, "year", "years")
    return f"Each window is ranked on its own {years}, and forgets what came before."


class Amount(NamedTuple):
    """The quantity behind a rank: one that orders everyone as the rank does."""

    column: str
    label: str
    phrase: Callable[[float], str]
    ticks: str


def amount_of(view: View) -> Amount:
    method = METHODS[view.settings.method]
    unit = method.unit
    if view.settings.per_work:
        each = f"{unit} per {view.noun('work', False)}"
        return Amount("score", each.capitalize(), lambda value: f"{number(value)} {each}", ",~g")
    if not method.by_work and method.form == "whole":  # such counts do not add up to a whole
        name = method.measure
        return Amount("score", name, lambda value: f"{name} {formats.whole(value)}", ",~g")
    return Amount("share", f"Share of {unit}", lambda part: f"{percent(part)} of all {unit}", "~%")

"""An empty ranking names its real cause, and its remedy works."""

import pytest

from tests.dashboard.made import replies, text_of
from tests.ranking.corpora import Work, build, random_works
from versarank.presentation import caveats
from versarank.ranking.ranking import Ranking
from versarank.settings import Settings

PAIRS = build(
    [
        Work("W0", 1990, ("Biology",), author=("A0", "A1"), institution=("I0",)),
        Work("W1", 1995, ("Biology",), author=("A0", "A1")),
        Work("W2", 2000, ("Physics",), ("W0",), ("A1", "A2")),
    ]
)


@pytest.mark.parametrize(
    ("options", "cause", "cleared"),
    [
        ({"author_cap": 1, "damping": 0.5}, "at most 1 author”", "author_cap"),
        ({"field": "Physics", "years": "1990-1995", "per_work": True}, "in Physics", "field"),
        ({"field": "Biology", "min_works": 4}, "at least 4 works", "min_works"),
        ({"country": "TV", "min_works": 2}, "in Tuvalu", "country"),
        ({"years": "1991-1994", "author_cap": 1}, "No authors in 1991–1994", None),
        ({"years": "1995-1995", "by": "institution"}, "No institutions in 1995", None),
        ({"years": "1990-1995", "method": "citations"}, "gives no credit", "method"),
    ],
)
def test_the_cause_is_named(options, cause, cleared):
    found = caveats.nobody_credited(PAIRS, Settings(**options))
    assert cause in found.title
    if cleared:
        assert list(found.changes) == [cleared]
        rest = {name: value for name, value in options.items() if name != cleared}
        assert caveats.nobody_credited(PAIRS, Settings(**rest)) is None
    else:
        assert "years" in found.changes


def test_a_thin_network_is_counted_inside_the_window_and_said_beside_the_ranks():
    thin = caveats.thin_network(Ranking(PAIRS, Settings(years="1995-2000")))
    assert "2 works and 0 citations" in thin.text
    assert "3 works and 1 citation among" in text_of(replies(PAIRS, "", by="author")["bump"])
    assert caveats.thin_network(Ranking(build(random_works(1, 200)), Settings())) is None


def test_thin_windows_are_named_although_their_years_together_are_thick():
    early = [Work(f"E{n}", 2000) for n in range(60)]
    late = [Work(f"L{n}", 2001, references=("E0", "L0")) for n in range(60)]
    ranking = Ranking(build(early + late), Settings(by="work"))
    assert caveats.thin_network(ranking) is None
    assert "Ranks in 2000 rest" in caveats.thin_windows(ranking, [(2000, 2000), (2001, 2001)]).text

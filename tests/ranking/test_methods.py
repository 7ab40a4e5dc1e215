"""Every method, kind and variation against the oracle."""

import itertools
import random
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings

import versarank
from tests.ranking import corpora
from tests.ranking.corpora import KINDS, METHODS, SHAPES, SUMS_OVER_WORKS, Work, build, ring
from tests.ranking.oracle import Oracle, close, column, ranks
from versarank.analysis.table import frame_of
from versarank.errors import ConvergenceError, SettingsError
from versarank.ranking import fixed_point, ranking, sweep
from versarank.ranking.methods import METHODS as REGISTERED
from versarank.ranking.ranks import largest, ranks_of
from versarank.settings import Settings

WORKS = SHAPES["ordinary"]
VARIATIONS = {
    "damping": 0.6,
    "no_self_citations": True,
    "shared_credit": True,
    "author_cap": 2,
    "cited_until": 2005,
}


def assert_scores_agree(works, **options):
    corpus, oracle = build(works), Oracle(works, **options)
    for method in METHODS:
        found = versarank.scores(corpus, method=method, **options)
        assert found.to_dict() == close(oracle.scores(method)), method


def test_the_oracle_covers_every_method():
    assert set(METHODS) == set(REGISTERED)
    assert set(SUMS_OVER_WORKS) == {name for name in METHODS if REGISTERED[name].by_work}


@pytest.mark.parametrize("by", KINDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_scores_of_each_shape(shape, by):
    assert_scores_agree(SHAPES[shape], by=by)


@pytest.mark.parametrize("by", ["author", "institution", "work"])
def test_each_variation_alone_and_in_every_combination(by):
    for count in range(len(VARIATIONS) + 1):
        for chosen in itertools.combinations(VARIATIONS.items(), count):
            assert_scores_agree(WORKS, by=by, years=(2001, 2003), **dict(chosen))


@pytest.mark.parametrize("name", VARIATIONS)
def test_each_variation_matters_in_the_corpus_that_checks_it(name):
    varied = Oracle(WORKS, years=(2001, 2003), **{name: VARIATIONS[name]})
    assert varied.scores() != close(Oracle(WORKS, years=(2001, 2003)).scores())


@pytest.mark.slow
@settings(max_examples=150)
@given(corpora.generated_works(), corpora.generated_options())
def test_scores_of_generated_corpora(works, options):
    assert_scores_agree(works, **options)


@pytest.mark.parametrize("years", [(2001, 2004), (1980, 1990)], ids=["window", "empty"])
@pytest.mark.parametrize("by", KINDS)
@pytest.mark.parametrize("method", METHODS)
def test_contract_of_every_method_and_kind(method, by, years):
    oracle = Oracle(WORKS, by, years)
    frame = versarank.rank(build(WORKS), by, years, method)
    expected = ranks(oracle.scores(method))
    assert {"rank", "id", "name", "score", "works", "ti", "ci"} <= set(frame)
    assert frame["id"].is_unique and frame["rank"].is_monotonic_increasing
    assert column(frame, "score") == close(oracle.scores(method))
    assert column(frame, "rank") == {one: found[0] for one, found in expected.items()}
    assert column(frame, "percentile") == close({one: f[2] for one, f in expected.items()})
    assert column(frame, "works") == {one: len(works) for one, works in oracle.ranked.items()}
    assert column(frame, "ti") == close(oracle.ti())
    assert column(frame, "ci") == close(oracle.ci())
    if method in SUMS_OVER_WORKS:
        credits = oracle.credits(method)
        total = sum(credits.values())
        assert column(frame, "credit") == close(credits)
        assert column(frame, "share") == close({one: c / total for one, c in credits.items()})


@given(corpora.generated_works(), corpora.generated_options())
def test_indicators_and_the_two_parts_of_credit(works, options):
    oracle, frame = Oracle(works, **options), versarank.rank(build(works), **options)
    assert column(frame, "ti") == close(oracle.ti())
    assert column(frame, "ci") == close(oracle.ci())
    assert column(frame, "from_publishing") == close(
        {one: sum(map(oracle.from_publishing, own)) for one, own in oracle.ranked.items()}
    )
    assert column(frame, "from_citations") == close(
        {
            one: sum(oracle.brought(citing, work) for work in own for citing in oracle.citers(work))
            for one, own in oracle.ranked.items()
        }
    )


@given(corpora.generated_works(), corpora.generated_options())
def test_a_few_rows_get_their_indicators_without_the_rest(works, options):
    oracle, found = Oracle(works, **options), ranking.Ranking(build(works), Settings.of(**options))
    everyone = list(range(len(found.members)))
    rows = np.array(everyone[::-2] + everyone[-1:], int)
    with (
        patch.multiple(ranking, FEW_ROWS_DIVISOR=0.1, is_cached=lambda *_: False),
        patch.object(ranking, "Portfolios", wraps=ranking.Portfolios) as made,
    ):
        few = frame_of(found, rows)
    assert all(len(call.args) == 2 for call in made.call_args_list) or not everyone
    for name, expected in (("ti", oracle.ti()), ("ci", oracle.ci())):
        assert column(few, name) == close({one: expected[one] for one in few["id"]})
    assert found.indicators and few.equals(frame_of(found, rows))


@pytest.mark.parametrize("by", KINDS)
@pytest.mark.parametrize("method", SUMS_OVER_WORKS)
@pytest.mark.parametrize(
    ("field", "per_work", "min_works"),
    [("Physics", False, 1), (None, True, 1), (None, False, 4), ("Biology", True, 3)],
)
def test_field_per_work_and_fewest_works(method, by, field, per_work, min_works):
    options = {"by": by, "years": (2000, 2004), "cited_until": 2005, "author_cap": 3}
    oracle = Oracle(WORKS, **options)
    values = oracle.credits(method, field) if field or per_work else oracle.scores(method)
    expected = {
        one: value / (len(oracle.ranked[one]) if per_work else 1)
        for one, value in values.items()
        if len(oracle.ranked[one]) >= min_works
    }
    options |= {"method": method, "field": field, "per_work": per_work, "min_works": min_works}
    frame = versarank.rank(build(WORKS), **options)
    assert column(frame, "score") == close(expected)
    assert column(frame, "rank") == {one: found[0] for one, found in ranks(expected).items()}
    assert versarank.scores(build(WORKS), **options).to_dict() == close(expected)


@pytest.mark.parametrize(("step", "damping"), [(1, 0.85), (-1, 0.85), (-1, 0.99)])
def test_a_large_cycle_has_its_closed_form(step, damping):
    count = 12_000
    works = [*ring(count, step), Work("X", 2000, ("Physics",), ("W00000",))]
    frame = versarank.rank(build(works), "work", damping=damping, breakdowns=True)
    frame = frame.set_index("id").sort_index()[:count]
    from_outside = damping ** (np.arange(count) * step % count + 1) / (1 - damping**count)
    assert frame["credit"].to_numpy() == close(1 / (1 - damping) + from_outside)
    assert frame["came_from:Physics"].to_numpy() == close(from_outside)


def test_one_field_for_each_work_ranks_as_flat_does():
    works = [Work(w.id, w.year, w.fields[:1], w.references, w.author) for w in WORKS]
    frame = versarank.rank(build(works), "work", gain_over="flat")
    assert build(works).single_field and not frame["gain"].any()
    assert versarank.rank(build(WORKS), "work", gain_over="flat")["gain"].any()


def test_the_order_of_works_changes_nothing():
    shuffled = random.Random(0).sample(WORKS, len(WORKS))
    assert build(shuffled).fingerprint == build(WORKS).fingerprint
    for method in METHODS:
        one, other = (versarank.scores(build(w), method=method) for w in (WORKS, shuffled))
        assert one.equals(other)


@pytest.mark.parametrize(("solver", "method"), [(sweep, "multilayer"), (fixed_point, "sara")])
def test_failing_to_converge_is_an_error_and_is_not_cached(solver, method, monkeypatch, home):
    with monkeypatch.context() as patch:
        patch.setattr(solver, "MAX_ROUNDS", 1)
        with pytest.raises(ConvergenceError):
            versarank.rank(build(WORKS), method=method)
    frame = versarank.rank(build(WORKS), method=method)
    assert column(frame, "score") == close(Oracle(WORKS).scores(method))


def test_ties_share_the_best_rank_within_a_billionth():
    found = ranks_of(np.array([2.0, 3.0, 2 * (1 + 5e-10), 2 * (1 - 1e-8), 0.0, 0.0]))
    assert found.best.tolist() == [2, 1, 2, 4, 5, 5]
    assert found.worst.tolist() == [3, 1, 3, 4, 6, 6]
    assert found.order.tolist() == [1, 0, 2, 3, 4, 5]


@pytest.mark.parametrize("count", range(8))
def test_the_largest_are_the_start_of_a_stable_sort(count):
    values = np.array([1, 5, 3, 5, 3, 3])
    assert largest(values, count).tolist() == [1, 3, 2, 4, 5, 0][:count]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "sara", "per_work": True}, "not a sum over works"),
        ({"method": "h-index", "field": "Physics"}, "not a sum over works"),
        ({"method": "sara", "stability": True}, "no interval"),
        ({"field": "Alchemy"}, "There are: Biology; Chemistry"),
        ({"used_in": "Physics"}, "Rank by Cross-field or Momentum"),
        ({"used_in": "Alchemy", "method": "momentum"}, "No field is named 'Alchemy'"),
        ({"field_level": "domain"}, "level"),
        ({"by": "journal"}, "which journals"),
        ({"type": "company"}, "Only institutions"),
        ({"years": "2004-2001"}, "ends before it begins"),
        ({"years": "recent"}, "1995-2004"),
        ({"years": (2000, 2004), "cited_until": 2002}, "before the window's end"),
        ({"damping": 1}, "Invalid damping"),
        ({"damping": "nan"}, "Invalid damping"),
        ({"by": "planet"}, "Invalid by"),
        ({"country": "Holland"}, "two-letter"),
        ({"top": -1}, "negative"),
        ({"dampening": 0.5}, "Invalid dampening"),
    ],
)
def test_settings_that_cannot_be_met_are_named(options, message):
    with pytest.raises(SettingsError, match=message):
        versarank.rank(build(WORKS), **options)


def test_data_without_affiliations_says_so():
    with pytest.raises(SettingsError, match="no affiliations"):
        versarank.rank(build([Work("W0", author=("A0",))]), "institution")

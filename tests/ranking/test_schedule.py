"""The order of citations, cut into batches far smaller than real ones."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import versarank
from benchmarks.cycles import SHAPES, in_largest_cycle, with_cycles
from tests.ranking import corpora
from tests.ranking.test_breadth import assert_indicators_agree
from tests.ranking.test_methods import assert_scores_agree
from versarank.corpus import ordering, schedule
from versarank.ranking import kernels
from versarank.runtime import parallel
from versarank.synth import synthesize


@given(corpora.generated_works(), corpora.generated_options(), st.integers(1, 5))
def test_scores_do_not_depend_on_where_batches_end(works, options, groups):
    with patch.object(schedule, "BATCH_GROUPS", groups):
        assert_scores_agree(works, **options)


@pytest.mark.parametrize("shape", corpora.SHAPES)
@pytest.mark.parametrize("by", ["author", "work"])
def test_scores_do_not_depend_on_being_split_between_threads(by, shape, monkeypatch):
    monkeypatch.setattr(parallel, "_WORTH_HALVING", 0)
    monkeypatch.setattr(schedule, "BATCH_GROUPS", 3)
    assert_scores_agree(corpora.SHAPES[shape], by=by, years=(2001, 2004))


def test_indicators_do_not_depend_on_being_cut_into_pieces(monkeypatch):
    monkeypatch.setattr(parallel.in_pieces, "__defaults__", (7,))
    assert_indicators_agree(corpora.SHAPES["ordinary"], years=(2001, 2004))


def test_each_citation_is_listed_once_and_no_work_is_cited_after_it_has_cited():
    corpus = synthesize("aps", 0.01, 3)
    with patch.object(schedule, "BATCH_GROUPS", 50):
        groups, batches, _, _ = corpus.schedule
    groups, listed, has_cited = groups.reshape(-1, 1 + schedule.CITERS).tolist(), [], set()
    assert (batches["end_row"] > batches["first_row"]).any()
    assert [*batches["begin"], len(groups)] == [0, *batches["end"]]
    for batch in batches:
        own = groups[batch["begin"] : batch["end"]]
        assert (batch["lowest"], batch["highest"]) == (min(own)[0], max(own)[0])
        for cited, *citers in own:
            assert cited not in has_cited
            listed += [(citing, cited) for citing in citers if citing < len(corpus)]
            if batch["end_row"] == batch["first_row"]:
                has_cited.update(citers)
        has_cited.update(citing for _, *citers in own for citing in citers)
    links = corpus.references
    assert sorted(listed) == list(zip(links.rows.tolist(), links.targets.tolist(), strict=True))


@pytest.mark.parametrize("rows", [slice(0, 0), slice(0, 700), slice(900, 3100), slice(1, 3200)])
def test_references_inside_a_window_are_counted_across_runs_of_links(rows):
    links = synthesize("aps", 0.01, 3).references
    inside = [sum(rows.start <= work < rows.stop for work in links[row]) for row in range(3200)]
    assert kernels.counts_among(links, rows).tolist() == inside[rows]


@pytest.mark.parametrize("years", [(1985, 2009), (1995, 2006)])
@pytest.mark.parametrize("shape", SHAPES)
def test_large_cycles_settle_to_what_plain_iteration_gives(shape, years):
    with patch("benchmarks.cycles.AHEAD", 0.02), patch.object(ordering, "RUN", 300):
        corpus = with_cycles(synthesize("aps", 0.025, 3), shape)
        found = versarank.rank(corpus, "work", years).set_index("id")["credit"]
    assert in_largest_cycle(corpus) * len(corpus) > 1000
    works, links = corpus.between(*years), corpus.references
    parts = np.ones(len(links.targets)), links.targets, links.offsets
    cites = sparse.csr_array(parts, shape=(len(corpus),) * 2)[works, works]
    rates = 0.85 / np.maximum(cites.sum(axis=1) + corpus.producers["author"].links.counts[works], 1)
    value = seed = corpus.fields.counts[works]
    for _ in range(200):
        value = seed + cites.T @ (value * rates)
    assert found[corpus.ids("work")[works]].to_numpy() == pytest.approx(value, rel=1e-9)

"""Every release must open this synthetic set. Never regenerate it: add one for a new format."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import versarank
from versarank import identity, store

NAME = "synthetic-format-2"


@pytest.fixture
def corpus(home):
    shutil.copytree(Path(__file__).parent / "fixtures" / NAME, home / "datasets" / NAME)
    return store.open_dataset(NAME)


def ids(corpus, works):
    return set(corpus.works["id"].take(works).to_pylist())


def test_the_records(corpus):
    assert corpus.counts == {
        "works": 40, "citations": 114, "fields": 4, "authors": 12, "institutions": 5,
        "countries": 3, "journals": 3, "funders": 2, "groups": 2,
    }  # fmt: skip
    assert corpus.about.synthetic
    assert corpus.records_fingerprint == "e1ae7acc9260f0cac46d3e00b1e68c46"
    assert [len(corpus.at_level(level).field_names) for level in corpus.field_levels] == [2, 4, 8]
    parents = dict(
        zip(
            *corpus.table("institution").select(["id", "parents"]).to_pydict().values(), strict=True
        )
    )
    assert parents["I4"] == ["I1"]
    assert [(one.name, one.problem) for one in store.list_datasets()] == [(NAME, None)]


def test_the_facts_of_each_work(corpus):
    number = corpus.ids("work").get_loc
    assert {name: corpus.fact(name)[number("W21")].as_py() for name in corpus.facts} == {
        "type": "book-chapter",
        "retracted": False,
        "source_citations": 63,
        "fwci": 21 / 8,
        "reference_count": 4,
        "context": False,
        "set_aside": "Chapter that counts with its book",
        "book": number("W20"),
    }
    assert corpus.fact("set_aside")[number("W9")].as_py() == "Retracted"
    assert ids(corpus, np.flatnonzero(corpus.context)) == {"W38", "W39", "W40"}
    mentions = corpus.producers["author"].mentions.to_pandas()
    merged = mentions[mentions["producer"] == corpus.ids("author").get_loc("A1")]
    assert set(merged["name"]) == {"Author 1, S.", "Author 12, S."}


@pytest.mark.parametrize(
    ("kind", "who", "works", "score"),
    [
        ("author", "A1", 13, 0.0504011304785569),
        ("institution", "I2", 23, 0.07715064522921145),
        ("country", "JP", 26, 0.09532285684845314),
        ("journal", "S2", 12, 0.08670380227254224),
        ("funder", "F1", 6, 0.036342844517294824),
    ],
)
def test_the_leaders(corpus, kind, who, works, score):
    first = versarank.rank(corpus, kind, method="multilayer").iloc[0]
    assert (first["id"], first["works"], first["score"]) == (who, works, pytest.approx(score, 1e-8))


def test_the_users_changes(corpus):
    assert identity.merges(NAME)[["id", "into"]].to_numpy().tolist() == [["A12", "A1"]]
    namesake = corpus.table("author")["name"].to_pylist().index("Synthetic Namesake")
    assert ids(corpus, corpus.producers["author"].links.rows_with(namesake)) == {"W1", "W31"}
    groups = versarank.rank(corpus, "group").set_index("name")["works"].to_dict()
    assert groups == {"Synthetic Alliance": 15, "Synthetic Department": 6}
    assert ids(corpus, corpus.excluded) == {"W5", "W13", "W26", "W39"}
    assert corpus.distances.rows[0] == [0, 0.25, 0.5, 0.75]
    versarank.include(NAME, ["W5"], types=["editorial"])
    assert not len(store.open_dataset(NAME).excluded)

"""Records that are not research. A view without them is compared with an import without them."""

import pyarrow as pa
import pytest

import versarank
from tests.ingest import made
from tests.ingest.made import authorship, lines, work
from versarank.corpus import facts
from versarank.corpus.titles import plain_titles
from versarank.ingest import build_corpus

BASE = [work(1, 2000), work(2, 2001, [1, 9]), work(3, 2002, [1, 2, 9])]


def imported(folder, works):
    return made.imported(folder, lines(works), "works.jsonl")


def reasons(corpus):
    found = zip(made.ids(corpus), corpus.fact("set_aside").to_pylist(), strict=True)
    return {work: reason for work, reason in found if reason}


def scores(corpus, **settings):
    frames = (versarank.rank(corpus, by, **settings) for by in ("author", "work"))
    return {row.id: pytest.approx(row.score) for frame in frames for row in frame.itertuples()}


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ({"is_retracted": True}, facts.RETRACTED),
        ({"title": "RETRACTED ARTICLE: A cure"}, facts.RETRACTED),
        ({"title": "[Retracted] A cure"}, facts.RETRACTED),
        ({"type": "retraction", "is_retracted": True}, facts.NOTICE),
        ({"title": "Retraction Note: A cure"}, facts.NOTICE),
        ({"type": "erratum"}, facts.CORRECTION),
        ({"title": "Correction to: A cure"}, facts.CORRECTION),
        ({"title": "Corrigendum to “A cure”"}, facts.CORRECTION),
        ({"type": "peer-review"}, facts.REPORT),
        ({"is_paratext": True}, facts.MATTER),
        ({"title": "Copyright Page"}, facts.MATTER),
        ({"title": "INDEX"}, facts.MATTER),
        ({"title": "Deleted Work"}, facts.DELETED),
    ],
)
def test_it_earns_and_gives_nothing_unless_asked(tmp_path, said, reason):
    corpus = imported(tmp_path, [*BASE, work(9, 2001, [1], **said)])
    assert reasons(corpus) == {"W9": reason}
    assert made.reasons(corpus, "set_aside") == {reason: 1}
    assert scores(corpus) == scores(imported(tmp_path, BASE))
    assert scores(corpus, all_records=True) == scores(
        imported(tmp_path, [*BASE, work(9, 2001, [1])])
    )


@pytest.mark.parametrize(
    ("lacking", "aside"),
    [
        ({}, False),
        ({"cited_by_count": 3}, True),
        ({"referenced_works_count": 1}, True),
        ({"authorships": []}, True),
        ({"title": "References"}, True),
    ],
    ids=str,
)
def test_a_much_cited_paper_is_no_front_matter_whatever_its_type(tmp_path, lacking, aside):
    paper = {"cited_by_count": 300, "referenced_works_count": 70} | lacking
    corpus = imported(tmp_path, [*BASE, work(9, type="paratext", is_paratext=True, **paper)])
    assert reasons(corpus) == ({"W9": facts.MATTER} if aside else {})


def test_research_about_such_things_counts(tmp_path):
    titles = [
        "Retracted articles in surgery", "Correction of atmospheric effects", "Index theory",
        "Correction to the Lamb shift", "References in patents", "Errata in medical journals",
    ]  # fmt: skip
    works = [work(number, title=title) for number, title in enumerate(titles, 1)]
    paper = work(99, cites=range(100, 140), title="Retraction: the other face of teamwork?")
    assert not reasons(imported(tmp_path, [*works, paper]))


@pytest.mark.parametrize(
    ("book_doi", "chapter_doi"),
    [
        ("10.5555/oso/9780000000002.001.0001", "10.5555/oso/9780000000002.003.0004"),
        ("10.5555/978-0-00-000000-2", "10.5555/978-0-00-000000-2_7"),
        ("10.5555/c2009-0-1", "10.5555/c2009-0-1.ch2"),
    ],
)
def test_a_monograph_and_its_chapters_are_one_work(tmp_path, book_doi, chapter_doi):
    own = {"authorships": [authorship(7, "Ann Lee")]}
    guest = work(6, 2001, [1], type="book-chapter", doi=f"{chapter_doi}9")
    parts = [
        work(7, 2001, [1], type="book", doi=book_doi, **own),
        work(9, 2001, [1, 3, 7], type="book-chapter", doi=chapter_doi, **own),
    ]
    corpus = imported(tmp_path, [*BASE, guest, *parts])
    assert reasons(corpus) == {"W9": facts.IN_BOOK}
    # The book takes over the citations to and from its chapter, and so closes a cycle.
    as_one = [BASE[0], work(2, 2001, [1, 7]), work(3, 2002, [1, 2, 7]), work(7, 2001, [1, 3])]
    assert scores(corpus) == scores(imported(tmp_path, [*as_one, guest]))


def test_a_book_that_is_only_context_does_not_take_a_ranked_chapter(tmp_path):
    own = {"authorships": [authorship(7, "Ann &amp; Bo")]}
    book = work(7, 2001, [9], type="book", doi="10.5555/b", versarank_context=True, **own)
    corpus = imported(tmp_path, [book, work(9, type="book-chapter", doi="10.5555/b.1", **own)])
    assert versarank.rank(corpus)["name"].tolist() == ["Ann & Bo"]


def test_real_records(shared):
    corpus = build_corpus([shared("corpora/sustainability")])
    assert "Deleted Work" in versarank.rank(corpus, "work", top=2, all_records=True)["name"].values
    assert "Deleted Work" not in versarank.rank(corpus, "work")["name"].values
    authors = versarank.rank(corpus, "author").set_index("name")
    assert authors.loc["Mark Purdon", "works"] == 1


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("CO<sub>2</sub> in <i>E. coli</i>", "CO2 in E. coli"),
        ("R&amp;amp;D of &lt;i&gt;things&lt;/i&gt;", "R&D of things"),
        ('<mml:math xmlns:mml="x"><mml:mi>T</mml:mi></mml:math> rises', "T rises"),
        ("When a < b and c > d, R&D &notes", None),
        ("<img src=x onerror=alert(1)>", None),
    ],
)
def test_titles_lose_their_formatting_and_nothing_else(written, plain):
    assert plain_titles(pa.array([written, None])).to_pylist() == [plain or written, None]

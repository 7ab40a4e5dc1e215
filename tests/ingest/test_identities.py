import pytest

from tests.ingest import made
from tests.ingest.made import authorship, imported, institution, lines, table, work, write
from versarank.errors import InputError
from versarank.ingest import ImportOptions, build_corpus


def with_authors(folder, *cells, **options):
    rows = [[f"P{n}", 2000, cell] for n, cell in enumerate(cells)]
    return imported(folder, table(rows, ["id", "year", "authors"]), **options)


@pytest.mark.parametrize("step", [1, -1])
def test_the_latest_record_wins_and_then_the_fuller(tmp_path, step):
    works = [
        work(1, title="new", updated_date="2024-02-01T00:00:00"),
        work(1, title="old and full", updated_date="2024-01-01", cites=[2, 3, 4]),
        work(2, title="thin"),
        work(2, title="full", cites=[1, 3]),
    ]
    corpus = imported(tmp_path, lines(works[::step]))
    assert corpus.works["name"].to_pylist() == ["new", "full"]
    assert made.citations(corpus) == {("W2", "W1")}
    assert made.reasons(corpus, "merged") == {"Another record has the same id": 2}


def test_two_sources_with_one_doi_are_one_work_cited_by_either_id(tmp_path):
    write(
        tmp_path, "a.jsonl", lines([work(1, doi="https://doi.org/10.5555/ab"), work(2, cites=[1])])
    )
    write(
        tmp_path,
        "b.csv",
        "id,year,doi,references\nP1,2000,doi:10.5555/AB,\nP3,2001,n/a,P1\n"
        "P4,2001,n/a,http://dx.doi.org/10.5555/Ab\n",
    )
    corpus = build_corpus([tmp_path])
    assert made.citations(corpus) == {("W2", "W1"), ("P3", "W1"), ("P4", "W1")}
    assert corpus.works["doi"].drop_null().to_pylist() == ["10.5555/ab"]
    assert corpus.report["references"]["matched_by"] == {"id": 2, "DOI": 1}


def test_one_source_may_give_a_doi_to_two_works(tmp_path):
    corpus = imported(
        tmp_path,
        "id,year,doi,references\nA,2000,10.5555/book,\nB,2000,10.5555/book,\nC,2001,,10.5555/book\n",
    )
    assert (made.ids(corpus), made.citations(corpus)) == (["A", "B", "C"], set())


def test_a_record_without_an_id_is_known_by_its_doi_or_content(tmp_path):
    corpus = imported(tmp_path, "id,year,doi,title\n,2000,10.5555/A,x\n,2001,,y\n,2002,,z\n")
    assert made.ids(corpus)[0] == "10.5555/a"
    assert len(set(made.ids(corpus))) == 3


def test_names_ignore_case_accents_spacing_and_punctuation_only(tmp_path):
    corpus = with_authors(
        tmp_path, "René Kemp;Do, R", "RENE  KEMP;rene-kemp", "René Kemp;R. Kemp;Delgado, RF"
    )
    names = {key: row["name"] for key, row in made.producers(corpus, "author").items()}
    assert names == {
        "renekemp": "René Kemp", "rkemp": "R. Kemp", "dor": "Do, R", "delgadorf": "Delgado, RF",
    }  # fmt: skip
    assert made.credited(corpus, "author")["P1"] == {"renekemp"}


@pytest.mark.parametrize(
    "name", ["[Anonymous]", "Anon.", "[No author name available]", "et al.", "Unknown", "N/A", "?"]
)
def test_a_placeholder_is_nobody(tmp_path, name):
    assert made.credited(with_authors(tmp_path, f"{name};Ann"), "author") == {"P0": {"ann"}}


@pytest.mark.parametrize("name", ["N. An", "Na", "E. Tal", "Añón", "H1 Collaboration", "李华"])
def test_a_name_that_resembles_a_placeholder_is_somebody(tmp_path, name):
    assert with_authors(tmp_path, name).table("author")["name"].to_pylist() == [name]


def test_ids_come_before_names(tmp_path):
    listed = [
        authorship(1, "Li Wei"),
        authorship(2, "Li Wei"),
        authorship(None, None, raw_author_name="Li Wei"),
        authorship(9999999999, "Ann Lee", institution(5)),
        authorship(5317838346, "Bob Ray"),
    ]
    corpus = imported(tmp_path, lines([work(1, authorships=listed)]))
    assert made.credited(corpus, "author") == {"W1": {"A1", "A2", "liwei"}}
    assert made.credited(corpus, "institution") == {"W1": {"I5"}}


def test_who_wrote_from_where(tmp_path):
    dutch, firm = institution(1), institution(2, "DE", "company")
    works = [
        work(1, authorships=[authorship(1, "Ann", dutch), authorship(2, "Bob", countries=["FR"])]),
        work(2, authorships=[authorship(1, "Ann", dutch, firm)]),
    ]
    corpus = imported(tmp_path, lines(works))
    stated = {("W1", "I1", "A1"), ("W2", "I1", "A1"), ("W2", "I2", "A1")}
    assert made.affiliations(corpus, "institution") == stated
    assert ("W1", "FR", "A2") in made.affiliations(corpus, "country")
    assert made.credited(corpus, "country") == {"W1": {"NL", "FR"}, "W2": {"NL", "DE"}}
    assert corpus.table("author")["country"].to_pylist() == ["NL", "FR"]
    company = made.producers(corpus, "institution")["I2"]
    assert (company["country"], company["type"]) == ("DE", "company")


def test_the_author_cap_counts_people_once_and_placeholders_never(tmp_path):
    rows = [["A", 2000, "X;Y;Z", ""], ["B", 2001, "X;Y;x;[Anonymous]", "A"], ["C", 2002, "Y", "B"]]
    content = table(rows, ["id", "year", "authors", "references"])
    corpus = imported(tmp_path, content, options=ImportOptions(author_cap=2))
    assert (made.citations(corpus), set(made.producers(corpus, "author"))) == (
        {("C", "B")},
        {"x", "y"},
    )
    assert made.reasons(corpus, "left_out") == {"The work has more than 2 authors": 1}
    with pytest.raises(InputError, match=r"Every record was left out.*more than 1 author "):
        with_authors(tmp_path, "X;Y", options=ImportOptions(author_cap=1))

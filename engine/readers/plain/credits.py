"""Plain tables that give works their authors, affiliations and funders, one in each row."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from versarank.corpus.links import Ints
from versarank.errors import InputError
from versarank.files.input_file import InputFile
from versarank.files.tables import has_columns
from versarank.readers.plain.facts import is_true
from versarank.readers.plain.ids import require_unrounded
from versarank.readers.plain.rows import read_rows
from versarank.records.coding import Coded
from versarank.records.columns import (
    TEXT,
    concatenated,
    joined,
    lists_of,
    numbers,
    sizes_of,
    split,
    structs,
    whole,
)
from versarank.records.identifiers import normal_ids
from versarank.records.tidy import AFFILIATION, AUTHOR, FUNDER, Remark, Tidy

_WORK = ("work_id", "paper_id")
# A table is known by any of its first columns. The second ones are optional.
TABLES = {
    "affiliations": (
        ("institution_id", "institution_name", "country"),
        ("author_id", "author_name", "institution_type", "parent_ids"),
    ),
    "authors": (("author_id", "author_name"), ("profile_name", "orcid", "on_list")),
    "funders": (("funder_id", "funder_name"), ()),
}


def content_of(file: InputFile) -> str | None:
    return next((name for name, (own, _) in TABLES.items() if has_columns(file, _WORK, own)), None)


def added_to(batches: Iterable[Tidy], files: Mapping[str, Sequence[InputFile]]) -> Iterator[Tidy]:
    """The batches of works, with what these files say of them."""
    given = [file for listed in files.values() for file in listed]
    if not given:
        yield from batches
        return
    batches = list(batches)
    ids = Coded.of(normal_ids(joined(b.records["id"] for b in batches if b.records is not None)))
    if not len(ids.values):
        raise InputError(
            f"{given[0].label} only adds to a table of works, which has the columns id and year. "
            "Import them together."
        )
    remarks: list[Tidy] = []
    # One table may list each author with an affiliation.
    with_authors = [file for file in files["affiliations"] if has_columns(file, "author_name")]
    sources = {**files, "authors": [*files["authors"], *with_authors]}
    tables = {name: _table(sources[name], name, ids.values, remarks) for name in TABLES}
    lists = _lists(tables, len(ids.values))
    start = 0
    for batch in batches:
        if (records := batch.records) is not None:
            works = ids.codes[start : start + len(records)]
            start += len(records)
            for name in (name for name in TABLES if sources[name]):
                added = lists[name].take(pa.array(works, mask=works < 0))
                if name in records.column_names:
                    # In front, so that the positions of authors hold.
                    added = concatenated(added, whole(records[name]))
                    records = records.drop_columns(name)
                records = records.append_column(name, added)
        yield replace(batch, records=records)
    yield from remarks


def _table(
    files: Sequence[InputFile], content: str, ids: pa.Array, remarks: list[Tidy]
) -> pa.Table:
    """All the files' rows, with every column, in the order of `work`."""
    wanted = [name for names in TABLES[content] for name in names]
    names = [_WORK[0], *wanted]
    tables = [pa.schema(dict.fromkeys(names, pa.string())).empty_table()]
    for file in files:
        for rows, noted in read_rows(file, [_WORK], wanted):
            for name in (name for name in names if name.endswith("_id") and name in rows):
                require_unrounded(rows, name, rows[name])
            tables.append(rows.table.drop_columns("line"))
            remarks.append(Tidy(file.label, remarks=noted))
    table = pa.concat_tables(tables, promote_options="default")
    works = pc.index_in(normal_ids(joined([table["work_id"]])), ids, skip_nulls=True)
    if works.null_count:
        reason = f"Rows for works that are not in the data were not used ({works.null_count:,})"
        remarks.append(Tidy(files[0].label, remarks=[Remark(reason, warn=True)]))
    table = table.append_column("work", works).filter(works.is_valid())
    return table.take(np.argsort(numbers(table["work"]), kind="stable"))


def _lists(tables: Mapping[str, pa.Table], work_count: int) -> dict[str, pa.ListArray]:
    def by_work(table: pa.Table, kind: pa.StructType, **parts: pa.Array) -> pa.ListArray:
        counts = np.bincount(numbers(table["work"]), minlength=work_count)
        return lists_of(counts, structs(kind, **parts))

    people, places, funders = (tables[name] for name in ("authors", "affiliations", "funders"))
    authors = by_work(
        people,
        AUTHOR,
        id=people["author_id"],
        name=pc.coalesce(people["profile_name"], people["author_name"]),
        written=people["author_name"],
        orcid=people["orcid"],
        listed=pa.array(is_true(people["on_list"])),
    )
    return {
        "authors": authors,
        "affiliations": by_work(
            places,
            AFFILIATION,
            id=places["institution_id"],
            name=places["institution_name"],
            type=places["institution_type"],
            country=places["country"],
            parents=split(places["parent_ids"], ";"),
            author=_positions(places, people, sizes_of(authors)),
        ),
        "funders": by_work(funders, FUNDER, id=funders["funder_id"], name=funders["funder_name"]),
    }


def _positions(places: pa.Table, people: pa.Table, counts: Ints) -> pa.Array:
    """Where each affiliation's author stands among the authors of its work."""

    def keys(table: pa.Table) -> pa.Array:
        who = joined([pc.coalesce(table["author_id"], table["author_name"])])
        return pc.binary_join_element_wise(joined([table["work"]]), who, pa.scalar(" ", TEXT))

    places_in_work = np.arange(len(people)) - np.repeat(np.cumsum(counts) - counts, counts)
    return pa.array(places_in_work).take(pc.index_in(keys(places), keys(people), skip_nulls=True))

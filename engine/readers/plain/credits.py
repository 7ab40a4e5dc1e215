"""Plain tables that give works their authors, affiliations and funders, one in each row."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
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
from versarank.records.by_key import RowsByKey
from versarank.records.coding import Coded, finder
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


def added_to(
    batches: Iterable[Tidy], ids: pa.Array, files: Mapping[str, Sequence[InputFile]]
) -> Iterator[Tidy]:
    """The batches of works, which have these ids, with what these files say of them."""
    given = [file for listed in files.values() for file in listed]
    if not given:
        yield from batches
        return
    if not len(ids):
        raise InputError(
            f"{given[0].label} only adds to a table of works, which has the columns id and year. "
            "Import them together."
        )
    remarks: list[Tidy] = []
    find = finder(Coded.of(ids).values)
    # One table may list each author with an affiliation.
    with_authors = [file for file in files["affiliations"] if has_columns(file, "author_name")]
    sources = {**files, "authors": [*files["authors"], *with_authors]}
    tables = {name: _table(sources[name], name, find, remarks) for name in TABLES}
    for batch in batches:
        if (records := batch.records) is not None:
            works = find(normal_ids(records["id"]))
            lists = _lists({name: table.of(works) for name, table in tables.items()}, len(works))
            for name in (name for name in TABLES if sources[name]):
                added = lists[name]
                if name in records.column_names:
                    # In front, so that the positions of authors hold.
                    added = concatenated(added, whole(records[name]))
                    records = records.drop_columns(name)
                records = records.append_column(name, added)
        yield replace(batch, records=records)
    yield from remarks


def _table(
    files: Sequence[InputFile], content: str, find: Callable[[pa.Array], Ints], remarks: list[Tidy]
) -> RowsByKey:
    """All the files' rows, with every column, by their work."""
    wanted = [name for names in TABLES[content] for name in names]
    schema = pa.schema(dict.fromkeys(wanted, pa.string()))
    table, outside = RowsByKey(schema), 0
    for file in files:
        for rows, noted in read_rows(file, [_WORK], wanted):
            for name in (name for name in rows.table.column_names if name.endswith("_id")):
                require_unrounded(rows, name, rows[name])
            works = find(normal_ids(rows[_WORK[0]]))
            cells = [rows[n] if n in rows else pa.nulls(len(works), pa.string()) for n in wanted]
            table.add(works, pa.table(cells, schema=schema))
            outside += int(np.count_nonzero(works < 0))
            remarks.append(Tidy(file.label, remarks=noted))
    if outside:
        reason = f"Rows for works that are not in the data were not used ({outside:,})"
        remarks.append(Tidy(files[0].label, remarks=[Remark(reason, warn=True)]))
    return table


def _lists(tables: Mapping[str, pa.Table], work_count: int) -> dict[str, pa.ListArray]:
    def by_work(table: pa.Table, kind: pa.StructType, **parts: pa.Array) -> pa.ListArray:
        counts = np.bincount(numbers(table["owner"]), minlength=work_count)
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
        return pc.binary_join_element_wise(joined([table["owner"]]), who, pa.scalar(" ", TEXT))

    places_in_work = np.arange(len(people)) - np.repeat(np.cumsum(counts) - counts, counts)
    return pa.array(places_in_work).take(pc.index_in(keys(places), keys(people), skip_nulls=True))

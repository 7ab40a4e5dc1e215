"""One spelling for what records are joined by, whatever the reader."""

import pyarrow as pa

from versarank.corpus.titles import plain_titles
from versarank.records.columns import lists_of, sizes_of, trimmed, whole
from versarank.records.identifiers import normal_dois, normal_ids, whole_numbers
from versarank.records.tidy import RECORDS


def normalised(records: pa.Table) -> pa.Table:
    """With ids, references, DOIs, titles, volumes and pages in their normal form."""
    records = records.cast(pa.schema(map(RECORDS.field, records.column_names)))
    changes = {
        "id": lambda ids: normal_ids(trimmed(ids)),
        "doi": normal_dois,
        "book_doi": normal_dois,
        "title": lambda titles: trimmed(plain_titles(whole(titles))),
        "references": _normal_references,
        **dict.fromkeys(("volume", "page", "article_number"), whole_numbers),
    }
    return pa.table(
        {
            name: changes[name](column) if name in changes else column
            for name, column in zip(records.column_names, records.columns, strict=True)
        }
    )


def _normal_references(references: pa.Array) -> pa.Array:
    lists = whole(references)
    return lists_of(sizes_of(lists), normal_ids(lists.flatten()))

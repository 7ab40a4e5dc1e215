"""Tables whose rows are citations, and not records."""

from collections.abc import Callable, Iterator, Sequence

import pyarrow as pa

from versarank.files.input_file import InputFile
from versarank.files.tables import read_table
from versarank.records.tidy import CITATIONS, Remark, Tidy


def read_citations(
    file: InputFile,
    columns: Sequence[str],
    respell: Callable[[pa.Array], pa.Array] = lambda ids: ids,
) -> Iterator[Tidy]:
    """`columns` are the citing and the cited work."""
    for batch in read_table(file, columns, short_rows=True):
        pairs = pa.table([respell(batch.table[name]) for name in columns], CITATIONS.names)
        yield Tidy(file.label, citations=pairs, remarks=list(map(not_a_record, batch.remarks)))


def not_a_record(remark: Remark) -> Remark:
    """The loss of a row that is no record must not be counted as that of a record."""
    suffix = ", and was not used" if remark.left_out else ""
    return Remark(remark.message + suffix, remark.line, warn=remark.left_out)

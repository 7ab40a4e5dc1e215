"""A plain table of citations."""

from collections.abc import Iterator, Sequence

import pyarrow.compute as pc

from versarank.files.input_file import InputFile
from versarank.readers.plain.columns import CITATIONS
from versarank.readers.plain.ids import require_unrounded
from versarank.readers.plain.rows import Rows, read_rows
from versarank.records.columns import holds, mask
from versarank.records.tidy import Remark

_HALF = "A citation lacks one of its two ids"


def read(files: Sequence[InputFile]) -> Iterator[tuple[Rows, list[Remark]]]:
    for file in files:
        for rows, remarks in read_rows(file, CITATIONS, short_rows=True):
            for end in ("citing", "cited"):
                require_unrounded(rows, end, rows[end])
                if holds(rows[end], ";\r\n"):
                    several = mask(pc.match_substring_regex(rows[end], r"^[^/]*;|[\r\n]"))
                    rows.refuse(several, f"{end} must hold one id")
            halves = mask(pc.or_(rows["citing"].is_null(), rows["cited"].is_null()))
            yield rows, [*remarks, *(Remark(_HALF, line, warn=True) for line in rows.lines(halves))]

"""Some rows of a user's table, which can name the line at fault."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from versarank.corpus.links import Mask
from versarank.errors import InputError
from versarank.files.input_file import InputFile
from versarank.files.tables import Column, read_table
from versarank.records.columns import holds, mask, whole
from versarank.records.tidy import Remark

_SHOWN_CHARACTERS = 60


@dataclass(frozen=True)
class Rows:
    file: InputFile
    table: pa.Table  # cells as text, and `line`

    def __contains__(self, name: str) -> bool:
        return name in self.table.column_names

    def __getitem__(self, name: str) -> pa.Array:
        return whole(self.table[name])

    def lines(self, which: Mask) -> list[int]:
        return self.table["line"].filter(which).to_pylist()

    def refuse(self, faulty: Mask, problem: str) -> None:
        if faulty.any():
            line = self.table["line"][np.argmax(faulty)]
            raise InputError(f"{self.file.label}, line {line}: {problem}.")

    def refuse_items(self, lists: pa.Array, faulty: Mask, problem: str) -> None:
        """`faulty` marks items of a column of lists, or its cells. `{}` shows the first."""
        if faulty.any():
            first, nested = int(np.argmax(faulty)), pa.types.is_list(lists.type)
            row = lists.value_parent_indices()[first].as_py() if nested else first
            text = (lists.flatten() if nested else lists)[first].as_py()
            shown = repr(text[:_SHOWN_CHARACTERS])
            self.refuse(np.arange(len(self.table)) == row, problem.replace("{}", shown))


def read_rows(
    file: InputFile,
    required: Sequence[Column],
    optional: Sequence[Column] = (),
    short_rows: bool = False,
) -> Iterator[tuple[Rows, list[Remark]]]:
    for batch in read_table(file, required, optional, strict=True, short_rows=short_rows):
        names = batch.table.column_names
        cells = [
            batch.table[name] if name == "line" else _bare(batch.table[name]) for name in names
        ]
        yield Rows(file, pa.table(cells, names)), batch.remarks


def _bare(cells: pa.Array) -> pa.Array:
    """Without the apostrophe that keeps a spreadsheet from running a text as a formula."""
    cells = whole(cells)
    if holds(cells, "'") and mask(pc.starts_with(cells, "'")).any():
        return pc.replace_substring_regex(cells, r"^'([=+\-@])", r"\1")
    return cells

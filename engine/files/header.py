"""Find a table's header, under any title rows, by the columns that a reader expects."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from versarank.files.input_file import InputFile

# A column's name, or several names for one column. The first is what a reader gets it as.
Column = str | tuple[str, ...]

_SEPARATORS = ",\t;|"
_TITLE_LINES = 50


@dataclass(frozen=True)
class Header:
    names: list[str]  # as written
    separator: str
    line: int  # from 1
    size: int  # bytes from the start of the file to the first row under the header

    def places(self, column: Column) -> list[int]:
        """Where a column stands, under the first of its names that the header has."""
        keys = [_key(name) for name in self.names]
        for name in spellings(column):
            if (wanted := _key(name)) in keys:
                return [place for place, key in enumerate(keys) if key == wanted]
        return []

    def has(self, *columns: Column) -> bool:
        return all(self.places(column) for column in columns)


def spellings(column: Column) -> tuple[str, ...]:
    return (column,) if isinstance(column, str) else column


def find_header(file: InputFile, required: Sequence[Column]) -> Header | None:
    """The first line that has all these columns, whatever their case and spacing."""
    head = _head_key(file.head)
    if not all(any(_key(name) in head for name in spellings(column)) for column in required):
        return None
    return next((header for header in _candidates(file) if header.has(*required)), None)


def has_columns(file: InputFile, *required: Column) -> bool:
    """Whether the file is a table with these columns: for a reader's `recognises`."""
    return find_header(file, required) is not None


def _key(name: str) -> str:
    return re.sub(r"[\s_\-\ufeff\"]+", "", unicodedata.normalize("NFKC", name)).lower()


_head_key = lru_cache(maxsize=1)(_key)  # each reader asks many times about the same file


def _candidates(file: InputFile) -> Iterator[Header]:
    """Each of the first lines, read as a header with the separator that splits it most."""
    lines = list(islice(io.StringIO(file.head, newline=""), 2 * _TITLE_LINES))
    for start in range(min(len(lines), _TITLE_LINES)):
        readings = []
        for separator in _SEPARATORS if file.form == "text" else "\t":
            rows = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True)
            readings.append((next(rows), separator, rows.line_num))
        names, separator, line_count = max(readings, key=lambda reading: len(reading[0]))
        size = len("".join(lines[: start + line_count]).encode())
        yield Header([name.strip() for name in names], separator, start + 1, size)

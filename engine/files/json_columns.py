"""Read chosen parts of JSON records as Arrow tables, using every core on JSON Lines."""

import io
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa

from versarank.corpus.links import Ints
from versarank.errors import InputError, LimitError
from versarank.files.input_file import InputFile
from versarank.files.json_values import TOO_DEEP, JsonError, RecordDecoder
from versarank.runtime import limits
from versarank.runtime.parallel import map_threads

PIECE_BYTES = 16 * limits.MIB
_PIECES_AT_ONCE = 32  # whose records are in memory together
_PIECES_IN_A_BATCH = 8


def read_json(
    file: InputFile, decoder: RecordDecoder, convert: Callable[[pa.Table], pa.Table]
) -> Iterator[pa.Table]:
    """The file's records, each batch after `convert`.

    `line` is added: a record's line in JSON Lines, and otherwise its number.
    """
    first_line = file.head.lstrip().partition("\n")[0].rstrip()
    by_line = first_line.startswith('{"') and (
        first_line.endswith("}") or "\n" not in file.head.strip()
    )
    bounds = _piece_bounds(file, by_line)

    def read(start: int, end: int) -> tuple[pa.Table, Ints, int]:
        text = _bytes_between(file, start, end)
        try:
            table, counts = decoder.decode(text)
        except JsonError as error:
            line = error.line + _lines_before(file, bounds, start)
            kind = LimitError if error.problem == TOO_DEEP else InputError
            raise kind(f"{file.label}, line {line}: {error.problem}.") from error
        line_count = np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n"))
        if line_count == len(counts) == len(table) and text.endswith(b"\n"):
            return table, np.arange(len(table)), len(table)
        filled = np.array([not line.isspace() for line in io.BytesIO(text)])
        if filled.sum() == len(counts) and (len(bounds) > 2 or max(counts, default=0) <= 1):
            return table, np.repeat(np.flatnonzero(filled), counts), len(filled)
        return table, np.arange(len(table)), len(filled)

    pieces, first = list(pairwise(bounds)), 1
    for start in range(0, len(pieces), _PIECES_AT_ONCE):
        some = pieces[start : start + _PIECES_AT_ONCE]
        part = f", part {start // _PIECES_AT_ONCE + 1}" if len(some) < len(pieces) else ""
        step = f"Reading {file.label}{part}"
        tables = []
        for table, lines, line_count in map_threads(lambda ends: read(*ends), some, step):
            tables.append(table.append_column("line", pa.array(lines + first, pa.int64())))
            first += line_count
        # Not beside the decoding, which would keep each of its many short steps waiting for Python.
        while tables:
            together = pa.concat_tables(tables[:_PIECES_IN_A_BATCH])
            del tables[:_PIECES_IN_A_BATCH]
            yield convert(together.drop_columns("line")).append_column(
                "line", together["line"].combine_chunks()
            )


def _bytes_between(file: InputFile, start: int, end: int) -> bytes:
    with file.open() as source:
        source.seek(start)
        return source.read(end - start)


def _lines_before(file: InputFile, bounds: list[int], start: int) -> int:
    earlier = pairwise(bounds[: bounds.index(start) + 1])
    return sum(_bytes_between(file, *ends).count(b"\n") for ends in earlier)


def _piece_bounds(file: InputFile, by_line: bool) -> list[int]:
    bounds = [0]
    with file.open() as source:
        size = source.seek(0, io.SEEK_END)
        while by_line and source.seek(bounds[-1] + PIECE_BYTES) < size:
            # In parts, so that an endless line takes no memory.
            while (part := source.readline(limits.MIB)) and not part.endswith(b"\n"):
                pass
            bounds.append(source.tell())
    if bounds[-1] < size:
        bounds.append(size)
    if max(np.diff(bounds)) >= limits.JSON_DOCUMENT_BYTES:
        raise LimitError(
            f"{file.label} has a JSON value of over {limits.JSON_DOCUMENT_BYTES // limits.MIB:,} "
            "MiB. Write it as JSON Lines, with one record on each line."
        )
    return bounds

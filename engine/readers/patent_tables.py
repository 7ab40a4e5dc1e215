"""Join tables that have many rows for a patent onto the table that has one, by whole columns."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from versarank.files.header import Column, spellings
from versarank.files.input_file import InputFile
from versarank.files.tables import read_table
from versarank.readers.citation_pairs import not_a_record
from versarank.records.columns import holds, mask, structs, trimmed, whole, without
from versarank.records.identifiers import unpadded_patents
from versarank.records.tidy import AFFILIATION, Remark, Tidy
from versarank.runtime import progress

_NUMBER = r"^\d{1,9}(\.\d{0,20})?([eE]\+?0?[0-6])?$"
_THOUSANDS = r"^([1-9]\d{0,2})[,.\pZ](\d{3})(?:[,.\pZ](\d{3}))?$"
# Both sources use the patent office's codes for kinds of assignee.
_ASSIGNEE_TYPES = {
    **dict.fromkeys("23", "company"),
    **dict.fromkeys("45", "individual"),
    **dict.fromkeys("6789", "government"),
}


class Patents:
    """The table of patents, which has `id`, and the lists that other tables add to it."""

    def __init__(self) -> None:
        self._batches: list[tuple[str, pa.Table]] = []
        self._remarks: list[Tidy] = []

    def read(
        self,
        files: Sequence[InputFile],
        required: Sequence[Column],
        optional: Sequence[Column] = (),
    ) -> pa.Table:
        """The patents themselves. The first column is the number."""
        for file in files:
            for batch in read_table(file, required, optional):
                self._batches.append((file.label, _with_all(batch.table, [*required, *optional])))
                self.remark(file.label, *batch.remarks)
        tables = [table for _, table in self._batches]
        patents = pa.concat_tables(tables or [_no_rows([*required, *optional])])
        patents = patents.set_column(0, patents.field(0), patent_numbers(patents.column(0)))
        numbers = whole(patents.column(0)).dictionary_encode(null_encoding="encode")
        self._numbers, self._number_of_row = numbers.dictionary, numbers.indices
        return patents

    def side_table(
        self,
        files: Sequence[InputFile],
        required: Sequence[Column],
        optional: Sequence[Column] = (),
        shrink: Callable[[pa.Table], pa.Table] = lambda table: table.drop_columns("line"),
    ) -> pa.Table:
        """Several files as one table. Only what `shrink` makes of each batch stays in memory."""
        columns = [*required, *optional]
        tables = [shrink(_no_rows(columns))]
        for file in files:
            for batch in read_table(file, required, optional):
                tables.append(shrink(_with_all(batch.table, columns)))
                self.remark(file.label, *map(not_a_record, batch.remarks))
        return pa.concat_tables(tables)

    def own_keys(self) -> pa.Array:
        """The key of each row of the table of patents."""
        return self._number_of_row

    def keyed(self, table: pa.Table, files: Sequence[InputFile]) -> pa.Table:
        """A side table with its first column, the patent's number, turned into `key`."""
        progress.report("Joining the tables of patents")
        keys = pc.index_in(patent_numbers(table.column(0)), self._numbers, skip_nulls=True)
        if keys.null_count:
            message = f"Entries for patents outside the data were not used ({keys.null_count:,})"
            self.remark(files[0].label, Remark(message, warn=keys.null_count == len(keys)))
        return table.set_column(0, "key", keys).filter(pc.is_valid(keys))

    def remark(self, label: str, *remarks: Remark) -> None:
        if remarks:
            self._remarks.append(Tidy(label, remarks=list(remarks)))

    def lists(self, *parts: tuple[pa.Array, pa.Array]) -> pa.Array:
        """From pairs of keys and values: one list for each row of the table of patents."""
        keys = np.concatenate([whole(keys).to_numpy() for keys, _ in parts])
        values = pa.concat_arrays([whole(values) for _, values in parts])
        given = np.flatnonzero(values.is_valid().to_numpy(zero_copy_only=False))
        order = given[np.argsort(keys[given], kind="stable")]
        offsets = np.searchsorted(keys[order], np.arange(len(self._numbers) + 1))
        lists = pa.ListArray.from_arrays(offsets.astype(np.int32), values.take(order))
        return lists if len(lists) == len(self._number_of_row) else lists.take(self._number_of_row)

    def tidy(self, records: pa.Table) -> Iterator[Tidy]:
        """Records in the order of the table of patents, handed on under their files' names."""
        yield from self._remarks
        start = 0
        for label, batch in self._batches:
            yield Tidy(label, records.slice(start, len(batch)))
            start += len(batch)


def in_sequence(inventors: pa.Table, sequence: str) -> tuple[pa.Table, pa.Array]:
    """Keyed rows in order, and each one's position within its patent."""
    numbers = code(inventors[sequence])
    padded = pc.utf8_lpad(numbers, 6, "0")
    inventors = inventors.set_column(inventors.column_names.index(sequence), sequence, padded)
    inventors = inventors.sort_by([("key", "ascending"), (sequence, "ascending")])
    keys = inventors["key"].to_numpy()
    return inventors, pa.array(np.arange(len(keys)) - np.searchsorted(keys, keys), pa.int32())


def code(numbers: pa.Array) -> pa.Array:
    """One spelling of a whole number (`01000`, `1000.0`, `1,000`, `1e+03`). Null for `NA`."""
    coded = whole(numbers).dictionary_encode()
    texts = pc.replace_substring_regex(coded.dictionary, ",00?$", "")
    texts = pc.replace_substring_regex(texts, _THOUSANDS, r"\1\2\3")
    values = without(texts, pc.invert(pc.match_substring_regex(texts, _NUMBER))).cast(pa.float64())
    values = without(values, pc.not_equal(values, pc.floor(values)))
    return values.cast(pa.int64()).cast(pa.string()).take(coded.indices)


def patent_numbers(texts: pa.Array) -> pa.Array:
    """Patent numbers are printed as 3,000,001. One with letters keeps them: D668832."""
    if holds(texts, ",.+ \u00a0\u202f"):
        texts = pc.coalesce(code(texts), whole(texts))
    return unpadded_patents(texts)


def full_name(*parts: pa.Array) -> pa.Array:
    joined = pc.binary_join_element_wise(*parts, " ", null_handling="replace")
    return trimmed(pc.replace_substring_regex(joined, "  +", " "))


def looked_up(codes: pa.Array, keys: pa.Array, values: pa.Array) -> pa.Array:
    return whole(values).take(pc.index_in(codes, whole(keys), skip_nulls=True))


def named(codes: pa.Array, names: Mapping[str, str]) -> pa.Array:
    return looked_up(codes, pa.array(list(names)), pa.array(list(names.values())))


def assignee_types(codes: pa.Array) -> pa.Array:
    """A leading 1 marks a part interest. With no code, an assignee is taken for a company."""
    return pc.fill_null(named(pc.utf8_slice_codeunits(code(codes), -1), _ASSIGNEE_TYPES), "company")


def affiliations(**parts: pa.Array) -> pa.Array:
    """Null where there is neither an organisation nor a country."""
    said = pc.coalesce(*(parts[name] for name in ("id", "name", "country") if name in parts))
    return pc.if_else(mask(whole(said).is_valid()), structs(AFFILIATION, **parts), None)


def _with_all(table: pa.Table, columns: Sequence[Column]) -> pa.Table:
    names = [spellings(column)[0] for column in columns]
    for name in set(names) - set(table.column_names):
        table = table.append_column(name, pa.nulls(len(table), pa.string()))
    return table.select([*names, "line"])


def _no_rows(columns: Sequence[Column]) -> pa.Table:
    return _with_all(pa.table({"line": pa.array([], pa.int64())}), columns)

"""Rows that come in any order, such as the inventors of patents, to be fetched by their key.

Each batch is sorted and goes to the disk. Consecutive keys are then one slice of each batch.
"""

import numpy as np
import pyarrow as pa

from versarank.corpus.links import Ints, Links
from versarank.records.columns import numbers
from versarank.runtime.spilling import Batches


class RowsByKey:
    def __init__(self, schema: pa.Schema) -> None:
        """`schema` is that of the rows, without their keys."""
        self._none = schema.insert(0, pa.field("key", pa.int32())).empty_table()
        self._coming = Batches(lambda rows: rows.sort_by("key").combine_chunks())
        self._sorted: list[pa.Table] = []

    def add(self, keys: Ints, rows: pa.Table) -> None:
        """A row whose key is -1 is dropped."""
        self._coming.add(rows.add_column(0, "key", pa.array(keys, pa.int32())).filter(keys >= 0))

    def of(self, keys: Ints) -> pa.Table:
        """The rows of each key in turn, as they came, with the place of that key as `owner`."""
        self._sorted += self._coming.taken()
        distinct, places = np.unique(keys, return_inverse=True)
        pieces = [self._none]
        for rows in self._sorted if len(keys) else ():
            own = numbers(rows["key"])
            start, stop = own.searchsorted(distinct[0]), own.searchsorted(distinct[-1], "right")
            pieces.append(rows[start:stop].filter(np.isin(own[start:stop], distinct)))
        rows = pa.concat_tables(pieces)
        found = np.searchsorted(distinct, numbers(rows["key"]))
        owners, picked = Links.from_pairs(found, np.arange(len(rows)), len(distinct)).pairs(places)
        return rows.take(picked).set_column(0, "owner", pa.array(owners, pa.int32()))

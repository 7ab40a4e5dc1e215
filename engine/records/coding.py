"""Texts as small integers, so that each distinct text is worked on once."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from versarank.corpus.links import Ints
from versarank.records.columns import TEXT, joined, numbers
from versarank.runtime.spilling import spilled
from versarank.runtime.turns import is_huge

MANY = 500_000  # texts; below this, Arrow's own table is small enough


def finder(distinct: pa.Array) -> Callable[[pa.Array], Ints]:
    """Gives the places of texts among these, or -1. Among many, a call costs only its own texts.

    Where these have repeats, only the sign of a place can be relied on.
    """
    if len(distinct) >= MANY:
        from versarank.records.text_index import TextIndex  # brings in the compiler

        return TextIndex(distinct).find
    return lambda texts: numbers(pc.index_in(texts, distinct, skip_nulls=True))


@dataclass(frozen=True)
class Coded:
    """Item `i` is `values[codes[i]]`, or missing where its code is -1."""

    codes: Ints
    values: pa.Array  # distinct, and never null

    @classmethod
    def of(cls, texts: pa.Array) -> "Coded":
        if texts.null_count == len(texts):
            return cls(np.broadcast_to(np.int32(-1), len(texts)), pa.array([], TEXT))
        if len(texts) >= MANY:
            from versarank.records.text_index import TextIndex  # brings in the compiler

            index = TextIndex(texts)
            coded = cls(index.codes, index.values)
            return spilled(coded) if is_huge(len(texts)) else coded
        encoded = joined([texts]).dictionary_encode()
        return cls(numbers(encoded.indices), encoded.dictionary)

    def map(self, change: Callable[[pa.Array], pa.Array]) -> "Coded":
        """Change every value. Those that become equal share a code, and null is missing."""
        changed = change(self.values)
        if changed.equals(self.values):
            return self
        recoded = Coded.of(changed)
        return Coded(self.spread(recoded.codes), recoded.values)

    def spread(self, per_value: np.ndarray, missing: int = -1) -> np.ndarray:
        """For each item, what `per_value` says of its value."""
        return np.append(per_value, np.array(missing, per_value.dtype))[self.codes]

    def texts(self) -> pa.Array:
        return self.values.take(pa.array(self.codes, mask=self.codes < 0))

    def commonest(self, owners: Ints, owner_count: int) -> "Coded":
        """Each owner's commonest value. A tie goes to the last in code point order."""
        if not len(self.values):
            return Coded(np.full(owner_count, -1, np.int32), self.values)
        known = (owners >= 0) & (self.codes >= 0)
        owners, codes = (owners, self.codes) if known.all() else (owners[known], self.codes[known])
        best = np.full(owner_count, -1, np.int32)
        best[owners] = codes
        disputed = np.zeros(owner_count, bool)
        disputed[owners[best[owners] != codes]] = True
        if (votes := disputed[owners]).any():
            owners, codes = owners[votes], codes[votes]
            used = np.zeros(len(self.values), bool)
            used[codes] = True
            by_text = np.flatnonzero(used)[pc.sort_indices(self.values.filter(used)).to_numpy()]
            rank = np.empty(len(used), np.int32)
            rank[by_text] = np.arange(len(by_text))
            pairs = owners.astype(np.int64) << 32 | rank[codes]
            del owners, codes
            pairs, counts = np.unique(pairs, return_counts=True)
            firsts = np.flatnonzero(np.diff(pairs >> 32, prepend=-1))
            winners = np.maximum.reduceat(counts << 32 | pairs.astype(np.int32), firsts)
            best[pairs[firsts] >> 32] = by_text[winners.astype(np.int32)]
        return Coded(best, self.values)

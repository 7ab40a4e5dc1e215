"""The year in a cell, however a spreadsheet or a database spelled it."""

import re

import numpy as np
import pyarrow as pa

from versarank.corpus.links import Ints
from versarank.records.coding import Coded
from versarank.records.identifiers import without_exponent

FIRST_YEAR, LAST_YEAR = 1000, 2100
NO_YEAR = 0

_NUMBER = re.compile(r"(\d)[,.'’\s]?(\d{3})(?:[.,]0+)?")  # 2004, 2004.0, 2,004
_COMPACT_DATE = re.compile(r"(\d{4})(?:0\d|1[0-2])(?:[0-3]\d(?:T.*)?)?")
_TIME = re.compile(r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?\s?(?:[+-]\d{4})?")
_FOUR_DIGITS = re.compile(r"(?<!\d)\d{4}(?!\d)")


def year_of(text: str) -> int:
    """NO_YEAR unless the text names exactly one: `01/02/04` and `2004-2005` do not."""
    text = without_exponent(text)
    if match := _NUMBER.fullmatch(text) or _COMPACT_DATE.fullmatch(text):
        found = ["".join(match.groups())]
    elif "e+" in text.lower():  # it was rounded, and its decimals are no year
        found = []
    else:
        found = _FOUR_DIGITS.findall(_TIME.sub(" ", text))
    years = {year for year in map(int, found) if FIRST_YEAR <= year <= LAST_YEAR}
    return years.pop() if len(years) == 1 else NO_YEAR


def years_of(texts: pa.Array) -> Ints:
    coded = Coded.of(texts)
    years = [year_of(text.strip()) for text in coded.values.to_pylist()]
    return coded.spread(np.array(years, np.int32), NO_YEAR)

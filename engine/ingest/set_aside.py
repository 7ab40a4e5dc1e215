"""Find the records that are not research, and the chapters that count with their book."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from versarank.corpus.assemble import Credits
from versarank.corpus.facts import (
    CORRECTION,
    DELETED,
    IN_BOOK,
    MATTER,
    NOTICE,
    REASONS,
    REPORT,
    RETRACTED,
)
from versarank.corpus.links import Ints, Mask
from versarank.ingest.chapters import books_of
from versarank.ingest.import_log import ImportLog
from versarank.ingest.record_table import rows_of
from versarank.records.columns import TEXT, mask, numbers
from versarank.records.tidy import ERRATUM, PARATEXT, PEER_REVIEW, RETRACTION

_TYPES = {NOTICE: RETRACTION, CORRECTION: ERRATUM, REPORT: PEER_REVIEW, MATTER: PARATEXT}
# Sources often type these as articles or chapters. Each pattern holds from the title's start.
_ABOUT = r"""(?:\s*[:(\[]|\s+(?:to|for|of|on):|\s+(?:to|for|of|on)\s+["“‘'«]|\W*$)"""
_TITLES = {
    DELETED: r"deleted work$",
    NOTICE: rf"(?:(?:notice|statement) of retraction|retraction(?: note| notice)?){_ABOUT}",
    RETRACTED: r"\[?(?:retracted|withdrawn)(?: article| chapter)?\s*[:\]]",
    CORRECTION: rf"(?:(?:(?:author|publisher)(?:['’]s)? )?correction|errata){_ABOUT}"
    r"|(?:publisher['’]s )?(?:erratum|corrigend(?:um|a))\b",
    REPORT: r"(?:review|author response|decision letter) for [\"“]"
    r"|(?:author response|decision letter|peer review report|referee report\. for):",
    MATTER: r"(?:(?:front|back|end|prelim(?:inary)?) ?matter|prelims|(?:front |back )?cover"
    r"|(?:half[- ]?title|title|copyright|series)(?: pages?)?|(?:table of |volume )?contents"
    r"|(?:author |subject |name |general |keyword )?index(?:es)?|index of (?:names|subjects)"
    r"|references|bibliography|works cited|notes|endnotes|glossary|abbreviations|dedication"
    r"|epigraph|preface|foreword|acknowledge?ments?|(?:notes on (?:the )?)?contributors"
    r"|about the (?:authors?|editors?|contributors)|editorial board|issue information|masthead"
    r"|list of (?:figures|tables|illustrations|abbreviations|contributors|reviewers))\.?$",
}
# "Retraction: the other face of collaboration?" is a paper, and cites more than any notice does.
_NOTICE_REFERENCES = 15
# Both given and received. A cover or an index collects a few citations by mistake.
_PAPER_CITATIONS = 10


def set_aside(
    records: pa.Table, authors: Credits, patents: bool, log: ImportLog
) -> dict[str, pa.Array]:
    """The facts `set_aside` and `book` of each work."""
    # "Cover" and "Index" are real inventions.
    titled = {} if patents else _by_title(records)
    flagged = {RETRACTED: mask(records["retracted"]), MATTER: mask(records["paratext"])}
    typed = {
        reason: mask(pc.equal(records["document_type"], name)) for reason, name in _TYPES.items()
    }
    mistyped = _evidently_research(records, authors, flagged[MATTER] | typed[MATTER])
    typed[MATTER] = typed[MATTER] & ~mistyped
    # A flag in the user's own table is their decision.
    flagged[MATTER] = flagged[MATTER] & (~mistyped | mask(records["source"].is_null()))
    reasons = np.full(len(records), -1, np.int32)
    for code, reason in reversed(list(enumerate(REASONS))):
        for found in (titled, flagged, typed):
            if reason in found:
                reasons[found[reason]] = code
    books = books_of(records, authors, reasons < 0)
    reasons[books >= 0] = REASONS.index(IN_BOOK)
    for code, reason in enumerate(REASONS):
        log.note(log.set_aside, reason, records, np.flatnonzero(reasons == code))
    labels = pa.DictionaryArray.from_arrays(reasons, pa.array(REASONS, TEXT), mask=reasons < 0)
    return {"set_aside": labels, "book": pa.array(books, mask=books < 0)}


def _evidently_research(records: pa.Table, authors: Credits, suspects: Mask) -> Mask:
    """The suspects that have authors, cite as a paper does, and are much cited."""
    found = suspects.copy()
    for name in ("cited_by_count", "reference_count"):
        found &= mask(pc.greater_equal(records[name], _PAPER_CITATIONS))
    if found.any():
        authored = np.zeros(len(records), bool)
        authored[authors.pairs[0]] = True
        found &= authored
    return found


def _by_title(records: pa.Table) -> dict[str, Ints]:
    def matching(titles: pa.Array, pattern: str) -> Mask:
        return mask(pc.match_substring_regex(titles, rf"(?i)^\s*(?:{pattern})"))

    rows = np.flatnonzero(matching(records["title"], "|".join(_TITLES.values())))
    suspects = rows_of(records.select(["title", "reference_count"]), rows)
    found = {reason: matching(suspects["title"], pattern) for reason, pattern in _TITLES.items()}
    for reason in (NOTICE, CORRECTION):
        found[reason] &= numbers(suspects["reference_count"], 0) <= _NOTICE_REFERENCES
    return {reason: rows[fits] for reason, fits in found.items()}

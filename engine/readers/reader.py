"""What a reader is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from versarank.files.input_file import InputFile
from versarank.records.tidy import ImportOptions, Tidy


@dataclass(frozen=True)
class Reader:
    """One format. `read` gets all of the corpus's files that the format recognised.

    It gives any tables of citations last, since the import reads on only when it knows the works.
    """

    name: str
    recognises: Callable[[InputFile], bool]
    read: Callable[[Sequence[InputFile], ImportOptions], Iterator[Tidy]]
    patents: bool = False
    author_cap: int | None = None  # where the user sets none
    # What to tell a user whose files have no references, or no fields.
    references_advice: str = ""
    fields_advice: str = ""

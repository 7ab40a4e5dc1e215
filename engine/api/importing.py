"""Store files as a data set."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Literal

from versarank import store
from versarank.api.signatures import Years
from versarank.corpus.model import Corpus
from versarank.records.tidy import ImportOptions
from versarank.runtime.scratch import scratch_folder


def import_files(
    paths: str | PathLike[str] | Sequence[str | PathLike[str]],
    name: str,
    *,
    replace: bool = False,
    field_level: Literal["domain", "field", "subfield"] = "field",
    field_table: str | PathLike[str] | None = None,
    author_cap: int | None = None,
    complete: bool = False,
    encoding: str | None = None,
    years: Years | None = None,
    countries: Sequence[str] = (),
    institutions: Sequence[str] = (),
    fields: Sequence[str] = (),
    scratch: str | PathLike[str] | None = None,
    scheduler: str | None = None,
) -> Corpus:
    """Read files, folders and archives as one corpus, and store it.

    Parameters
    ----------
    paths
        What to read. Formats are recognised by their content.
    name
        The name to store the data set under.
    replace
        Replace a data set of that name, and keep its merges and exclusions.
    field_level
        The level of fields to rank by default, where the source has several. All are stored.
    field_table
        Your own table of journal or class, and its field.
    author_cap
        Leave out works with more authors than this.
    complete
        Fetch missing references and fields from OpenAlex.
    encoding
        The encoding of text files that are not Unicode, such as "windows-1250".
    years
        Keep only works of these years. With this or the next three, the works that cite the
        selection are kept too, as context: they give credit, and are not ranked.
    countries
        Keep only works with an author in one of these countries.
    institutions
        Keep only works of one of these, by id or whole name. An id includes its parts.
    fields
        Keep only works in one of these fields, at any level.
    scratch
        The folder for temporary files. Default: the system's.
    scheduler
        The address of a Dask scheduler, whose workers read the parts of OpenAlex's snapshot. They
        must see the files and `scratch` under the same paths.

    Returns
    -------
    Corpus
        The stored data set. Its `report` says what was read and what was left out.

    Examples
    --------
    >>> with open("papers.csv", "w") as file:
    ...     for row in ("id,year,authors,references", "P1,2020,Ada,", "P2,2021,Bo,P1"):
    ...         print(row, file=file)
    >>> versarank.import_files("papers.csv", "mine").counts["citations"]
    1
    """
    from versarank.ingest import Selection, build_corpus  # imports every reader

    store.check_free(name, replace)
    options, completer = ImportOptions(field_level, author_cap, encoding), None
    if complete:
        from versarank import openalex

        completer = openalex.complete
    selection = Selection.of(years, countries, institutions, fields)
    # The folder lasts until the set is stored, since the corpus lies in it.
    with scratch_folder(Path(scratch) if scratch else None):
        corpus = build_corpus(
            [paths] if isinstance(paths, str | PathLike) else paths,
            name=name,
            options=options,
            field_table=Path(field_table) if field_table else None,
            complete=completer,
            selection=selection,
            scheduler=scheduler,
        )
        return store.save(corpus, name, replace)

"""The NBER patent files of 1963-1999."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from versarank.errors import InputError
from versarank.files.header import Column, has_columns
from versarank.files.input_file import InputFile
from versarank.readers import patent_tables as join
from versarank.readers.citation_pairs import read_citations
from versarank.readers.patent_tables import Patents, code
from versarank.readers.plain import is_table_of_works
from versarank.readers.reader import Reader
from versarank.readers.schemes import field_names
from versarank.records.columns import structs, trimmed, whole
from versarank.records.tidy import AUTHOR, ImportOptions, Remark, Tidy

_CLASS = ("NCLASS", "CLASS")
_TABLES: dict[str, list[Column]] = {
    "patents": ["PATENT", "GYEAR"],
    "inventors": ["PATENT", "LASTNAM", "FIRSTNAM"],
    "companies": ["ASSIGNEE", "COMPNAME"],
    "secondary": ["PATENT", (*_CLASS, "CAT", "SUBCAT")],
}


# A plain table of citations has these columns too, so the spelling and the numbers must tell.
_CITATIONS = ("CITING", "CITED")
_CITATIONS_START = re.compile(r"CITING\W+CITED\W+\d(?:\W?\d{3}\W?\d{3}\b|[.\d]*[eE]\+0?6)")


def _table_in(file: InputFile) -> str | None:
    if _CITATIONS_START.search(file.head) and has_columns(file, *_CITATIONS):
        return "citations"
    return next((name for name, columns in _TABLES.items() if has_columns(file, *columns)), None)


def _read(files: Sequence[InputFile], options: ImportOptions) -> Iterator[Tidy]:
    given: dict[str | None, list[InputFile]] = defaultdict(list)
    for file in files:
        given[_table_in(file)].append(file)
    citations = given.pop("citations", [])
    if given:
        yield from _records(given)
    for file in citations:
        yield from read_citations(file, _CITATIONS, join.patent_numbers)


def _records(given: dict[str | None, list[InputFile]]) -> Iterator[Tidy]:
    if not given["patents"]:
        raise InputError(
            f"{next(iter(given.values()))[0].label} only adds to the NBER table of patents, "
            "apat63_99.txt, which has the columns PATENT and GYEAR. Import them together."
        )
    patents = Patents()
    optional: list[Column] = ["COUNTRY", "ASSIGNEE", "ASSCODE", _CLASS, "CAT", "SUBCAT"]
    table = patents.read(given["patents"], _TABLES["patents"], optional)
    inventors, countries = _inventors(patents, given["inventors"])
    fields, classes = _fields_and_classes(patents, table, given["secondary"])
    companies = patents.own_keys(), _companies(patents, table, given["companies"])
    records = {
        "id": table["PATENT"],
        "line": table["line"],
        "year": table["GYEAR"],
        "source": pa.repeat("NBER", len(table)),
        "field_scheme": pa.repeat("NBER categories", len(table)),
        "fields": fields,
        "classes": classes,
        "authors": patents.lists(inventors),
        "affiliations": patents.lists(companies, countries),
    }
    yield from patents.tidy(pa.table(records))


def _inventors(
    patents: Patents, files: Sequence[InputFile]
) -> tuple[tuple[pa.Array, pa.Array], tuple[pa.Array, pa.Array]]:
    def shrink(rows: pa.Table) -> pa.Table:
        name = join.full_name(rows["FIRSTNAM"], rows["MIDNAM"], rows["LASTNAM"], rows["MODIFNAM"])
        rows = rows.select(["PATENT", "COUNTRY", "INVSEQ", "POSTATE", "LASTNAM"])
        rows = rows.append_column("name", name)
        # An address in the US may give only its state.
        country = pc.coalesce(rows["COUNTRY"], pc.if_else(pc.is_valid(rows["POSTATE"]), "US", None))
        return rows.set_column(1, "COUNTRY", country).filter(pc.is_valid(name))

    optional = ["MIDNAM", "MODIFNAM", "COUNTRY", "POSTATE", "INVSEQ"]
    rows = patents.keyed(patents.side_table(files, _TABLES["inventors"], optional, shrink), files)
    rows, positions = join.in_sequence(rows, "INVSEQ")
    countries = join.affiliations(country=rows["COUNTRY"], author=positions)
    people = structs(AUTHOR, name=rows["name"], surname=rows["LASTNAM"])
    return (rows["key"], people), (rows["key"], countries)


def _companies(patents: Patents, table: pa.Table, files: Sequence[InputFile]) -> pa.Array:
    """Each patent's assignee, with the country of its first inventor."""
    names = patents.side_table(files, _TABLES["companies"]).sort_by("COMPNAME")
    numbers = code(table["ASSIGNEE"])
    numbers = pc.if_else(pc.equal(numbers, "0"), None, numbers)
    name = pc.coalesce(
        join.looked_up(numbers, code(names["ASSIGNEE"]), names["COMPNAME"]),
        pc.binary_join_element_wise("Assignee", numbers, " "),
    )
    kind = pc.if_else(pc.is_valid(numbers), join.assignee_types(table["ASSCODE"]), None)
    return join.affiliations(id=numbers, name=name, type=kind, country=table["COUNTRY"])


def _fields_and_classes(
    patents: Patents, table: pa.Table, files: Sequence[InputFile]
) -> tuple[pa.Array, pa.Array]:
    own = patents.own_keys()
    main_class = code(table["NCLASS"])
    main_field = pc.coalesce(_category(table["CAT"]), _category(table["SUBCAT"]))
    fields, classes = [(own, main_field)], [(own, main_class)]
    # The files have no list of classes, but every main class stands beside its category.
    known = pa.table({"class": main_class, "field": main_field}).drop_null()
    known = known.group_by(["class", "field"]).aggregate([([], "count_all")])
    known = known.sort_by([("count_all", "descending"), ("field", "ascending")])
    for file in files:
        rows = patents.side_table([file], ["PATENT"], [_CLASS, "CAT", "SUBCAT"])
        rows = patents.keyed(rows, [file])
        keys, cells = _items(rows["key"], rows["NCLASS"])
        codes = code(pc.replace_substring_regex(cells, r"\s*/.*", ""))  # 424/85.1 is in class 424
        classes.append((keys, codes))
        found = join.looked_up(codes, known["class"], known["field"])
        stated_keys, cells = _items(rows["key"], pc.coalesce(rows["CAT"], rows["SUBCAT"]))
        stated = _category(cells)
        fields += [(keys, found), (stated_keys, stated)]
        if unknown := (stated if len(stated) else found).null_count:
            message = f"Secondary classes that fit no category add no field ({unknown:,})"
            patents.remark(file.label, Remark(message, warn=True))
    return patents.lists(*fields), patents.lists(*classes)


def _category(numbers: pa.Array) -> pa.Array:
    """A category is also the first of a subcategory's two digits."""
    first = pc.replace_substring_regex(code(numbers), r"^(\d)\d$", r"\1")
    return join.named(first, field_names("nber"))


def _items(keys: pa.Array, cells: pa.Array) -> tuple[pa.Array, pa.Array]:
    lists = pc.split_pattern_regex(whole(cells), "[;|]")
    items = trimmed(lists.flatten())
    return whole(keys).take(lists.value_parent_indices()).filter(
        items.is_valid()
    ), items.drop_null()


READER = Reader(
    name="NBER patents",
    recognises=lambda file: _table_in(file) is not None and not is_table_of_works(file),
    read=_read,
    patents=True,
    references_advice="Import cite75_99.txt together with apat63_99.txt.",
    fields_advice="Keep the column CAT in apat63_99.txt.",
)

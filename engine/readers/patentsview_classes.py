"""The fields of patents, from PatentsView's tables of CPC, WIPO or IPC classes."""

from collections.abc import Callable, Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from versarank.files.input_file import InputFile
from versarank.readers import patent_tables as join
from versarank.readers.patent_tables import Patents
from versarank.readers.schemes import field_names
from versarank.records.tidy import Remark

# Given a batch of patents: the columns of its tidy records that describe fields and classes.
Columns = Callable[[pa.Table], dict[str, pa.Array]]

# In order of preference: a corpus takes its fields from one.
TABLES = {
    "CPC": ["patent_id", "cpc_section"],
    "WIPO": ["patent_id", "wipo_sector_title", "wipo_field_title"],
    "IPC": ["patent_id", "section", "ipc_class"],
}


def classification(patents: Patents, given: Mapping[str, Sequence[InputFile]]) -> Columns:
    schemes = [scheme for scheme in TABLES if given[scheme]]
    if not schemes:
        return lambda batch: {}
    scheme, *unused = schemes
    for other in unused:
        reason = f"The fields come from {scheme}, so the {other} table was not used"
        patents.remark(given[other][0].label, Remark(reason))
    if scheme == "WIPO":
        columns = _technologies(patents, given[scheme])
    elif scheme == "CPC":
        columns = _sections(patents, given[scheme], scheme, "cpc_subclass", _cpc_codes)
    else:
        columns = _sections(patents, given[scheme], scheme, "subclass", _ipc_codes)
    return lambda batch: columns(batch) | {"field_scheme": pa.repeat(scheme, len(batch))}


def _technologies(patents: Patents, files: Sequence[InputFile]) -> Columns:
    side = patents.side_table(files, TABLES["WIPO"])

    def columns(batch: pa.Table) -> dict[str, pa.Array]:
        rows = patents.rows_of(batch, side)
        return {
            "domains": join.lists(batch, (rows["owner"], rows["wipo_sector_title"])),
            "fields": join.lists(batch, (rows["owner"], rows["wipo_field_title"])),
        }

    return columns


def _cpc_codes(rows: pa.Table) -> pa.Array:
    return pc.coalesce(rows["cpc_subclass"], rows["cpc_section"])


def _ipc_codes(rows: pa.Table) -> pa.Array:
    """`H`, `4` and `L` are H04L."""
    number = pc.utf8_lpad(join.code(rows["ipc_class"]), 2, "0")
    subclass = pc.binary_join_element_wise(number, pc.fill_null(rows["subclass"], ""), "")
    return pc.binary_join_element_wise(rows["section"], pc.fill_null(subclass, ""), "")


def _sections(
    patents: Patents,
    files: Sequence[InputFile],
    scheme: str,
    subclass_column: str,
    codes_of: Callable[[pa.Table], pa.Array],
) -> Columns:
    """The CPC extends the IPC, and has the same sections."""

    def shrink(rows: pa.Table) -> pa.Table:
        """A patent has many groups in few subclasses."""
        pairs = pa.table({"patent": rows["patent_id"], "code": pc.ascii_upper(codes_of(rows))})
        return pairs.drop_null().group_by(["patent", "code"], use_threads=False).aggregate([])

    def distinct_starts(rows: pa.Table, length: int) -> pa.Table:
        starts = rows.set_column(1, "code", pc.utf8_slice_codeunits(rows["code"], 0, length))
        return starts.group_by(["owner", "code"], use_threads=False).aggregate([])

    def columns(batch: pa.Table) -> dict[str, pa.Array]:
        rows = patents.rows_of(batch, side)
        # Section Y only tags patents that have other sections, and has no name in the scheme.
        sections, classes = distinct_starts(rows, 1), distinct_starts(rows, 3)
        classes = classes.filter(pc.match_substring_regex(classes["code"], r"^[A-H]\d\d$"))
        fields = join.named(sections["code"], field_names("cpc"))
        return {
            "fields": join.lists(batch, (sections["owner"], fields)),
            "subfields": join.lists(batch, (classes["owner"], classes["code"])),
            "classes": join.lists(batch, (rows["owner"], rows["code"])),
        }

    side = patents.side_table(files, TABLES[scheme], [subclass_column], shrink)
    return columns

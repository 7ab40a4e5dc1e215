"""Users' exclusions and splits name works by id, so one made from a record's content must last."""

import pyarrow as pa

from versarank.ingest.duplicates import with_ids


def made_id(**details):
    author = {"name": "Ann Quill", **details}
    nothing = pa.nulls(1, pa.string())
    records = pa.table({"id": nothing, "doi": nothing, "line": [1], "authors": [[author]]})
    return with_ids(records)["id"][0].as_py()


def test_a_detail_that_the_record_lacks_does_not_move_its_id():
    assert made_id() == made_id(new_detail=None) != made_id(new_detail="stated")

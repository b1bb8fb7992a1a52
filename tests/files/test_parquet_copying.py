"""A whole file's row groups are copied as they are stored."""

import io
import random
from pathlib import Path

import pytest

from langid_ngram.files.records import thrift


@pytest.fixture
def pq(needs):
    return needs("pyarrow.parquet")


@pytest.fixture
def table(needs, sentences):
    texts = [None, *sentences.values()] * 50
    nested = [{"tags": [str(n)] * (n % 3), "ok": n % 2 == 0} for n in range(len(texts))]
    return needs("pyarrow").table({"id": range(len(texts)), "nested": nested, "text": texts})


def footer_of(data):
    return data[-8 - int.from_bytes(data[-8:-4], "little") : -8]


def both_ways(cli, *options):
    """Copied, and packed anew, as it is where a broken file may be skipped."""
    asked = "detect", "in.parquet", "-c", "text", *options
    assert cli(*asked, "-o", "copied.parquet").status == 0
    assert cli(*asked, "-o", "packed.parquet", "--on-error", "skip").status == 0


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"write_page_index": True, "write_page_checksum": True, "data_page_size": 100},
        {"data_page_version": "2.0", "compression": "none", "use_dictionary": False},
        {"version": "1.0", "store_schema": False, "use_compliant_nested_type": False},
    ],
)
def test_it_holds_what_packing_anew_gives(cli, needs, monkeypatch, pq, table, options):
    monkeypatch.setattr("langid_ngram.files.records.parquet._MOST_BATCH_ROWS", 7)
    with pq.ParquetWriter("in.parquet", table.schema, **options) as writer:
        for part in (table[:40], table[:0], table[40:]):
            writer.write_table(part, row_group_size=13)
    both_ways(cli, "--top", 2, "--spans", "--fields", "language,confidence,shares,file,line")
    copied = pq.read_table("copied.parquet", page_checksum_verification=True)
    packed = pq.read_table("packed.parquet")
    assert (copied, copied.schema.metadata) == (packed, packed.schema.metadata)
    assert pq.read_metadata("copied.parquet").num_row_groups == 24
    assert pq.read_table("copied.parquet", filters=[("language", "=", "fr")]).num_rows == 50
    polars = needs("polars")
    assert polars.read_parquet("copied.parquet").equals(polars.read_parquet("packed.parquet"))


def test_another_writers_file(cli, needs, table):
    polars = needs("polars")
    polars.from_arrow(table).write_parquet("in.parquet", row_group_size=100)
    both_ways(cli)
    assert polars.read_parquet("copied.parquet").equals(polars.read_parquet("packed.parquet"))


def test_a_damaged_footer_gives_no_traceback(cli, pq, table):
    pq.write_table(table, "in.parquet", 100, store_schema=False)
    sound, chance = Path("in.parquet").read_bytes(), random.Random(2)
    for _ in range(150):
        data = bytearray(sound)
        data[-9 - chance.randrange(len(footer_of(sound)))] ^= 1 << chance.randrange(8)
        Path("in.parquet").write_bytes(data)
        run = cli("detect", "in.parquet", "-c", "text", "-o", "out.parquet")
        assert run.status == 0 or run.error


def test_a_footer_is_written_as_it_was_read(pq, table):
    file = io.BytesIO()
    pq.write_table(table, file, 9, sorting_columns=[pq.SortingColumn(0, descending=True)])
    footer = footer_of(file.getvalue())
    assert thrift.dumps(thrift.loads(footer)) == footer
    for size in range(0, len(footer), 997):
        with pytest.raises(ValueError, match=r"malformed|no value"):
            thrift.loads(footer[:size])

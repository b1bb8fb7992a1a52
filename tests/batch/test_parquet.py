import datetime
import gzip
import sys
from decimal import Decimal
from pathlib import Path

import pytest


@pytest.fixture
def pa(needs):
    return needs("pyarrow")


@pytest.fixture
def pq(needs):
    return needs("pyarrow.parquet")


@pytest.fixture
def table(pa, texts):
    texts = [None, *texts]
    alike = {
        "id": "007",
        "big": 2**63 - 1,
        "price": Decimal("1.10"),
        "nested": {"tags": ["a", None]},
        "when": datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC),
    }
    columns = {name: [value] * len(texts) for name, value in alike.items()}
    return pa.table(columns | {"text": texts}, metadata={"source": "test"})


def label(cli, *options, source="in.parquet", target="out.parquet"):
    run = cli("detect", source, "--column", "text", "--output", target, *options)
    assert run.status == 0, run.stderr


@pytest.mark.parametrize("kind", ["string", "large_string", "string_view", "binary", "dictionary"])
def test_every_column_comes_through(cli, detector, pa, pq, table, kind):
    results = detector.detect_many(table["text"].to_pylist())
    text = table["text"].dictionary_encode() if kind == "dictionary" else table["text"].cast(kind)
    pq.write_table(table.set_column(5, "text", text), "in.parquet", 100, compression="zstd")
    label(cli)
    source, output = pq.read_table("in.parquet"), pq.read_table("out.parquet")
    assert output.schema.types[:6] == source.schema.types
    assert output.select(range(6)).to_pylist() == source.to_pylist()
    assert output.schema.metadata[b"source"] == b"test"
    assert output["language"].to_pylist() == [result.language for result in results]
    assert output["confidence"].to_pylist() == [result.confidence for result in results]
    assert pq.read_metadata("out.parquet").row_group(0).column(0).compression == "ZSTD"

    label(cli, "--split", target="split")
    french = [row for row in output.to_pylist() if row["language"] == "fr"]
    assert pq.read_table("split/fr.parquet").to_pylist() == french


def test_the_same_bytes_on_any_number_of_threads(cli, pq, table):
    pq.write_table(table, "in.parquet", 50)
    label(cli, "--threads", 1, target="one.parquet")
    label(cli, "--threads", 5, target="five.parquet")
    assert Path("one.parquet").read_bytes() == Path("five.parquet").read_bytes()


def test_top_and_spans_of_kept_rows(cli, detector, pa, pq, sentences):
    pq.write_table(pa.table({"text": list(sentences.values())}), "in.parquet")
    label(cli, "--keep", "de", "--top", 2, "--spans")
    [row] = pq.read_table("out.parquet").to_pylist()
    assert row["language_2"] == detector.rank(sentences["de"])[1].language
    assert row["spans"] == [span._asdict() for span in detector.spans(sentences["de"])]


def test_no_rows(cli, pq, table):
    pq.write_table(table[:0], "in.parquet")
    label(cli)
    assert pq.read_table("out.parquet").shape == (0, 8)


def test_a_compressed_file(cli, pa, pq, table):
    pq.write_table(table, "in.parquet")
    Path("in.parquet.gz").write_bytes(gzip.compress(Path("in.parquet").read_bytes()))
    label(cli, source="in.parquet.gz", target="out.parquet.gz")
    unpacked = pa.py_buffer(gzip.decompress(Path("out.parquet.gz").read_bytes()))
    assert pq.read_table(unpacked).select(range(6)) == table


def test_refusals(cli, pq, table):
    pq.write_table(table, "in.parquet")
    assert "--column" in cli("detect", "in.parquet", "--lines").error
    assert "--output" in cli("detect", "in.parquet", "-c", "text").error
    assert "id, big, price" in cli("detect", "in.parquet", "-c", "body", "-o", "out").error
    assert "holds int64" in cli("detect", "in.parquet", "-c", "big", "-o", "out").error
    label(cli)
    assert "--prefix" in cli("detect", "out.parquet", "-c", "text", "-o", "out").error
    Path("in.parquet").write_bytes(Path("in.parquet").read_bytes()[:-30])
    assert "cannot read in.parquet" in cli("detect", "in.parquet", "-c", "text", "-o", "out").error


@pytest.mark.parametrize(
    ("arguments", "extra"),
    [
        ("a.parquet -c text -o out", "batch"),
        ("memory://a.txt", "batch"),
        ("a.parquet -c text -o out --cluster local", "cluster"),
    ],
)
def test_a_missing_extra_is_one_line(cli, monkeypatch, arguments, extra):
    for module in ("pyarrow", "fsspec.core", "distributed"):
        monkeypatch.setitem(sys.modules, module, None)
    for module in ("files.records.parquet", "batch.cluster"):
        monkeypatch.delitem(sys.modules, f"langid_ngram.{module}", raising=False)
    Path("a.parquet").write_bytes(b"PAR1")
    assert cli("detect", *arguments.split()).error.endswith(f'install "langid-ngram[{extra}]"')


def int96(pa, pq, name, moments, unit):
    when = pa.array(moments, pa.timestamp(unit))
    nested = pa.StructArray.from_arrays([when], ["at"])
    table = pa.table({"text": ["a"] * len(when), "when": when, "nested": nested})
    pq.write_table(table, name, use_deprecated_int96_timestamps=True, store_schema=False)
    return table


@pytest.mark.parametrize(
    ("moments", "unit"),
    [
        ([datetime.datetime(9999, 12, 31, 1, 2, 3, 4), None, datetime.datetime(1, 1, 1)], "us"),
        ([1_600_000_000_123_456_789, -1, None], "ns"),
        ([datetime.datetime(1950, 6, 1, 12, 30), datetime.datetime(2020, 1, 1)], "ns"),
        ([datetime.datetime(2400, 6, 1, 12, 30)], "us"),
    ],
)
def test_int96_timestamps_are_unchanged(cli, pa, pq, moments, unit):
    table = int96(pa, pq, "in.parquet", moments, unit)
    label(cli)
    output = pq.read_table("out.parquet", coerce_int96_timestamp_unit=unit)
    assert output.select(range(3)).equals(table)


def test_int96_files_that_need_different_units_share_an_output(cli, pa, pq):
    moments = [datetime.datetime(2020, 1, 1), datetime.datetime(9999, 12, 31)]
    for number, moment in enumerate(moments):
        int96(pa, pq, f"in{number}.parquet", [moment], "us")
    label(cli, source="in?.parquet")
    output = pq.read_table("out.parquet", coerce_int96_timestamp_unit="us")
    assert output["when"].to_pylist() == moments


def test_a_spark_folder_is_read_as_arrow_reads_it(cli, pa, pq, needs):
    table = pa.table({"text": ["Bonjour", "Hallo", "Ciao"], "year": [2020, 2021, None]})
    pq.write_to_dataset(table.append_column("k", [["a b", "x/y", "7"]]), "in", ["year", "k"])
    for name in ("_temporary/0/part.parquet", "_delta_log/0.checkpoint.parquet", "_copy.parquet"):
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        pq.write_table(table.select(["text"]), Path("in", name))
    expected = needs("pyarrow.dataset").dataset("in", partitioning="hive").to_table()
    for source in ("in", "in/**/*.parquet"):
        label(cli, source=source)
        assert pq.read_table("out.parquet").select(range(3)).equals(expected)
    label(cli, source="in", target="mirror/")
    mirrored = needs("pyarrow.dataset").dataset("mirror", partitioning="hive").to_table()
    assert mirrored.select(expected.column_names).equals(expected)


def test_lists_within_a_column(cli, pa, pq, sentences):
    chats = [
        [{"said": "Wo ist"}, None, {"said": "der Bahnhof?"}],
        None,
        [],
        [{"said": sentences["fr"]}],
    ]
    pq.write_table(pa.table({"chat": chats * 2}), "in.parquet", 3)
    options = ["in.parquet", "-o", "out.parquet", "--fields", "language,line"]
    assert cli("detect", *options, "-c", "chat.said").status == 0
    output = pq.read_table("out.parquet").to_pydict()
    assert output["language"] == ["de", "und", "und", "fr"] * 2
    assert output["line"] == list(range(1, 9))
    assert "chat.said" in cli("detect", *options, "-c", "chat").error

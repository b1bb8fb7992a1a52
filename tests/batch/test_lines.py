import bz2
import csv
import gzip
import io
import lzma
from collections import Counter
from pathlib import Path

import pytest

from langid_ngram.batch import job, whole
from langid_ngram.files import blocks


def rows(detector, texts):
    return "".join("{}\t{:.3f}\t{}\n".format(*detector.detect(text)) for text in texts)


def languages(run):
    assert run.status == 0, run.stderr
    return [row.split("\t")[0] for row in run.stdout.splitlines()]


@pytest.mark.usefixtures("any_block_size")
@pytest.mark.parametrize("threads", [1, 3])
def test_a_row_for_every_line_in_order(cli, detector, texts, threads):
    texts = [*texts[::9], "", "a\u2028b\x85c\x0cd\0", "no end"]
    assert cli("detect", "-j", threads, stdin="\n".join(texts)).stdout == rows(detector, texts)


@pytest.mark.usefixtures("any_block_size")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_line_ends_and_encodings(cli, detector, sentences, end, encoding):
    data = "".join(text + end for text in sentences.values()).encode(encoding)
    run = cli("detect", "--encoding", encoding.removesuffix("-sig"), stdin=data)
    assert run.stdout == rows(detector, sentences.values())


@pytest.mark.parametrize("suffix", ["gz", "xz", "bz2", "zst"])
def test_compressed_files_in_and_out(cli, detector, texts, needs, suffix, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 9000)
    if suffix == "zst":
        needs("fsspec")
        from langid_ngram.files.compression import zstandard

    codec = {"gz": gzip, "xz": lzma, "bz2": bz2}.get(suffix) or zstandard()
    packed = codec.compress("\n".join([*texts, ""]).encode())
    Path(f"in.{suffix}").write_bytes(packed)
    assert cli("detect", f"in.{suffix}", "-o", f"out.{suffix}").status == 0
    written = Path(f"out.{suffix}").read_bytes()
    assert codec.decompress(written).decode() == rows(detector, texts)
    Path(f"in.{suffix}").write_bytes(packed[:-20])
    assert f"cannot read in.{suffix}" in cli("detect", f"in.{suffix}", "-o", f"out.{suffix}").error
    assert Path(f"out.{suffix}").read_bytes() == written


def test_text_arguments_are_one_text_each(cli, detector, sentences):
    texts = [sentences["fr"] + "\nOui.", "", '{"a": 1}']
    assert cli("detect", *[f"--text={text}" for text in texts]).stdout == rows(detector, texts)


def test_files_and_standard_input_in_the_order_given(cli, sentences):
    for language in ("fr", "de"):
        Path(language).write_text(sentences[language], "utf-8")
    assert languages(cli("detect", "fr", "-", "de", stdin=sentences["ru"])) == ["fr", "ru", "de"]


def test_formats(cli, detector, sentences):
    text = sentences["fr"]
    result = detector.detect(text)
    assert cli("detect", "-t", text, "-f", "jsonl").records == [result._asdict()]
    row = "fr,{1:.3f},Latn\n".format(*result)
    assert cli("detect", "-t", text, "-f", "csv").stdout == f"language,confidence,script\n{row}"
    assert cli("detect", "-t", text, "-f", "table").stdout.endswith(f"Latn    {text}\n")
    assert cli("detect", "-t", text, "--fields", "script,language").stdout == "Latn\tfr\n"
    assert cli("detect", "-t", text, "-o", "rows.csv").status == 0
    assert Path("rows.csv").read_text().endswith(row)


@pytest.mark.parametrize(("format", "separator"), [("csv", ","), ("tsv", "\t")])
def test_composed_cells_stay_text(cli, format, separator):
    lines = '=1+1\n"=2+2"\n@a,\tb\x1b[0m\n'
    run = cli("detect", "-f", format, "--fields", "language,text", stdin=lines)
    cells = [row[1] for row in csv.reader(io.StringIO(run.stdout), delimiter=separator)]
    assert cells[-3:] == ["'=1+1", '"=2+2"', "'@a, b\\u001b[0m"]


def test_top_agrees_with_rank_and_fills_its_columns(cli, detector):
    first, second = cli("detect", "-t", "son", "-t", "42", "-k", 2, "-f", "jsonl").records
    assert list(first.values()) == [value for result in detector.rank("son", 2) for value in result]
    assert (second["language"], second["language_2"]) == ("und", "und")


def test_spans(cli, detector, sentences):
    text = f"{sentences['ru']} {sentences['en']}"
    spans = detector.spans(text)
    assert [span.language for span in spans] == ["ru", "en"]
    [row] = cli("detect", "--spans", "-f", "jsonl", stdin=text).records
    assert row["spans"] == [span._asdict() for span in spans]
    cell = " ".join("{}-{}:{}:{:.3f}".format(*span) for span in spans)
    assert cli("detect", "--spans", stdin=text).stdout.endswith(f"\t{cell}\n")


def test_keep_writes_the_lines_themselves(cli, detector, texts):
    least = detector.detect("Ich").confidence
    run = cli("detect", "--keep", "FR,de", "--min-confidence", least, stdin="\n".join(texts))
    results = zip(texts, detector.detect_many(texts), strict=True)
    kept = [text for text, r in results if r.language in ("fr", "de") and r.confidence >= least]
    assert 0 < len(kept) < len(texts)
    assert run.stdout.split("\n")[:-1] == kept
    assert run.stderr == f"Kept {len(kept):,} of {len(texts):,}\n"


def test_split_loses_no_line(cli, detector, texts):
    Path("in.txt").write_text("\n".join(texts), "utf-8")
    assert cli("detect", "in.txt", "--split", "-o", "out").status == 0
    expected = {}
    for text in texts:
        expected.setdefault(f"{detector.detect(text).language}.txt", []).append(text)
    files = Path("out").glob("*.txt")
    assert {file.name: file.read_text("utf-8").split("\n")[:-1] for file in files} == expected
    assert cli("detect", "in.txt", "--split", "-o", "out", "--keep", "ja").status == 0
    assert [file.name for file in Path("out").glob("*.txt")] == ["ja.txt"]


def test_summary(cli, detector, texts):
    counts = Counter(result.language for result in detector.detect_many(texts))
    records = cli("detect", "--summary", "-f", "jsonl", stdin="\n".join(texts)).records
    assert {record["language"]: record["count"] for record in records} == counts
    chart = cli("detect", "--summary", stdin="\n".join(texts)).stdout.splitlines()
    assert len(chart) == len(counts) + 1
    assert chart[1].endswith("█" * 30)


@pytest.mark.usefixtures("any_block_size")
def test_a_whole_file_is_judged_by_all_of_it(cli, detector, sentences, monkeypatch):
    monkeypatch.setattr(whole, "PIECE_BYTES", 40_000)
    short = f"{sentences['fr']}\nOui."
    Path("=short").write_text(short, "utf-8")
    Path("long").write_text(f"{sentences['en']}\n" * 400 + f"{sentences['de']}\n" * 1200, "utf-8")
    first, second = cli("detect", "--per-file", "=short", "long", "-f", "jsonl").records
    assert first == detector.detect(short)._asdict() | {"file": "=short"}
    assert second["language"] == "de"
    assert 0.6 < second["confidence"] < 0.9
    assert cli("detect", "--per-file", "=short", "long", "--keep", "fr", "-o", "a.csv").status == 0
    assert Path("a.csv").read_text().splitlines()[1:] == [f"fr,{first['confidence']},Latn,'=short"]


@pytest.mark.usefixtures("any_block_size")
@pytest.mark.parametrize(("encoding", "stray"), [("utf-8", b"\xff"), ("cp1252", b"\x81")])
def test_stray_bytes(cli, sentences, encoding, stray):
    line = sentences["fr"].encode(encoding)
    Path("crawl").write_bytes(b"\n".join([line, line, line + stray * 2, line, stray]))
    error = cli("detect", "crawl", "--encoding", encoding).error
    assert error.startswith(f"crawl, line 3: not {encoding} text")
    assert "--encoding" in error
    run = cli("detect", "crawl", "--encoding", encoding, "--errors", "replace")
    assert languages(run) == ["fr"] * 4 + ["und"]
    assert "in 2 lines" in run.stderr


@pytest.mark.parametrize("end", [b"", b"\r\nmore\n"])
def test_the_longest_line(cli, end):
    line = b" " * job.LONGEST_LINE
    assert languages(cli("detect", stdin=b"\n" + line + end))[:2] == ["und", "und"]
    error = cli("detect", stdin=b"\n" + line + b" " + end).error
    assert "line 2: longer than the limit of 64 MB" in error


def test_bad_input(cli):
    Path("empty").touch()
    assert cli("detect", "empty").error == "empty is empty"
    assert cli("detect") == (0, "", "")
    assert "No such file" in cli("detect", "absent").error
    assert "did you mean fr" in cli("detect", "-t", "x", "--keep", "french").error
    assert "--languages" in cli("detect", "-t", "x", "--keep", "de", "-l", "en,fr").error
    assert "--text" in cli("detect", "Où est la gare ?").error
    assert "--text" not in cli("detect", "my file.txt").error
    assert "unknown encoding" in cli("detect", "--encoding", "klingon", stdin="x").error
    assert "cannot write" in cli("detect", "-t", "x", "-o", "empty/out.txt").error
    assert "--column" in cli("detect", stdin='{"text": "a"}\n{"text": "b"}\n').error


@pytest.mark.parametrize(
    "options",
    [
        "--split",
        "--text a file",
        "--column a --lines",
        "--per-file --top 2",
        "--cluster local",
        "--fields colour",
        "--prefix =",
        "--threads 0",
        "--min-confidence 90",
        "--min-confidence nan",
        "--format table --output a.txt",
    ],
)
def test_bad_usage(cli, options):
    assert cli("detect", *options.split()).status == 2

import json
from pathlib import Path

import pytest

from langid_ngram.batch import whole
from langid_ngram.full.kernels.answers import shares_by_size


@pytest.fixture(scope="module")
def mixed(sentences):
    return f"{sentences['en']} {sentences['de']} {sentences['en']} {sentences['ru']}"


def from_cell(cell):
    return {code: float(share) for code, share in (part.split(":") for part in cell.split())}


@pytest.mark.parametrize("per_file", [[], ["--per-file"]])
def test_shares_in_each_format(cli, detector, needs, mixed, per_file):
    Path("a.txt").write_text(mixed, "utf-8")
    job, expected = ["detect", "a.txt", "--fields", "shares", *per_file], detector.shares(mixed)
    assert expected.keys() == {"en", "de", "ru"}
    assert cli(*job, "-f", "jsonl").records == [{"shares": expected}]
    for format in ("tsv", "csv", "table"):
        assert from_cell(cli(*job, "-f", format).stdout.splitlines()[-1]) == expected
    assert cli(*job, "-o", "a.xlsx").status == 0
    assert from_cell(needs("openpyxl").load_workbook("a.xlsx").active["A2"].value) == expected


def test_shares_are_a_map_in_parquet(cli, detector, needs, mixed):
    pq = needs("pyarrow.parquet")
    pq.write_table(needs("pyarrow").table({"text": [mixed, None]}), "a.parquet")
    run = cli("detect", "a.parquet", "-c", "text", "--fields", "shares", "-o", "b.parquet")
    assert run.status == 0
    expected = [list(detector.shares(mixed).items()), []]
    assert pq.read_table("b.parquet")["shares"].to_pylist() == expected


def judged(cli, text, *options):
    Path("a.txt").write_text(text, "utf-8")
    fields = "--fields", "language,confidence,shares"
    return cli("detect", "a.txt", "--per-file", *fields, "-f", "jsonl", *options).records[0]


def test_a_small_file_is_one_text(cli, detector, mixed):
    for text in ("motor", mixed, f"{mixed}\n" * 200 + mixed):
        language, confidence, _ = detector.detect(text, "pl")
        found = judged(cli, text, "--hint", "pl")
        assert list(found.values()) == [language, confidence, detector.shares(text, "pl")]


@pytest.mark.parametrize("runs", [1, 50])
def test_a_long_file_goes_by_its_characters(cli, detector, sentences, runs):
    """Russian has more bytes, and markup more characters."""
    english, russian = f"{sentences['en']}\n" * 60, f"{sentences['ru']}\n" * 45
    markup = '<img src="a.png" width="100" height="100">\n' * 150
    text = (english * (100 // runs) + (russian + markup) * (100 // runs)) * runs
    assert len(text) > 3 * whole.PIECE_BYTES
    found, shares = judged(cli, text, "-j", 2), detector.shares(text)
    assert found["language"] == "en"
    assert found["shares"] == pytest.approx(shares, abs=0.01)
    assert found["confidence"] == pytest.approx(shares["en"], abs=0.05)
    assert judged(cli, text, "-j", 1) == found


def test_a_long_file_without_words(cli):
    found = judged(cli, "12345 67890\n" * 50_000)
    assert json.dumps(found) == '{"language": "und", "confidence": 0.0, "shares": {}}'


def test_hundreds_of_small_shares_sum_to_one():
    shares = shares_by_size({str(n): 100 + (n == 7) for n in range(600)})
    assert sum(shares.values()) == pytest.approx(1)
    assert next(iter(shares)) == "7"
    assert set(shares.values()) == {0.001, 0.002}

"""Runners-up, shares and spans come from one pass, and are what the library's calls give."""

import csv
import io
import json
import random

import pytest

from langid_ngram import Detector

FIELDS = "--fields", "language,confidence,script,shares"


@pytest.fixture(scope="module")
def varied(texts, sentences):
    chance, whole = random.Random(1), list(sentences.values())
    mixed = [" ".join(chance.choices(whole, k=count)) for count in (2, 3, 5, 60) * 5]
    # Samples of a long text miss its one foreign sentence, which `shares` must find.
    hidden = [" ".join([whole[1]] * before + [whole[3]] + [whole[1]] * 99) for before in (4, 33)]
    return [*texts[::7], *mixed, *hidden, "", "12 34", "asdfgh jkl qwerty"]


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ("", {}),
        ("-l en,fr", {"languages": "en,fr"}),
        ("-l ja,ru,no,sr-Latn", {"languages": "ja,ru,no,sr-Latn"}),
        ("--min-confidence 0.6 --unsure und", {"min_confidence": 0.6}),
        ("--min-confidence en=0.9,ru=1 --unsure und", {"min_confidence": {"en": 0.9, "ru": 1}}),
    ],
)
def test_they_are_the_librarys(cli, varied, arguments, options):
    detector = Detector(**options)
    asked = "--top", 4, "--spans", *FIELDS, "--hint", "fr", *arguments.split()
    records = cli("detect", *asked, "-f", "jsonl", stdin="\n".join(varied)).records
    for text, record in zip(varied, records, strict=True):
        ranked = [*detector.rank(text, 4, "fr"), *[("und", 0, "Zyyy")] * 4][:4]
        assert list(record.values())[:12] == [field for result in ranked for field in result]
        assert list(record["shares"].items()) == list(detector.shares(text, "fr").items())
        assert record["spans"] == [span._asdict() for span in detector.spans(text, "fr")]


def test_they_are_plain_text_in_a_table(cli, detector, varied):
    run = cli("detect", "--spans", *FIELDS, "-f", "csv", stdin="\n".join(varied))
    for text, row in zip(varied, csv.DictReader(io.StringIO(run.stdout)), strict=True):
        shares = detector.shares(text).items()
        assert row["shares"] == " ".join(f"{language}:{share}" for language, share in shares)
        assert row["spans"] == " ".join(
            "{}-{}:{}:{:.3f}".format(*span) for span in detector.spans(text)
        )


def test_rejected_rows_have_them_too(cli, tmp_path, varied):
    asked = "detect", "--top", 2, "--spans", *FIELDS, "-f", "jsonl"
    every = cli(*asked, stdin="\n".join(varied)).records
    french = [record for record in every if record["language"] == "fr"]
    assert cli(*asked, "--keep", "fr", stdin="\n".join(varied)).records == french
    run = cli(*asked, "--keep", "fr", "--rejects", "rest.jsonl", stdin="\n".join(varied))
    rest = list(map(json.loads, (tmp_path / "rest.jsonl").read_text().splitlines()))
    assert (run.records, rest) == (french, [record for record in every if record not in french])

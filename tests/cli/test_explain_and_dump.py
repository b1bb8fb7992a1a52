import json
import re
from pathlib import Path
from string import ascii_lowercase

import pytest

from langid_ngram import Detector
from langid_ngram.classification.classifier import Classifier
from langid_ngram.classification.trace import trace_data

MODELS = Path("output/models")


def test_explain_marks_each_change_of_lead(cli):
    unigram, bigram, full, *_ = cli("explain", "Oui").stdout.split("\n\n")
    assert re.findall(r"< (\w+) leads", unigram) == ["Italian", "French", "Italian"]
    assert re.findall(r"< (\w+) leads", bigram) == ["French"]
    assert "-1.6283" in bigram
    assert re.findall(r"< (\w+) leads", full)[-1] == "French"


def test_explain_labels_the_stretches_of_mixed_text(cli):
    english, russian = "We walked along the river all evening.", "Завтра мы пойдём в библиотеку."
    assert f"[en] {english} [ru] {russian}" in cli("explain", english, russian).stdout


def test_explain_gives_the_trace_of_classify(cli):
    cli("classify", "-", stdin="Buona sera")
    trace = Path("output/sentences/out1.txt").read_text("utf-8")
    assert cli("explain", "-", "-f", "text", stdin="Buona sera\n").stdout == trace


def test_explain_as_data(cli):
    [data] = cli("explain", "Buona sera", "-f", "jsonl").records
    bigram, full = data["traces"]["bigram"], data["traces"]["full"]
    assert bigram["steps"][-1]["running"] == pytest.approx(bigram["scores"])
    assert [word["word"] for word in full["words"]] == ["buona", "sera"]
    assert full["result"]["language"] == data["full"] == "it"


@pytest.mark.parametrize("text", ["", "123 🙂", "\udcff\x1b"])
def test_explain_says_why_there_is_no_verdict(cli, text):
    output = cli("explain", text).stdout
    assert output.count("und: ") == 3
    assert "\x1b" not in output


def test_explain_refuses_a_text_too_long_to_trace(cli):
    assert "too long" in cli("explain", "-", stdin="a" * 1_000_001).error


def test_tables_have_the_fixed_format_and_agree_with_json(cli):
    assert cli("dump").status == cli("dump", "-f", "json").status == 0
    assert len(list(MODELS.glob("*gram??.txt"))) == 6
    unigram = json.loads((MODELS / "unigramFR.json").read_text())
    bigram = json.loads((MODELS / "bigramFR.json").read_text())
    assert sum(unigram.values()) == pytest.approx(1)
    assert bigram["q"]["u"] > 0.9
    assert (MODELS / "unigramFR.txt").read_text().splitlines() == [
        f"P({c}) = {unigram[c]!r}" for c in ascii_lowercase
    ]
    assert (MODELS / "bigramFR.txt").read_text().splitlines() == [
        f"P({y}|{x}) = {bigram[x][y]!r}" for x in ascii_lowercase for y in ascii_lowercase
    ]


def test_dump_lists_discriminative_ngrams(cli):
    run = cli("dump", "-l", "pt,ru,sr,uz,cmn", "-f", "json")
    discriminative = json.loads((MODELS / "full.json").read_text("utf-8"))
    released = ["pt", "ru", "sr-Cyrl", "sr-Latn", "uz-Cyrl", "uz-Latn", "zh-Hans", "zh-Hant"]
    assert sorted(discriminative) == sorted([*released, "ru-Latn", "zh-Latn"])
    assert len(discriminative["pt"]) >= 10
    assert re.search("[а-я]", "".join(discriminative["ru"]))
    assert "no letter models for Russian" in run.stderr


def test_heat_map(cli):
    rows = cli("dump", "-l", "fr", "--heat-map").stdout.splitlines()
    q = next(row for row in rows if row.startswith("q "))
    assert q[: 2 + 52].index("██") == rows[1].index("u")


def test_dump_leaves_a_file_that_it_did_not_write(cli):
    MODELS.mkdir(parents=True)
    (MODELS / "bigramEN.txt").write_text("mine")
    assert "bigramEN.txt" in cli("dump").error
    assert (MODELS / "bigramEN.txt").read_text() == "mine"


def test_languages(cli):
    rows = {row.pop("language"): row for row in cli("languages", "-f", "jsonl").records}
    assert tuple(rows) == Detector().languages
    assert rows["pt"]["models"] == ["unigram", "bigram", "full", "words"]
    assert rows["nl"]["models"] == ["unigram", "bigram", "full"]
    assert rows["zh"]["name"] == "Chinese"
    assert rows["zh"]["scripts"][:2] == ["Hans", "Hant"]


@pytest.mark.parametrize("text", ['Say "steps": [ and %r, \x1b élan', "12"])
def test_json_is_streamed_as_the_whole_trace_would_be(cli, text):
    whole = json.dumps(trace_data(Classifier().trace(text)), ensure_ascii=False)
    assert cli("explain", "-f", "jsonl", text).stdout == f"{whole}\n"

"""The scores of gibberish, of documents and of records."""

import codecs
import csv
import io
import json
import math
import statistics
from pathlib import Path

import pytest

from langid_ngram.files.text import read_lines
from langid_ngram.words import BUNDLED_LANGUAGES, WordModel
from langid_ngram.words.reports.arpa import write_arpa

ENGLISH = "The train to Hamburg is running ten minutes late."
NOT_ENGLISH = [
    "xq zzkj wvvp qqrt bbnm hhjk llpo mmnb vvcx.",
    codecs.encode(ENGLISH, "rot13"),
    "Поезд в Гамбург опаздывает на десять минут.",
    "Der Zug nach Hamburg hat zehn Minuten Verspätung.",
    "开往汉堡的火车晚点十分钟。",
    "รถไฟไปฮัมบูร์กล่าช้าสิบนาที" * 5,
]


@pytest.mark.parametrize("other", NOT_ENGLISH)
def test_english_beats_what_is_not(english, other):
    assert english.score(ENGLISH) > english.score(other)
    assert english.perplexity(other) > 100 * english.perplexity(ENGLISH)
    assert sum(term.score for term in english.word_scores(other)) == pytest.approx(
        english.score(other)
    )


@pytest.mark.parametrize("language", BUNDLED_LANGUAGES)
def test_real_sentences_beat_their_rot13_and_translations(shared, language):
    rows = [line.split("\t") for line in read_lines(shared / "eval/flores-dev.tsv.xz")]
    score, own = WordModel.load(language).score, [text for tag, text in rows if tag == language]
    rivals = [[codecs.encode(text, "rot13") for text in own]] + [
        [text for tag, text in rows if tag == other]
        for other in {*BUNDLED_LANGUAGES, "nl", "ru", "th", "zh"} - {language}
    ]
    for texts in rivals:
        assert (
            statistics.fmean(score(a) > score(b) for a, b in zip(own, texts, strict=True)) >= 0.99
        )


def test_an_exported_bundled_model_still_prefers_english(english, tmp_path):
    write_arpa(english, tmp_path / "en.arpa")
    exported = WordModel.load(tmp_path / "en.arpa")
    assert exported.score("the train is late .") == pytest.approx(
        english.score("The train is late.")
    )
    assert exported.score("the train is late .") > exported.score("xq zzkj wvvp qqrt .")


def test_a_trained_model_charges_every_unknown_word_alike(story):
    assert story.score("The xq sat.") == story.score("The Гамбург sat.")


def test_perplexity_is_over_a_documents_words_and_sentence_ends(story, trained):
    total = story.score("The cat sat.") + story.score("A dog sat") + story.score("I saw it.")
    document = "The cat sat. A dog sat\r\n\nI saw it."
    assert story.perplexity(document) == pytest.approx(10 ** (-total / (5 + 4 + 5)))
    assert story.perplexity("The cat\nsat.", wrapped=True) == story.perplexity("The cat sat.")
    assert story.perplexity("") == story.perplexity(" \n") == math.inf
    plain = trained("a b . C\nb a")
    assert plain.perplexity("a b . C") == pytest.approx(10 ** (-plain.score("a b . C") / 5))


def test_json_records_keep_their_bytes_and_gain_a_perplexity(cli, english):
    lines = [f'{{"id": 1.50, "text": "{ENGLISH} Sorry."}}', '{"text": null}', '{"text": ""}']
    run = cli("words", "score", "-m", "en", "-c", "text", stdin="\n".join(lines))
    expected = pytest.approx(english.perplexity(f"{ENGLISH} Sorry."), abs=1e-4)
    assert [record["perplexity"] for record in run.records] == [expected, None, None]
    assert run.stdout.startswith(lines[0][:-1])


def test_tables_are_scored_into_a_file(cli, english):
    Path("a.csv").write_text(f'id;title;body\n007;Late;"{ENGLISH}"\n8;;\n')
    Path("b.csv").write_text("id;title;body\n")
    run = cli("words", "score", "b.csv", "a.csv", "-c", "title", "-c", "body", "-o", "out.csv.gz")
    assert "model for en" in run.stderr
    rows = list(csv.reader(read_lines("out.csv.gz"), delimiter=";"))
    expected = str(round(english.perplexity(f"Late\n\n{ENGLISH}"), 4))
    assert rows == [
        ["id", "title", "body", "perplexity"],
        ["007", "Late", ENGLISH, expected],
        ["8", "", "", ""],
    ]
    assert "--prefix" in cli("words", "score", "out.csv.gz", "-c", "body").error
    again = cli("words", "score", "out.csv.gz", "-c", "body", "--prefix", "en_").stdout
    assert next(csv.reader(io.StringIO(again), delimiter=";"))[-1] == "en_perplexity"


def test_parquet_and_workbooks_get_numbers(cli, english):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    openpyxl = pytest.importorskip("openpyxl")
    expected = [round(english.perplexity(ENGLISH), 4), None]
    parquet.write_table(arrow.table({"n": [1, 2], "text": [ENGLISH, None]}), "a.parquet")
    cli("words", "score", "a.parquet", "-c", "text", "-o", "b.parquet")
    assert parquet.read_table("b.parquet").to_pydict() == {
        "n": [1, 2],
        "text": [ENGLISH, None],
        "perplexity": expected,
    }
    cli("words", "score", "a.parquet", "-c", "text", "-o", "b.xlsx")
    assert [cell.value for cell in openpyxl.load_workbook("b.xlsx").active["C"]] == [
        "perplexity",
        *expected,
    ]


def test_scoring_records_refuses_to_lose_anything(cli):
    Path("a.jsonl").write_text(json.dumps({"text": ENGLISH}) + "\n")
    Path("b.csv").write_text("text,n\nHello,1\n")
    score = ("words", "score", "-m", "en", "-c", "text")
    assert "also an input" in cli(*score, "a.jsonl", "-o", "a.jsonl").error
    assert "differ in format" in cli(*score, "a.jsonl", "b.csv", "-o", "both").error
    assert not Path("both").exists()
    assert cli(*score, "a.jsonl", "-o", "scored/").status == 2
    assert cli("words", "score", "-t", "Hi", "-o", "out.csv").status == 2
    assert cli(*score, "a.jsonl", "--sentences", "-f", "jsonl").records[0]["sentence"] == ENGLISH


def test_empty_records_do_not_choose_the_model(cli):
    french = {"text": "Nous avons raté le dernier bus, et nous rentrons à pied."}
    Path("a.jsonl").write_text('{"text": " "}\n')
    Path("b.jsonl").write_text('{"text": ""}\n' * 30 + json.dumps(french))
    run = cli("words", "score", "a.jsonl", "b.jsonl", "-c", "text")
    assert "model for fr" in run.stderr
    scores = [record["perplexity"] for record in run.records]
    assert scores == [None] * 31 + [round(WordModel.load("fr").perplexity(french["text"]), 4)]


def test_a_data_set_keeps_the_columns_in_its_folders_names(cli):
    for year in (2020, 2021):
        Path(f"posts/year={year}").mkdir(parents=True)
        Path(f"posts/year={year}/part.jsonl").write_text(json.dumps({"text": ENGLISH}))
    records = cli("words", "score", "posts", "-c", "text").records
    assert [record["year"] for record in records] == [2020, 2021]

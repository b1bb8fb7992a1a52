import csv
import io
import math
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.classification.classifier import Classifier
from langid_ngram.classification.trace import trace_text
from langid_ngram.cli import classify

ENGLISH = "Velvet robes are incredibly awesome."
FRENCH = "Les enfants jouent dans le jardin."
GERMAN = "Der Zug hat heute leider zehn Minuten Verspätung."
RULE = "-" * 92 + "\n"
TRACES = Path("output/sentences")


def traces():
    return {path.name: path.read_text("utf-8") for path in TRACES.glob("[!.]*")}


def test_json_lines(cli):
    first, second = cli("classify", "-", "-f", "jsonl", stdin=f"\n{ENGLISH}\n \n{GERMAN}").records
    assert 0.5 < first.pop("confidence") < 1
    assert first == {
        "number": 1,
        "line": 2,
        "sentence": ENGLISH,
        "unigram": "en",
        "bigram": "en",
        "full": "en",
        "letter_candidates": ["en", "fr", "it"],
        "outside_candidates": False,
    }
    assert (second["line"], second["full"], second["outside_candidates"]) == (4, "de", True)


def test_table_and_trace_mark_a_language_outside_the_candidates(cli):
    lines = cli("classify", "-", stdin=f"{ENGLISH}\n{GERMAN}").stdout.splitlines()
    assert [line.count("*") for line in lines[:3]] == [0, 0, 2]
    assert "English (en), French (fr), Italian (it)" in lines[4]
    assert "outside" not in traces()["out1.txt"]
    assert traces()["out2.txt"].count("finds German, which is outside") == 2


@pytest.mark.parametrize(
    ("languages", "candidates", "verdict"),
    [("DE,en,ru", ["de", "en"], "de"), ("de,ru", ["de"], "und")],
)
def test_letter_models_use_the_named_languages_that_they_have(cli, languages, candidates, verdict):
    [row] = cli("classify", "-", "-l", languages, "-f", "jsonl", stdin=GERMAN).records
    assert (row["letter_candidates"], row["bigram"], row["full"]) == (candidates, verdict, "de")


def test_split(cli):
    prose = f"{ENGLISH} Les enfants\njouent dans le jardin."
    rows = cli("classify", "-", "--split", "-f", "jsonl", stdin=prose).records
    assert [row["sentence"] for row in rows] == [ENGLISH, FRENCH]


def test_trace_format_and_sums(cli):
    cli("classify", "-", stdin="Velvet robes zorbling.")
    unigram, bigram, full, rest = traces()["out1.txt"].split(RULE)
    assert unigram.startswith(
        "Velvet robes zorbling.\nUNIGRAM MODEL\n\nUNIGRAM: v\nENGLISH: P(v) = 0.009"
    )
    assert bigram.startswith("BIGRAM MODEL\n\nBIGRAM: ve\nENGLISH: P(e|v) = 0.66")
    assert full.startswith("FULL MODEL\n\n")
    assert "WORD: zorbling (spelled out)\n  share(z): ENGLISH" in full
    assert rest == ""
    for section, term in [(unigram, math.log10), (bigram, math.log10), (full, float)]:
        sums = {}
        for name, value, running in re.findall(r"^(.+): \S+ = (\S+) ==> .*: (\S+)$", section, re.M):
            sums[name] = sums.get(name, 0) + term(float(value))
            assert float(running) == pytest.approx(sums[name])
        assert len(sums) == 3
        assert section.endswith(f"the sentence is in {max(sums, key=sums.get).title()}\n")


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_has_a_harmless_trace(text):
    trace = "".join(trace_text(Classifier().trace(text)))
    assert trace.count("\nAccording to the ") == 3
    assert not re.search("[\0-\t\x0b-\x1f\x7f-\x9f\ud800-\udfff]", trace)


@pytest.mark.parametrize(("format", "delimiter"), [("tsv", "\t"), ("csv", ",")])
def test_text_stays_text_in_a_spreadsheet(cli, format, delimiter):
    output = cli("classify", "-", "-f", format, stdin='=1+1\n"=A1",\tb\n\x1b[31mred').stdout
    rows = list(csv.DictReader(io.StringIO(output), delimiter=delimiter))
    assert [row["sentence"] for row in rows] == ["'=1+1", '"=A1", b', "\\u001b[31mred"]
    assert rows[0]["letter_candidates"] == "en,fr,it"
    assert rows[0]["full"] == rows[0]["unigram"] == "und"


def test_json_keeps_the_text_exactly(cli):
    text = "a\tb\x1b\x85\u2028\u202e\0c"
    assert cli("classify", "-", "-f", "jsonl", stdin=text).records[0]["sentence"] == text


def test_a_rerun_leaves_no_stale_trace_and_touches_nothing_else(cli):
    cli("classify", "-", stdin=f"{ENGLISH}\n" * 3)
    (TRACES / "out9.txt").write_text("mine")
    (TRACES / "out3.txt").write_text("my notes")
    assert cli("classify", "-", stdin=FRENCH).status == 0
    found = traces()
    assert found.pop("out1.txt").startswith(FRENCH)
    assert found == {"out9.txt": "mine", "out3.txt": "my notes"}

    before = traces()
    assert "out3.txt" in cli("classify", "-", stdin=f"{ENGLISH}\n" * 3).error
    assert "is also an input" in cli("classify", TRACES / "out1.txt").error
    assert traces() == before


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_run_that_fails_midway_changes_nothing(cli, monkeypatch, failure):
    cli("classify", "-", stdin=f"{ENGLISH}\n" * 3)
    before = traces(), sorted(TRACES.iterdir())

    def failing(trace):
        yield "half"
        if trace.text == GERMAN:
            raise failure

    monkeypatch.setattr(classify, "trace_text", failing)
    run = cli("classify", "-", stdin=f"{FRENCH}\n{GERMAN}")
    assert run.status == (1 if isinstance(failure, OSError) else 130)
    assert (traces(), sorted(TRACES.iterdir())) == before


@pytest.mark.parametrize(
    ("below", "above"),
    [("1\n" * 10_000, "1\n" * 10_001), ("1" * 10**6, "1" * 10**6 + "\n1")],
    ids=["sentences", "characters"],
)
def test_limits(cli, below, above):
    assert "--no-traces" in cli("classify", "-", stdin=above).error
    rows = cli("classify", "-", "--no-traces", "-f", "jsonl", stdin=above).records
    assert len(rows) == len(above.split())
    assert not Path("output").exists()
    assert cli("classify", "-", "-f", "tsv", stdin=below).status == 0
    assert len(traces()) == len(below.split())


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (None, [], "cannot read in.txt"),
        (b"", [], "in.txt is empty"),
        (b"\xef\xbb\xbf \r\n", ["--no-traces", "-f", "tsv"], "in.txt is empty"),
        (b"ok\ncaf\xe9", [], "in.txt, line 2"),
        (b"ok", ["-l", "en,frnch"], "did you mean fr (French)"),
        (b"ok", ["-o", "in.txt"], "cannot write in"),
        (b"ok", ["--model", "in.txt"], "not a langid-ngram model"),
        (b"ok", ["--delta", "0"], "delta"),
    ],
)
def test_bad_input(cli, content, options, message):
    if content is not None:
        Path("in.txt").write_bytes(content)
    run = cli("classify", "in.txt", *options)
    assert message in run.error
    assert run.stdout == ""


@pytest.mark.parametrize("command", ["classify", "detect", "evaluate"])
@pytest.mark.parametrize(("name", "remedy"), [("a.DOCX", ".txt"), ("a.xls", ".csv")])
def test_an_office_file_is_refused_with_the_way_to_save_it(cli, command, name, remedy):
    Path(name).write_bytes(b"PK\x03\x04\xff")
    assert f"save it as {remedy}" in cli(command, name).error


def test_a_spreadsheet_s_column_loses_its_quotes_and_empty_cells(cli):
    Path("in.csv").write_bytes(b'"Yes, ""sir""",\r\n,\r\n,Good day\r\n"Oh," I said, "no"\r\n')
    rows = cli("classify", "in.csv", "-f", "jsonl").records
    assert [row["sentence"] for row in rows] == ['Yes, "sir"', "Good day", '"Oh," I said, "no"']


def test_the_keys_of_records_are_not_classified(cli):
    Path("in.jsonl").write_text('{"text": "Hallo"}')
    assert "--column" in cli("classify", "in.jsonl").error


def test_a_wrong_encoding_is_not_suggested_again(cli):
    assert cli("classify", "-", "--encoding", "cp1252", stdin="”").error.endswith("utf-8")


def test_another_encoding(cli):
    run = cli("classify", "-", "--encoding", "cp1252", "-f", "jsonl", stdin=GERMAN.encode("cp1252"))
    assert run.records[0]["sentence"] == GERMAN

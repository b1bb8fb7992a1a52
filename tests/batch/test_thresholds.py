import pickle
from pathlib import Path

import pytest

from langid_ngram import Detector, InputError

LEAST = {"*": 0.5, "fr": 0.95, "de": 0.0}
UND = ("und", 0.0, "Zyyy")


def expected(detector, texts):
    results = detector.detect_many(texts)
    assert any(result.language == "fr" and 0.5 < result.confidence < 0.95 for result in results)
    assert any(result.language == "de" and result.confidence < 0.5 for result in results)
    return [r if r.confidence >= LEAST.get(r.language, LEAST["*"]) else UND for r in results]


def test_each_language_has_its_own(detector, texts):
    choosy, answers = Detector(min_confidence=LEAST), expected(detector, texts)
    assert [choosy.detect(text) for text in texts] == answers
    assert [choosy.rank(text)[0] for text in texts] == answers
    assert [choosy.explain(text).result for text in texts[::5]] == answers[::5]
    assert pickle.loads(pickle.dumps(choosy)).detect_many(texts) == answers


@pytest.mark.parametrize("order", [1, -1])
def test_the_narrowest_tag_counts(order):
    choosy = Detector(min_confidence=dict([("zh", 1), ("zh-Hant", 0.1)][::order]))
    assert choosy.detect("這個軟體很好用").language == "zh"
    assert choosy.detect("这个软件很好用").language == "und"


@pytest.mark.parametrize(
    ("least", "message"),
    [({"frr-x": 0.5}, "unknown language"), ({"fr": 90}, "for fr must be"), ("0.9", "from 0 to 1")],
)
def test_the_library_refuses(least, message):
    with pytest.raises(InputError, match=message):
        Detector(min_confidence=least)


@pytest.mark.parametrize(
    ("argument", "content"),
    [
        ("0.5,fr=0.95,de=0", None),
        ("French=95%; de=0; *=.5", None),
        ("least.txt", "# Tuned in May\n* 0.5\nfr 0.95\nde 0\n"),
        ("least.csv", "\ufefflanguage;count;threshold\r\nfr;9;0,95\r\nde;2;0\r\n*;1;0,5\r\n"),
        ("least.json", '{"*": 0.5, "fr": 0.95, "de": 0}'),
    ],
)
def test_on_the_command_line(cli, detector, texts, argument, content):
    if content:
        Path(argument).write_bytes(content.encode())
    answers, lines = expected(detector, texts), "\n".join(texts) + "\n"
    run = cli("detect", "--min-confidence", argument, "--unsure", "und", "-f", "jsonl", stdin=lines)
    assert [tuple(record.values()) for record in run.records] == answers
    assert not run.stderr
    kept = cli("detect", "--min-confidence", argument, stdin=lines).stdout.splitlines()
    assert kept == [text for text, answer in zip(texts, answers, strict=True) if answer != UND]


def test_unsure_rows_are_sorted_as_und(cli, sentences):
    lines = f"{sentences['fr']}\n{sentences['de']}\n"
    cli("detect", "--min-confidence", "fr=1", "--unsure", "und", "--split", "-o", "o", stdin=lines)
    assert sorted(path.name for path in Path("o").glob("*.txt")) == ["de.txt", "und.txt"]


@pytest.mark.parametrize("repeats", [1, 9000])
def test_whole_files(cli, sentences, repeats):
    Path("a.txt").write_text(f"{sentences['fr']}\n" * repeats, "utf-8")
    asked = "detect", "a.txt", "--per-file", "--fields", "language", "-f", "jsonl"
    assert cli(*asked, "--min-confidence", "fr=1").records == []
    assert cli(*asked, "--min-confidence", "de=1").records == [{"language": "fr"}]
    unsure = cli(*asked, "--min-confidence", "fr=1", "--unsure", "und")
    assert unsure.records == [{"language": "und"}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--unsure und", "needs --min-confidence"),
        ("--min-confidence 0.9 --unsure und --rejects r.txt", "leaves none for --rejects"),
        ("--min-confidence 0,9", "a point, not a comma"),
        ("--min-confidence fr=0,1", "a point, not a comma"),
        ("--min-confidence high", "such as 0.9"),
        ("--min-confidence 0.5,0.6", "two thresholds are given for the other languages"),
        ("--min-confidence fr=0.5,French=0.6", "two thresholds are given for fr"),
        ("--min-confidence fr=90", "for fr must be from 0 to 1"),
        ("--min-confidence frnch=0.9", "did you mean fr"),
        ("--min-confidence missing.csv", "missing.csv"),
    ],
)
def test_slips(cli, arguments, message):
    run = cli("detect", "--text", "hello", *arguments.split())
    assert run.status in (1, 2)
    assert message in run.stderr

import csv
import gzip
import json
from pathlib import Path

import pytest

from langid_ngram import detect

FRENCH = "Les enfants jouent dans le jardin."
LABELLED = f"""\
fr\t{FRENCH}
fr\tNous avons raté le dernier bus et nous sommes rentrés chez nous à pied.
fr\t12345
en\t{FRENCH}
qqq\t{FRENCH}
"""


def test_figures(cli):
    rows = cli("evaluate", "-", "-f", "jsonl", stdin=LABELLED).records
    figures = {(r["model"], r["measure"], r["group"]): (r["texts"], r["value"]) for r in rows}
    expected = {
        ("full", "accuracy", None): (5, 2 / 5),
        ("full", "mean_accuracy", None): (5, 2 / 9),
        ("full", "accuracy_by_language", "fr"): (3, 2 / 3),
        ("full", "accuracy_by_length", "1-10"): (1, 0),
        ("full", "accuracy_by_length", "21-50"): (3, 1 / 3),
        ("full", "confusion", "fr>und"): (1, 1 / 3),
        ("full", "bin_accuracy", "0.9-1.0"): (4, 1 / 2),
        ("full", "precision_by_language", "fr"): (4, 2 / 4),
        ("full", "precision_by_language", "en"): (0, 0),
        ("full", "f1_by_language", "fr"): (3, 4 / 7),
        ("full", "false_positive_rate_by_language", "fr"): (2, 1),
        ("full", "macro_f1", None): (5, 4 / 21),
        ("full", "coverage_at_threshold", "0.9"): (5, 4 / 5),
        ("full", "precision_at_threshold", "0.9"): (4, 1 / 2),
        ("bigram", "accuracy", None): (4, 2 / 4),
        ("unigram", "confusion", "en>fr"): (1, 1),
    }
    for key, value in expected.items():
        assert figures[key] == pytest.approx(value), key


def test_report(cli):
    output = cli("evaluate", "-", stdin=LABELLED).stdout
    for part in ["by language", "by length", "Worst confusions", "calibration", "wrong: qqq."]:
        assert part in output
    assert "fr French 3 50.0 66.7 57.1 100 " in " ".join(output.split())
    assert "only on the 4 texts in those, where the full model gets 50.0% right" in output


def test_a_file_with_nothing_for_the_letter_models_or_the_calibration(cli):
    assert "They had none to score" in cli("evaluate", "-", stdin="und\t123").stdout


def test_min_confidence_gives_what_the_thresholds_promise(cli, root):
    def figures(*options):
        rows = cli("evaluate", root / "input/labelled.tsv", "-f", "jsonl", *options).records
        return {(row["measure"], row["group"]): row["value"] for row in rows}

    promised = figures()["coverage_at_threshold", "0.99"]
    assert 0 < promised < 1
    assert figures("--min-confidence", 0.99)["coverage_at_threshold", "0.0"] == promised


def test_min_confidence_may_differ_by_language(cli):
    def recalls(least):
        texts = f"fr\t{FRENCH}\nen\tThe train is running late today.\n"
        rows = cli("evaluate", "-", "-f", "jsonl", "--min-confidence", least, stdin=texts).records
        return {
            row["group"]: row["value"]
            for row in rows
            if (row["model"], row["measure"]) == ("full", "accuracy_by_language")
        }

    Path("least.csv").write_text("language,threshold\nen,1\n")
    assert recalls("0.5,fr=1") == {"en": 1, "fr": 0}
    assert recalls("least.csv") == {"en": 0, "fr": 1}
    assert cli("evaluate", "-", "--min-confidence", "1.5", stdin=LABELLED).status == 2


@pytest.mark.parametrize("name", ["set.jsonl", "set.json", "set.txt", "-"])
def test_json_needs_no_options(cli, name):
    pairs = (line.split("\t") for line in LABELLED.splitlines())
    rows = [{"Text": text, "label": tag, "note": "checked"} for tag, text in pairs]
    content = json.dumps(rows) if name == "set.json" else "\n".join(map(json.dumps, rows))
    Path(name).write_text(content)
    expected = cli("evaluate", "-", stdin=LABELLED).stdout
    assert cli("evaluate", name, stdin=content).stdout == expected
    assert cli("evaluate", name, "--label-column", "label", stdin=content).stdout == expected


def test_mistakes_come_in_order_with_their_lines(cli):
    Path("set.tsv").write_text(f"lang\ttext\n{LABELLED}fr\t=1+2\n", "utf-8")
    assert "4 mistakes" in cli("evaluate", "set.tsv", "--mistakes", "out/wrong.csv").stderr
    sure = str(detect(FRENCH).confidence)
    assert list(csv.reader(Path("out/wrong.csv").read_text("utf-8").splitlines())) == [
        ["language", "answer", "confidence", "file", "line", "text"],
        ["fr", "und", "0.0", "set.tsv", "4", "12345"],
        ["en", "fr", sure, "set.tsv", "5", FRENCH],
        ["qqq", "fr", sure, "set.tsv", "6", FRENCH],
        ["fr", "und", "0.0", "set.tsv", "7", "'=1+2"],
    ]


def test_mistakes_keep_their_text_and_can_be_scored_again(cli):
    text = f'"{FRENCH}"\n\t\x1b\ud800!'
    record = json.dumps({"text": text, "lang": "de"})
    cli("evaluate", "-", "--mistakes", "wrong.jsonl.gz", stdin=record)
    assert json.loads(gzip.decompress(Path("wrong.jsonl.gz").read_bytes()))["text"] == text
    assert cli("evaluate", "wrong.jsonl.gz", "-f", "jsonl").records[0]["value"] == 0


def test_a_macrolanguage_s_member_is_no_mistake(cli):
    cantonese = "佢哋今日冇嚟，我唔知點解佢哋唔講畀我聽"
    assert detect(cantonese).language == "yue"
    cli("evaluate", "-", "--mistakes", "wrong.tsv", stdin=f"zh\t{cantonese}")
    assert Path("wrong.tsv").read_text().count("\n") == 1


def test_mistakes_spare_the_input_and_other_formats(cli):
    Path("set.tsv").write_text(LABELLED, "utf-8")
    assert "also an input" in cli("evaluate", "set.tsv", "--mistakes", "./set.tsv").error
    assert "cannot write" in cli("evaluate", "set.tsv", "--mistakes", "set.tsv/a.tsv").error
    for name in ("wrong.xlsx", "-", ""):
        assert cli("evaluate", "set.tsv", "--mistakes", name).status == 2
    assert Path("set.tsv").read_text("utf-8") == LABELLED

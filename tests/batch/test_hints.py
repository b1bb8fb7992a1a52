import csv
import json
from pathlib import Path

import pytest

from langid_ngram import Detector

WORD = "motor"
# Each cell, and the hint that it stands for.
CELLS = {
    "de-AT": "de",
    "": None,
    "pl,en-US;q=0.1": "pl,en;q=0.1",
    " pt_BR.UTF-8 ": "pt",
    "unknown": None,
    "NA": None,
}
RECORDS = [{"text": WORD, "locale": cell} for cell in CELLS]


def write_records(name, needs):
    path = Path(name)
    if path.suffix == ".json":
        path.write_text(json.dumps(RECORDS, indent=1))
    elif path.suffix == ".jsonl":
        filled = ({key: cell for key, cell in record.items() if cell} for record in RECORDS)
        path.write_text("".join(json.dumps(record) + "\n" for record in filled))
    elif path.suffix == ".parquet":
        pa = needs("pyarrow")
        locales = pa.array([cell or None for cell in CELLS]).dictionary_encode()
        table = pa.table({"text": [WORD] * len(CELLS), "locale": locales})
        needs("pyarrow.parquet").write_table(table, name)
    elif path.suffix == ".xlsx":
        book = needs("openpyxl").Workbook()
        for row in [["text", "locale"], *([WORD, cell or None] for cell in CELLS)]:
            book.active.append(row)
        book.save(name)
    else:
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([["text", "locale"], *([WORD, cell] for cell in CELLS)])


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "json", "parquet", "xlsx"])
@pytest.mark.parametrize("usual", [None, "it"])
def test_each_record_has_its_own_hint(cli, detector, needs, suffix, usual):
    write_records(name := f"in.{suffix}", needs)
    job = ["detect", name, "-c", "text", *(["--hint", usual] if usual else []), "--hint-column"]
    assert cli(*job, "Locale", "-o", "out.xlsx").status == 0
    _, *rows = needs("openpyxl").load_workbook("out.xlsx").active.values
    expected = [detector.detect(WORD, hint or usual)[:2] for hint in CELLS.values()]
    assert [row[-2:] for row in rows] == expected
    assert len({language for language, _ in expected}) == 4
    assert cli(*job, "language", "--summary").error.endswith(
        "has no column 'language'; its columns are: text, locale"
    )


def test_the_hint_reaches_every_field_and_is_not_judged(cli, detector, sentences):
    records = [
        {"a": WORD, "b": "", "user": {"speaks": ["pl", "xx"]}},
        {"a": "", "b": "", "user": {"speaks": sentences["en"]}},
    ]
    job = "-c a -c b --hint-column user.speaks --top 2 --spans --fields language,shares"
    first, second = cli("detect", *job.split(), stdin="\n".join(map(json.dumps, records))).records
    ranked = [result.language for result in detector.rank(WORD, 2, "pl")]
    assert [first["language"], first["language_2"]] == ranked
    assert first["a_language"] == first["spans"][0]["language"] == "pl"
    assert first["shares"] == {"pl": 1}
    assert (second["language"], second["shares"]) == ("und", {})


def test_a_hint_column_by_number(cli):
    job = "-c", 2, "--hint-column", 1, "--no-header", "--fields", "language"
    assert cli("detect", *job, stdin="pl,motor\nde,motor\n").stdout == "pl,motor,pl\nde,motor,de\n"


@pytest.mark.parametrize(
    "misuse", ["", "-c locale", "-c text --per-file", "-c 1 --no-header", "--lines"]
)
def test_a_hint_column_needs_records(cli, misuse):
    run = cli("detect", "--hint-column", "locale", *misuse.split())
    assert run.status == 2
    assert "--hint-column" in run.stderr


def test_a_rerun_notices_other_hints_and_an_edited_file_of_priors(cli, needs):
    write_records("in.csv", needs)

    def is_skipped(*options):
        run = cli("detect", "in.csv", "-c", "text", "-o", "out/", "--priors", "p.txt", *options)
        assert run.status == 0
        return "Skipped 1 file" in run.stderr

    for priors in ("pl=9", "cs=9"):
        Path("p.txt").write_text(priors)
        assert [is_skipped(), is_skipped()] == [False, True]
    expected = Detector(priors={"cs": 9}).detect(WORD)
    assert Path("out/in.csv").read_text().endswith(f",cs,{expected.confidence:.3f}\n")
    for options in (["--hint", "de"], ["--hint", "de", "--hint-column", "locale"]):
        assert [is_skipped(*options), is_skipped(*options)] == [False, True]

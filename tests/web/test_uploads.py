import bz2
import csv
import gzip
import io
import json
import lzma

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from langid_ngram.web import limits

ENGLISH = "The lighthouse keeper wrote home every Thursday."
FRENCH = "Les enfants jouent dans le jardin, jusqu'à la nuit."
NAMES = ["id", "author", "comment", "stars", "date"]
ROWS = [[1, "Ann", ENGLISH, 5, "2024-01-02"], [2, "Zoé", FRENCH, 3, "2024-01-03"]]
RECORDS = [dict(zip(NAMES, row, strict=True)) for row in ROWS]
LINES = f"{ENGLISH}\r\n\r\n{FRENCH}".encode()


def table(rows=(NAMES, *ROWS), separator=",", encoding="utf-8-sig"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def parquet():
    saved = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(RECORDS), saved)
    return saved.getvalue()


FILES_OF_RECORDS = {
    "a.csv": table(),
    "semicolons.csv": table(separator=";"),
    "titled.csv": table([["Reviews"], NAMES, *ROWS]),
    "A.TSV.GZ": gzip.compress(table(separator="\t")),
    "a.jsonl": "\n".join(map(json.dumps, RECORDS)).encode(),
    "a.json.bz2": bz2.compress(json.dumps(RECORDS, indent=1).encode()),
    "a.parquet": parquet(),
    "a.xlsx": workbook(One=[NAMES, *ROWS]),
    "a.xlsx.xz": lzma.compress(workbook(One=[NAMES, *ROWS])),
    "table.txt": table(),
}
TWO_SHEETS = workbook(Old=[NAMES, ROWS[0]], New=[NAMES, ROWS[1]])
COMMENT = {"column": "comment"}
TAKEN = [
    *((name, content, COMMENT) for name, content in FILES_OF_RECORDS.items()),
    ("a.txt", LINES, {}),
    ("a.txt.gz", gzip.compress(LINES), {}),
    ("prose.txt", f"{ENGLISH} {FRENCH}".encode(), {"split": True}),
    ("one column.csv", table([["text"], [FRENCH]]), {}),
    ("one column.xlsx", workbook(One=[["text"], [FRENCH]]), {}),
    ("whole.csv", table(), {"lines": True}),
    ("bare.csv", table(ROWS), {"column": "3", "header": False}),
    ("windows.csv", table(encoding="cp1252"), COMMENT | {"encoding": "cp1252"}),
    ("stray.txt", FRENCH.encode("cp1252"), {"errors": "replace"}),
    ("ragged.csv", table([NAMES, ["a", "b"], *ROWS]), COMMENT | {"on_error": "skip"}),
    ("sheets.xlsx", TWO_SHEETS, COMMENT | {"sheet": "New"}),
]
REFUSED = [
    *((name, content, {}) for name, content in FILES_OF_RECORDS.items()),
    ("a.csv", table(), {"column": "missing"}),
    ("a.csv", table(), COMMENT | {"sheet": "One"}),
    ("a.txt", LINES, {"encoding": "klingon"}),
    ("empty.txt", b"", {}),
    ("blank.csv", b"\n\n", {}),
    ("windows.txt", FRENCH.encode("cp1252"), {}),
    ("wide.txt", FRENCH.encode("utf-16"), {}),
    ("letter.docx", LINES, {}),
    ("scan.txt", b"%PDF-1.7 " + LINES, {}),
    ("picture.png", b"\x89PNG\r\n", {}),
    ("cut.txt.gz", gzip.compress(LINES)[:-9], {}),
    ("cut.xlsx", TWO_SHEETS[:-99], {}),
    ("ragged.csv", table([NAMES, ["a", "b"], *ROWS]), COMMENT),
    ("sheets.xlsx", TWO_SHEETS, COMMENT),
]


@pytest.fixture
def upload(client):
    def send(name, content, **options):
        return client.post("/classify/file", params={"name": name, **options}, content=content)

    return send


@pytest.fixture
def command(cli, tmp_path):
    def classify(name, content, **options):
        (tmp_path / name).write_bytes(content)
        flags = [
            {True: f"--{key}", False: f"--no-{key}"}.get(value, f"--{key}={value}")
            for key, value in options.items()
        ]
        flags = [flag.replace("_", "-") for flag in flags]
        return cli("classify", name, "--no-traces", "-f", "jsonl", *flags)

    return classify


def each(cases):
    return pytest.mark.parametrize("name, content, options", cases, ids=[one[0] for one in cases])


@each(TAKEN)
def test_it_takes_what_the_command_takes(upload, command, name, content, options):
    expected = command(name, content, **options).records
    assert expected
    assert upload(name, content, **options).json()["results"] == expected


@each(REFUSED)
def test_it_refuses_what_the_command_refuses(upload, command, name, content, options):
    refusal = upload(name, content, **options)
    assert refusal.status_code == 422
    assert name in refusal.json()["detail"] or "klingon" in refusal.json()["detail"]
    assert refusal.json()["detail"] in command(name, content, **options).error


@pytest.mark.parametrize("name", FILES_OF_RECORDS)
def test_a_refusal_lists_the_columns(upload, name):
    refusal = upload(name, FILES_OF_RECORDS[name]).json()
    assert refusal["columns"] == NAMES
    assert refusal["is_table"] == ("json" not in name and "parquet" not in name)


def test_listed_columns_keep_their_numbers(upload):
    content = workbook(One=[[None, *row] for row in (NAMES, *ROWS)])
    number = upload("a.xlsx", content).json()["columns"].index("comment") + 1
    results = upload("a.xlsx", content, column=number, header=True).json()["results"]
    assert [row["sentence"] for row in results] == [ENGLISH, FRENCH]


def test_a_refusal_lists_the_sheets(upload):
    assert upload("a.xlsx", TWO_SHEETS).json()["sheets"] == ["Old", "New"]


def test_what_was_skipped_is_named(upload):
    answer = upload("a.csv", table([NAMES, ["a", "b"], *ROWS]), on_error="skip", **COMMENT).json()
    assert "a.csv, line 2" in answer["notes"][0]


def test_candidates_and_a_hint_apply(upload):
    assert upload("a.txt", b"la casa", hint="ca").json()["results"][0]["full"] == "ca"
    assert upload("a.txt", b"la casa", languages="en,it").json()["results"][0]["full"] == "it"


def test_a_name_is_never_opened(upload, tmp_path):
    (path := tmp_path / "private.txt").write_text(ENGLISH)
    for name in (str(path), path.as_uri(), str(tmp_path / "*"), "-"):
        assert [row["sentence"] for row in upload(name, FRENCH).json()["results"]] == [FRENCH]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"colum": "a"}, "colum: Extra inputs"),
        ({"header": "maybe"}, "header: Input should be a valid boolean"),
        ({"column": "a", "lines": True}, "not both"),
        ({"column": "a", "header": False}, "takes a number"),
        ({"languages": "qqq"}, "unknown language 'qqq'"),
        ({"encoding": "base64"}, "unknown encoding"),
        ({"encoding": "a\0"}, "unknown encoding"),
    ],
)
def test_bad_options_are_told_the_cause(upload, options, cause):
    refusal = upload("a.txt", LINES, **options)
    assert refusal.status_code == 422
    assert cause in refusal.json()["detail"]


@pytest.mark.parametrize(
    ("name", "megabyte", "copies", "cause"),
    [
        ("a.xlsx.gz", b"\0" * 10**6, limits.MOST_UNPACKED_BYTES // 10**6 + 1, "once unpacked"),
        ("a.txt.gz", b"a\n" * 500_000, 1, "100,000 sentences"),
        ("a.txt.gz", b"a" * 999_999 + b"\n", 11, "10,000,000 characters"),
    ],
    ids=["bytes", "sentences", "characters"],
)
def test_a_small_file_that_unpacks_past_a_limit(upload, name, megabyte, copies, cause):
    refusal = upload(name, gzip.compress(megabyte) * copies)
    assert refusal.status_code == 413
    assert cause in refusal.json()["detail"]

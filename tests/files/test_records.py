"""Every command reads the same records, with the same options."""

import csv
import gzip
import io
import json
import random
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from langid_ngram.files import blocks

FR, DE = "Où est la gare, s'il vous plaît ?", "Ich weiß nicht, wo der Bahnhof ist."
ROWS = [{"id": 1, "language": "fr", "text": FR}, {"id": 2, "language": "de", "text": DE}]
NESTED = [{"language": row["language"], "post": {"body": row["text"]}} for row in ROWS]
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(0).randbytes(500)


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


CELLS = [list(row.values()) for row in ROWS]
FILES = {
    "a.csv": (table([ROWS[0], *CELLS]), "text"),
    "title.csv": (table([["Survey"], [], ROWS[0], *CELLS], ";"), "TEXT"),
    "numbered.csv": (table([ROWS[0], *CELLS]), "3"),
    "headless.csv": (table(CELLS), "3"),
    "headless.tsv": (table(CELLS, "\t"), "3"),
    "a.jsonl": (lines(ROWS), "text"),
    "case.jsonl": (lines(ROWS), "Text"),
    "nested.jsonl": (lines(NESTED), "post.body"),
    "array.json": (json.dumps(NESTED), "post.body"),
    "pretty.json": ("\ufeff" + json.dumps(ROWS, indent=2).replace("\n", "\r\n"), "text"),
    "spread.json": ("\n".join(json.dumps(row, indent=1) for row in ROWS), "text"),
    "nameless": (json.dumps(ROWS, indent=1), "text"),
    "nested.parquet": (NESTED, "post.body"),
}


@pytest.fixture(params=FILES)
def records(request, cli, needs):
    content, column = FILES[request.param]
    if isinstance(content, str):
        Path(request.param).write_bytes(content.encode())
    else:
        needs("pyarrow.parquet").write_table(
            needs("pyarrow").Table.from_pylist(content), request.param
        )
    return request.param, "--column", column


def test_every_command_finds_the_same_texts(cli, records):
    Path("plain.txt").write_text(f"{FR}\n{DE}\n", "utf-8")
    commands = "detect --summary", "classify", "words count -k 0", "words score -m fr --sentences"
    for command in commands:
        assert cli(*command.split(), *records)[:2] == (0, cli(*command.split(), "plain.txt").stdout)
    Path("labelled.txt").write_text(f"fr\t{FR}\nde\t{DE}\n", "utf-8")
    label = ["--label-column", 2] if "headless" in records[0] else []
    assert cli("evaluate", *records, *label)[:2] == (0, cli("evaluate", "labelled.txt").stdout)


@pytest.mark.parametrize("command", ["detect", "classify", "words count", "words score"])
def test_every_command_asks_for_the_column(cli, records, command):
    assert "--column" in cli(*command.split(), records[0]).error


def test_a_table_s_columns_are_listed_and_its_lines_can_be_had(cli):
    Path("s.csv").write_text("id,status,comment\n1,open,\n2,done,Merci beaucoup\n")
    assert "(id, status, comment)" in cli("classify", "s.csv").error
    assert len(cli("classify", "s.csv", "--lines", "-f", "jsonl").records) == 3
    [row] = cli("classify", "s.csv", "-c", "comment", "-f", "jsonl").records
    assert (row["line"], row["sentence"]) == (3, "Merci beaucoup")


@pytest.mark.parametrize("name", ["s.csv", "s.jsonl"])
def test_several_columns_all_count(cli, name):
    rows = [{"a": FR, "b c": DE * 3}, {"a": FR, "b c": ""}]
    is_table = name == "s.csv"
    Path(name).write_text(
        table([rows[0], *map(dict.values, rows)]) if is_table else lines(rows), "utf-8"
    )
    columns = [name, "-c", "a", "-c", "b c"]
    run = cli("detect", *columns, "--fields", "language")
    found = list(csv.DictReader(io.StringIO(run.stdout))) if is_table else run.records
    assert [[row[key] for key in ("a_language", "b_c_language")] for row in found] == [
        ["fr", "de"],
        ["fr", "und"],
    ]
    assert found[0]["language"] == cli("detect", "-t", f"{FR}\n\n{DE * 3}").stdout[:2]
    assert found[1]["language"] == "fr"
    found = cli("classify", *columns, "-f", "jsonl").records
    assert [(row["column"], row["full"]) for row in found] == [
        ("a", "fr"),
        ("b c", "de"),
        ("a", "fr"),
    ]
    assert "bahnhof" in cli("words", "count", *columns).stdout
    assert "--column for each" in cli("detect", name, "-c", "a,b c").error


def test_repeated_texts_and_lists_all_count(cli):
    scored = cli("words", "score", "-t", "One.", "-t", "Two.", "-f", "jsonl").records
    assert [row["sentence"] for row in scored] == ["One.", "Two."]
    Path("a").write_text("red")
    Path("b").write_text("green")
    run = cli(
        "words",
        "count",
        "-",
        "--exclude",
        "a",
        "--exclude",
        "b",
        "-f",
        "jsonl",
        stdin="red green blue",
    )
    assert [row["ngram"] for row in run.records] == ["blue"]


@pytest.mark.parametrize(
    ("data", "options", "output"),
    [
        ("2,Bonjour\n3,Guten Morgen\n", [], "2,Bonjour,fr\n3,Guten Morgen,de\n"),
        ("Title\nx;Bonjour\ny;Guten Morgen\n", [], "Title\nx;Bonjour;fr\ny;Guten Morgen;de\n"),
        ("id,words\n1,Bonjour\n", [], "id,words,language\n1,Bonjour,fr\n"),
        ("n/a,Bonjour\n1,Bonjour\n", [], "n/a,Bonjour,fr\n1,Bonjour,fr\n"),
        ("1,2\nx,Bonjour\n", [], "1,2,language\nx,Bonjour,fr\n"),
        ("who,what\nx,Bonjour\n", ["--header"], "who,what,language\nx,Bonjour,fr\n"),
        ("id,Bonjour\n1,Bonjour\n", ["--no-header"], "id,Bonjour,fr\n1,Bonjour,fr\n"),
    ],
)
def test_a_column_by_number(cli, data, options, output):
    assert cli("detect", "-c", 2, "--fields", "language", *options, stdin=data) == (0, output, "")


def test_a_first_row_that_may_be_a_header_is_not_guessed_at(cli):
    assert "--no-header" in cli("detect", "-c", 2, stdin="id,What did you like?\n1,Tout\n").error


def test_a_number_beyond_the_columns_is_a_name(cli):
    data = "who,2024\nx,Bonjour\n"
    assert cli("detect", "-c", 2024, "--fields", "language", stdin=data).stdout.endswith(",fr\n")
    assert "no column '3'" in cli("detect", "-c", 3, stdin=data).error


values = st.recursive(
    st.none() | st.integers() | st.floats(allow_nan=False) | st.text(st.sampled_from('é"\\],{\n ')),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("k"), inner),
    max_leaves=3,
)


@given(
    rows=st.lists(st.tuples(st.sampled_from([FR, DE]), values), min_size=1, max_size=4),
    indent=st.sampled_from([None, 2]),
    block=st.sampled_from([3, 40, 1 << 20]),
)
@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_json_array_stays_one(cli, monkeypatch, rows, indent, block):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", block)
    records = [{"text": text, "more": more} for text, more in rows]
    data = json.dumps(records, indent=indent, ensure_ascii=False)
    Path("a.json").write_text(data, "utf-8")
    job = ["detect", "a.json", "-c", "text", "--fields", "language", "-j", 1]
    labelled = [row | {"language": "fr" if row["text"] == FR else "de"} for row in records]
    output = cli(*job).stdout
    assert json.loads(output) == cli(*job, "-f", "jsonl").records == labelled
    for added in (',"language":"fr"', ',"language":"de"'):
        output = output.replace(added, "")
    assert output[:-3] == data[:-1].rstrip()
    assert json.loads(cli(*job, "--keep", "de").stdout) == [r for r in labelled if r["text"] == DE]


@pytest.mark.usefixtures("any_block_size")
@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("", "never closed"),
        (',\n{"text": "cut', "line 3: not JSON"),
        ('\n{"text": "b"}]', "line 3: not JSON"),
        (",\n]", "line 3: not JSON"),
        (",\n\n12345678]", "line 4: not a JSON object"),
    ],
)
def test_a_broken_json_array_is_placed(cli, rest, message):
    Path("a.json").write_text('[\n{"text": "a"}' + rest)
    assert message in cli("detect", "a.json", "-c", "text", "-o", "out.json").error
    assert not Path("out.json").exists()


@pytest.mark.usefixtures("any_block_size")
@pytest.mark.parametrize(
    ("name", "data", "good"),
    [
        ("a.txt", b"Bonjour\n\xff\nBonjour\n\xfe", [1, 3]),
        ("a.jsonl", b'{"t":"Bonjour"}\n{"t":\n{"t":"\xff"}\n{"t":"Bonjour"}\n', [1, 4]),
        ("a.json", b'[{"t":"Bonjour"},\n5,\n{"t":"\xff"},\n{"t":"Bonjour"}]', [1, 4]),
        ("a.csv", b'i,t\n1,Bonjour\n2,a,b\n3,"x\n\xff"\n4,Bonjour\n', [2, 6]),
        ("a.csv", b'i,t\n1,"a"b\n2,Bonjour\n3,"open\n4,Bonjour\n', [3, 5]),
    ],
)
def test_broken_records_stop_the_job_or_are_named_and_skipped(cli, name, data, good):
    Path(name).write_bytes(data)
    job = [name, *["-c", "t"] * (name != "a.txt")]
    for command in ("detect --summary", "classify", "words count"):
        assert cli(*command.split(), *job).error.startswith(f"{name}, line ")
        run = cli(*command.split(), *job, "--on-error", "skip")
        assert run.status == 0
        assert run.stderr.count(f"Skipped: {name}, line ") == 2
        assert "Skipped 2 broken records" in run.stderr
    found = cli("classify", *job, "--on-error", "skip", "-f", "jsonl").records
    assert [(row["line"], row["sentence"]) for row in found] == [(n, "Bonjour") for n in good]
    assert cli("detect", *job, "--on-error", "skip").stdout.count("fr") == 2


@pytest.mark.parametrize(
    "command", ["detect", "detect -o out/", "classify", "words count", "evaluate"]
)
def test_one_picture_need_not_stop_a_folder(cli, command):
    Path("in").mkdir()
    Path("in/a.txt").write_bytes(PNG)
    assert "in/a.txt is a picture" in cli(*command.split(), "in", "--on-error", "skip").error
    Path("in/b.txt").write_text(f"fr\t{FR}\n", "utf-8")
    assert "in/a.txt" in cli(*command.split(), "in", "--errors", "replace").error
    for _ in range(2):
        run = cli(*command.split(), "in", "absent.txt", "--on-error", "skip")
        assert run.status == 0
        assert all(part in run.stderr for part in ("in/a.txt", "absent.txt", "2 unreadable files"))
    assert [path.name for path in Path().glob("out/*.txt")] == ["b.txt"] * ("out/" in command)


def test_a_failure_to_write_is_never_skipped(cli):
    for name in ("a.txt", "b.txt"):
        Path(name).write_text("Bonjour")
    assert "cannot write" in cli("detect", "?.txt", "-o", "a.txt/x.txt", "--on-error", "skip").error


@pytest.mark.parametrize("command", ["detect", "classify", "words count", "evaluate"])
def test_what_is_not_text_is_named(cli, sentences, command):
    for text in (*sentences.values(), "नमस्ते दुनिया, आप कैसे हैं?", "مرحبا بالعالم"):
        for encoding in ("utf-16-le", "utf-16-be", "utf-16"):
            run = cli(*command.split(), "-", stdin=f"{text}\r\n{text}\r\n".encode(encoding))
            assert "--encoding utf-16" in run.error, (text, encoding)
    assert "binary" in cli(*command.split(), "-", stdin=PNG[16:]).error
    warc = b"WARC/1.0\r\nWARC-Type: warcinfo\r\n\r\n"
    assert "WARC" in cli(*command.split(), "-", stdin=warc).error


@pytest.mark.parametrize("name", ["out.xls", "out.docx", "out.zip"])
def test_no_file_gets_a_name_that_lies(cli, name):
    assert "cannot be written" in cli("detect", "-t", "Bonjour", "-o", name).error


def test_rows_carry_their_file_and_line(cli):
    Path("=a.txt").write_text("Bonjour\n\nGuten Morgen\n")
    Path("b.csv").write_text('t\n"Bon\njour"\nBonjour\n')
    run = cli("detect", "=a.txt", "--keep", "de", "--fields", "file,line,text")
    assert run.stdout == "'=a.txt\t3\tGuten Morgen\n"
    run = cli("detect", "b.csv", "-c", "t", "--fields", "file,line")
    assert run.stdout == 't,file,line\n"Bon\njour","b.csv",2\nBonjour,"b.csv",4\n'
    found = cli("classify", "=a.txt", "-", "-f", "jsonl", stdin="Hello").records
    assert [(row["file"], row["line"]) for row in found][1:] == [
        ("=a.txt", 3),
        ("standard input", 1),
    ]


@pytest.mark.parametrize(
    ("suffix", "data"), [("csv", "t\nBonjour\n"), ("jsonl", '{"t":"Bonjour"}')]
)
def test_partitions_become_columns_of_a_shared_output(cli, suffix, data):
    for folder in ("year=2020/city=S%C3%A3o%2C%25s", "year=__HIVE_DEFAULT_PARTITION__/city=x"):
        Path("in", folder).mkdir(parents=True)
        Path("in", folder, f"a.{suffix}").write_text(data)
    run = cli("detect", "in", "-c", "t", "--fields", "language")
    found = run.records if suffix == "jsonl" else csv.DictReader(io.StringIO(run.stdout))
    years = [2020, None] if suffix == "jsonl" else ["2020", ""]
    assert list(found) == [
        {"t": "Bonjour", "year": year, "city": city, "language": "fr"}
        for year, city in zip(years, ["São,%s", "x"], strict=True)
    ]


def test_a_file_that_breaks_keeps_what_came_before_only_if_asked(cli):
    whole = gzip.compress(b"t\nBonjour\n")
    Path("a.csv.gz").write_bytes(whole + whole[:12])
    Path("b.csv.gz").write_bytes(gzip.compress(b"t\n") + whole[:5])
    job = ["-c", "t", "-o", "out.csv", "--fields", "language"]
    assert "a.csv.gz: it does not decompress" in cli("detect", "a.csv.gz", *job).error
    run = cli("detect", "b.csv.gz", *job, "--on-error", "skip")
    assert "b.csv.gz: it does not decompress" in run.error
    assert not Path("out.csv").exists()
    assert (
        "1 text before that could be read"
        in cli("detect", "a.csv.gz", *job, "--on-error", "skip").stderr
    )
    assert Path("out.csv").read_text().startswith("t,language\nBonjour,fr\n")


@pytest.mark.parametrize("empty", [None, []])
@pytest.mark.parametrize("command", ["detect", "classify"])
def test_a_null_on_the_way_does_not_hide_a_mistyped_column(cli, command, empty):
    Path("a.jsonl").write_text(lines([*NESTED, {"post": empty}]).replace("language", "x"))
    assert "post.body" in cli(command, "a.jsonl", "-c", "post.bdy").error
    Path("b.jsonl").write_text(lines([{"post": empty, "id": 1}]))
    assert cli(command, "a.jsonl", "b.jsonl", "-c", "post.body").status == 0
    assert "no column" in cli(command, "b.jsonl", "-c", "id.body").error


def test_rows_inside_one_object_are_explained(cli):
    Path("a.json").write_text(json.dumps({"data": ROWS}))
    assert "is one record" in cli("detect", "a.json", "-c", "text").error
    assert "bahnhof" in cli("words", "count", "a.json", "-c", "data.text").stdout


@pytest.mark.parametrize("command", ["detect", "classify", "words count"])
def test_a_table_without_a_name_is_known_by_its_header(cli, command):
    assert "--column" in cli(*command.split(), "-", stdin="id,status,comment\n1,open,Merci\n").error
    for prose in ("Well, no comment, then", "en\ttext", "yes,no,maybe"):
        assert cli(*command.split(), "-", stdin=prose).status == 0


@pytest.mark.parametrize(
    ("first", "options", "rows"),
    [
        ("Comments", [], 1),
        ("Bonjour", [], 2),
        ("Avis", ["--header"], 1),
        ("text", ["--no-header"], 2),
    ],
)
def test_the_heading_of_an_only_column(cli, first, options, rows):
    Path("a.csv").write_text(f"{first}\nGuten Morgen\n")
    found = cli("classify", "a.csv", *options, "-f", "jsonl").records
    assert [row["line"] for row in found] == [1, 2][-rows:]


def test_options_that_cannot_apply_are_refused(cli):
    Path("a.csv").write_text("t\nBonjour\n")
    assert cli("detect", "a.csv", "-c", "t", "--no-header").status == 2
    assert "--sheet" in cli("detect", "a.csv", "-c", "t", "--sheet", "March").error
    assert "never compressed" in cli("words", "train", "a.csv", "-o", "a.model.gz").error


def test_a_data_set_s_unnamed_and_empty_parts(cli):
    Path("in").mkdir()
    for name, rows in {
        "a.jsonl": ROWS,
        "part-00000": ROWS,
        "z.jsonl": [],
        "~$a.xlsx": ROWS,
    }.items():
        Path("in", name).write_text(lines(rows))
    found = cli("evaluate", "in", "-c", "text", "-f", "jsonl").records
    assert {row["texts"] for row in found if row["model"] == "full" and not row["group"]} == {4}


def test_a_field_in_another_letter_case_loses_no_records(cli, any_block_size):
    Path("a.jsonl").write_text(lines([{"Text": FR}] * 30).rstrip())
    assert len(cli("detect", "a.jsonl", "-c", "text").records) == 30


@pytest.mark.parametrize("separator", "\t,;")
def test_a_third_column_is_not_taken_for_text(cli, separator):
    Path("a.txt").write_text(table([["fr", FR, "checked"], ["de", DE, ""]], separator), "utf-8")
    assert "--column 2 --label-column 1" in cli("evaluate", "a.txt").error
    assert cli("evaluate", "a.txt", "-c", 2, "--label-column", 1).status == 0


def test_a_workbook_on_standard_input(cli):
    Path("a.csv").write_text("t\nBonjour\n")
    assert cli("detect", "a.csv", "-c", "t", "--prefix", "x", "-o", "a.xlsx").status == 0
    run = cli("detect", "-c", "t", "-f", "jsonl", stdin=Path("a.xlsx").read_bytes())
    assert [row["language"] for row in run.records] == ["fr"]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.json", b'[{"t": "Bonjour"}, {"t": "cu'),
        ("a.json", b'[{"t": "Bonjour"}, oops, {"t": "Guten Morgen"}]'),
        ("a.jsonl.gz", gzip.compress(b'{"t": "Bonjour"}\n') + b"garbage"),
    ],
    ids=range(3),
)
def test_the_records_just_before_a_break_are_kept(cli, name, data):
    Path(name).write_bytes(data)
    Path("empty.json").touch()
    run = cli("detect", "empty.json", name, "-c", "t", "--on-error", "skip", "-f", "jsonl")
    assert [row["language"] for row in run.records] == ["fr"]

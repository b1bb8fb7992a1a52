"""Excel workbooks, in and out. XlsxWriter makes the inputs, and openpyxl reads the outputs."""

import csv
import datetime
import gzip
import io
import json
import re
import subprocess
import sys
import zipfile
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

FR = "Où est la gare, s'il vous plaît ? Je dois prendre le train ce soir."
EN = "The weather is lovely today, and we are going for a long walk."
DE = "Ich weiß nicht, wo der Bahnhof ist, aber ich kann jemanden fragen."
TABLE = [["id", "text"], [1, FR], [2, EN]]
LABELLED = [("id", "text", "language"), (1, FR, "fr"), (2, EN, "en")]
SHEET = "xl/worksheets/sheet1.xml"
DAY = datetime.datetime(2024, 2, 29)


@pytest.fixture
def make(needs, cli):
    """`make(rows, Other=rows)` writes in.xlsx. `finish` is given the workbook and its sheet."""
    needs("openpyxl")
    xlsxwriter = needs("xlsxwriter")

    def write(rows=TABLE, path="in.xlsx", finish=None, options=(), **others):
        with xlsxwriter.Workbook(path, {"default_date_format": "d/m/yy", **dict(options)}) as book:
            for name, cells in {"Data": rows, **others}.items():
                sheet = book.add_worksheet(name)
                for number, row in enumerate(cells):
                    sheet.write_row(number, 0, row)
            if finish:
                finish(book, book.worksheets()[0])

    return write


@pytest.fixture
def load(needs):
    return lambda path="out.xlsx", **options: needs("openpyxl").load_workbook(path, **options)


@pytest.fixture
def label(cli, load):
    """Labels files into out.xlsx, and gives its first sheet's values."""

    def run(*arguments):
        done = cli("detect", *arguments, "--fields", "language", "-o", "out.xlsx")
        assert done.status == 0, done.stderr
        return list(load(data_only=True).worksheets[0].values)

    return run


@pytest.fixture
def found(cli):
    """The row and the language of each record of in.xlsx."""

    def run(*arguments):
        done = cli("detect", "in.xlsx", *arguments, "-f", "jsonl", "--fields", "line,language")
        return [(record["line"], record["language"]) for record in done.records]

    return run


def parts(path):
    with zipfile.ZipFile(path) as package:
        return {name: package.read(name) for name in package.namelist()}


def rewrite(change, part=SHEET):
    content = parts("in.xlsx")
    changed = change(content.get(part, b""))
    assert changed != content.get(part)
    with zipfile.ZipFile("in.xlsx", "w", zipfile.ZIP_DEFLATED) as package:
        for name, data in (content | {part: changed}).items():
            package.writestr(name, data)


@pytest.mark.parametrize(
    ("rows", "arguments", "lines"),
    [
        (TABLE, ["-c", " TEXT"], [2, 3]),
        (TABLE, ["-c", "2"], [2, 3]),
        (TABLE[1:], ["-c", "2"], [1, 2]),
        ([["text"], [FR], [EN]], ["-c", "1", "--header"], [2, 3]),
        ([["Text"], [], *TABLE], ["-c", "text"], [4, 5]),
        ([["Survey"], [], *TABLE], ["-c", "2"], [4, 5]),
        ([["Survey"], ["text"], [FR], [], [EN]], ["-c", "text"], [3, 5]),
        ([["By", "Ann"], [], *TABLE], ["-c", "text"], [4, 5]),
        ([[], *([None, id, None, text] for id, text in TABLE)], ["-c", "text"], [3, 4]),
        ([[], *([None, id, None, text] for id, text in TABLE)], ["-c", "4"], [3, 4]),
    ],
)
def test_the_header_is_found(make, found, rows, arguments, lines):
    make(rows)
    assert found(*arguments) == list(zip(lines, ["fr", "en"], strict=True))


def test_a_cell_within_the_table_is_no_header(make, cli, found):
    make([["id", "body"], [1, "text"], [2, EN]])
    assert "its columns are: id, body" in cli("detect", "in.xlsx", "-c", "text").error
    assert "no column '3'" in cli("detect", "in.xlsx", "-c", "3").error
    assert len(found("-c", "2", "--no-header")) == 3


def test_a_sheet_is_chosen_only_if_no_other_could_be_meant(make, cli, found):
    make([["Read me"]], Jan=TABLE, Empty=[])
    assert found("-c", "text") == [(2, "fr"), (3, "en")]
    assert "(Data, Jan): name one with --sheet" in cli("detect", "in.xlsx", "-c", "1").error
    assert "none with the column 'body'" in cli("detect", "in.xlsx", "-c", "body").error
    make(Feb=[["text"], [DE]], Empty=[])
    assert "(Data, Feb): name one with --sheet" in cli("detect", "in.xlsx", "-c", "text").error
    assert found("-c", "text", "--sheet", "feb") == found("-c", "text", "--sheet", 2) == [(2, "de")]
    assert "are: Data, Feb, Empty" in cli("detect", "in.xlsx", "-c", "text", "--sheet", "x").error
    assert "is empty" in cli("detect", "in.xlsx", "-c", "text", "--sheet", "Empty").error


def test_the_other_commands_read_workbooks(make, cli):
    make([[None, FR], [], [None, EN]])
    rows = cli("classify", "in.xlsx", "-f", "jsonl").records
    assert [(row["line"], row["sentence"]) for row in rows] == [(1, FR), (3, EN)]
    make([["text", "more", "lang"], [FR, FR, "fr"], [EN, None, "xx yy"]])
    assert "(text, more, lang): name the column" in cli("classify", "in.xlsx").error
    assert len(cli("classify", "in.xlsx", "-c", "text", "-c", "more", "-f", "jsonl").records) == 3
    assert "line 3: expected a language tag" in cli("evaluate", "in.xlsx", "-c", "text").error


@pytest.mark.parametrize("options", [{}, {"date_1904": True}, {"constant_memory": True}])
def test_every_kind_of_cell_is_read(make, cli, options):
    def finish(book, sheet):
        sheet.write_rich_string("A2", "Où ", book.add_format({"bold": True}), "est")
        sheet.write_formula("H2", "=1/0", None, "#DIV/0!")
        sheet.write_formula("I2", '="a"&"b"', None, "ab")
        sheet.write("J2", 1.5, book.add_format({"num_format": "[h]:mm"}))
        sheet.write("K2", 0.25, book.add_format({"num_format": "0%"}))
        sheet.set_row(1, options={"hidden": True})

    row = [None, "007", 7, True, DAY, datetime.time(8, 30), "a\r\nb_x000D_\x01"]
    make([["text", *"bcdefghi", "b"], row], finish=finish, options=options)
    (record,) = cli("detect", "in.xlsx", "-c", "text", "-f", "jsonl").records
    assert list(record.values())[:-2] == [
        *("Où est", "007", 7, True, "2024-02-29", "08:30:00", "a\r\nb_x000D_\x01"),
        *("#DIV/0!", "ab", "36:00:00", 0.25),
    ]
    assert list(record)[9:11] == ["b_10", "column_11"]


def test_a_guide_to_pronunciation_is_not_text(make, cli):
    make([["text"], ["東京"]])
    guide = '東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh>'.encode()
    rewrite(lambda xml: xml.replace("東京</t>".encode(), guide), "xl/sharedStrings.xml")
    assert cli("detect", "in.xlsx", "-c", "text", "-f", "jsonl").records[0]["text"] == "東京"


def test_merged_cells_give_their_value_to_each_row(make, found, label):
    def finish(book, sheet):
        sheet.merge_range("B2:C3", FR)
        sheet.merge_range("A5:D5", "Total")

    make([["id", "text"], [1], [2], [3]], finish=finish)
    assert found("-c", "text") == [(2, "fr"), (3, "fr"), (4, "und"), (5, "und")]
    assert [row[4] for row in label("in.xlsx", "-c", "text")[:3]] == ["language", "fr", "fr"]


@pytest.mark.parametrize("stored", [b"<v>0</v>", b"<v/>", b""])
def test_a_formula_without_a_value_is_not_taken_for_empty(make, cli, found, stored):
    make([*TABLE, [3, "=B2"]])
    rewrite(lambda xml: xml.replace(b"</f><v>0</v>", b"</f> " + stored))
    assert "cell B4: its formula has no stored" in cli("detect", "in.xlsx", "-c", "text").error
    assert found("-c", "text", "--on-error", "skip") == [(2, "fr"), (3, "en")]
    assert "3\t'=B2\t" in cli("detect", "in.xlsx", "-c", "id").stdout


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml.replace(b'ref="A1:B3"', b'ref="A1"'),
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: xml.replace(b"><", b">\r\n  <").replace(b'"', b"'"),
        lambda xml: xml.replace(b"</row>", b"<extLst/></row>"),
    ],
    ids=["wrong dimension", "no addresses", "prefix", "indented", "extensions"],
)
def test_other_programs_xml_is_read_and_extended(make, label, load, change):
    make()
    rewrite(change)
    assert [row[:3] for row in label("in.xlsx", "-c", "text")] == LABELLED
    assert re.search(rb'dimension ref="A1:C3"', parts("out.xlsx")[SHEET])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:900]), "cut short"),
        (lambda path: path.write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600)), "without a password"),
        (lambda path: path.write_text("id,text\n"), "not an .xlsx workbook"),
        (lambda path: zipfile.ZipFile(path, "w").close(), "not an .xlsx workbook"),
        (lambda path: rewrite(lambda xml: xml[:-30]), "damaged"),
        (lambda path: rewrite(lambda xml: xml.replace(b"<v>3<", b"<v>99<")), "damaged"),
        (lambda path: rewrite(lambda xml: xml.replace(b"?>", b"?><!DOCTYPE a>")), "document type"),
        (lambda path: rewrite(lambda _: bytes(1 << 21), "padding"), "over the limit"),
    ],
)
def test_a_bad_file_is_refused(make, cli, monkeypatch, damage, message):
    make()
    monkeypatch.setattr("langid_ngram.files.xlsx.package.MOST_UNPACKED", 1 << 20)
    damage(Path("in.xlsx"))
    assert message in cli("detect", "in.xlsx", "-c", "text", "-o", "out.xlsx").error
    assert not Path("out.xlsx").exists()


def test_a_missing_extra_is_named(tmp_path):
    program = "import sys, langid_ngram.cli as cli; sys.modules['openpyxl'] = None; cli.main()"
    command = [sys.executable, "-c", program, "detect", "-t", FR, "-o", tmp_path / "out.xlsx"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.stderr == 'error: an .xlsx file needs: pip install "langid-ngram[excel]"\n'


def test_a_copy_differs_only_by_the_new_cells(make, label):
    def finish(book, sheet):
        sheet.write_formula("C2", "=A2*2", book.add_format({"num_format": "0.0"}), 2)
        sheet.write_comment("A1", "A comment")
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Data!$A$2:$A$3"})
        sheet.insert_chart("H2", chart)

    make([*TABLE, ["007", DE, None, DAY]], finish=finish, Notes=[["x"]])
    rows = label("in.xlsx", "-c", "text")
    assert rows[1] == (1, FR, 2, None, "fr")
    assert rows[3] == ("007", DE, None, DAY, "de")
    after = parts("out.xlsx")
    after[SHEET] = re.sub(rb'<c r="E.*?</c>', b"", after[SHEET]).replace(b"A1:E4", b"A1:D4")
    assert after == parts("in.xlsx")


def test_new_columns_are_in_sight_and_inside_the_filter(make, label, load):
    def finish(book, sheet):
        sheet.autofilter("A1:B3")
        sheet.set_column("C:XFD", options={"hidden": True})
        sheet.write_row("C2", [None] * 3, book.add_format({"bold": True}))

    make(finish=finish)
    assert [row[:3] for row in label("in.xlsx", "-c", "text")] == LABELLED
    sheet = load().active
    assert sheet.auto_filter.ref == "A1:C3"
    assert [sheet.column_dimensions[letter].hidden for letter in "CD"] == [False, True]
    assert [cell.font.b for cell in sheet[2][2:]] == [False, True, True]


def test_an_excel_table_takes_in_the_new_columns(make, label, load):
    columns = [{"header": name} for name in TABLE[0]]
    make(finish=lambda book, sheet: sheet.add_table("A1:B3", {"columns": columns}))
    assert label("in.xlsx", "-c", "text") == LABELLED
    table = load().active.tables["Table1"]
    assert table.ref == table.autoFilter.ref == "A1:C3"
    assert table.column_names == ["id", "text", "language"]


def test_a_long_sheet_is_spliced_across_chunks(make, label, monkeypatch):
    make([["id", "text"], *([row, (FR, EN)[row % 2]] for row in range(60))])
    monkeypatch.setattr("langid_ngram.files.xlsx.package.Package.chunks.__defaults__", (7,))
    monkeypatch.setattr("langid_ngram.files.xlsx.package._PARSED_BYTES", 11)
    monkeypatch.setattr("langid_ngram.files.records.workbook._BATCH_ROWS", 9)
    assert [row[2] for row in label("in.xlsx", "-c", "text")] == ["language", *["fr", "en"] * 30]


def test_a_name_that_is_taken_is_refused(make, cli):
    make([["text", "Language"], [FR, "?"]])
    assert "--prefix" in cli("detect", "in.xlsx", "-c", "text", "-o", "out.xlsx").error


def test_rows_that_are_left_out_are_gone(make, label, load, cli):
    def finish(book, sheet):
        sheet.write_formula("A3", "=A2+1", book.add_format({"num_format": "000"}), 2)

    make([["id", "text", "day"], [1, FR], [None, EN, DAY]], finish=finish, Notes=[["gare"]])
    rows = label("in.xlsx", "-c", "text", "--keep", "en", "--rejects", "rest.xlsx")
    assert rows[1:] == [(2, EN, DAY, "en")]
    assert [cell.number_format for cell in load().active[2][:3]] == ["000", "General", "d/m/yy"]
    assert not re.search(rb"gare|<f>", b"".join(parts("out.xlsx").values()))
    assert list(load("rest.xlsx").active.values)[1:] == [(1, FR, None, "fr")]
    assert cli("detect", "in.xlsx", "-c", "text", "--split", "-o", "by").status == 0
    assert [row[1] for row in load("by/fr.xlsx").active.values] == ["text", FR]


def test_workbooks_share_an_output_if_they_have_the_same_columns(make, label, cli):
    make([], "0.xlsx")
    make(TABLE[:2], "a.xlsx")
    make([["Title"], [], TABLE[0], TABLE[2]], "b.xlsx")
    make([["text"], [DE]], "c.xlsx")
    assert label("0.xlsx", "a.xlsx", "b.xlsx", "-c", "text") == LABELLED
    assert cli("detect", "0.xlsx", "a.xlsx", "b.xlsx", "-c", "text").stdout.count("\n") == 3
    assert "cannot share" in cli("detect", "a.xlsx", "c.xlsx", "-c", "text", "-o", "o.xlsx").error


def test_text_stays_text(cli, load):
    cells = ["=1+1", "007", "12345678901234567890", "#N/A", "http://example.org", " <r>&</r> "]
    Path("in.csv").write_text("\n".join(["id,text", *(f'"{cell}","{EN}"' for cell in cells)]))
    assert cli("detect", "in.csv", "-c", "text", "-o", "out.xlsx").status == 0
    rows = list(load().active.rows)[1:]
    assert [(row[0].value, row[0].data_type) for row in rows] == [(cell, "s") for cell in cells]
    assert rows[0][3].data_type == "n"
    assert cli("detect", "in.csv", "-c", "text", "-o", "again.xlsx.gz").status == 0
    assert gzip.decompress(Path("again.xlsx.gz").read_bytes()) == Path("out.xlsx").read_bytes()
    assert {part.date_time[0] for part in zipfile.ZipFile("out.xlsx").infolist()} == {1980}


def test_lines_and_files_get_rows(cli, label, load):
    Path("in.txt").write_text(f"{FR}\n{EN}\n", encoding="utf-8")
    assert label("in.txt") == [("language",), ("fr",), ("en",)]
    assert cli("detect", "in.txt", "--per-file", "-o", "files.xlsx").status == 0
    assert [row[3] for row in load("files.xlsx").active.values] == ["file", "in.txt"]
    mixed = cli("detect", "in.txt", "--keep", "fr", "-o", "out.xlsx", "--rejects", "rest.txt")
    assert "the same suffix" in mixed.error


def test_json_gets_a_column_for_every_key(label, monkeypatch):
    monkeypatch.setattr("langid_ngram.files.blocks.BLOCK_BYTES", 50)
    records = [{"text": FR, "id": 10**17}, {"tags": ["é", 1], "text": EN, "id": True}]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert label("in.jsonl", "-c", "text") == [
        ("text", "id", "tags", "language"),
        (FR, str(10**17), None, "fr"),
        (EN, True, '["é", 1]', "en"),
    ]


def test_parquet_s_values_are_kept_or_become_text(label, needs):
    same = [FR, DAY, datetime.time(8), datetime.timedelta(days=2), 0.5]
    changed = {
        datetime.date(1800, 1, 1): "1800-01-01",
        DAY.replace(tzinfo=datetime.UTC): "2024-02-29 00:00:00+00:00",
        Decimal("1.10"): 1.1,
        Decimal("1234567890.1234567890"): "1234567890.1234567890",
        float("inf"): "inf",
        b"\xff": "ff",
    }
    columns = {f"c{at}": [value] for at, value in enumerate([*same, *changed])}
    needs("pyarrow.parquet").write_table(needs("pyarrow").table(columns), "in.parquet")
    assert label("in.parquet", "-c", "c0")[1] == (*same, *changed.values(), "fr")


@pytest.mark.parametrize(
    ("record", "count", "message"),
    [
        ({"text": "😀" * 16_384}, 1, "line 1: a workbook holds at most 32,767 characters"),
        ({"text": "a", **dict.fromkeys(map(str, range(16_382)))}, 1, "16,384 columns"),
        ({"text": "a"}, 3, "3 rows"),
    ],
)
def test_excel_s_limits_are_refused(make, cli, monkeypatch, record, count, message):
    monkeypatch.setattr("langid_ngram.files.xlsx.fresh.MOST_ROWS", 3)
    Path("in.jsonl").write_text(f"{json.dumps(record)}\n" * count)
    run = cli("detect", "in.jsonl", "-c", "text", "-o", "out.xlsx", "--on-error", "skip")
    assert message in run.error
    assert not Path("out.xlsx").exists()


@pytest.mark.parametrize(("arguments", "separator"), [([], "\t"), (["-f", "csv"], ",")])
def test_a_workbook_is_printed_as_guarded_text(make, cli, arguments, separator):
    rows = [["@n", "text"], [-1, f"{FR}\n\t{FR}"], [DAY, "=1+1"]]
    make(rows, options={"strings_to_formulas": False})
    printed = cli("detect", "in.xlsx", "-c", "text", "--fields", "language", *arguments).stdout
    assert list(csv.reader(io.StringIO(printed), delimiter=separator)) == [
        ["'@n", "text", "language"],
        ["-1", f"{FR}\n\t{FR}", "fr"],
        ["2024-02-29", "'=1+1", "und"],
    ]


@pytest.mark.parametrize("arguments", [["-o", "out.parquet"], ["-o", "out.xlsx", "-f", "csv"]])
def test_an_output_is_never_misnamed(make, cli, arguments):
    make()
    assert arguments[1] in cli("detect", "in.xlsx", "-c", "text", *arguments).error


PIECES = st.sampled_from(
    ["_x000D_", "_x005F", "_", "x", "\r", "\n", " ", "=", "]]>", "\0", "\uffff"]
)
TEXTS = st.lists(PIECES | st.text(max_size=3), min_size=1, max_size=6).map("".join).filter(bool)
VALUES = TEXTS | st.booleans() | st.integers(-(10**14), 10**14) | st.floats(-1e300, 1e300)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.fixed_dictionaries({"text": TEXTS, "other": VALUES}), min_size=1, max_size=8))
def test_values_survive_a_new_workbook_and_a_copy(make, cli, records):
    Path("in.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert cli("detect", "in.jsonl", "-c", "text", "-o", "a.xlsx").status == 0
    assert cli("detect", "a.xlsx", "-c", "text", "--prefix", "b_", "-o", "b.xlsx").status == 0
    read = cli("detect", "b.xlsx", "-c", "text", "--prefix", "c_", "-f", "jsonl").records
    assert [{key: row[key] for key in ("text", "other")} for row in read] == records
    assert all(row["language"] == row["b_language"] == row["c_language"] for row in read)

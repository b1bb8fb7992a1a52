import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from langid_ngram.files import blocks


def label(cli, name, data, *options):
    """The output for a file with this content."""
    Path(name).write_bytes(data.encode())
    run = cli("detect", name, "--column", "text", "--output", f"out-{name}", *options)
    assert run.status == 0, run.stderr
    return Path(f"out-{name}").read_bytes().decode()


def refusal(cli, name, data, column="text"):
    Path(name).write_bytes(data.encode())
    error = cli("detect", name, "--column", column, "--output", f"out-{name}").error
    assert [path.name for path in Path().iterdir()] == [name]
    return error


@pytest.mark.usefixtures("any_block_size")
def test_json_passes_through_byte_for_byte(cli, detector, sentences):
    fr = f',"language":"fr","confidence":{detector.detect(sentences["fr"]).confidence:.3f}'
    und = '"language":"und","confidence":0.000'
    first = f'{{ "id": "007", "n": {"9" * 5000}, "x": 1.10, '
    first += '"m": {"text": "no", "language": [1]}, '
    first += f'"te\\u0078t": {json.dumps(sentences["fr"])}'
    data = f'\ufeff{{}}\n{first} }}\r\n\n{{"text":null}}\n{{"text":NaN}}\n{{"id":1}}'
    assert label(cli, "a.jsonl", data) == (
        f"{{{und}}}\n{first}{fr} }}\r\n"
        f'{{"text":null,{und}}}\n{{"text":NaN,{und}}}\n{{"id":1,{und}}}\n'
    )


@pytest.mark.usefixtures("any_block_size")
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "cut', "not a whole JSON object"),
        ('{"text": "a"} {"text": "b"}', "not a whole JSON object"),
        ("[1]", "not a JSON object"),
        ("5", "not a JSON object"),
        ('{"text": {"body": "a"}}', "one of text.body"),
        ('{"text": "a", "language": null}', "--prefix"),
        ('{"a":' + "[" * 600 + "]" * 600 + "}", "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_json_record_is_placed(cli, line, cause):
    error = refusal(cli, "a.jsonl", '{"text": "fine"}\n\n' * 20 + line)
    assert error.startswith("a.jsonl, line 41")
    assert cause in error


@pytest.mark.usefixtures("any_block_size")
@pytest.mark.parametrize(
    ("name", "data"),
    [("a.jsonl", '{"id": 1}\n{"body": "text"}'), ("a.csv", "id;body\n1;text\n2;more\n")],
)
def test_a_wrong_column_lists_the_right_ones(cli, name, data):
    assert refusal(cli, name, data) == f"{name} has no column 'text'; its columns are: id, body"


@pytest.mark.parametrize(
    ("name", "data"), [("a.jsonl", '{"text":"a","language":"x"}'), ("a.csv", "text,Language\na,x")]
)
def test_an_existing_column_is_never_overwritten(cli, name, data):
    assert "--prefix lid_" in refusal(cli, name, data)
    assert cli("detect", name, "--column", "text", "--summary").status == 0
    assert "lid_language" in label(cli, name, data, "--prefix", "lid_")


@pytest.mark.parametrize("name", ["a.jsonl", "A.CSV", "a.tsv"])
def test_records_need_a_column_or_lines(cli, name):
    Path(name).write_text("one\ntwo\n")
    assert "--column" in cli("detect", name).error
    assert cli("detect", name, "--lines").stdout.count("\n") == 2


cells = st.text(
    st.sampled_from(' ",;\r\n=é日0') | st.characters(codec="utf-8", exclude_characters="\t")
)


@given(
    rows=st.lists(st.tuples(cells, cells | st.just("Où est\nla gare ?"), cells), max_size=6),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    block=st.sampled_from([5, 1 << 20]),
)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_what_the_csv_module_writes(cli, detector, monkeypatch, rows, separator, quoting, block):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", block)
    data = io.StringIO()
    csv.writer(data, delimiter=separator, quoting=quoting).writerows([("id", "text", "x"), *rows])
    output = label(cli, "a.csv", data.getvalue(), "--threads", 1)
    header, *labelled = csv.reader(io.StringIO(output, newline=""), delimiter=separator)
    assert header == ["id", "text", "x", "language", "confidence"]
    results = [detector.detect(row[1]) for row in rows]
    assert labelled == [
        [*row, result.language, f"{result.confidence:.3f}"]
        for row, result in zip(rows, results, strict=True)
    ]


@pytest.mark.usefixtures("any_block_size")
def test_a_spreadsheet_s_csv_passes_through(cli, sentences):
    head, row = "\ufeffSurvey, 2024;\r\n\r\nId; Text ", f'007;"{sentences["fr"]}\n""Oui"";"'
    output = label(cli, "a.csv", f"{head}\r\n{row}\r\n\r\n=1+1;\r\n", "--fields", "language")
    assert output == f"{head};language\r\n{row};fr\r\n=1+1;;und\r\n"


@pytest.mark.usefixtures("any_block_size")
def test_quotes_in_unquoted_tsv_join_no_rows(cli):
    rows = ['1\t"Good morning', "2\tto you", '3\tall of you."', '4\t"Yes," he said', '5\t"open']
    output = label(cli, "a.tsv", "\n".join(["id\ttext", *rows]))
    assert [line.rsplit("\t", 2)[0] for line in output.splitlines()[1:]] == rows


@pytest.mark.usefixtures("any_block_size")
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("3,a,b\n", "3 fields, and the header has 2"),
        ("3\n", "1 field, and the header has 2"),
        ('3,"open\n4,x\n', "never closed"),
        ('3,"a"b\n', "misplaced quote"),
    ],
)
def test_a_broken_csv_record_is_placed(cli, row, cause):
    error = refusal(cli, "a.csv", f'id,text\n1,"two\nlines"\n2,x\n{row}')
    assert error.startswith("a.csv, line 5: ")
    assert cause in error


def test_a_quote_that_never_closes_does_not_take_all_memory(cli, monkeypatch):
    monkeypatch.setattr("langid_ngram.files.records.delimited.LONGEST_RECORD", 1 << 20)
    assert "line 2: a quote is still open" in refusal(
        cli, "a.csv", 'text\n"' + "x" * 9 + ("y" * 99 + "\n") * 30_000
    )


@pytest.mark.parametrize("data", ['{"text": "%s"}\n', "id\ttext\n1\t%s\n"])
def test_records_on_standard_input(cli, sentences, data):
    run = cli("detect", "-c", "text", "--fields", "language", stdin=data % sentences["de"])
    assert run.stdout.endswith((',"language":"de"}\n', "\tde\n"))


def test_corpus_jobs_on_records(cli, detector, sentences):
    data = "".join(json.dumps({"text": text}) + "\n" for text in sentences.values())
    [kept] = label(cli, "a.jsonl", data, "--keep", "ru", "--top", 2, "--spans").splitlines()
    record = json.loads(kept)
    assert record["language_2"] == detector.rank(sentences["ru"], 2)[1].language
    assert record["spans"][0]["end"] == len(record["text"]) == len(sentences["ru"])
    assert cli("detect", "a.jsonl", "-c", "text", "--split", "-o", "out").status == 0
    for language, text in sentences.items():
        assert json.loads(Path(f"out/{language}.jsonl").read_text())["text"] == text


def test_inputs_share_a_file_only_if_they_share_their_columns(cli):
    for name, data in {"a": "text\n1\n", "b": "", "c": "text\n2\n", "d": "id,text\n"}.items():
        Path(f"{name}.csv").write_text(data)
    run = cli("detect", "b.csv", "a.csv", "c.csv", "-c", "text", "--fields", "language")
    assert run.stdout == "text,language\n1,und\n2,und\n"
    assert "differ" in cli("detect", "a.csv", "d.csv", "-c", "text", "-o", "all.csv").error
    assert "keep their format" in cli("detect", "a.csv", "-c", "text", "-o", "a.jsonl").error

import pytest

from langid_ngram import InputError
from langid_ngram.files.locating import locate
from langid_ngram.files.numbers import WEIGHT, read_numbers, typed_numbers

EXPECTED = {"en": 1200, "nb": 3}


@pytest.fixture
def read(tmp_path):
    def weights(content, name="priors.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_numbers(locate(tmp_path / name), WEIGHT)

    return weights


@pytest.mark.parametrize(
    "typed", ["en=1200,nb=3", " en = 1200; nb = 3.0, ", "en:1.2e3 nb:3", '{"en": 1200, "nb": 3}']
)
def test_typed_weights(typed):
    assert typed_numbers(typed, "--priors", WEIGHT) == EXPECTED


@pytest.mark.parametrize(
    "content",
    [
        "# March\nen=1200  # mostly\n\nnb = 3\n",
        "en: 1200\r\nnb: 3",
        "   1200 en\n      3 nb\n",
        "en\t1000\nnb\t3\nen\t200\nTotal\t1203\n",
        "Last month\nlocale,visits\nen,1200\nnb,3\n",
        '\ufeffsep=;\nLanguage;Name;Count\nen;English;1.200\nnb;"Norwegian; Bokmål";3\n;;\n',
        'language,name,count\nen,English,"1,200"\nnb,Norwegian Bokmål,3\n'.encode("cp1252"),
        ",share,language,count\n0,0.99,en,1200\n1,0.01,nb,3\n",
        "language  name  count  %\n────────\nen  English  1200  99.8  ██\nnb  Bokmål (x)  3  0.2\n",
        "| language | count |\n|---|---|\n| en | 1 200 |\n| nb | 3 |\n",
        "en;1200,0\nnb;3,0\n",
        '{\n  "en": 1200,\n  "nb": "3"\n}',
        '[{"language": "en", "count": 1200}, {"count": 3, "language": "nb"}]',
    ],
)
def test_files_as_people_have_them(read, content):
    assert read(content) == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no weights"),
        ("en\nfr\n", "line 1: expected a language and a number"),
        ("en,8\nfr,many\n", "line 2: expected a language and a number"),
        ("en\t1,200\n", "line 1: '1,200' could be two numbers"),
        ("en,-8\n", "a number from 0 up"),
        ("en,1e999\n", "a number from 0 up"),
        ('{"en": 8,}', "is not JSON"),
        ("en=8".encode("utf-16"), "is not UTF-8 text: save"),
        ("[8, 2]", "must hold objects"),
    ],
)
def test_a_doubtful_file_is_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("format", ["table", "tsv", "csv", "jsonl"])
def test_summaries_are_read_back_and_add_up(cli, read, sentences, format):
    lines = f"{sentences['fr']}\n" * 3 + f"{sentences['en']}\n123\n"
    summary = cli("detect", "--summary", "-f", format, stdin=lines).stdout
    assert read(summary) == {"fr": 3, "en": 1, "und": 1}
    assert read(summary * 2) == {"fr": 6, "en": 2, "und": 2}


def test_a_workbook_and_parquet(needs, tmp_path):
    pa, pq, openpyxl = needs("pyarrow"), needs("pyarrow.parquet"), needs("openpyxl")
    rows = [["language", "count"], ["en", 1200], ["nb", 1.125]]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    columns = {name: cells for name, *cells in zip(*rows, strict=True)}
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    for name in ("a.xlsx", "a.parquet"):
        assert read_numbers(locate(tmp_path / name), WEIGHT) == dict(rows[1:])

"""`--split` with more languages than can have an open file."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from langid_ngram.batch.compacting import compacted

# Deals the rows among 1,400 routes, whatever the model knows.
DEALING = """
import resource, sys
from langid_ngram.batch.labeller import Labeller
from langid_ngram.batch.tally import Tally
from langid_ngram.cli import main
from langid_ngram.files.records.texts import integers

def route(self, verdicts):
    count = len(verdicts[0])
    return {f"l{n}": integers(range(n, count, 1400)) for n in range(min(count, 1400))}, Tally()

Labeller.route = route
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
main(sys.argv[1:])
"""


def test_a_file_for_each_of_1400_languages_with_256_descriptors(tmp_path):
    pytest.importorskip("resource")
    (tmp_path / "in.txt").write_text("".join(f"{n}\n" for n in range(2800)))
    arguments = ["detect", tmp_path / "in.txt", "--split", "-o", tmp_path / "out"]
    subprocess.run([sys.executable, "-c", DEALING, *arguments], check=True)
    written = {path.stem: path.read_text() for path in (tmp_path / "out").glob("*.txt")}
    assert written == {f"l{n}": f"{n}\n{n + 1400}\n" for n in range(1400)}


def write_input(name, texts, needs):
    records = [{"n": n, "text": text} for n, text in enumerate(texts)]
    if name.endswith(".parquet"):
        table = needs("pyarrow").Table.from_pylist(records)
        needs("pyarrow.parquet").write_table(table, name, row_group_size=100)
    elif name.endswith(".xlsx"):
        book = needs("openpyxl").Workbook()
        for row in [("n", "text"), *enumerate(texts)]:
            book.active.append(row)
        book.save(name)
    elif name.endswith(".json"):
        Path(name).write_text(json.dumps(records))
    else:
        Path(name).write_text(
            "n\ttext\n" + "".join(f"{n}\t{t}\n" for n, t in enumerate(texts)), "utf-8"
        )


@pytest.mark.parametrize("name", ["in.tsv", "in.json", "in.parquet", "in.xlsx"])
def test_rows_that_waited_are_written_the_same(cli, monkeypatch, needs, texts, name):
    write_input(name, texts, needs)
    monkeypatch.setattr("langid_ngram.files.blocks.BLOCK_BYTES", 2000)
    monkeypatch.setattr("langid_ngram.batch.spool._BYTES_IN_MEMORY", 3000)
    written = []
    for most in (1, 1000):
        monkeypatch.setattr("langid_ngram.batch.run._MOST_OPEN_FILES", most)
        arguments = ["detect", name, "-c", "text", "--split", "-o", f"out{most}"]
        assert cli(*arguments).status == 0
        assert "Skipped 1 file" in cli(*arguments).stderr
        files = filter(Path.is_file, Path(f"out{most}").iterdir())
        written.append({path.name: path.read_bytes() for path in files})
    assert len(written[0]) >= 5
    assert written[0] == written[1]


def test_waiting_rows_do_not_hold_their_whole_batch(needs):
    pa = needs("pyarrow")
    values = [None, *(f"text number {n} of many" for n in range(5000))]
    rows = pa.record_batch({"text": pa.array(values).dictionary_encode()}).slice(0, 2)
    assert len(pickle.dumps(compacted(rows))) < 2000 < len(pickle.dumps(rows))
    assert compacted(rows).to_pydict() == rows.to_pydict()


def test_few_uploads_are_open_at_once(cli, monkeypatch, needs, texts):
    system = needs("fsspec").filesystem("memory")
    remote = needs("langid_ngram.files.remote").Remote
    opened, peaks, open_file = [], [], remote._opened

    def counting(self, mode):
        opened.append(open_file(self, mode))
        peaks.append(sum(not stream.closed for stream in opened))
        return opened[-1]

    monkeypatch.setattr(remote, "_opened", counting)
    lines = "\n".join(filter(None, texts)) + "\n"
    assert cli("detect", "--split", "-o", "memory://many/", stdin=lines).status == 0
    files = system.cat("/many/*.txt")
    system.rm("/many", recursive=True)
    assert max(peaks) == 5 < len(files)
    assert sorted(b"".join(files.values()).decode().splitlines()) == sorted(lines.splitlines())

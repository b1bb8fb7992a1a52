"""The scripts in docs/pipelines.md, each in a process of its own."""

import gzip
import io
import json
import os
import re
import subprocess
import sys

import pytest

RECIPE = r"^```python needs={}\n(.*?)^```\n(?:\n```text\n(.*?)^```)?"
# As on Windows and macOS, where a worker gets nothing but what is pickled.
SPAWNING = """\
import importlib
for name in {}:
    importlib.import_module(name).set_start_method("spawn", force=True)
"""
WORKERS = {"datasets": ["multiprocess"], "spacy": ["multiprocessing"]}


@pytest.fixture
def run_recipe(root, needs, tmp_path):
    """Gives what the script printed, and what the page says that it prints."""

    def run(library, more=""):
        needs(library)
        page = (root / "docs/pipelines.md").read_text("utf-8")
        [(script, shown)] = re.findall(RECIPE.format(library), page, re.S | re.M)
        assert len([line for line in script.splitlines() if line]) <= 10
        opening = SPAWNING.format(WORKERS.get(library, []))
        (tmp_path / "recipe.py").write_text(opening + script + more, "utf-8")
        offline = {"HF_HOME": str(tmp_path / "cache"), "HF_HUB_OFFLINE": "1"}
        done = subprocess.run(
            [sys.executable, "recipe.py"],
            cwd=tmp_path,
            env=os.environ | offline | {"PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout, shown

    return run


def test_spacy(run_recipe):
    printed, shown = run_recipe("spacy")
    assert printed == shown


def test_datasets_also_streams_and_keys_its_cache_by_the_detector(run_recipe):
    more = """
    streamed = posts.to_iterable_dataset().map(label, batched=True, batch_size=1, **options)
    print([row["language"] for row in streamed])
    from datasets.fingerprint import Hasher
    print(len({Hasher.hash(Detector(languages=tags)) for tags in (None, None, "en,fr")}))
"""
    printed, shown = run_recipe("datasets", more)
    assert printed == f"{shown}{shown}2\n"


def test_duckdb_also_labels_many_chunks(run_recipe):
    more = """
db.sql("CREATE TABLE many AS SELECT text FROM posts, range(50000) ORDER BY text")
labelled = db.sql("SELECT *, unnest(detect(text)) FROM many")
print(labelled.aggregate("language, script, count(*)").order("language").fetchall())
"""
    printed, shown = run_recipe("duckdb", more)
    assert printed == f"{shown}[('fr', 'Latn', 50000), ('und', 'Zyyy', 100000)]\n"


def test_polars_also_goes_from_file_to_file(run_recipe):
    more = """
pl.concat([posts] * 100).sink_parquet("in.parquet", row_group_size=50)
for rows in (400, 0):
    pl.scan_parquet("in.parquet").head(rows).with_columns(found).sink_parquet("out.parquet")
    print(pl.read_parquet("out.parquet")["language"].tail(4).to_list())
"""
    printed, shown = run_recipe("polars", more)
    assert printed == f"{shown}{shown}[]\n"


def write_warc(warcio, path, bodies):
    headers = warcio.StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
    with path.open("wb") as file:
        writer = warcio.WARCWriter(file)
        for body in bodies:
            page = f"<!DOCTYPE html><html><body><article><p>{body}</p></article></body></html>"
            content = {"payload": io.BytesIO(page.encode()), "http_headers": headers}
            writer.write_record(writer.create_warc_record("http://a.test/", "response", **content))


def test_datatrove_filters_warc_files(run_recipe, needs, tmp_path, sentences):
    articles = {code: " ".join([sentence] * 6) for code, sentence in sentences.items()}
    (tmp_path / "crawl").mkdir()
    for number, codes in enumerate([("fr", "en"), ("ru", "de")]):
        bodies = ["", "12345 67890", *(articles[code] for code in codes)]
        write_warc(needs("warcio"), tmp_path / f"crawl/{number}.warc.gz", bodies)
    run_recipe("datatrove")
    kept = {
        path.parent.name: json.loads(gzip.decompress(path.read_bytes()))["text"]
        for path in tmp_path.glob("kept/*/*")
    }
    assert kept == {code: articles[code] for code in ("fr", "de")}

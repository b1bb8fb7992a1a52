import json
import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

FILES = {"a/part.jsonl": "fr", "b/part.jsonl": "de", "b/deep/more.jsonl": "ru"}


@pytest.fixture(autouse=True)
def crawl(cli, sentences):
    for name, language in FILES.items():
        Path("crawl", name).parent.mkdir(parents=True, exist_ok=True)
        Path("crawl", name).write_text(json.dumps({"text": sentences[language]}) + "\n")


@pytest.fixture
def label(cli):
    return lambda *arguments: cli("detect", "--column", "text", *arguments)


def labels(folder):
    files = Path(folder).rglob("*.jsonl")
    return {f.relative_to(folder).as_posix(): json.loads(f.read_text())["language"] for f in files}


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "inputs",
    [
        ["crawl"],
        ["crawl/a", "crawl/b/"],
        ["crawl/**/*.jsonl"],
        ["crawl/**"],
        ["crawl/*"],
        [f"crawl/a/../{name}" for name in FILES],
    ],
)
def test_outputs_mirror_the_inputs(label, inputs):
    for clutter in ("README.md", "_SUCCESS", ".hidden.jsonl"):
        Path("crawl", clutter).write_text("not records")
    assert label(*inputs, "-o", "out").status == 0
    assert labels("out") == FILES


def test_split_mirrors_them_under_each_language(label):
    assert label("crawl", "-o", "out", "--split").status == 0
    assert labels("out") == {f"{language}/{name}": language for name, language in FILES.items()}


@pytest.mark.parametrize("again", [["crawl"], ["crawl/**/*.jsonl"], None])
def test_the_output_folder_is_never_read(label, again):
    assert label("crawl", "-o", "crawl/out").status == 0
    by_a_shell = sorted(Path("crawl").rglob("*.jsonl"))
    assert label(*again or by_a_shell, "-o", "crawl/out", "--top", 2).status == 0
    assert labels("crawl/out") == FILES
    assert label("crawl", "-o", "crawl/other").status == 0
    assert labels("crawl/other") == FILES


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_no_input_is_written_over(label):
    Path("crawl/part.jsonl").write_text('{"text": "top"}')
    before = snapshot("crawl")
    Path("link.jsonl").symlink_to("crawl/a/part.jsonl")
    Path("linked").symlink_to("crawl")
    Path("holds-link").mkdir()
    Path("holds-link/a").symlink_to("../crawl/a")
    Path("holds-link/fr").symlink_to("../crawl")
    for arguments in [
        "crawl/a/part.jsonl -o crawl/a/part.jsonl",
        "crawl/a/part.jsonl -o link.jsonl",
        "crawl/a/part.jsonl -o crawl/a",
        "crawl/a/part.jsonl -o crawl/a --split",
        "crawl/a/part.jsonl -o link.jsonl --per-file",
        "crawl -o crawl",
        "crawl -o linked",
        "crawl -o holds-link",
        "crawl -o holds-link --split",
        "crawl -o crawl/b/part.jsonl",
        "crawl -o crawl/b",
        "crawl/part.jsonl crawl/b/part.jsonl -o crawl/b",
    ]:
        assert "choose another --output" in label(*arguments.split()).error, arguments
        assert snapshot("crawl") == before


def test_a_rerun_does_only_what_has_changed(label, sentences):
    def skipped(*options):
        run = label("crawl", "-o", "out", "--summary", *options)
        assert run.stdout.count("\n") == 4
        return int(run.stderr.split()[1]) if run.stderr else 0

    assert [skipped(), skipped(), skipped("--threads", 1)] == [0, 3, 3]
    Path("crawl/a/part.jsonl").write_text(json.dumps({"text": sentences["ja"]}))
    assert skipped() == 2
    Path("out/b/part.jsonl").write_text("")
    Path("out/b/deep/more.jsonl").unlink()
    assert skipped() == 1
    assert labels("out") == FILES | {"a/part.jsonl": "ja"}
    assert skipped("--top", 2) == skipped("--top", 2, "-l", "ja,de,ru") == 0


def test_a_broken_file_leaves_the_finished_ones(label):
    Path("crawl/z.jsonl").write_text("{broken")
    assert label("crawl", "-o", "out").error.startswith("crawl/z.jsonl, line 1")
    assert labels("out") == FILES


def test_urls_in_and_out(label, needs, tmp_path):
    memory = needs("fsspec").filesystem("memory")
    base = f"memory://{tmp_path.name}"
    memory.put("crawl", f"{base}/in", recursive=True)
    assert label(f"{base}/in/**/*.jsonl", "-o", "here").status == 0
    assert label(f"{base}/in", "-o", f"{base}/in/out").status == 0
    assert "Skipped 3" in label(f"{base}/in", "-o", f"{base}/in/out").stderr
    memory.get(f"{base}/in/out", "fetched", recursive=True)
    assert labels("here") == labels("fetched") == FILES
    assert "choose another" in label("crawl", "-o", (tmp_path / "crawl").as_uri()).error
    assert "cannot open" in label("nonesuch://a.jsonl").error


def test_a_web_server(label, needs, sentences):
    needs("aiohttp")
    pq = needs("pyarrow.parquet")
    pq.write_table(needs("pyarrow").table({"text": [sentences["ja"]]}), "crawl/a.parquet")
    handler = partial(SimpleHTTPRequestHandler, directory="crawl")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            site = f"http://127.0.0.1:{server.server_port}"
            assert label(*[f"{site}/{name}?key=1" for name in FILES], "-o", "out").status == 0
            assert label(f"{site}/a.parquet", "-o", "a.parquet").status == 0
            assert "cannot read" in label(f"{site}/absent.jsonl").stderr
        finally:
            server.shutdown()
    assert pq.read_table("a.parquet")["language"].to_pylist() == ["ja"]
    assert labels("out") == FILES

"""Files in stores: S3, as moto serves it on this machine, FTP, and fsspec's memory."""

import gc
import gzip
import io
import logging
import os
import pickle
import re
import zipfile
from collections import Counter
from pathlib import Path
from threading import Event, Thread
from types import SimpleNamespace

import pytest

from langid_ngram.files.locating import locate
from langid_ngram.files.text import read_text

FRENCH = "Où est la gare, s'il vous plaît ?\n".encode()
DENIED = b"<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>"


@pytest.fixture(scope="module")
def server(needs):
    """It notes each request, and refuses any that has `private` in it."""
    moto = needs("moto.server")
    app = moto.DomainDispatcherApplication(moto.create_backend_app)
    asked = []

    def watched(environ, respond):
        path, query = environ["PATH_INFO"], environ["QUERY_STRING"]
        kind = "LIST" if "list-type" in query else environ["REQUEST_METHOD"]
        asked.append((kind, path))
        if "private" not in path + query:
            return app(environ, respond)
        respond("403 Forbidden", [])
        return [b"" if kind == "HEAD" else DENIED]

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    http = needs("werkzeug.serving").make_server("127.0.0.1", 0, watched, threaded=True)
    Thread(target=http.serve_forever, args=[0.005]).start()
    yield SimpleNamespace(url=f"http://127.0.0.1:{http.port}", asked=asked)
    http.shutdown()


@pytest.fixture
def s3(server, needs, monkeypatch):
    """A new bucket. The settings name the server and its keys, so nothing else is ever asked."""
    for name in list(os.environ):
        if name.startswith("AWS_") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"):
        monkeypatch.setenv(name, os.devnull)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    needs("s3fs")
    settings = {"endpoint_url": server.url, "key": "dummy", "secret": "dummy"}
    monkeypatch.setitem(needs("fsspec.config").conf, "s3", settings)
    system = needs("fsspec").filesystem("s3", use_listings_cache=False)
    url = f"s3://bucket-{os.urandom(4).hex()}"
    system.mkdir(url)
    return Store(system, url)


@pytest.fixture
def memory(needs):
    return Store(needs("fsspec").filesystem("memory"), f"memory://{os.urandom(4).hex()}")


@pytest.fixture(params=["s3", "memory"])
def store(request):
    return request.getfixturevalue(request.param)


class Store:
    def __init__(self, system, url):
        self.system, self.url = system, url

    def put(self, *names, data=FRENCH):
        for name in names:
            self.system.pipe_file(f"{self.url}/{name}", data)

    def names(self, folder):
        found = self.system.find(f"{self.url}/{folder}")
        return sorted(path.partition(f"/{folder}/")[2] for path in found if "/.langid" not in path)


def test_names_that_look_like_globs(cli, store):
    names = ["a1.txt", "a[1].txt", "what?.txt", "whats.txt", "x*/é #1.txt"]
    store.put(*(f"in/{name}" for name in names))
    assert cli("detect", f"{store.url}/in", "-o", f"{store.url}/out").status == 0
    assert store.names("out") == names
    assert len(cli("detect", f"{store.url}/in/what?.txt").stdout.splitlines()) == 1


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("*", ["a.txt", "b/c.txt", "b/d/e.txt"]),
        ("*.txt", ["a.txt"]),
        ("?/*.txt", ["b/c.txt"]),
        ("**", ["a.txt", "b/c.txt", "b/d/e.txt"]),
        ("**/*.txt", ["a.txt", "b/c.txt", "b/d/e.txt"]),
        ("**/[d]/e.txt", ["b/d/e.txt"]),
        (".*.txt", [".h.txt"]),
    ],
)
def test_a_glob_matches_as_on_disk(cli, store, pattern, found):
    store.put("a.txt", "b/c.txt", "b/d/e.txt", ".h.txt", ".git/f.txt", ".a.txt.0123abcd.partial")
    rows = cli("detect", f"{store.url}/{pattern}", "--per-file", "--format", "jsonl").records
    assert [row["file"] for row in rows] == [f"{store.url}/{name}" for name in found]


@pytest.mark.parametrize("failure", [OSError, KeyboardInterrupt])
@pytest.mark.parametrize("size", [10, 6 << 20])
def test_a_failed_write_commits_nothing(store, monkeypatch, failure, size):
    store.put("out/old.txt")
    for name in ("old.txt", "new.txt"):
        place = locate(f"{store.url}/out/{name}")
        monkeypatch.setattr(place.system, "default_block_size", 5 << 20, raising=False)
        with pytest.raises(failure), place.create() as stream:
            stream.write(bytes(size))
            raise failure
    del stream
    gc.collect()
    assert store.names("out") == ["old.txt"]
    assert store.system.cat_file(f"{store.url}/out/old.txt") == FRENCH
    if store.url.startswith("s3"):
        assert not store.system.call_s3("list_multipart_uploads", Bucket=store.url[5:]).get(
            "Uploads"
        )


@pytest.mark.parametrize("size", [0, 10, 5 << 20, 6 << 20])
def test_a_file_appears_whole_with_one_version_however_it_is_asked(store, monkeypatch, size):
    place = locate(f"{store.url}/out/a.txt")
    monkeypatch.setattr(place.system, "default_block_size", 5 << 20, raising=False)
    with place.create() as stream:
        stream.write(b"a" * size)
        assert place.status() is None
    [(child, listed)] = place.parent().children()
    assert listed == place.status() == place.status_as_written()
    assert listed.version
    with child.open() as stream:
        assert stream.read() == b"a" * size


def test_a_mistyped_bucket_is_named_and_not_created(cli, s3):
    Path("a.txt").write_bytes(FRENCH)
    for arguments in (
        ["detect", "a.txt", "-o", "s3://mistyped/out/"],
        ["detect", "a.txt", "-o", "s3://mistyped/a.tsv"],
        ["detect", "a.txt", "-o", "s3://mistyped"],
        ["detect", "s3://mistyped/*.txt"],
        ["classify", "s3://mistyped/a.txt"],
    ):
        assert "there is no bucket 'mistyped'" in cli(*arguments).error
    assert not s3.system.exists("mistyped")


@pytest.mark.parametrize("name", ["private.txt", "private/", "private/*.txt", "*/*.txt", ""])
def test_a_refusal_is_not_taken_for_a_missing_file(cli, s3, needs, name):
    s3.put("open/a.txt")
    backend = needs("moto.s3.models").s3_backends["123456789012"]["aws"]
    backend.put_object(s3.url[5:], "private/a.txt", FRENCH)
    assert "access is denied" in cli("detect", f"{s3.url}/{name}").error


@pytest.mark.parametrize("argument", ["in", "in/*.txt"])
def test_a_folder_is_listed_not_asked_about(cli, s3, server, argument):
    def requests():
        server.asked.clear()
        assert cli("detect", f"{s3.url}/{argument}", "-o", f"{s3.url}/out/").status == 0
        files = Counter(kind for kind, path in server.asked if re.search(r"\d\.txt$", path))
        assert sum(kind in ("HEAD", "LIST") for kind, _ in server.asked) < 20
        return files

    s3.put(*(f"in/{number}.txt" for number in range(25)))
    assert requests() == {"GET": 25, "PUT": 25}
    assert requests() == {}
    s3.put("in/3.txt", data=FRENCH.upper())
    s3.system.rm_file(f"{s3.url}/out/4.txt")
    assert requests() == {"GET": 2, "PUT": 2}


def test_an_output_that_was_changed_is_not_replaced(cli, store):
    store.put("in/a.txt")
    command = ["detect", f"{store.url}/in", "-o", f"{store.url}/out/", "--split"]
    assert cli(*command).status == 0
    assert "Skipped 1" in cli(*command).stderr
    store.put("out/fr/a.txt", data=FRENCH.upper())
    assert "--overwrite" in cli(*command).error


def test_folder_markers_are_no_files_and_a_nameless_folder_is_counted(cli, s3):
    for key in ("in/", "in/b/", "in/b/a.txt", "in//c.txt"):
        s3.system.call_s3("put_object", Bucket=s3.url[5:], Key=key, Body=FRENCH * ("." in key))
    run = cli("detect", f"{s3.url}/in", "--per-file", "--format", "jsonl")
    assert [row["file"] for row in run.records] == [f"{s3.url}/in/b/a.txt"]
    assert f"{s3.url}/in//" in run.stderr


def test_an_object_stored_with_content_encoding(s3):
    s3.system.pipe_file(f"{s3.url}/a.txt.gz", gzip.compress(FRENCH), ContentEncoding="gzip")
    assert read_text(f"{s3.url}/a.txt.gz") == FRENCH.decode()


def test_parquet_in_and_out(cli, store, needs):
    pq, stored = needs("pyarrow.parquet"), io.BytesIO()
    pq.write_table(needs("pyarrow").table({"text": [FRENCH.decode()]}), stored)
    store.put("a.parquet", data=stored.getvalue())
    source, target = f"{store.url}/a.parquet", f"{store.url}/b.parquet"
    assert cli("detect", source, "-c", "text", "-o", target).status == 0
    table = pq.read_table(io.BytesIO(store.system.cat_file(target)))
    assert table["language"].to_pylist() == ["fr"]


def test_places_pickle(store):
    store.put("in/a.txt")
    [(child, _)] = locate(f"{store.url}/in").children()
    copy = pickle.loads(pickle.dumps(child))
    assert copy.identity() == locate(f"{store.url}/in/a.txt").identity() == f"{store.url}/in/a.txt"
    assert read_text(copy) == FRENCH.decode()


def test_files_of_one_name_in_two_archives_differ(cli, memory):
    for name in "ab":
        with zipfile.ZipFile(stored := io.BytesIO(), "w") as archive:
            archive.writestr("in/a.txt", FRENCH)
        memory.put(f"{name}.zip", data=stored.getvalue())
    first, second = (f"zip://in/*.txt::{memory.url}/{name}.zip" for name in "ab")
    rows = cli("detect", first, "--per-file", "--format", "jsonl").records
    assert [row["file"] for row in rows] == [first.replace("*", "a")]
    assert "two inputs" in cli("detect", first, second, "-o", "out/").error
    assert "only be read" in cli("detect", first, "-o", second.replace("*", "b")).error


def test_threads_share_an_ftp_connection(cli, needs, tmp_path):
    users = needs("pyftpdlib.authorizers").DummyAuthorizer()
    users.add_user("me", "hush", str(tmp_path), perm="elradfmw")
    handler = type("Handler", (needs("pyftpdlib.handlers").FTPHandler,), {"authorizer": users})
    Path("in").mkdir()
    for name in "abcd":
        Path(f"in/{name}.txt").write_bytes(FRENCH * 100)
    server, ended = needs("pyftpdlib.servers").FTPServer(("127.0.0.1", 0), handler), Event()

    def serve():
        with server:
            while not ended.is_set():
                server.serve_forever(0.005, blocking=False)

    site = f"127.0.0.1:{server.address[1]}"
    Thread(target=serve).start()
    try:
        url = f"ftp://me:hush@{site}"
        command = ["detect", f"{url}/in", "-o", f"{url}/out", "--fields", "file", "--threads", 4]
        assert cli(*command).status == 0
        assert "Skipped 4" in cli(*command).stderr
    finally:
        ended.set()
    assert Path("out/d.txt").read_text().count(f"ftp://me@{site}/in/d.txt") == 100
    [ledger] = Path("out/.langid-ngram").iterdir()
    assert "hush" not in ledger.read_text()

"""Files at http and https URLs, from servers on this machine."""

import gzip
import io
import os
import pickle
import signal
import ssl
import subprocess
import sys
from base64 import b64encode
from collections import defaultdict
from contextlib import suppress
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

import pytest

from langid_ngram.errors import InputError
from langid_ngram.files.locating import locate
from langid_ngram.files.text import read_text
from langid_ngram.files.urls import public_name

TEXT = "".join(f"Où est la gare numéro {number} ?\n" for number in range(300))
BODY = TEXT.encode()
OTHER = BODY.replace(b"gare", b"mer ")
MONDAY, TUESDAY = formatdate(345600, usegmt=True), formatdate(432000, usegmt=True)


def file(body=BODY, *, cut=None, ranges=True, chunked=False, stall=False, **headers):
    """An answer that sends at most `cut` bytes. It never heeds If-Range."""

    def answer(handler):
        status, sent, fields = 200, body, dict(headers)
        if ranges and (asked := handler.headers["Range"]):
            start, end = asked.removeprefix("bytes=").split("-")
            start, end = int(start), int(end or len(body) - 1)
            status, sent = (206, body[start : end + 1]) if start < len(body) else (416, b"")
            fields["Content_Range"] = f"bytes {start}-{end}/{len(body)}"
        if chunked:
            sent = b"%x\r\n%s\r\n0\r\n\r\n" % (len(sent), sent)
        fields |= {"Transfer_Encoding": "chunked"} if chunked else {"Content_Length": len(sent)}
        reply(status, **fields)(handler)
        handler.wfile.write(sent[:cut])
        if stall and len(sent) > cut:
            handler.server.stalled.set()
            handler.server.ended.wait()

    return answer


def reply(status, **headers):
    def answer(handler):
        handler.send_response(status)
        for name, value in headers.items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()

    return answer


class Handler(BaseHTTPRequestHandler):
    """It refuses HEAD, as a store does for a URL that is signed for GET."""

    def do_GET(self):
        self.server.asked.append((self.path, self.headers))
        answers = self.server.answers[self.path.partition("?")[0]] or [reply(404)]
        with suppress(ConnectionError):
            (answers.pop(0) if len(answers) > 1 else answers[0])(self)

    def log_message(self, *arguments):
        pass


class Site(ThreadingHTTPServer):
    def __init__(self, context=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if context:
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if context else ''}://127.0.0.1:{self.server_port}"
        self.answers, self.asked = defaultdict(list), []
        self.stalled, self.ended = Event(), Event()

    def serve(self, path, *answers):
        """Give these answers in turn, and the last for ever."""
        self.answers[path] = list(answers)
        return self.url + path

    def sent(self, header):
        return [headers[header] for _, headers in self.asked]


@pytest.fixture
def waits(needs, monkeypatch):
    """The pauses between attempts, which are noted and not taken."""
    pauses = []
    monkeypatch.setattr(needs("tenacity.nap"), "time", type("Clock", (), {"sleep": pauses.append}))
    return pauses


@pytest.fixture
def new_site(waits, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    sites = []

    def start(context=None):
        sites.append(Site(context))
        Thread(target=sites[-1].serve_forever, args=[0.005]).start()
        return sites[-1]

    yield start
    for site in sites:
        site.ended.set()
        site.shutdown()
        site.server_close()


@pytest.fixture
def site(new_site):
    return new_site()


def refusal(url):
    with pytest.raises(InputError) as raised:
        read_text(url)
    return str(raised.value)


@pytest.mark.parametrize(
    ("status", "words", "requests"),
    [
        (401, "401 Unauthorized: give a login", 1),
        (403, "403 Forbidden: check that you have access", 1),
        (404, "404 Not Found: check the URL", 1),
        (429, "429 Too Many Requests: try again later", 5),
        (503, "503 Service Unavailable: try again later", 5),
    ],
)
def test_each_status_is_named_with_its_remedy(cli, site, status, words, requests):
    url = site.serve("/a.txt", reply(status))
    assert cli("detect", url).error.startswith(f"cannot read {url}: the server answered {words}")
    assert len(site.asked) == requests


def test_waits_grow_and_follow_retry_after(site, waits):
    busy = [reply(503), lambda handler: None, reply(502, Retry_After="soon")]
    assert read_text(site.serve("/a", *busy, reply(429, Retry_After=90), file())) == TEXT
    assert [int(wait) for wait in waits] == [1, 2, 4, 90]


@pytest.mark.parametrize("when", ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_long_retry_after_is_told_not_waited_for(site, waits, when):
    assert "seconds, as it asks" in refusal(site.serve("/a", reply(503, Retry_After=when)))
    assert not waits


def test_silence_times_out(site, monkeypatch):
    url = site.serve("/a", file(cut=500, stall=True, ETag='"1"'), file(ETag='"1"'))
    monkeypatch.setattr("langid_ngram.files.requesting.SILENT_SECONDS", 0.1)
    assert read_text(url) == TEXT
    assert "was silent" in refusal(site.serve("/b", lambda handler: site.ended.wait()))


@pytest.mark.parametrize("validator", [{"ETag": '"1"'}, {"Last_Modified": MONDAY}])
def test_a_drop_is_resumed_as_long_as_there_is_progress(site, validator):
    assert read_text(site.serve("/a", file(cut=1000, **validator))) == TEXT
    assert site.sent("Range")[1:] == [f"bytes={at}-" for at in range(1000, len(BODY), 1000)]
    assert set(site.sent("If-Range")[1:]) == {*validator.values()}


KINDS_OF_SERVER = [
    {},
    {"chunked": True},
    {"ETag": 'W/"1"'},
    {"ETag": '"1"', "ranges": False},
    {"Last_Modified": "Fri, 01 Jan 2100 00:00:00 GMT"},
]


@pytest.mark.parametrize("kind", KINDS_OF_SERVER)
def test_without_proof_a_download_starts_again_and_is_compared(site, kind):
    assert read_text(site.serve("/a", file(cut=999, **kind), file(**kind))) == TEXT
    assert "it changed" in refusal(site.serve("/a", file(cut=999, **kind), file(OTHER, **kind)))
    assert "it changed" in refusal(site.serve("/a", file(cut=999, **kind), file(b"short", **kind)))
    assert "breaking off" in refusal(site.serve("/a", file(cut=999, **kind)))


def test_two_versions_are_never_spliced(site):
    url = site.serve("/a", file(cut=999, ETag='"1"'), file(OTHER, ETag='"2"'))
    assert "it changed" in refusal(url)


def test_a_wrong_range_is_not_used(site):
    wrong = reply(206, ETag='"1"', Content_Range=f"bytes 0-0/{len(BODY)}", Content_Length=1)
    assert read_text(site.serve("/a", file(cut=999, ETag='"1"'), wrong, file())) == TEXT


def test_a_signed_query_is_sent_as_it_is_through_redirects(site):
    target = "/b%2f%7E.txt?sig=a%2fb%2B%3d+c&n=%7e&x=[1]|{2}&p=5%&&e"
    site.serve(target.partition("?")[0], file())
    url = site.serve("/a", reply(302, Location=target))
    assert read_text(site.url + target) == read_text(url) == TEXT
    assert [path for path, _ in site.asked] == [target, "/a", target]


def test_spaces_and_accents_work_typed_or_escaped(cli, site):
    escaped = site.serve("/caf%C3%A9%20100%25.txt", file())
    moved = site.serve("/moved", reply(301, Location="/café 100%.txt".encode().decode("latin-1")))
    assert read_text(f"{site.url}/café 100%.txt?q=à b#top") == read_text(moved) == TEXT
    assert site.asked[0][0].endswith("?q=%C3%A0%20b")
    assert cli("detect", escaped, "-o", "out/").status == 0
    assert Path("out/café 100%.txt").exists()


@pytest.mark.parametrize(
    ("path", "name"), [("/", "index"), ("/%2e%2e", "index"), ("/..%2Fa%00.txt", ".._a_.txt")]
)
def test_any_path_gives_an_output_inside_the_folder(cli, site, path, name):
    assert cli("detect", site.serve(path, file()), "-o", "out/").status == 0
    assert set(os.listdir("out")) == {".langid-ngram", name}


def test_a_password_goes_only_to_its_own_site(site, new_site):
    other = new_site()
    site.serve("/b", reply(307, Location=other.serve("/c", file())))
    url = site.serve("/a", reply(308, Location="b", Set_Cookie="seen=1"))
    assert read_text(url.replace("//", "//me:p%40ss@")) == TEXT
    assert site.sent("Authorization") == [f"Basic {b64encode(b'me:p@ss').decode()}"] * 2
    assert site.sent("Cookie") == [None, "seen=1"]
    assert other.sent("Authorization") == [None]


@pytest.mark.parametrize(("to", "words"), [("/a", "without end"), ("file:///a", "other than http")])
def test_bad_redirects(site, to, words):
    assert words in refusal(site.serve("/a", reply(302, Location=to)))


@pytest.mark.parametrize("cut", [None, 1, 200])
@pytest.mark.parametrize(("name", "layers"), [("a.txt", 1), ("a.txt.gz", 1), ("a.txt.gz", 2)])
def test_content_encoding(site, name, layers, cut):
    body = gzip.compress(BODY if layers == 1 else gzip.compress(BODY))
    labels = {"Content_Encoding": "gzip", "ETag": '"1"'}
    url = site.serve(f"/{name}", file(body, cut=cut, **labels), file(body, **labels))
    assert read_text(url) == TEXT


def test_other_encodings(site):
    assert read_text(site.serve("/a", file(Content_Encoding="UTF-8"))) == TEXT
    assert "encoding br" in refusal(site.serve("/a", file(Content_Encoding="br")))
    short = file(gzip.compress(BODY)[:-9], Content_Encoding="gzip")
    assert "cut short" in refusal(site.serve("/a", short))


@pytest.mark.parametrize("ranges", [True, False])
@pytest.mark.parametrize("header", ["ETag", "Last_Modified"])
def test_a_rerun_skips_what_is_unchanged_under_a_new_signature(cli, site, header, ranges):
    def is_skipped(version, signature):
        url = site.serve("/a.txt", file(ranges=ranges, **{header: version}))
        run = cli("detect", f"{url}?Expires={signature}&Signature={signature}", "-o", "out/")
        assert run.status == 0, run.stderr
        return "Skipped 1" in run.stderr

    runs = [is_skipped(MONDAY, 1), is_skipped(MONDAY, 2), is_skipped(TUESDAY, 3)]
    assert runs == [False, True, False]


def test_an_empty_file(cli, site):
    assert cli("detect", site.serve("/a.txt", file(b"")))[:2] == (0, "")


def test_no_secret_is_shown_or_stored(cli, site):
    def secret(url):
        return url.replace("//", "//me:hush@") + "?id=1&X-Amz-Signature=hush&key=hush#hush"

    url = site.serve("/a.txt", file(ETag='"1"'))
    runs = [
        cli("detect", secret(url), "--fields", "file", "-o", "out/"),
        cli("detect", secret(url), "--per-file"),
        cli("detect", secret(site.serve("/b.txt", reply(403)))),
        cli("detect", url, "-o", secret(url)),
        cli("detect", url.replace("//", "//me:hush/hush@")),
    ]
    assert [run.status for run in runs] == [0, 0, 1, 1, 1]
    assert f"{url}?id=1&key=***" in Path("out/a.txt").read_text()
    written = [(path, path.read_text()) for path in Path("out").rglob("*") if path.is_file()]
    assert "hush" not in repr([runs, written, locate(secret(url))])


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("HTTPS://token@host/a?api_key=1&page=2", "https://host/a?page=2"),
        ("https://host/a?k=0123456789abcdef", "https://host/a?k=***"),
        ("sftp://me:p@ss@host/a", "sftp://me@host/a"),
        ("zip://a::https://me:pw@[::1]/b.zip?sig=1", "zip://a::https://[::1]/b.zip"),
        ("s3://bucket/a:b@c?d", "s3://bucket/a:b@c?d"),
    ],
)
def test_public_names(url, shown):
    assert public_name(url) == shown


@pytest.mark.parametrize(
    ("template", "is_same"),
    [
        ("a?id=7&X-Amz-Date={0}&X-Amz-Credential={0}&X-Amz-Signature={0}", True),
        ("a?X-Goog-Date={0}&X-Goog-Signature={0}", True),
        ("a?sv=1&se={0}&sig={0}", True),
        ("a?Policy={0}&Signature={0}&Key-Pair-Id={0}", True),
        ("a.csv?token={0}", True),
        ("a?id={0}", False),
        ("a?id={0}&sig=1", False),
        ("a?key={0}", False),
        ("a?st={0}", False),
        ("download?token={0}", False),
    ],
)
def test_identity(template, is_same):
    first, second = (locate(f"https://host/{template.format(n)}").identity() for n in (1, 2))
    assert (first == second) is is_same


@pytest.mark.parametrize("key", ["id", "token"])
def test_two_urls_for_one_output_are_refused(cli, site, key):
    url = site.serve("/a.txt", file())
    assert "two inputs" in cli("detect", f"{url}?{key}=1", f"{url}?{key}=2", "-o", "out/").error


@pytest.mark.parametrize("variable", ["http_proxy", "ALL_PROXY"])
def test_proxies(site, new_site, monkeypatch, variable):
    proxy, url = new_site(), site.serve("/a", file())
    proxy.serve(url, file(OTHER))
    monkeypatch.setenv(variable, proxy.url.replace("//", "//me:pw@"))
    assert read_text(f"{url}?a=%2f") == OTHER.decode()
    assert proxy.asked[0][0] == f"{url}?a=%2f"
    assert proxy.sent("Proxy-Authorization") == [f"Basic {b64encode(b'me:pw').decode()}"]
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert read_text(url) == TEXT


def test_certificates_are_checked(new_site, needs, monkeypatch, tmp_path, waits):
    authority, context = needs("trustme").CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    url = new_site(context).serve("/a", file(cut=5000, ETag='"1"'))
    assert "set SSL_CERT_FILE" in refusal(url)
    assert not waits
    authority.cert_pem.write_to_path(tmp_path / "own.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "own.pem"))
    assert read_text(url) == TEXT


def test_parquet_is_read_through_a_copy(cli, site, needs):
    pq, stored = needs("pyarrow.parquet"), io.BytesIO()
    pq.write_table(needs("pyarrow").table({"text": ["Où est la gare ?"]}), stored)
    url = site.serve("/a.parquet", file(stored.getvalue(), ranges=False))
    assert cli("detect", url, "-c", "text", "-o", "b.parquet").status == 0
    assert pq.read_table("b.parquet")["language"].to_pylist() == ["fr"]


def test_a_place_pickles(site):
    place = locate(site.serve("/a", file()) + "?sig=1")
    assert read_text(pickle.loads(pickle.dumps(place))) == TEXT
    assert site.asked[0][0] == "/a?sig=1"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_does_not_wait_for_a_silent_server(site, tmp_path):
    url = site.serve("/a.txt", file(BODY * 400, cut=3 << 20, stall=True))
    command = [sys.executable, "-m", "langid_ngram", "detect", url, "--threads", "2", "-o", "b.txt"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        try:
            assert site.stalled.wait(30)
            process.send_signal(signal.SIGINT)
            assert (process.wait(30), process.stderr.read()) == (130, b"")
        finally:
            process.kill()
    assert not os.listdir(tmp_path)

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from langid_ngram.corpus import downloads
from langid_ngram.files.requesting import get


def book(language):
    start = "*** START OF THE PROJECT GUTENBERG EBOOK A TALE ***"
    return f"\ufeffTitle: A Tale\r\nLanguage: {language}\r\n\r\n{start}\r\nÉté\r\n".encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        reply = self.server.replies.get(int(self.path.split("/")[3]), book("Spanish"))
        if isinstance(reply, int):
            self.send_error(reply)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(reply) + self.server.missing_bytes))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *arguments):
        pass


def only_on_loopback(url, headers):
    """If the variable were ever ignored, the default mirror is a real one."""
    assert url.startswith("http://127.0.0.1:")
    return get(url, headers)


@pytest.fixture
def mirror(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.replies, server.pauses, server.missing_bytes = [], {}, [], 0
        monkeypatch.setenv("GUTENBERG_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(downloads.time, "sleep", server.pauses.append)
        monkeypatch.setattr(downloads, "get", only_on_loopback)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def saved():
    files = (path for path in Path("training_texts").rglob("*") if path.is_file())
    return sorted(path.relative_to("training_texts").as_posix() for path in files)


def test_listed_books_come_politely_and_once(cli, mirror):
    assert cli("fetch", "-l", "FR").status == 0
    assert saved() == [f"fr/gutenberg-{ebook}.txt" for ebook in (14155, 17489, 5097)]
    assert Path("training_texts/fr/gutenberg-5097.txt").read_bytes() == book("Spanish")
    assert mirror.requests[0] == "/cache/epub/5097/pg5097.txt"
    assert mirror.pauses == [2, 2]
    assert cli("fetch", "-l", "fr").stderr.count("Already have") == 3
    assert len(mirror.requests) == 3


def test_any_ebook_is_filed_under_its_language(cli, mirror):
    mirror.replies = {8: book("Norwegian")}
    assert cli("fetch", 7, 8).status == cli("fetch", 9, "-l", "gl").status == 0
    assert saved() == ["es/gutenberg-7.txt", "gl/gutenberg-9.txt", "nb/gutenberg-8.txt"]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (404, "no plain text of ebook 7"),
        (b"<html>Welcome</html>", "not a Gutenberg book"),
        (b"\xff", "not UTF-8"),
        (book("English, French"), "--languages"),
        (book("English") * 20, "larger than"),
    ],
)
def test_one_bad_book_does_not_stop_the_rest(cli, mirror, monkeypatch, reply, message):
    monkeypatch.setattr(downloads, "_LARGEST_BOOK", 1000)
    mirror.replies = {7: reply}
    assert message in cli("fetch", 7, 8).error
    assert saved() == ["es/gutenberg-8.txt"]


def test_a_refusal_ends_the_run(cli, mirror):
    mirror.replies = {7: 429}
    assert "Too Many Requests" in cli("fetch", 7, 8).error
    assert len(mirror.requests) == 1


def test_a_download_cut_short_is_not_kept(cli, mirror):
    mirror.missing_bytes = 10
    assert "cannot download" in cli("fetch", 7).error
    assert saved() == []


def test_bad_requests_ask_for_nothing(cli, mirror):
    assert "no listed book is in Japanese" in cli("fetch", "-l", "ja").error
    assert "must start with" in cli("fetch", "--mirror", "127.0.0.1").error
    assert cli("fetch", 7, "-l", "en,fr").status == 2
    assert mirror.requests == []

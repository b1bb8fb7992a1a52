import json
import select
import socket
import threading
import urllib.error
import urllib.request
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import pytest
import uvicorn

from langid_ngram.web import connections, limits
from langid_ngram.web.app import create_app
from langid_ngram.web.server import listen

HEALTH = b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"


def head(size, path="/detect"):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}\r\n\r\n".encode()


def answer(client):
    with HTTPResponse(client) as response:
        response.begin()
        return response.status, json.load(response)


@pytest.fixture(scope="module")
def running():
    """In this process, so that a test can shorten the limits."""
    config = uvicorn.Config(create_app(), http=connections.Connection, log_config=None, ws="none")
    server = uvicorn.Server(config)
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield listener.getsockname(), server
        server.should_exit = True
        thread.join()


@pytest.fixture
def connect(running):
    with ExitStack() as stack:

        def send(data=b""):
            client = stack.enter_context(socket.create_connection(running[0], timeout=60))
            client.sendall(data)
            return client

        yield send
    wait_until_all_are_closed(running[1])


def wait_until_all_are_closed(server):
    while server.server_state.connections or server.server_state.tasks:
        select.select([], [], [], 0.01)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "SILENT_SECONDS", 0.3)
    monkeypatch.setattr(connections, "_CHECK_SECONDS", 0.02)


@pytest.mark.parametrize(
    "sent",
    [b"", b"POST /det", head(100) + b"{", head(5_000_000) + b"{"],
    ids=["nothing", "half a head", "half a small body", "half a large body"],
)
def test_a_silent_client_is_told_so_and_dropped(connect, impatient, sent):
    client = connect(sent)
    assert answer(client)[0] == 408
    assert client.recv(1) == b""


def test_a_trickle_does_not_keep_a_connection_open(connect, impatient):
    client = connect(head(10_000))
    sent = 0
    with suppress(ConnectionError):
        while not select.select([client], [], [], 0.05)[0]:
            sent += client.send(b" ")
    assert sent < 1000


def test_a_client_that_waits_for_a_worker_is_not_silent(connect, impatient):
    body = json.dumps({"text": "Good morning to all of you.\n" * 30_000}).encode()
    assert len(answer(connect(head(len(body), "/classify") + body))[1]["results"]) == 30_000


def test_a_client_that_never_reads_its_answer_is_dropped(running, connect, impatient):
    body = json.dumps({"texts": [""] * 500_000}).encode()
    client = connect(head(len(body)) + body)
    assert client.recv(12) == b"HTTP/1.1 200"
    wait_until_all_are_closed(running[1])


def test_stalled_clients_give_way_to_new_ones(connect, monkeypatch):
    monkeypatch.setattr(connections.Connection, "most_open", 20)
    stalled = [connect(head(100)) for _ in range(60)]
    assert answer(connect(HEALTH))[0] == 200
    assert len(select.select(stalled, [], [], 0)[0]) == 41


def test_a_client_that_gives_way_is_told_why(connect, monkeypatch):
    monkeypatch.setattr(connections.Connection, "most_open", 1)
    first = connect()
    assert answer(connect(HEALTH))[0] == 200
    status, error = answer(first)
    assert status == 503
    assert "connections" in error["detail"]


@pytest.mark.parametrize(
    "sent", [b"GET /" + b"a" * 40_000, b"GET / HTTP/1.1\r\n" + b"a: b\r\n" * 200], ids=len
)
def test_a_head_has_a_limit(connect, sent):
    assert answer(connect(sent))[0] == 431


def test_requests_may_be_pipelined_but_not_without_end(connect):
    last = HEALTH.replace(b"\r\n\r\n", b"\r\nConnection: close\r\n\r\n")
    assert connect(HEALTH * 9 + last).makefile("rb").read().count(b"200 OK") == 10
    assert answer(connect(HEALTH * 100))[0] == 503


def test_a_full_queue_refuses_before_the_body_and_spares_keystrokes(connect):
    expecting = head(limits.MOST_BODY_BYTES).replace(
        b"\r\n\r\n", b"\r\nExpect: 100-continue\r\n\r\n"
    )
    for _ in range(limits.MOST_QUEUED_BYTES // limits.MOST_BODY_BYTES):
        assert connect(expecting).recv(100).startswith(b"HTTP/1.1 100")
    refused = connect(expecting).recv(1000)
    assert refused.startswith(b"HTTP/1.1 503")
    assert b"retry-after: 1" in refused
    for path, words in [("/detect", 1), ("/sketch", 300), ("/suggest", 1), ("/suggest", 5000)]:
        body = json.dumps({"text": "thank you " * words}).encode()
        assert answer(connect(head(len(body), path) + body))[0] == 200


def test_a_refusal_reaches_a_client_that_sends_everything_first_and_then_closes(running):
    host, port = running[0]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="413") as refusal:
        opener.open(f"http://{host}:{port}/detect", b" " * 3 * limits.MOST_BODY_BYTES)
    assert "10,000,000 bytes" in json.load(refusal.value)["detail"]

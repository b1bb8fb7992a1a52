import json
import os
import resource
import select
import signal
import socket
import sys
from contextlib import ExitStack

import pytest

from langid_ngram.full.model import FullModel
from langid_ngram.letters.counts import LetterCounts, pack_counts
from langid_ngram.modelfile import IDENTIFIER, write_model

ENGLISH = "The lighthouse keeper wrote home every Thursday, and his sister answered on Monday."
FRENCH = "Les enfants jouent dans le jardin jusqu'à la nuit, puis ils rentrent pour le dîner."


def test_a_long_body_is_refused_before_it_is_sent(server):
    connection = server.connect()
    connection.request("POST", "/detect", headers={"Content-Length": "10000001"})
    response = connection.getresponse()
    assert response.status == 413
    assert "10,000,000 bytes" in json.load(response)["detail"]


def test_keystrokes_are_answered_while_a_batch_is_worked_on(server):
    batch = server.connect()
    batch.request("POST", "/classify", json.dumps({"text": f"{ENGLISH}\n" * 20_000}))
    answered = 0
    while not select.select([batch.sock], [], [], 0)[0]:
        answered += len(server.post("/suggest", text="thank you ")["suggestions"]) == 3
    assert len(json.load(batch.getresponse())["results"]) == 20_000
    assert answered > 50


def test_it_leaves_no_text_behind_and_stops_quietly(serve, tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit('a worker imported from this folder')")
    server = serve(cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}, start_new_session=True)
    session = server.post("/sessions")["session"]
    assert server.post("/learn", session=session, text=ENGLISH, language="en")["language"] == "en"
    assert server.post("/detect", text=ENGLISH * 1000)["language"] == "en"
    assert server.post("/detect", text=ENGLISH, languages="xx")["detail"]
    os.killpg(server.process.pid, signal.SIGINT)  # As Ctrl-C does: the workers get it too.
    assert server.process.communicate(timeout=30) == ("", "")
    assert server.process.returncode == 130
    assert os.listdir(tmp_path) == ["pickle.py"]


def test_it_stops_quietly_in_the_middle_of_a_request(serve):
    server = serve()
    stalled, batch = server.connect(), server.connect()
    stalled.request("POST", "/detect", headers={"Content-Length": "100"})
    batch.request("POST", "/classify", json.dumps({"text": f"{ENGLISH}\n" * 100_000}))
    server.process.send_signal(signal.SIGINT)
    assert json.load(stalled.getresponse()) == {"detail": "the server is stopping"}
    assert server.process.communicate(timeout=60) == ("", "")


def test_more_stalled_clients_than_it_may_open_files_do_not_stop_it(serve):
    server = serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128)))
    with ExitStack() as stack:
        for _ in range(300):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            client.sendall(b"POST /detect HTTP/1.1\r\n")
        assert server.post("/detect", texts=[FRENCH] * 100)["results"][0]["language"] == "fr"


def test_a_users_model_is_served_and_outlasts_its_file(serve, tmp_path):
    path, counts = tmp_path / "own.model", LetterCounts()
    swapped = pack_counts({"de": counts["en"], "nl": counts["fr"]}, ["de", "nl"])
    write_model(path, IDENTIFIER, FullModel().file.sections() | swapped)
    (temporary := tmp_path / "temporary").mkdir()
    server = serve("--model", path, env=os.environ | {"TMPDIR": str(temporary)})
    write_model(path, IDENTIFIER, swapped)
    for copies in (1, 100):  # Answered at once, and by a worker.
        answer = server.post("/explain", text=FRENCH * copies, languages="de,fr,nl")
        assert (answer["bigram"], answer["full"]) == ("nl", "fr")
    server.process.terminate()
    server.process.wait()
    assert not os.listdir(temporary)


def test_a_port_in_use(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another --port" in cli("serve", "--port", taken.getsockname()[1]).error


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--model", "cannot open"), ("--word-model", "cannot open"), ("-l", "unknown language")],
)
def test_bad_options_stop_it_from_starting(cli, option, cause):
    assert cause in cli("serve", "--port", 0, option, "missing").error


def test_without_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    assert "langid-ngram[server]" in cli("serve", "--port", 0).error

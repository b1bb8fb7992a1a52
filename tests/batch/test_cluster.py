"""Real worker processes, on this machine."""

import json
import logging
import os
import random
import signal
import socket
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def client(needs):
    distributed = needs("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, silence_logs=logging.CRITICAL, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def write_crawl(texts, files):
    Path("crawl").mkdir()
    for number in range(files):
        lines = (json.dumps({"id": number, "text": text}) + "\n" for text in texts)
        Path(f"crawl/{number}.jsonl").write_text("".join(lines))


def outputs(folder):
    files = [
        path for path in Path(folder).rglob("*") if path.is_file() and path.suffix != ".ledger"
    ]
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_a_local_cluster_writes_what_one_process_writes(cli, spawn, needs, texts):
    needs("distributed")
    write_crawl(texts, 3)
    job = ["crawl", "--column", "text", "--split", "--summary"]
    expected = cli("detect", *job, "--output", "here").stdout
    process = spawn(*job, "--output", "there", "--cluster", "local", "--threads", 2)
    assert process.communicate(timeout=120) == (expected.encode(), b"")
    assert outputs("there") == outputs("here")


def test_ctrl_c_stops_a_local_cluster_quietly(spawn, needs, wait_for, texts):
    needs("distributed")
    write_crawl(texts * 60, 1)
    job = ["crawl", "--column", "text", "--top", 9, "--output", "out", "--cluster", "local"]
    process = spawn(*job, start_new_session=True)
    wait_for(lambda: list(Path().glob("out/.*.partial")))
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate(timeout=60) == (b"", b"")
    assert process.returncode == 130
    assert not list(Path().glob("out/*.jsonl"))


def test_a_killed_worker_loses_nothing(cli, spawn, client, wait_for, texts):
    write_crawl(texts * 15, 4)
    job = ["crawl", "--column", "text", "--top", 2]
    workers = client.run(os.getpid).values()
    process = spawn(*job, "--output", "there", "--cluster", client.scheduler.address)
    wait_for(lambda: list(Path().glob("there/.*.partial")))
    for worker in workers:
        os.kill(worker, signal.SIGKILL)
    assert process.communicate(timeout=120) == (b"", b"")
    assert cli("detect", *job, "--output", "here").status == 0
    assert outputs("there") == outputs("here")
    again = cli("detect", *job, "--output", "there", "--cluster", client.scheduler.address)
    assert "Skipped 4 files" in again.stderr


def test_a_user_s_model_reaches_workers_that_cannot_see_its_file(cli, client):
    chance = random.Random(0)
    for tag, syllables in {"qaa": ["ka", "ti", "pu", "ki"], "qab": ["zor", "vez", "wyx"]}.items():
        words = ["".join(chance.choices(syllables, k=chance.randint(1, 4))) for _ in range(3000)]
        Path("texts", tag).mkdir(parents=True)
        Path("texts", tag, "story.txt").write_text(" ".join(words))
    assert cli("train", "texts", "--output", "own.model").status == 0
    # The workers started in another folder, where this relative path names nothing.
    assert not any(client.run(os.path.exists, "own.model").values())
    options = ["--model", "own.model", "--cluster", client.scheduler.address, "--format", "jsonl"]
    records = cli("detect", "texts", "--per-file", *options).records
    assert [record["language"] for record in records] == ["qaa", "qab"]


def test_a_worker_s_error_is_one_line(cli, client):
    write_crawl(["fine"], 2)
    Path("crawl/1.jsonl").write_text('{"text": "fine"}\n{broken')
    run = cli("detect", "crawl", "-c", "text", "-o", "out", "--cluster", client.scheduler.address)
    assert run.error.startswith("crawl/1.jsonl, line 2")


def test_no_scheduler(cli, needs, monkeypatch):
    needs("distributed")
    monkeypatch.setattr("langid_ngram.batch.cluster._SECONDS_TO_CONNECT", 0.2)
    write_crawl(["fine"], 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*deaf.getsockname())
        run = cli("detect", "crawl", "-c", "text", "-o", "out", "--cluster", address)
    assert run.error.startswith(f"cannot reach the cluster {address}")


def test_a_file_named_twice_has_two_rows(cli, client):
    Path("a.txt").write_text("Bonjour tout le monde")
    options = ["--per-file", "--cluster", client.scheduler.address, "-f", "jsonl"]
    assert [row["language"] for row in cli("detect", "a.txt", "a.txt", *options).records] == [
        "fr"
    ] * 2


def test_hints_and_priors_reach_the_workers(cli, client):
    Path("a.csv").write_text("text,locale\nmotor,de\nmotor,\n")
    Path("priors.txt").write_text("cs=1\npl=1\n")
    job = ["detect", "a.csv", "-c", "text", "--hint-column", "locale", "--hint", "it"]
    assert cli(*job, "-o", "plain/").status == 0
    job += ["--priors", "priors.txt", "-o"]
    assert cli(*job, "here/").status == 0
    assert cli(*job, "there/", "--cluster", client.scheduler.address).status == 0
    assert outputs("there") == outputs("here") != outputs("plain")

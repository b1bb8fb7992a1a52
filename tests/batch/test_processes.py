"""What only a real process shows: pipes, signals, terminals and a full disk."""

import os
import select
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

threads = pytest.mark.parametrize("threads", [1, 2])


def send(process, text):
    process.stdin.write(text.encode())
    process.stdin.flush()


@threads
@pytest.mark.parametrize(
    ("options", "opening", "form"),
    [
        ([], "", "%s\n"),
        (["-c", "text"], "", '{"text":"%s"}\n'),
        (["-c", "text"], "text\n", '"%s"\n'),
    ],
)
def test_a_slow_line_is_answered_at_once(spawn, sentences, threads, options, opening, form):
    process = spawn("--threads", threads, *options, bufsize=0)
    send(process, opening)
    for line in opening.splitlines():
        assert process.stdout.readline().startswith(line.encode())
    for language in ("fr", "de"):
        send(process, form % sentences[language])
        assert select.select([process.stdout], [], [], 30)[0]
        assert language.encode() in process.stdout.readline()[-40:]
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130
    assert process.stderr.read().strip() == b""


@threads
def test_a_closed_pipe_ends_quietly(spawn, sentences, threads):
    Path("in.txt").write_text(f"{sentences['en']}\n" * 100_000)
    process = spawn("in.txt", "--threads", threads)
    process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait(30) == 1


@threads
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
def test_stopping_midway_keeps_the_earlier_output(spawn, wait_for, sentences, threads, stop):
    Path("out.txt").write_text("earlier")
    process = spawn("--output", "out.txt", "--threads", threads)
    send(process, f"{sentences['en']}\n" * 30_000)  # Its rows outgrow any buffer.
    wait_for(lambda: any(path.stat().st_size for path in Path().glob(".out.txt*")))
    process.send_signal(getattr(signal, stop))
    process.wait(30)
    assert Path("out.txt").read_text() == "earlier"
    assert len(os.listdir()) == (2 if stop == "SIGKILL" else 1)
    assert spawn("--text", sentences["en"], "--output", "out.txt").wait(30) == 0
    assert os.listdir() == ["out.txt"]


@threads
@pytest.mark.parametrize("kind", ["jsonl", "parquet"])
def test_a_full_disk_keeps_the_earlier_output(spawn, needs, threads, kind):
    import resource

    rows = [os.urandom(20).hex() for _ in range(20_000)]
    Path("in.jsonl").write_text("".join(f'{{"text":"{row}"}}\n' for row in rows))
    if kind == "parquet":
        needs("pyarrow.parquet").write_table(needs("pyarrow").table({"text": rows}), "in.parquet")
    Path(f"out.{kind}").write_text("earlier")
    before = sorted(os.listdir())

    def fill():  # Writes then fail as they do on a full disk, with another errno.
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    process = spawn(f"in.{kind}", "-c", "text", "-o", f"out.{kind}", "-j", threads, preexec_fn=fill)
    assert process.stderr.read().decode() == f"error: cannot write out.{kind}: File too large\n"
    assert process.wait(30) == 1
    assert Path(f"out.{kind}").read_text() == "earlier"
    assert sorted(os.listdir()) == before


def test_the_shell_cannot_make_an_input_the_output(spawn):
    Path("in.txt").write_text("some text\n")
    with open("in.txt", "ab") as appended, open("in.txt", "rb") as read:
        assert spawn("in.txt", stdout=appended).wait(30) == 1
        assert spawn("--output", "in.txt", stdin=read).wait(30) == 1
        assert spawn(stdin=read, stdout=appended).wait(30) == 1
    assert Path("in.txt").read_text() == "some text\n"


def test_a_named_pipe_is_written_to_not_replaced(spawn, sentences):
    os.mkfifo("pipe")
    process = spawn("--text", sentences["fr"], "--output", "pipe")
    assert Path("pipe").read_text().startswith("fr\t")
    assert process.wait(30) == 0
    assert Path("pipe").is_fifo()


def on_terminal(spawn, *arguments):
    ours, theirs = os.openpty()
    process = spawn(*arguments, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"})
    os.close(theirs)
    shown = b""
    with suppress(OSError):  # Linux ends a terminal's output with EIO.
        while block := os.read(ours, 4096):
            shown += block
    os.close(ours)
    assert process.wait(30) == 0
    return shown


def test_a_terminal_gets_progress_and_obeys_nothing_in_the_text(spawn, sentences):
    Path("in.txt").write_text(f"{sentences['en']}\x1b[2J\n")
    assert b"kB read" in on_terminal(spawn, "in.txt", "--output", "out.txt")
    assert b"\\u001b[2J" in on_terminal(spawn, "in.txt", "--keep", "en")


def test_an_ascii_locale(spawn, sentences):
    ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    process = spawn("--text", sentences["ru"], "--keep", "ru", env=os.environ | ascii)
    assert process.stdout.read().decode() == f"{sentences['ru']}\n"


def test_lines_load_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "langid_ngram", "detect"]
    log = subprocess.run(command, input=b"text\n", capture_output=True, check=True).stderr.decode()
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "langid_ngram.batch.run" in loaded
    assert not loaded & {"numpy", "rich", "pyarrow", "fsspec"}


def test_ctrl_c_does_not_wait_for_silent_inputs(spawn):
    Path("large.txt").write_text("Good morning\n" * 10_000)
    for name in ("a", "b"):
        os.mkfifo(name)
    process = spawn("a", "b", "large.txt", "--output", "out/", "--threads", 2)
    with open("a", "w"), open("b", "w"):
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert process.stderr.read().strip() == b""

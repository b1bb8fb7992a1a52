"""`words suggest` with no text."""

import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from langid_ngram.words.assist.session_file import read_sentences


@pytest.fixture
def prompt(tmp_path):
    """`prompt()` starts one on `me.json`."""
    command = [sys.executable, "-Pm", "langid_ngram", "words", "suggest", "-m", "en", "--session"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with ExitStack() as stack:
        yield lambda: stack.enter_context(
            subprocess.Popen([*command, tmp_path / "me.json"], text=True, **pipes)
        )


def say(process, *lines):
    for line in lines:
        print(line, file=process.stdin, flush=True)
        assert process.stdout.readline()


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_loses_nothing(prompt, tmp_path, name):
    process, number = prompt(), getattr(signal, name)
    if signal.getsignal(number) is signal.SIG_IGN:
        pytest.skip(f"{name} is ignored here, and so in the prompt")
    say(process, "We met Zorblax.", "We met Quuxley.")
    process.send_signal(number)
    assert process.wait() == 128 + number
    assert not process.stderr.read()
    assert read_sentences(tmp_path / "me.json") == ["We met Zorblax.", "We met Quuxley."]


def test_two_prompts_on_one_file_lose_nothing(prompt, tmp_path):
    first, second = prompt(), prompt()
    for process, sentence in [
        (first, "One."),
        (second, "Two."),
        (first, "Three."),
        (second, "Four."),
    ]:
        say(process, sentence)
    for process in (first, second):
        process.stdin.close()
    assert first.wait() == second.wait() == 0
    assert sorted(read_sentences(tmp_path / "me.json")) == ["Four.", "One.", "Three.", "Two."]


def test_a_language_with_no_model_is_named(cli):
    polish, said = "Dziękuję bardzo za twój ", "There is no word model for Polish."
    for command in ("suggest", "correct"):
        run = cli("words", command, polish)
        assert (run.status, run.stdout, run.stderr.strip()) == (0, "", said)
    assert cli("words", "suggest", stdin=polish + "\n").stdout.strip().endswith(said)

"""What only a real process shows: pipes, terminals, locales and imports."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from langid_ngram.version import VERSION

COMMAND = [sys.executable, "-m", "langid_ngram"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and signals")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, text="", **environment):
    command = [*COMMAND, *arguments]
    return subprocess.run(
        command, input=text.encode(), capture_output=True, env=os.environ | environment, check=True
    )


def on_terminal(*arguments, **environment):
    ours, theirs = os.openpty()
    variables = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    variables |= {"TERM": "xterm", "COLUMNS": "100", **environment}
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, env=variables) as process:
        os.close(theirs)
        output = b""
        with suppress(OSError):  # Linux ends a terminal's output with EIO.
            while block := os.read(ours, 4096):
                output += block
    os.close(ours)
    assert process.returncode == 0
    return output.decode()


def test_version_and_usage(cli):
    assert cli("--version").stdout == f"langid-ngram {VERSION}\n"
    assert cli("classify").status == cli("clasify").status == 2


def test_shell_completion():
    words = {"COMP_WORDS": "langid-ngram detect --col", "COMP_CWORD": "2"}
    assert run(_LANGID_NGRAM_COMPLETE="complete_bash", **words).stdout.split() == [b"--column"]


def test_an_uncompiled_checkout_says_how_to_install(root):
    compiled = shutil.ignore_patterns("*.so", "*.pyd", "data")
    shutil.copytree(root / "langid_ngram", "langid_ngram", ignore=compiled)
    process = subprocess.run([sys.executable, "-Sc", "import langid_ngram"], capture_output=True)
    assert b"pip install -e ." in process.stderr.splitlines()[-1]


def test_classify_loads_neither_numpy_nor_rich_in_a_pipe():
    imports = run("classify", "-", text="Où ?", PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    modules = set(re.findall(r"\| +(\w+)$", imports, re.M))
    assert "typer" in modules
    assert not modules & {"numpy", "rich"}


def test_an_ascii_locale():
    assert b"O\\xf9 est" in run("classify", "-", text="Où est", **ASCII).stdout
    assert "Où est".encode() in run("classify", "-", "-f", "tsv", text="Où est", **ASCII).stdout
    assert "Où est".encode() in run("explain", "Où est", "-f", "jsonl", **ASCII).stdout
    assert b"\\" not in run("dump", "--heat-map", **ASCII).stdout


@posix
def test_a_terminal_gets_a_table_and_obeys_nothing_in_the_text(tmp_path):
    (tmp_path / "in.txt").write_text("[bold]hi[/x] :smile: \x1b]0;title\x07")
    output = on_terminal("classify", "in.txt")
    assert "───" in output
    assert "[bold]hi[/x] :smile: \\u001b]0;title\\u0007" in output


@posix
def test_no_color():
    colour = re.compile(r"\x1b\[(\d+;)*3\dm")
    assert colour.search(on_terminal("explain", "Good morning"))
    assert not colour.search(on_terminal("explain", "Good morning", NO_COLOR="1"))


@posix
@pytest.mark.parametrize("interrupt", [False, True])
def test_a_closed_pipe_and_ctrl_c_end_quietly(tmp_path, interrupt):
    (tmp_path / "in.txt").write_text("Good morning\n" * 100_000)
    with subprocess.Popen([*COMMAND, "classify", "in.txt", "--no-traces"], **PIPES) as process:
        process.stdout.readline()
        if interrupt:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == (130 if interrupt else 1)


@pytest.mark.parametrize(
    "arguments",
    ["classify - -o", "detect -m", "train -o", "words train - -o", "words score -m", "dump -o"],
)
def test_a_url_is_not_taken_for_a_local_path(cli, arguments):
    run = cli(*arguments.split(), "memory://bucket/a?sig=secret", stdin="Hello")
    assert run.status == 2
    assert "on this machine" in run.stderr
    assert "secret" not in run.stderr
    assert not os.listdir()

import io
import json
import os
import signal
import sys
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from langid_ngram.cli import main

ROOT = Path(__file__).resolve().parent.parent
SENTENCES = {
    "fr": "Où est la gare, s'il vous plaît ? Je dois prendre le train ce soir.",
    "en": "The weather is lovely today, and we are going for a long walk.",
    "de": "Ich weiß nicht, wo der Bahnhof ist, aber ich kann jemanden fragen.",
    "ru": "Сегодня очень хорошая погода, и мы пойдём гулять в парк.",
    "ja": "今日はとても天気がいいので、公園へ散歩に行きましょう。",
}

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every process that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def root():
    """The top of the checkout."""
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora and test sets, which are not part of the repository."""
    folder = Path(os.environ.get("LANGID_SHARED", ROOT.parent / "shared"))
    if not (folder / "corpora").is_dir():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"needs the corpora and test sets in {folder}, or wherever LANGID_SHARED says")
    return folder


@pytest.fixture(scope="session")
def sentences():
    """A sentence for each of five languages."""
    return SENTENCES


@pytest.fixture(scope="session")
def missing():
    """Skips a test for want of something, but fails it in CI."""
    return pytest.fail if os.environ.get("CI") == "true" else pytest.skip


@pytest.fixture(scope="session")
def needs(missing):
    def module(name):
        try:
            return import_module(name)
        except ImportError:
            missing(f"needs {name}: pip install '.[cluster,recipes,test,test-stores]'")

    return module


@pytest.fixture(params=[7, 300, 1 << 20])
def any_block_size(request, monkeypatch):
    monkeypatch.setattr("langid_ngram.files.blocks.BLOCK_BYTES", request.param)


class Run(NamedTuple):
    status: int
    stdout: str
    stderr: str

    @property
    def records(self):
        """The output of a successful `--format jsonl`."""
        assert self.status == 0, self.stderr
        return [json.loads(line) for line in self.stdout.split("\n") if line]

    @property
    def error(self):
        """The message of a refusal, which must be one line with exit status 1."""
        assert self.status == 1, self
        assert self.stderr.count("error: ") == 1, self.stderr
        message = self.stderr.partition("error: ")[2]
        assert message.count("\n") == 1, message
        return message.strip()


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """`cli("classify", path, stdin=b"...")` runs a command in this process, in `tmp_path`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Run(stopped.value.code or 0, *capsys.readouterr())

    return run

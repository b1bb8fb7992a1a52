import os
import subprocess
import sys
import time
from importlib import import_module

import pytest

from langid_ngram import Detector

SENTENCES = {
    "fr": "Où est la gare, s'il vous plaît ? Je dois prendre le train ce soir.",
    "en": "The weather is lovely today, and we are going for a long walk.",
    "de": "Ich weiß nicht, wo der Bahnhof ist, aber ich kann jemanden fragen.",
    "ru": "Сегодня очень хорошая погода, и мы пойдём гулять в парк.",
    "ja": "今日はとても天気がいいので、公園へ散歩に行きましょう。",
}


@pytest.fixture(scope="session")
def detector():
    return Detector()


@pytest.fixture(scope="session")
def sentences():
    """A sentence for each of five languages."""
    return SENTENCES


@pytest.fixture(scope="session")
def texts():
    """Many texts of many lengths, and so of many confidences."""
    whole = SENTENCES.values()
    return [text[start:end] for text in whole for start in range(8) for end in range(start, 60, 2)]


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
            missing(f"needs {name}: pip install '.[cluster,recipes]'")

    return module


@pytest.fixture(params=[7, 300, 1 << 20])
def any_block_size(request, monkeypatch):
    monkeypatch.setattr("langid_ngram.files.blocks.BLOCK_BYTES", request.param)


@pytest.fixture
def spawn(tmp_path, monkeypatch):
    """Starts `detect` as a real process, in `tmp_path`."""
    if os.name != "posix":
        pytest.skip("needs POSIX pipes and signals")
    monkeypatch.chdir(tmp_path)
    started = []

    def start(*arguments, **options):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [sys.executable, "-m", "langid_ngram", "detect", *map(str, arguments)]
        started.append(subprocess.Popen(command, **pipes | options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not (found := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.005)
        return found

    return wait

import os
import subprocess
import sys
import time

import pytest

from langid_ngram import Detector


@pytest.fixture(scope="session")
def detector():
    return Detector()


@pytest.fixture(scope="session")
def texts(sentences):
    """Many texts of many lengths, and so of many confidences."""
    whole = sentences.values()
    return [text[start:end] for text in whole for start in range(8) for end in range(start, 60, 2)]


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

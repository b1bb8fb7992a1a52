"""Huge texts, full disks and sudden deaths, each in a process under the system's limits."""

import os
import signal
import subprocess
import sys

import pytest

from .tiny import write_texts

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")

# Each takes a fraction of a second, and would take many minutes in quadratic time.
MONSTERS = """
from resource import RLIMIT_AS, RLIMIT_CPU, setrlimit
from langid_ngram import Detector

setrlimit(RLIMIT_AS, (600 << 20, 600 << 20))
setrlimit(RLIMIT_CPU, (60, 60))
runs = "< & # ` a. @ a: www. <a &lt;a &#60;a &#46;a <style> <!-- #中 \\u0301 \\ufdfa".split()
runs += ["<a ", " `a", "\\n```", "aaa ", "Завтра утром мы встретимся. 오늘 날씨가 정말 좋네요. "]
runs += ["The children were playing in the garden. Les enfants jouent dans le jardin. "]
runs += ["the und le y ", "a中", "я a. ", "thechildrenwereplaying", "l e t t e r s   "]
runs += ["we were in the garden et les enfants jouent ", "the garden" + "." * 5000 + "это сад "]
for detector in Detector(), Detector(languages="en,fr"):
    for run, length in [("xy", 10_000_000), *((run, 1_000_000) for run in runs)]:
        print(ascii(run), flush=True)
        text = "e" + run * (length // len(run))
        detector.detect(text), detector.shares(text)
        assert detector.spans(text)[-1].end == len(text)
"""
# No file may pass 2 KB. A longer write fails, or kills the process there and then.
SMALL_DISK = """
import resource, signal
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048))
signal.signal(signal.SIGXFSZ, signal.{})
"""
KILLED_AT_RENAME = """
import itertools, os, sys
renames = itertools.count()
sys.addaudithook(lambda event, _: event == "os.rename" and next(renames) == {} and os._exit(9))
"""
TRAIN = ["train", "texts", "-o", "out/a.model"]
CLASSIFY = ["classify", "sentences.txt", "-o", "out"]


def python(program, *arguments):
    command = [sys.executable, "-B", "-c", program, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def command_after(preparation, arguments):
    return python(f"{preparation}\nfrom langid_ngram.cli import main\nmain()", *arguments)


def visible_files(folder):
    return {
        path: path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and f"{os.sep}." not in str(path.relative_to(folder.parent))
    }


def test_monstrous_texts_take_linear_time_and_bounded_memory():
    run = python(MONSTERS)
    assert run.returncode == 0, (run.stdout.splitlines()[-1:], run.stderr)


@pytest.fixture
def earlier(cli, tmp_path):
    """The files that both commands wrote, before their inputs changed."""
    write_texts(tmp_path / "texts", ["qaa", "qab"])
    (tmp_path / "sentences.txt").write_text("The first sentence.\nAnd the second.\n")
    assert cli(*TRAIN).status == cli(*CLASSIFY).status == 0
    write_texts(tmp_path / "texts", ["qac"])
    (tmp_path / "sentences.txt").write_text("Une autre phrase, bien plus longue.\nEt la suite.\n")
    return visible_files(tmp_path / "out")


@pytest.mark.parametrize("arguments", [TRAIN, CLASSIFY], ids=["train", "classify"])
def test_a_full_disk_or_a_kill_leaves_earlier_files_whole(cli, tmp_path, earlier, arguments):
    full = command_after(SMALL_DISK.format("SIG_IGN"), arguments)
    assert full.returncode == 1
    assert full.stderr.splitlines()[-1].startswith("error: ") and "too large" in full.stderr
    assert not list(tmp_path.rglob("*partial*"))
    assert visible_files(tmp_path / "out") == earlier

    assert command_after(SMALL_DISK.format("SIG_DFL"), arguments).returncode == -signal.SIGXFSZ
    assert visible_files(tmp_path / "out") == earlier

    assert cli(*arguments).status == 0
    assert visible_files(tmp_path / "out") != earlier


@pytest.mark.parametrize("renames", range(4))
def test_classify_killed_between_renames_leaves_whole_traces(cli, tmp_path, earlier, renames):
    assert command_after(KILLED_AT_RENAME.format(renames), CLASSIFY).returncode == 9
    left = visible_files(tmp_path / "out")
    assert cli(*CLASSIFY).status == 0
    later = visible_files(tmp_path / "out")
    assert left.keys() == earlier.keys()
    assert all(data in (earlier[path], later[path]) for path, data in left.items())

"""Time `classify` from start to exit, and the training of the letter models.

    python benchmarks/classify.py [SHARED]

SHARED is the folder that holds corpora/gutenberg/. Without it, only `classify` is timed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from langid_ngram.corpus.source import Source
from langid_ngram.letters.training import letter_sections
from langid_ngram.tags import canonical_tag

SENTENCES = Path(__file__).resolve().parent.parent / "input" / "sentences.txt"
ROUNDS = 21
ONE_COMMAND = """\
import typer

def main(file: str):
    print(file)

typer.run(main)
"""


def seconds_to_exit(arguments: list[str], folder: str, *, terminal: bool) -> float:
    ours, theirs = os.openpty() if terminal else os.pipe()
    start = time.perf_counter()
    command = [sys.executable, *arguments, str(SENTENCES)]
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, cwd=folder) as process:
        os.close(theirs)
        with suppress(OSError):  # Linux ends a terminal's output with EIO.
            while os.read(ours, 1 << 16):
                pass
    elapsed = time.perf_counter() - start
    os.close(ours)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return elapsed


def time_classify() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "one_command.py").write_text(ONE_COMMAND)
        classify = ["-m", "langid_ngram", "classify"]
        runs = {
            "a one-command Typer script": (["one_command.py"], False),
            "classify, to a pipe": (classify, False),
            "classify, to a terminal": (classify, True),
        }
        rounds = [
            [seconds_to_exit(words, folder, terminal=terminal) for words, terminal in runs.values()]
            for _ in range(ROUNDS)
        ]
    medians = list(map(median, zip(*rounds, strict=True)))
    for name, seconds in zip(runs, medians, strict=True):
        print(f"{name:28}{seconds * 1000:6.0f} ms {seconds / medians[0]:6.2f}x")


def time_training(shared: Path) -> None:
    books = [
        Source(canonical_tag(path.parent.name), path.name, path, "text")
        for path in sorted(shared.glob("corpora/gutenberg/*/*.txt.xz"))
    ]
    if not books:
        raise SystemExit(f"{shared} has no corpora/gutenberg/<tag>/*.txt.xz")
    megabytes = sum(len(block.encode()) for book in books for block in book.blocks()) / 1e6
    start = time.perf_counter()
    letter_sections(books)
    speed = megabytes / (time.perf_counter() - start)
    print(f"{'letter training':28}{speed:6.1f} MB/s on {megabytes:.0f} MB, decompression included")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("shared", type=Path, nargs="?")
    shared = parser.parse_args().shared
    time_classify()
    if shared:
        time_training(shared)

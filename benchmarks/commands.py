"""Times each command of the identifier on a small input and a large one, with its peak memory.

python benchmarks/commands.py ../shared
"""

import argparse
import codecs
import lzma
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import print_table
from corpora import PEAK, passes, read_sentences

from langid_ngram.batch.job import LONGEST_LINE
from langid_ngram.classification.trace import MOST_TRACED_CHARACTERS

COMMANDS = [
    "detect --text hello",
    "detect 64-MB-line.txt",
    "detect 64-MB-line.txt --spans",
    "detect 64-MB-mixed-line.txt --spans",
    "classify 10-sentences.txt",
    "classify 2000-sentences.txt",
    "classify 2000-sentences.txt --html",
    "classify 50000-sentences.txt --no-traces",
    "explain hello",
    "explain - < longest.txt",
    "explain - -f text < longest.txt",
    "explain - -f jsonl < longest.txt",
    "dump",
    "languages",
    "train two-languages",
    "train one-language --extend",
]


def write_inputs(shared: Path, folder: Path) -> None:
    novels = " ".join(
        lzma.decompress((shared / "eval/austen-train.txt.xz").read_bytes()).decode().split()
    )
    sentences = next(passes(read_sentences(shared), 0))
    invented = codecs.encode(novels, "rot13")
    texts = {
        "64-MB-line.txt": longest_line(novels),
        "64-MB-mixed-line.txt": longest_line(" ".join(sentences)),
        **{f"{n}-sentences.txt": "\n".join(sentences[:n]) for n in (10, 2000, 50_000)},
        "longest.txt": novels[:MOST_TRACED_CHARACTERS],
        "two-languages/en-novels.txt": novels,
        "two-languages/qaa-novels.txt": invented,
        "one-language/qaa-novels.txt": invented,
    }
    for name, text in texts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def longest_line(text: str) -> str:
    data = text.encode()
    return (data * (LONGEST_LINE // len(data) + 1))[:LONGEST_LINE].decode(errors="ignore")


def measure(command: str, folder: Path) -> tuple[str, str, str]:
    arguments, _, piped = command.partition(" < ")
    process = [sys.executable, "-c", PEAK, sys.executable, "-m", "langid_ngram", *arguments.split()]
    typed = (folder / piped).read_bytes() if piped else b""
    start = time.perf_counter()
    run = subprocess.run(process, cwd=folder, input=typed, capture_output=True, check=True)
    seconds = time.perf_counter() - start
    return f"`{command}`", f"{seconds:.2f} s", f"{int(run.stdout) / 1e6:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    with tempfile.TemporaryDirectory() as name:
        write_inputs(parser.parse_args().shared, Path(name))
        rows = (measure(command, Path(name)) for command in COMMANDS)
        print_table(["command", "time", "peak memory"], rows)


if __name__ == "__main__":
    main()

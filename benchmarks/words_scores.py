"""What word models' scores are worth, and how soon they come, beside KenLM.

    python benchmarks/words_scores.py ../shared [--only records]

Needs `pip install kenlm`. Times are CPU seconds of whole commands, the best of a few runs.
"""

import argparse
import codecs
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from langid_ngram.files.text import read_lines
from langid_ngram.words import BUNDLED_LANGUAGES, Tokenizer, WordModel
from langid_ngram.words.reports.arpa import write_arpa
from langid_ngram.words.training import train

SENTENCES = 200_000
OURS = [sys.executable, "-m", "langid_ngram", "words"]
# A model of raw text needs its input cut into sentences and words. Patterns are the quickest way.
KENLM_SCRIPT = r"""
import json, re, sys, kenlm
model, is_raw = kenlm.Model(sys.argv[1]), sys.argv[3] == "raw"
ends, words = re.compile(r"(?<=[.!?])\s+"), re.compile(r"\w+(?:['-]\w+)*|\S")
for line in open(sys.argv[2], encoding="utf-8"):
    record = json.loads(line)
    if is_raw:
        lines = [" ".join(words.findall(one.lower())) for one in ends.split(record["text"])]
    else:
        lines = record["text"].split("\n")
    total, count = sum(map(model.score, lines)), sum(one.count(" ") + 2 for one in lines)
    record["perplexity"] = 10 ** (-total / count)
    sys.stdout.write(json.dumps(record) + "\n")
"""


class Bench:
    def __init__(self, shared: Path, folder: Path) -> None:
        self.folder = folder
        self.flores = defaultdict(list)
        for tag, text in (
            line.split("\t") for line in read_lines(shared / "eval/flores-dev.tsv.xz")
        ):
            self.flores[tag].append(text)
        self.test = list(read_lines(shared / "eval/austen-test.txt.xz"))
        corpus, self.model = (
            read_lines(shared / "eval/austen-train.txt.xz"),
            folder / "austen.model",
        )
        self.austen = train(corpus, self.model, order=4, tokenizer=Tokenizer(pretokenized=True))
        write_arpa(self.austen, self.model.with_suffix(".arpa"))

    def gibberish(self) -> None:
        """How often a sentence beats its ROT13, and its translation into each other language."""
        for language in BUNDLED_LANGUAGES:
            score, own = WordModel.load(language).score, self.flores[language]
            scores = list(map(score, own))
            rivals = self.flores | {language: [codecs.encode(text, "rot13") for text in own]}
            wins = {
                tag: statistics.fmean(a > score(b) for a, b in zip(scores, texts, strict=True))
                for tag, texts in rivals.items()
            }
            rot13, worst = wins.pop(language), min(wins, key=wins.__getitem__)
            mean = statistics.fmean(wins.values())
            print(
                f"{language}: ROT13 {rot13:.1%}, translations {mean:.2%}, {worst} {wins[worst]:.1%}"
            )

    def arpa(self) -> None:
        import kenlm

        path = str(self.model.with_suffix(".arpa"))
        ours, peer = WordModel.load(path), kenlm.Model(path)
        worst = max(
            abs(term.score - theirs[0])
            for line in self.test
            for term, theirs in zip(ours.word_scores(line), peer.full_scores(line), strict=True)
        )
        print(f"largest difference in a word's log10: {worst:.7f}")
        worst = max(abs(ours.score(line) - peer.score(line)) for line in self.test)
        print(f"in a sentence's, which kenlm adds up in 32 bits: {worst:.7f}")

    def records(self) -> None:
        write_arpa(WordModel.load("en"), english := self.folder / "en.arpa")
        austen = self.model.with_suffix(".arpa")
        for model, arpa, kind in [
            (self.model, austen, "pretokenized"),
            (austen, austen, "pretokenized"),
            ("en", english, "raw"),
        ]:
            for size in (1, 20):
                texts, joint = (self.flores["en"], " ") if kind == "raw" else (self.test, "\n")
                file = self._write_records(texts, size, joint)
                ours = cpu_seconds([*OURS, "score", file, "--column", "text", "--model", model])
                theirs = cpu_seconds([sys.executable, "-c", KENLM_SCRIPT, arpa, file, kind])
                print(
                    f"{Path(model).name}, records of {size}: "
                    f"ours {ours:.2f} s, kenlm {theirs:.2f} s, ratio {theirs / ours:.2f}"
                )

    def generating(self) -> None:
        for model in (self.model, "en"):
            seconds = cpu_seconds([*OURS, "generate", "-m", model, "--sentences", "1000"])
            print(f"{Path(model).name}: 1,000 sentences in {seconds:.2f} s")

    def _write_records(self, texts: Sequence[str], size: int, joint: str) -> Path:
        with (path := self.folder / "records.jsonl").open("w", encoding="utf-8") as stream:
            for first in range(0, SENTENCES, size):
                text = joint.join(texts[at % len(texts)] for at in range(first, first + size))
                stream.write(json.dumps({"id": first, "text": text}) + "\n")
        return path


def cpu_seconds(command: Sequence[str | Path]) -> float:
    times = []
    for _ in range(3):
        before = os.times()
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        after = os.times()
        times.append(
            after.children_user
            + after.children_system
            - before.children_user
            - before.children_system
        )
    return min(times)


def main() -> None:
    parts = ["gibberish", "arpa", "records", "generating"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("shared", type=Path, help="the folder that holds eval/")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.shared, Path(folder))
        for part in arguments.only:
            print(f"\n== {part}", flush=True)
            getattr(bench, part)()


if __name__ == "__main__":
    main()

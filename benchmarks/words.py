"""Word models beside KenLM, Presage and symspellpy.

    python benchmarks/words.py ../shared --lmplz kenlm/build/bin/lmplz [--only typing]

Needs `pip install kenlm symspellpy` and Debian's `presage`. lmplz is built with CMake from the
kenlm source package, with Debian's Boost.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path

from words_presage import Presage

from langid_ngram.files.text import read_lines, read_text
from langid_ngram.words import BUNDLED_LANGUAGES, Tokenizer, WordModel
from langid_ngram.words.reports.arpa import write_arpa
from langid_ngram.words.reports.evaluation import evaluate, keystrokes_saved, words_to_type
from langid_ngram.words.training import train

LARGE_WORDS = 20_000_000
TYPED_WORDS = 3000
# The clock starts before the imports, NumPy's among them.
TRAINER = """
import sys, time
start = time.perf_counter()
from langid_ngram.words import Tokenizer
from langid_ngram.words.sources import read_corpus
from langid_ngram.words.training import train
imported = time.perf_counter()
sentences = read_corpus([sys.argv[1]], pretokenized=True)
model = train(sentences, sys.argv[2], order=4, tokenizer=Tokenizer(pretokenized=True))
print(time.perf_counter() - imported, imported - start, *model.tables.trie.counts())
"""


class Bench:
    def __init__(self, shared: Path, folder: Path, lmplz: str) -> None:
        self.shared, self.folder, self.lmplz = shared, folder, lmplz
        self.corpus = folder / "austen.txt"
        self.corpus.write_text(read_text(shared / "eval/austen-train.txt.xz"), "utf-8")
        self.test = list(read_lines(shared / "eval/austen-test.txt.xz"))
        sentences, tokenizer = read_lines(self.corpus), Tokenizer(pretokenized=True)
        self.austen = train(sentences, folder / "austen.model", order=4, tokenizer=tokenizer)

    def training(self) -> None:
        result = evaluate(self.austen, self.test)
        print(
            f"perplexity {result.perplexity:.3f}, {result.perplexity_with_unknown:.3f} with unknown"
        )
        self._race(self.corpus, ("30M", "100M", "1G"), repeats=5)

    def large(self) -> None:
        corpus = self.folder / "large.txt"
        with corpus.open("w", encoding="utf-8") as stream:
            stream.writelines(self._large_lines())
        self._race(corpus, ("1G",), repeats=1)
        large = self.folder / "raced.model"
        for path in (self.austen.tables.file.path, large):
            seconds = fastest(lambda path=path: WordModel(path), 50)
            print(f"loading {os.path.getsize(path) / 1e6:.0f} MB: {seconds * 1e3:.2f} ms")
        self._type("large", WordModel(large).suggest)

    def scoring(self) -> None:
        import kenlm

        write_arpa(self.austen, arpa := self.folder / "austen.arpa")
        config = kenlm.Config()
        config.show_progress = False
        peer = kenlm.Model(str(arpa), config)
        worst = max(abs(peer.score(line) - self.austen.score(line)) for line in self.test)
        ours = theirs = float("inf")
        for _ in range(15):
            ours = min(ours, fastest(lambda: list(map(self.austen.score, self.test)), 2))
            theirs = min(theirs, fastest(lambda: list(map(peer.score, self.test)), 2))
        print(f"ours {ours * 1e3:.1f} ms, kenlm {theirs * 1e3:.1f} ms: ratio {theirs / ours:.2f}")
        print(f"largest difference in a sentence's log10: {worst:.5f}")

    def typing(self) -> None:
        presage = Presage(self.corpus, self.folder)
        self._type("Presage", presage.suggest, presage.learn)
        for name, model in (("Austen", self.austen), ("bundled en", WordModel.load("en"))):
            session = model.session()
            self._type(name, model.suggest)
            self._type(f"{name}, session", session.suggest, session.learn)
        session = self.austen.session()
        session.learn("\n".join(self.test[-3000:]))
        self._type("Austen, full session", session.suggest, session.learn)

    def bundled(self) -> None:
        rows = [line.split("\t") for line in read_lines(self.shared / "eval/flores-dev.tsv.xz")]
        for language in BUNDLED_LANGUAGES:
            sentences = [text for tag, text in rows if tag == language]
            result = evaluate(WordModel.load(language), sentences, typed_words=10**6)
            print(language, *(f"{name} {value:.4g}" for name, value in result._asdict().items()))

    def correcting(self) -> None:
        from symspellpy import SymSpell, Verbosity

        pairs = [line.split("\t") for line in read_lines(self.shared / "eval/misspellings-en.tsv")]
        symspell = SymSpell()
        dictionary = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
        symspell.load_dictionary(str(dictionary), 0, 1)
        model = WordModel.load("en")

        def peer(verbosity: Verbosity) -> Callable[[str], list[str]]:
            return lambda word: [found.term for found in symspell.lookup(word, verbosity)[:3]]

        correctors = {
            "ours, k=1": lambda word: model.correct(word, 1),
            "symspellpy, top": peer(Verbosity.TOP),
            "ours, k=3": model.correct,
            "symspellpy, closest": peer(Verbosity.CLOSEST),
            "symspellpy, all": peer(Verbosity.ALL),
        }
        for name, correct in correctors.items():
            answers = [(list(map(str.lower, correct(typed))), meant) for typed, meant in pairs]
            first = statistics.fmean(found[:1] == [meant] for found, meant in answers)
            listed = statistics.fmean(meant in found for found, meant in answers)
            seconds = fastest(lambda correct=correct: [correct(typed) for typed, _ in pairs], 3)
            each = seconds / len(pairs) * 1e6
            print(f"{name:20} first {first:.1%}, listed {listed:.1%}, {each:.0f} µs a word")

    def _type(
        self,
        name: str,
        suggest: Callable[[str], Sequence[str]],
        learn: Callable[[str], object] | None = None,
    ) -> None:
        times = []

        def timed(text: str) -> Sequence[str]:
            start = time.perf_counter()
            words = suggest(text)
            times.append((time.perf_counter() - start) * 1e3)
            return words

        saved = keystrokes_saved(words_to_type(self.austen, self.test, TYPED_WORDS), timed, learn)
        cuts = statistics.quantiles(times, n=100)
        print(f"{name:21} saves {saved:.1%}; median {cuts[49]:.3f} ms, 99th {cuts[98]:.3f} ms")

    def _race(self, corpus: Path, memories: Sequence[str], repeats: int) -> None:
        """lmplz gets whichever of the memory settings suits it best."""
        ours, theirs = [], []
        for _ in range(repeats):
            _, peak, printed = run(
                [sys.executable, "-c", TRAINER, corpus, self.folder / "raced.model"]
            )
            seconds, imports, *counts = printed.split()
            ours.append((float(seconds), float(imports), peak))
            for memory in memories:
                options = ["-o", "4", "-S", memory, "-T", self.folder, "--text", corpus]
                theirs.append(run([self.lmplz, *options, "--arpa", self.folder / "kenlm.arpa"])[:2])
        with (self.folder / "kenlm.arpa").open(encoding="utf-8") as arpa:
            header = [next(arpa).strip().partition("=")[2] for _ in range(5)][1:]
        (our_time, imports, our_peak), (their_time, their_peak) = min(ours), min(theirs)
        print(f"n-grams: ours {'/'.join(counts)}, lmplz {'/'.join(header)}")
        print(f"ours {our_time:.3f} s (imports {imports:.3f} s more), {our_peak:.0f} MB")
        print(f"lmplz {their_time:.3f} s, {their_peak:.0f} MB: ratio {their_time / our_time:.1f}")

    def _large_lines(self) -> Iterator[str]:
        """Modern text in many languages: hardly an n-gram recurs, which is the hardest case."""
        words = 0
        for path in sorted((self.shared / "corpora/text").glob("*/*.txt.xz")):
            for line in read_lines(path):
                tokens = [word for word in line.lower().split() if word.isprintable()]
                if tokens and max(map(len, tokens)) <= 100 and "<" not in line:
                    yield " ".join(tokens) + "\n"
                    words += len(tokens)
                    if words >= LARGE_WORDS:
                        return
        raise SystemExit(f"the corpora have only {words:,} words")


def fastest(job: Callable[[], object], repeats: int) -> float:
    """In CPU seconds."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def run(command: Sequence[str | Path]) -> tuple[float, float, str]:
    """A program's seconds, peak megabytes and output."""
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as child:
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit(f"{command[0]} failed")
        return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6, child.communicate()[0]


def main() -> None:
    parts = ["training", "large", "scoring", "typing", "bundled", "correcting"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("shared", type=Path, help="the folder that holds corpora/ and eval/")
    parser.add_argument("--lmplz", default="lmplz")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.shared, Path(folder), arguments.lmplz)
        for part in arguments.only:
            print(f"\n== {part}", flush=True)
            getattr(bench, part)()


if __name__ == "__main__":
    main()

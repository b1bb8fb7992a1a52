"""Times the library on one core, beside eldc, and prints a Markdown table.

    python benchmarks/speed.py ../shared [sentences words posts pages many scripts rank ...]

Needs `pip install '.[benchmark]'`. Each time is the best of `--runs` wall times, taken in turns.
The strings are reused, which favours eldc: Python keeps the UTF-8 copy that it asks for.
"""

import argparse
import random
import subprocess
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import eldc
from common import print_table, read_test_set
from corpora import PEAK, best_times, read_sentences

from langid_ngram import Detector

Row = tuple[str, str, str, str]

ELDC_READS = 1000  # Bytes of each text, as its README says.
PAGE_BYTES = 5000
SCRIPTS = {
    "CJK": "ja ko zh",
    "Cyrillic": "be bg kk mk mn ru sr uk",
    "Arabic": "ar fa ur",
    "Indic": "bn gu hi mr pa ta te",
}
FIRST_ANSWER = "import langid_ngram; langid_ngram.detect('Where is the station?')"
ELDC_FIRST_ANSWER = "import eldc; eldc.init(); eldc.detect('Where is the station?')"
READ_ALL = """
import sys
for line in sys.stdin.buffer:
    {}.detect(line.decode())
"""


def shuffled(texts: list[str]) -> list[str]:
    """As new strings that lie in order in memory, as if read from a file."""
    return [text.encode().decode() for text in random.Random(0).sample(texts, len(texts))]


def loop(function: Callable[[str], object], texts: list[str]) -> Callable[[], object]:
    return lambda: deque(map(function, texts), maxlen=0)


def megabytes(texts: list[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


def cut(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")


class Benchmark:
    """Each part yields rows: what was timed, our figure, eldc's, and the ratio."""

    PARTS = ("sentences", "words", "posts", "pages", "many", "scripts", "rank", "start", "memory")

    def __init__(self, shared: Path, runs: int) -> None:
        eldc.init()
        self._shared, self._runs = shared, runs
        self._detector = Detector()
        self._sentences = shuffled(read_sentences(shared))
        self._by_language = defaultdict(list)
        for language, text in read_test_set(shared, "lingua-sentences"):
            self._by_language[language].append(text)

    def sentences(self) -> Iterator[Row]:
        yield self._in_texts("`detect`, sentences", self._sentences, eldc.detect)

    def words(self) -> Iterator[Row]:
        words = shuffled([text for _, text in read_test_set(self._shared, "lingua-words")])
        yield self._in_texts("`detect`, words, beside `detect_details`", words, eldc.detect_details)

    def many(self) -> Iterator[Row]:
        texts = self._sentences
        jobs = [partial(self._detector.detect_many, texts, 1), loop(eldc.detect, texts)]
        yield self._race("`detect_many`, one thread", jobs, [len(texts)] * 2, "{:,.0f}/s")

    def posts(self) -> Iterator[Row]:
        posts = shuffled([text for _, text in read_test_set(self._shared, "posts")])
        yield self._in_texts("`detect`, social posts", posts, eldc.detect)

    def pages(self) -> Iterator[Row]:
        pages = []
        for sentences in self._by_language.values():
            text = " ".join(sentences).encode()
            starts = range(0, len(text) - PAGE_BYTES, PAGE_BYTES)
            pages += [text[at : at + PAGE_BYTES].decode(errors="ignore") for at in starts]
        yield self._in_texts("`detect`, pages of 5 KB", shuffled(pages), eldc.detect)

    def scripts(self) -> Iterator[Row]:
        for name, languages in SCRIPTS.items():
            texts = [text for code in languages.split() for text in self._by_language[code]]
            yield self._in_bytes(f"{name} sentences", shuffled([cut(t, ELDC_READS) for t in texts]))

    def rank(self) -> Iterator[Row]:
        methods = [self._detector.detect, self._detector.rank, self._detector.spans]
        texts = self._sentences
        detect, *others = best_times([loop(method, texts) for method in methods], self._runs)
        for name, seconds in zip(("`rank`", "`spans`"), others, strict=True):
            ratio = f"{seconds / detect:.2f}× the time of `detect`"
            yield name, f"{len(texts) / seconds:,.0f}/s", "", ratio

    def start(self) -> Iterator[Row]:
        commands = [[sys.executable, "-c", code] for code in ("", FIRST_ANSWER, ELDC_FIRST_ANSWER)]
        jobs = [partial(subprocess.run, command, check=True) for command in commands]
        bare, ours, theirs = best_times(jobs, 2 * self._runs)
        ratio = f"{ours / bare:.2f}× the time of bare Python"
        yield "start, import, first answer", f"{ours * 1e3:.0f} ms", f"{theirs * 1e3:.0f} ms", ratio

    def memory(self) -> Iterator[Row]:
        def peak(script: str, texts: list[str]) -> str:
            command = [sys.executable, "-c", PEAK, sys.executable, "-c", script]
            size = subprocess.check_output(command, input="\n".join(texts).encode())
            return f"{int(size) / 1e6:.0f} MB"

        for name, texts in [
            ("English and French", self._by_language["en"] + self._by_language["fr"]),
            ("195 languages", [text for _, text in read_test_set(self._shared, "flores-dev")]),
        ]:
            ours = peak(FIRST_ANSWER + READ_ALL.format("langid_ngram"), texts)
            theirs = peak(ELDC_FIRST_ANSWER + READ_ALL.format("eldc"), texts)
            yield f"peak memory of a process that reads {name}", ours, theirs, ""

    def _in_texts(self, name: str, texts: list[str], peer: Callable[[str], object]) -> Row:
        jobs = [loop(self._detector.detect, texts), loop(peer, texts)]
        return self._race(name, jobs, [len(texts)] * 2, "{:,.0f}/s")

    def _in_bytes(self, name: str, texts: list[str]) -> Row:
        jobs = [loop(self._detector.detect, texts), loop(eldc.detect, texts)]
        read = [megabytes(texts), megabytes([cut(text, ELDC_READS) for text in texts])]
        return self._race(name, jobs, read, "{:.0f} MB/s")

    def _race(
        self, name: str, jobs: list[Callable[[], object]], amounts: list[float], unit: str
    ) -> Row:
        times = best_times(jobs, self._runs)
        ours, theirs = (amount / seconds for amount, seconds in zip(amounts, times, strict=True))
        return name, unit.format(ours), unit.format(theirs), f"{ours / theirs:.2f}× eldc's speed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("parts", nargs="*", help=", ".join(Benchmark.PARTS))
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_intermixed_args()
    if unknown := set(options.parts) - set(Benchmark.PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    benchmark = Benchmark(options.shared, options.runs)
    rows = (row for part in options.parts or benchmark.PARTS for row in getattr(benchmark, part)())
    print_table(["", "langid-ngram", "eldc", "ratio"], rows)


if __name__ == "__main__":
    main()

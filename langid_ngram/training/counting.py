"""Count each source's words with the detector's own scanner."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from langid_ngram.corpus.source import Source
from langid_ngram.errors import InputError
from langid_ngram.full.kernels import layout
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.full.results import NO_VARIETY, Variety
from langid_ngram.tags import parse_tag
from langid_ngram.training import scripts
from langid_ngram.training.arrays import Array, tally
from langid_ngram.training.kernel import Vocabulary

_SAMPLE_LINES = 120
_HELD_LINES = 16 * _SAMPLE_LINES


@dataclass(frozen=True)
class Counts:
    """One source's words in its main script, by number, and each one's share of them."""

    name: str
    variety: Variety
    script: int
    words: Array
    shares: Array
    sample: list[str]  # Some lines of a text, for calibration.
    running_words: int = 0  # A word list does not say.
    trust: float = 1.0


def count_source(source: Source, vocabulary: Vocabulary, scanner: Engine) -> Counts | None:
    """None for a source with no words."""
    sample = _Sample()
    if source.kind == "text":
        parts = [(np.zeros(0, np.int32), np.zeros(0, np.int64))]
        for block in source.blocks():
            words, _ = vocabulary.add(scanner, block)
            sample.add(block[:-1].split("\n"))
            parts.append(np.unique(words, return_counts=True))
        words, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
    else:
        words, weights = scan_list(source, vocabulary, scanner)
    if not len(words):
        return None
    words, weights = tally(words, weights)
    word_scripts = vocabulary.scripts[words]
    script = int(np.bincount(word_scripts, weights).argmax())
    if script == layout.UNKNOWN_SCRIPT:
        raise InputError(f"{source.path} is in a script that a model cannot learn")
    words, weights = words[word_scripts == script], weights[word_scripts == script]
    language, named_script = parse_tag(source.tag)
    variety = Variety(language, scripts.label(language, script, named_script))
    running = int(weights.sum()) if source.kind == "text" else 0
    shares = weights / weights.sum()
    return Counts(source.name, variety, script, words, shares, sample.lines(), running)


def without_words(source: Source) -> InputError:
    return InputError(f"{source.path} has no words: put text in it, or remove it")


def scan_list(source: Source, vocabulary: Vocabulary, scanner: Engine) -> tuple[Array, Array]:
    """The words of a list's entries, and their weights."""
    entries, counts = source.word_counts()
    words, lines = vocabulary.add(scanner, "\n".join(entries))
    weights = np.array(counts)[lines]
    return words[weights > 0], weights[weights > 0]


def by_variety(counts: Iterable[Counts]) -> list[list[Counts]]:
    """In order of script. Each kind of noise is a variety of its own."""
    groups: defaultdict[tuple[int, Variety, str], list[Counts]] = defaultdict(list)
    for each in counts:
        groups[each.script, each.variety, each.name * (each.variety == NO_VARIETY)].append(each)
    return [groups[key] for key in sorted(groups)]


class _Sample:
    """Evenly spaced lines of a text, the same however it is cut into blocks."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._seen, self._step = 0, 1

    def add(self, lines: list[str]) -> None:
        self._lines += [line[:500] for line in lines[-self._seen % self._step :: self._step]]
        self._seen += len(lines)
        while len(self._lines) > _HELD_LINES:
            self._lines, self._step = self._lines[::2], 2 * self._step

    def lines(self) -> list[str]:
        return list(filter(str.strip, self._lines[:: len(self._lines) // _SAMPLE_LINES + 1]))

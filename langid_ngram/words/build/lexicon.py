"""The vocabulary of a bundled model: common, correctly spelled words, from lists and text."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from langid_ngram.corpus.source import Source
from langid_ngram.words.capitals import capitals_of
from langid_ngram.words.kernels.typos import TypoIndex
from langid_ngram.words.tokenizer import Tokenizer, is_word

SPELL_CHECKED = "aosp-keyboard"
MOST_WORDS = 80_000
# An unchecked word is a slip if mistyping a checked one explains its frequency, to this log10.
_SUSPICION = 0.5
_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyzàáâãäæçèéêëìíîïñòóôõöœùúûüÿ'-")


class Lexicon(NamedTuple):
    frequencies: dict[str, float]
    capitals: dict[str, int]  # Only where the spell-checked list leaves no doubt.


def build_lexicon(lists: Sequence[Source], text: Iterable[str], tokenizer: Tokenizer) -> Lexicon:
    """A word's frequency is its median over the sources, since each has its own kind of noise."""
    counts = Counter(word for sentence in text for word in tokenizer.line(sentence).split())
    tables = [_shares(counts.items())]
    forms: dict[str, set[str]] = {}
    for source in lists:
        entries = [
            (written, weight)
            for entry, weight in zip(*source.word_counts(), strict=True)
            for written in tokenizer.separated(entry).split()
        ]
        tables.append(_shares((tokenizer.fold(written), weight) for written, weight in entries))
        if source.name == SPELL_CHECKED:
            for written, _ in entries:
                forms.setdefault(tokenizer.fold(written), set()).add(written)
    # A source that lacks a word says only that it is rarer than those that it has.
    floors = [min(table.values(), default=1) / 4 for table in tables]
    frequencies = {
        word: median(table.get(word, floor) for table, floor in zip(tables, floors, strict=True))
        for word, sources in Counter(word for table in tables for word in table).items()
        if (word in forms or sources >= min(2, len(tables))) and _LETTERS.issuperset(word)
    }
    checked = [word for word in frequencies if word in forms]
    typos = TypoIndex(checked, [math.log10(frequencies[word]) for word in checked])
    sound = [
        word
        for word, frequency in frequencies.items()
        if word in forms or not _is_slip(word, frequency, typos, checked)
    ]
    sound.sort(key=lambda word: (word not in forms, -frequencies[word], word))
    kept = {word: frequencies[word] for word in sound[:MOST_WORDS]}
    # Numbers and punctuation are not in the lists.
    total = counts.total()
    kept |= {word: count / total for word, count in counts.items() if _is_common_mark(word, count)}
    capitals = {word: capitals_of(min(forms[word])) for word in checked if len(forms[word]) == 1}
    return Lexicon(kept, capitals)


def _shares(weights: Iterable[tuple[str, float]]) -> dict[str, float]:
    totals: dict[str, float] = {}
    for word, weight in weights:
        if is_word(word):
            totals[word] = totals.get(word, 0) + weight
    total = sum(totals.values())
    return {word: weight / total for word, weight in totals.items()}


def _is_slip(word: str, frequency: float, typos: TypoIndex, checked: Sequence[str]) -> bool:
    return any(
        explained > math.log10(frequency) - _SUSPICION and word != checked[number] + "s"
        for explained, _, number in typos.shortlist(word, 1, 1)
    )


def _is_common_mark(word: str, count: int) -> bool:
    return count >= 5 and not any(map(str.isalpha, word))

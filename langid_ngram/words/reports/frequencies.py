"""Frequency tables of a corpus. Ties are in alphabetical order."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from langid_ngram.errors import InputError
from langid_ngram.words.build.corpus import Corpus, Numbers
from langid_ngram.words.build.counts import count_ngrams, tally
from langid_ngram.words.symbols import END, FIRST_WORD, LONGEST_WORD, START, UNKNOWN
from langid_ngram.words.tokenizer import split_words

LONGEST_NGRAM = LONGEST_WORD


class Frequency(NamedTuple):
    ngram: str
    times: int
    share: float


def word_ngrams(corpus: Corpus, order: int = 1, top: int | None = None) -> list[Frequency]:
    """The commonest runs of words within sentences."""
    _check(order)
    levels = count_ngrams(corpus.tokens.copy(), len(corpus.words), order)
    is_inside = ~np.isin(np.arange(len(corpus.words)), (START, END))
    last_words = [np.arange(len(corpus.words), dtype=np.uint32)]
    for level in levels[1:]:
        is_inside = np.repeat(is_inside, np.diff(level.bounds)) & is_inside[level.suffixes]
        last_words.append(last_words[-1][level.suffixes])
    counts = levels[-1].counts * is_inside
    ngrams = best = _commonest(counts, top)
    columns = []
    for level, last in zip(reversed(levels), reversed(last_words), strict=True):
        columns.append([corpus.words[word] for word in last[ngrams].tolist()])
        ngrams = np.searchsorted(level.bounds, ngrams, "right") - 1
    return _table([" ".join(words) for words in zip(*reversed(columns), strict=True)], counts, best)


def character_ngrams(corpus: Corpus, order: int = 1, top: int | None = None) -> list[Frequency]:
    """The commonest runs of characters within words."""
    _check(order)
    return _counted(_character_runs(corpus, order), top)


def character_followers(corpus: Corpus, characters: str, top: int | None = 10) -> list[Frequency]:
    """The characters that most often come straight after these, within words."""
    tokenizer = corpus.tokenizer
    wanted = characters if tokenizer.pretokenized else tokenizer.fold(characters.replace("’", "'"))
    if split_words(wanted) != [wanted]:
        raise InputError(f"characters are counted within words, and {characters[:40]!r} is in none")
    runs = _character_runs(corpus, len(wanted) + 1)
    return _counted(Counter({run[-1]: n for run, n in runs.items() if run[:-1] == wanted}), top)


def followers(corpus: Corpus, phrase: str, top: int | None = 10) -> list[Frequency]:
    """The words that most often come straight after a word or phrase."""
    wanted = corpus.tokenizer.with_elision(split_words(corpus.tokenizer.line(phrase)), phrase)
    if not wanted:
        raise InputError(f"{phrase[:40]!r} has no word that this corpus keeps")
    numbers = {word: number for number, word in enumerate(corpus.words)}
    if not all(numbers.get(word, UNKNOWN) >= FIRST_WORD for word in wanted):
        return []
    places = np.flatnonzero(corpus.tokens == numbers[wanted[0]]) + 1
    for word in wanted[1:]:
        places = places[corpus.tokens[places] == numbers[word]] + 1
    counts = tally(corpus.tokens[places], len(corpus.words))
    counts[END] = 0
    best = _commonest(counts, top)
    return _table([corpus.words[word] for word in best], counts, best)


def _character_runs(corpus: Corpus, size: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    times = tally(corpus.tokens, len(corpus.words)).tolist()
    for word, count in zip(corpus.words[FIRST_WORD:], times[FIRST_WORD:], strict=True):
        for start in range(len(word) - size + 1):
            counts[word[start : start + size]] += count
    return counts


def _counted(counts: Counter[str], top: int | None) -> list[Frequency]:
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:top]
    total = counts.total()
    return [Frequency(ngram, count, count / total) for ngram, count in ranked]


def _check(order: int) -> None:
    if not 1 <= order <= LONGEST_NGRAM:
        raise InputError(f"the order is from 1 to {LONGEST_NGRAM}, not {order}")


def _commonest(counts: Numbers, top: int | None) -> np.typing.NDArray[np.intp]:
    seen = np.flatnonzero(counts)
    return seen[np.argsort(~counts[seen], kind="stable")[:top]]


def _table(ngrams: list[str], counts: Numbers, best: np.typing.NDArray[np.intp]) -> list[Frequency]:
    total = int(counts.sum())
    rows = zip(ngrams, counts[best].tolist(), strict=True)
    return [Frequency(ngram, count, count / total) for ngram, count in rows]

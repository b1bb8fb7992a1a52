"""Counts the letters and pairs of letters in training files."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from langid_ngram.corpus.source import Source
from langid_ngram.letters.counts import Counts, LetterCounts, pack_counts
from langid_ngram.letters.folding import ALPHABET, Folded, fold
from langid_ngram.tags import parse_tag

_SIZE = len(ALPHABET)
_STAGE = "Counting letters"
# The most words of text that a list can stand for.
_LARGEST_LIST = 1e9


class _Tally:
    def __init__(self) -> None:
        self.letters = np.zeros(_SIZE)
        self.pairs = np.zeros(_SIZE * _SIZE)
        self.latin_lead = 0.0  # Latin letters, less those of other scripts.

    def add(self, counts: Counts) -> None:
        self.letters += counts.letters
        self.pairs += counts.pairs

    def counts(self) -> Counts:
        return Counts(self.letters.tolist(), self.pairs.tolist())

    def add_text(self, blocks: Iterable[str]) -> None:
        previous = ""  # Pairs cross words and lines, so they cross blocks too.
        for text in map(fold, blocks):
            codes = _codes(previous + text.letters)
            self.letters += np.bincount(codes[len(previous) :], minlength=_SIZE)
            self.pairs += np.bincount(codes[:-1] * _SIZE + codes[1:], minlength=_SIZE * _SIZE)
            self.latin_lead += text.latin - text.foreign
            previous = text.letters[-1:] or previous

    def add_list(self, words: Sequence[Folded], counts: Sequence[float]) -> None:
        """Add the expected counts of a text of these words, shuffled, with the rarest once."""
        lengths = np.array([len(word.letters) for word in words], np.intp)
        if not lengths.any():
            return
        shares = np.array(counts) / max(counts)
        weights = shares / max(shares.min(), shares.sum() / _LARGEST_LIST)
        self.latin_lead += weights @ [word.latin - word.foreign for word in words]
        weights, lengths = weights[lengths > 0], lengths[lengths > 0]
        codes = _codes("".join(word.letters for word in words))
        ends = lengths.cumsum()
        spread = weights.repeat(lengths)
        self.letters += np.bincount(codes, spread, _SIZE)
        spread[ends - 1] = 0
        self.pairs += np.bincount(codes[:-1] * _SIZE + codes[1:], spread[:-1], _SIZE * _SIZE)
        last = np.bincount(codes[ends - 1], weights, _SIZE)
        first = np.bincount(codes[ends - lengths], weights, _SIZE)
        self.pairs += np.outer(last, first / first.sum()).ravel()


def _codes(letters: str) -> NDArray[np.intp]:
    return np.frombuffer(letters.encode(), np.uint8).astype(np.intp) - ord("a")


def letter_sections(
    sources: Sequence[Source],
    *,
    base: LetterCounts | None = None,
    defaults: Sequence[str] | None = None,
    report: Callable[[str, int, int], None] | None = None,
) -> dict[str, bytes]:
    """The letter models of every language whose sources are mostly Latin, added to `base`.

    Word lists count only for a language that has no running text, which they would drown. The
    default candidates are those of `base` and those trained here, unless `defaults` says.
    """
    known = base.languages if base else ()
    with_text = {source.tag for source in sources if source.kind == "text"}.union(known)
    counted = [source for source in sources if source.kind == "text" or source.tag not in with_text]
    by_tag = {source.tag: _Tally() for source in counted}
    for done, source in enumerate(counted, 1):
        if source.kind == "text":
            by_tag[source.tag].add_text(source.blocks())
        else:
            words, counts = source.word_counts()
            by_tag[source.tag].add_list(list(map(fold, words)), counts)
        if report:
            report(_STAGE, done, len(counted))

    totals: dict[str, _Tally] = {}
    for tag, tally in by_tag.items():
        if tally.latin_lead > 0:
            totals.setdefault(parse_tag(tag)[0], _Tally()).add(tally.counts())
    if defaults is None:
        defaults = list({*totals, *(base.default_candidates if base else ())})
    if base:
        for language in known:
            totals.setdefault(language, _Tally()).add(base[language])
    return pack_counts({code: tally.counts() for code, tally in totals.items()}, defaults)

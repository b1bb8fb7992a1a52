"""Spell a word as it is attested, and otherwise by rules learned from the attested words."""

import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from romanising.alignment import Pair, align
from romanising.native import normalised
from romanising.rules import Speller, Spellings, likeliest, mixture

# Each native word's spellings, with how often each was seen.
Attested = dict[str, dict[str, float]]

_LATIN_WORD = re.compile("[a-z2-9]+")
_MOST_PAIRS = 16_000
# The rules weigh as much as this many attestations of a word.
_RULES_WEIGHT = 1.5
# From this many spellings on, a word is common enough to be given unattested ones too.
_MANY_SPELLINGS = 4
# A letter is seen in a window of two letters on either side. These parts of it are ever wider.
_CONTEXTS = [slice(2, 3), slice(2, 4), slice(1, 4), slice(1, 5), slice(0, 5)]
_WINDOW = 5
_RAREST_CHUNK = 0.04


def read_attested(corpora: Path, *tags: str) -> Attested:
    attested: Attested = defaultdict(dict)
    paths = (path for tag in tags for path in corpora.glob(f"romanisations/*/{tag}.tsv.xz"))
    for path in sorted(paths):
        rows = normalised(lzma.decompress(path.read_bytes()).decode()).splitlines()
        for word, latin, count in (row.split("\t") for row in rows):
            if word and _LATIN_WORD.fullmatch(latin):
                attested[word][latin] = attested[word].get(latin, 0) + float(count)
    return dict(attested)


def teaching_pairs(
    attested: Attested, words: Iterable[str], foreign: Mapping[str, float]
) -> list[Pair]:
    """The usual spellings of the commonest words, without loans in their foreign spelling."""
    pairs = []
    for word in dict.fromkeys([*words, *attested]):
        if seen := attested.get(word):
            usual = max(seen.values()) / 2
            pairs += [
                (word, latin)
                for latin, count in seen.items()
                if count >= usual and (len(latin) < 4 or latin not in foreign)
            ]
        if len(pairs) >= _MOST_PAIRS:
            break
    return pairs


def attested_first(attested: Attested, by_rule: Speller) -> Speller:
    def spell(word: str, most: int) -> Spellings:
        seen = attested.get(word, {})
        if not seen or most >= _MANY_SPELLINGS:
            seen = mixture([(seen, 1), (by_rule(word, most), _RULES_WEIGHT)])
        return likeliest(seen, most)

    return spell


class LearnedSpeller:
    """Spells each letter as the pairs do between the same neighbours."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._seen: dict[str, dict[str, int]] = defaultdict(dict)
        matches = Counter(
            match
            for word, chunks in align(pairs)
            for match in zip(_windows(word), chunks, strict=True)
        )
        for (window, chunk), count in matches.items():
            for context in _CONTEXTS:
                seen = self._seen[window[context]]
                seen[chunk] = seen.get(chunk, 0) + count
        self._chunks = cache(self._smoothed)

    def spell(self, word: str, most: int) -> Spellings:
        """Nothing, if the word has a letter that no pair had."""
        beam = [(1.0, "")]
        for window in _windows(word):
            chunks = self._chunks_in(window).items()
            beam = [(p * q, start + chunk) for p, start in beam for chunk, q in chunks]
            if len(beam) > most:
                beam = sorted(beam, reverse=True)[:most]
        return likeliest(mixture(({text: 1}, p) for p, text in beam if text), most)

    def _chunks_in(self, window: str) -> Spellings:
        for level in reversed(range(len(_CONTEXTS))):
            if (context := window[_CONTEXTS[level]]) in self._seen:
                return self._chunks(context)
        return {}

    def _smoothed(self, context: str) -> Spellings:
        """P(chunk | context), by Witten-Bell interpolation with the next narrower context."""
        seen = self._seen[context]
        narrower = context[1:] if len(context) % 2 else context[:-1]
        backoff = self._chunks(narrower) if narrower else {}
        weights = mixture([(seen, 1), (backoff, len(seen))])
        least = _RAREST_CHUNK * max(weights.values())
        return likeliest(weights, sum(weight >= least for weight in weights.values()))


def _windows(word: str) -> Iterator[str]:
    padded = f"  {word}  "
    return (padded[at : at + _WINDOW] for at in range(len(word)))

"""Turn the frequencies of native words into counts of their Latin spellings."""

import re
from collections import defaultdict
from collections.abc import Mapping

from romanising.rules import Speller, Spellings

MOST_ROWS = 80_000
_TOTAL = 1e9
# A word's spellings are followed down to about this share of all words.
_RAREST_SHARE = 2e-6
_FEWEST_SPELLINGS, _MOST_SPELLINGS = 2, 24
_TYPED_WORD = re.compile(r"(?=.*[a-zà-ǜ])[a-z0-9à-ǜ']+")
# How many times commoner than in English a word must be, to be the language's own. Short words
# are alike by chance, as are Hindi's `to` and `the`. Long ones are loans, as are `film` and `team`.
_SHORT_WORD, _SHORT_RATIO, _LONG_RATIO = 3, 0.03, 5


def spread(words: Spellings, speller: Speller) -> Spellings:
    """Share out each word's frequency among its spellings, which may be of several words."""
    shares: Spellings = defaultdict(float)
    for word, frequency in words.items():
        most = min(_FEWEST_SPELLINGS + int(frequency / _RAREST_SHARE) // 2, _MOST_SPELLINGS)
        for spelling, share in speller(word, most).items():
            for part in spelling.split():
                shares[part.strip("'")] += frequency * share
    return {latin: share for latin, share in shares.items() if _TYPED_WORD.fullmatch(latin)}


def without_english(shares: Spellings, english: Mapping[str, float]) -> Spellings:
    return {
        latin: share
        for latin, share in shares.items()
        if share
        > english.get(latin, 0) * (_SHORT_RATIO if len(latin) <= _SHORT_WORD else _LONG_RATIO)
    }


def counts_table(shares: Spellings) -> list[tuple[str, int]]:
    """Rows of a word and its count in a billion, commonest first."""
    rows = sorted((-round(share * _TOTAL), latin) for latin, share in shares.items())
    return [(latin, -count) for count, latin in rows[:MOST_ROWS] if count]

"""Finds which endings replace one another in a vocabulary, as -o and -a do in Italian."""

from collections import Counter
from collections.abc import Sequence

_SHORTEST_STEM = 4
_LONGEST_ENDING = 4
_SAMPLED_WORDS = 4000
_NEIGHBOURS = 8
_USUAL = 0.0015  # The share of words that must have a sibling by the same two endings.


class Inflections:
    """`words` are sorted, so that the forms of one word lie close together."""

    def __init__(self, words: Sequence[str]) -> None:
        from rapidfuzz.distance import Prefix

        sample = range(0, len(words), len(words) // _SAMPLED_WORDS + 1)
        counts: Counter[tuple[str, str]] = Counter()
        for place in sample:
            word = words[place]
            for other in words[place + 1 : place + 1 + _NEIGHBOURS]:
                stem = Prefix.similarity(word, other)
                if stem < max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING):
                    break
                counts[word[stem:], other[stem:]] += len(other) - stem <= _LONGEST_ENDING
        self._partners: dict[str, list[str]] = {}
        for (one, other), count in counts.items():
            if count > max(1, _USUAL * len(sample)):
                self._partners.setdefault(one, []).append(other)
                self._partners.setdefault(other, []).append(one)

    def siblings(self, word: str) -> list[str]:
        """What its other forms would be, if it is a word."""
        return [
            word[:stem] + ending
            for stem in range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word))
            for ending in self._partners.get(word[stem:], ())
        ]

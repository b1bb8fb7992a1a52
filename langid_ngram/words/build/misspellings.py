"""Tells the misspellings among the words of frequency lists, which count whatever was written.

A misspelling is far rarer than the word that it stands for, and edited text seldom has it.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import permutations

from rapidfuzz.distance import Prefix

from langid_ngram.words.kernels.typos import TypoIndex
from langid_ngram.words.rare import Standing

_FEWEST_SOURCES = 2  # Of edited text, to vouch for a word that no spell-checker lists.
_MANY_SOURCES = 5
_LONG_ODDS = 8  # In edited text, for the usual accents of a word against others.
_BARE_ODDS = 15  # The same, against none, if several sources have none: Spanish "aun" is a word.
_ODDS_PER_SOURCE = 20  # The same, where those others make a word too.
_INFLECTION_ODDS = 80  # The same, where they make another form of the word.
_FAR_COMMONER = 30
_COMMONER = 5
_NEIGHBOURS = 6
# These seven are in log10 of a frequency.
_LEAST_GAP = 0.5  # Between a misspelling and its word.
_MOST_SUSPICION = 3.0
_INFLECTED_SUSPICION = 1.0
_UNLISTED_SUSPICION = 1.0  # Of a long word that the spell-checked list lacks.
_TRUST_PER_SOURCE = 0.75
_TRUST_UNCHECKED = 1.5  # In a common word of a language that has no spell-checked list.
_COMMON = -5.8
_LONG_WORD = 9
_LONGEST_ENDING = 3
_SHORTEST_STEM = 3
_SHORTEST_TELLING = 5  # Letters. Shorter stems and words are alike by chance.
_INFLECTING_SHARE = 1 / 2000  # Of the vouched words, that must take both of two endings.
_JOINERS = str.maketrans("", "", "'-")
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_ALIKE = str.maketrans("zvjy", "sbgi", "h")
_SOFT_C = re.compile("ç|s?c(?=[eiy])")
_DOUBLED = re.compile(r"(.)\1+")
# What turns a British or European spelling into the American or Brazilian one.
_REGIONAL = {
    "en": [(r"(?<=\w{4}[iy])s(?=(?:e[ds]?|ers?|ing|ations?)$)", "z")],
    "pt": [("é(?=[mn][aeiou])", "ê"), ("ó(?=[mn][aeiou])", "ô"), ("(?<=[aeo])[cp](?=[tç])", "")],
}


def bare(word: str) -> str:
    """A word as it is typed in haste: without accents, apostrophes or hyphens."""
    if not word.isascii():
        letters = unicodedata.normalize("NFD", word.replace("ß", "ss"))
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return word.translate(_JOINERS)


@dataclass
class Evidence:
    """What the sources of one language say of its words, which are folded."""

    frequencies: dict[str, float]
    checked: Collection[str]  # The words of a spell-checked list, if there is one.
    edited_counts: Counter[str]  # In modern edited text.
    edited_sources: Counter[str]  # How many sources of edited text have each word.
    pairs: dict[str, float]  # The frequencies of pairs of words, run together and bare.
    language: str | None = None


class Misspellings:
    """`word in misspellings`. `abroad` has the frequencies of bare words in other languages."""

    def __init__(self, evidence: Evidence, abroad: Mapping[str, float]) -> None:
        self._evidence, self._abroad = evidence, abroad
        self._frequencies = evidence.frequencies
        self._vouched = [word for word in self._frequencies if self.is_vouched_for(word)]
        priors = [math.log10(self._frequencies[word]) for word in self._vouched]
        self._typos = TypoIndex(self._vouched, priors)
        rarest_first = sorted(self._vouched, key=self._frequencies.__getitem__)
        self._by_sound = {_sound(word): word for word in rarest_first}
        self._usual_forms = {
            form: word
            for word in rarest_first
            for form in (bare(word), bare(word.translate(_SPELLED_OUT)))
        }
        self._endings: dict[str, list[str]] = {}
        for word in self._vouched:
            for stem in _stems(word):
                self._endings.setdefault(stem, []).append(word[len(stem) :])
        # Short stems take many endings by chance.
        pairs = Counter(
            _ending_pair(stem, one, other)
            for stem, endings in self._endings.items()
            if len(stem) >= _SHORTEST_TELLING
            for one, other in permutations(endings, 2)
            if "'" not in one + other
        )
        fewest = _INFLECTING_SHARE * len(self._vouched)
        self._inflections = {pair for pair, stems in pairs.items() if stems >= fewest}

    def __contains__(self, word: str) -> bool:
        evidence, frequency = self._evidence, self._frequencies[word]
        if self._is_regional(word):
            return False
        if word.endswith("'") and evidence.edited_sources[word] < _FEWEST_SOURCES:
            return True  # The English "world's" is no French elision.
        if len(word) > 1 and self._has_wrong_accents(word):
            return True
        if word in evidence.checked:
            return False
        if not self.is_vouched_for(word) and (
            self._abroad.get(word, 0) > _FAR_COMMONER * frequency or self._is_spelled_by_ear(word)
        ):
            return True
        is_run_together = evidence.pairs.get(word, 0) > _COMMONER * frequency
        is_rare = evidence.edited_sources[word] <= _FEWEST_SOURCES
        return (is_run_together and is_rare) or self._is_slip(word)

    def is_vouched_for(self, word: str) -> bool:
        evidence = self._evidence
        return word in evidence.checked or evidence.edited_sources[word] >= _FEWEST_SOURCES

    def standing(self, word: str) -> Standing | None:
        """What speaks for a word that the vocabulary lacks, unless it is plainly misspelt."""
        evidence, is_attested = self._evidence, word in self._frequencies
        if self._is_regional(word) or (is_attested and word not in self):
            return Standing.SOUND
        is_plausible = word in evidence.checked or self._is_inflected(word)
        if self._usual_forms.get(bare(word), word) != word:
            is_plausible = is_plausible or evidence.edited_sources[word] > _FEWEST_SOURCES
            return Standing.PLAUSIBLE if is_plausible and word == bare(word) else None
        is_plausible = is_plausible or evidence.edited_sources[word] > 0
        is_by_ear = len(word) >= _SHORTEST_TELLING and _sound(word) in self._by_sound
        if is_by_ear or word in evidence.pairs:
            return Standing.LISTED if is_plausible else None
        return Standing.PLAUSIBLE if is_plausible else Standing.LISTED

    def chance_as_slip(self, word: str) -> float:
        """log10 of the probability that another word is meant, and typed as this one."""
        near = self._typos.shortlist(word, 1, 2)
        chances = (explained for explained, _, number in near if self._vouched[number] != word)
        return max(chances, default=-math.inf)

    def _is_regional(self, word: str) -> bool:
        other = word
        for pattern, replacement in _REGIONAL.get(self._evidence.language or "", ()):
            other = re.sub(pattern, replacement, other)
        return other != word and len(word) >= _SHORTEST_TELLING and self.is_vouched_for(other)

    def _has_wrong_accents(self, word: str) -> bool:
        """Or none, or no apostrophe. Even "cant" and "perche" are nearly always slips."""
        evidence, usual = self._evidence, self._usual_forms.get(bare(word), word)
        if self._frequencies[usual] <= self._frequencies[word]:
            return False
        sources, is_bare = evidence.edited_sources[word], word == bare(word)
        odds = evidence.edited_counts[usual] / (evidence.edited_counts[word] + 1)
        if self._are_inflections(word, usual):
            return is_bare and odds > _INFLECTION_ODDS
        if word in evidence.checked:
            return is_bare and odds > _ODDS_PER_SOURCE * max(sources, 1)
        if is_bare:
            return sources < _FEWEST_SOURCES or odds > _BARE_ODDS
        return odds > _LONG_ODDS and sources < _MANY_SOURCES

    def _is_spelled_by_ear(self, word: str) -> bool:
        usual = self._by_sound.get(_sound(word), word)
        is_rarer = self._frequencies[usual] > _COMMONER * self._frequencies[word]
        return is_rarer and len(word) >= _SHORTEST_TELLING and bare(usual) != bare(word)

    def _is_slip(self, word: str) -> bool:
        own = math.log10(self._frequencies[word])
        # Common misspellings are made more often than slips of the finger explain. A short word
        # gets the benefit of the doubt, since it is near others by chance.
        suspicion = min(0.5 * max(len(word) - 3, 1), _MOST_SUSPICION)
        if suspicion > _INFLECTED_SUSPICION and self._is_inflected(word):
            suspicion = _INFLECTED_SUSPICION
        suspicion -= _TRUST_PER_SOURCE * self._evidence.edited_sources[word]
        if not self._evidence.checked:
            suspicion -= _TRUST_UNCHECKED if own > _COMMON else 0
        elif len(word) >= _LONG_WORD:
            suspicion += _UNLISTED_SUSPICION
        is_vouched_for = self.is_vouched_for(word)
        return any(
            explained + cost - own > _LEAST_GAP
            and explained + suspicion > own
            and not self._are_inflections(word, self._vouched[number])
            and not (is_vouched_for and bare(word) == bare(self._vouched[number]))
            for explained, cost, number in self._typos.shortlist(word, 2, _NEIGHBOURS)
        )

    def _is_inflected(self, word: str) -> bool:
        return any(
            self._are_inflections(word, stem + ending)
            for stem in _stems(word)
            for ending in self._endings.get(stem, ())
        )

    def _are_inflections(self, word: str, other: str) -> bool:
        stem = word[: Prefix.similarity(word, other)]
        pair = _ending_pair(stem, word[len(stem) :], other[len(stem) :])
        return len(stem) >= _SHORTEST_STEM and pair in self._inflections


def _ending_pair(stem: str, one: str, other: str) -> tuple[str, str]:
    """What may be added depends on the stem's last letter: "idea" takes an "l", but not "idiot"."""
    return (one, other) if one and other else (stem[-1:] + one, stem[-1:] + other)


def _sound(word: str) -> str:
    """Roughly how a word sounds: letters that are silent, doubled or alike make no difference."""
    plain = bare(_SOFT_C.sub("s", re.sub("^ll", "y", word)))
    return _DOUBLED.sub(r"\1", plain.translate(_ALIKE))


def _stems(word: str) -> Iterator[str]:
    shortest = max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM)
    return (word[:size] for size in range(shortest, len(word) + 1))

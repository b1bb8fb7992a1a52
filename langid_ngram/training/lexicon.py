"""A language's word distribution: its sources mixed, and its words' unaccented forms."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from langid_ngram.full.kernels import layout
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.full.results import Variety
from langid_ngram.training.arrays import Array, look_up, tally
from langid_ngram.training.counting import Counts
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.scripts import longest_word

# Below 1, the mean over sources favours the words that several of them agree on.
_AGREEMENT = 0.6
# Below 1, probability moves from common words to rare ones, which short texts are rich in.
_FLATNESS = 0.8
_MOST_UNLISTED = 0.5
_UNACCENTED_SHARE = 0.1
# Software that keeps only ASCII drops an accented letter whole: "atencin".
_STRIPPED_SHARE, _STRIPPED_WORDS = 0.03, 20_000
_EXAMPLE_WEIGHT_OF_A_SHARE = 2
_MOST_DROPPED = 1
_SHARED_CHARACTER = 0.1  # Each set has a few of the other's own, but far more rarely.
# What people type for letters that are not a plain one plus an accent.
_STAND_INS = dict(zip("ıłđøħɓɗƙƴɛɔəŋёیک", "ildohbdkyeoenеيك", strict=True))
# Letters as one language's keyboards and old code pages have them, swapped in whole words.
_LEGACY_LETTERS = {"ro": ("șțşţ", "şţșț"), "tr": ("ışğ", "ýþð")}


@dataclass(frozen=True)
class Lexicon:
    """Words by number, in order, with their probabilities and weights as examples of spelling."""

    variety: Variety
    script: int
    words: Array
    probabilities: Array
    example_weights: Array
    unlisted_share: float
    running_words: int
    distinct_words: int  # As its sources have them.
    noise_kind: str = ""

    def commonest(self, count: int) -> Array:
        """The places of the most probable words, best first."""
        return np.argsort(-self.probabilities, kind="stable")[:count]

    def running_shares(self) -> Array:
        """Each word's share of a text, which its probability understates if it is common."""
        shares: Array = self.probabilities ** (1 if self.script == layout.HAN else 1 / _FLATNESS)
        shares /= shares.sum()
        return shares

    def rare_words(self) -> Array:
        """Which words are in the rarer half of those that a source really has."""
        attested = self.example_weights >= 1
        rare: Array = attested & (self.probabilities <= np.median(self.probabilities[attested]))
        return rare

    def rarity(self) -> float:
        """About the least probability at which a word would still have been seen."""
        return float(np.quantile(self.probabilities[self.example_weights >= 1], 0.15))


def mix(sources: Sequence[Counts]) -> Lexicon:
    """A source counts by its number of distinct words, which measures both size and breadth."""
    words, mixed = tally(
        np.concatenate([source.words for source in sources]),
        np.concatenate([_discounted(s) ** _AGREEMENT * (s.trust * len(s.words)) for s in sources]),
    )
    mixed **= 1 / _AGREEMENT
    mixed /= mixed.sum()
    # Unlisted words are rare, so spelling is learned from types, with common ones only a bit ahead.
    examples = np.maximum(1, (mixed / max(1e-5, mixed.min())) ** 0.35)
    unlisted = _unlisted_share(mixed, sources[0].script)
    if sources[0].script == layout.HAN:
        # The words are single characters, whose list is nearly complete.
        examples, unlisted = np.maximum(1, mixed * 1e6), 0.05
    else:
        mixed **= _FLATNESS
    variety, script = sources[0].variety, sources[0].script
    running = sum(source.running_words for source in sources)
    probabilities = mixed / mixed.sum()
    return Lexicon(variety, script, words, probabilities, examples, unlisted, running, len(words))


def _unlisted_share(probabilities: Array, script: int) -> float:
    """The mean of two guesses: by the list's length, and by the weight of its rarer half."""
    if longest_word(script) < layout.LONGEST_WORD:
        return _MOST_UNLISTED  # Runs that are cut at random seldom come again.
    by_length = 0.04 * (len(probabilities) / 1e5) ** -0.6
    rarer_half = np.sort(probabilities)[: len(probabilities) // 2].sum()
    return min(_MOST_UNLISTED, float(by_length * (0.02 + 3 * rarer_half)) ** 0.5)


def _discounted(source: Counts) -> Array:
    """A word seen once in a text is rarer than it looks (Good 1953): take half a count off."""
    least = source.shares.min()
    has_singletons = np.mean(source.shares == least) > 0.3
    discounted: Array = source.shares - has_singletons * least / 2
    return discounted


def without_shared_lead(second: Lexicon, first: Lexicon) -> Lexicon:
    """A language's second set of characters must not win a text by those that both sets have."""
    firsts = look_up(first.words, first.probabilities, second.words)
    is_shared = firsts > second.probabilities * _SHARED_CHARACTER
    lowered = np.where(is_shared, np.minimum(second.probabilities, firsts), second.probabilities)
    return replace(second, probabilities=lowered)


def with_unaccented_forms(lexicon: Lexicon, vocabulary: Vocabulary, scanner: Engine) -> Lexicon:
    """Add each word as it is typed without accents, or with the wrong ones."""
    words, origins, shares = [lexicon.words], [np.arange(len(lexicon.words))], [1.0]
    changes = [
        (table, origins[0], _UNACCENTED_SHARE) for table in _letter_maps(lexicon.variety.language)
    ]
    if lexicon.script == layout.LATIN and lexicon.distinct_words > 5 * _STRIPPED_WORDS:
        common = lexicon.commonest(_STRIPPED_WORDS)
        common = common[vocabulary.lengths(lexicon.words[common]) > 5]
        ascii_only = np.where(np.arange(0x1F00) < 0x80, np.arange(0x1F00), 0)
        changes.append((ascii_only, common, _STRIPPED_SHARE))
    for table, places, share in changes:
        codes = vocabulary.code_points(lexicon.words[places])
        owners = np.cumsum(codes == layout.WORD_EDGE) - 1
        typed = np.where(codes < len(table), table[np.minimum(codes, len(table) - 1)], codes)
        is_changed = np.bincount(owners, typed != codes) > 0
        is_changed &= (
            np.bincount(owners, typed == 0) <= _MOST_DROPPED if share == _STRIPPED_SHARE else True
        )
        text = typed[is_changed[owners] & (typed != 0)][1:].astype("<u4").tobytes()
        found, lines = vocabulary.add(scanner, text.decode("utf-32-le").replace(" ", "\n"))
        same_script = vocabulary.scripts[found] == lexicon.script
        words.append(found[same_script])
        origins.append(places[np.flatnonzero(is_changed)[lines[same_script]]])
        shares.append(share)
    every_word, origin = np.concatenate(words), np.concatenate(origins)
    each_share = np.repeat(shares, [len(each) for each in origins])
    distinct, probabilities = tally(every_word, each_share * lexicon.probabilities[origin])
    examples = np.minimum(_EXAMPLE_WEIGHT_OF_A_SHARE * each_share, 1)
    return replace(
        lexicon,
        words=distinct,
        probabilities=probabilities / probabilities.sum(),
        example_weights=tally(every_word, examples * lexicon.example_weights[origin])[1],
    )


@cache
def _letter_maps(language: str) -> list[Array]:
    """For each code point, the one typed in its place; 0 for an accent on its own."""
    unaccented = np.arange(0x1F00, dtype=np.uint32)
    legacy = unaccented.copy()
    for code in (*range(0xC0, 0x250), *range(0x1E00, 0x1F00)):
        unaccented[code] = ord(unicodedata.normalize("NFD", chr(code))[0])
    unaccented[0x300:0x370] = 0
    unaccented[list(map(ord, _STAND_INS))] = list(map(ord, _STAND_INS.values()))
    if language not in _LEGACY_LETTERS:
        return [unaccented]
    letters, stand_ins = _LEGACY_LETTERS[language]
    legacy[list(map(ord, letters))] = list(map(ord, stand_ins))
    return [unaccented, legacy]

"""Take out of each source what other languages have leaked into it.

A language shows in a source by its *markers*: its commonest words that are too long to be shared
by chance. A leak brings nearly all of them, each at about the same fraction of its usual rate.
Kinship brings some of them at their full rate, and brings them into all of a language's sources.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from langid_ngram.full.kernels import layout
from langid_ngram.full.results import Variety
from langid_ngram.training.arrays import Array, look_up
from langid_ngram.training.counting import Counts, by_variety
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon, mix

_MARKERS, _SHORTEST_MARKER = 300, 4
_USUAL_MARKER = 0.4  # The quantile of the markers' rates that measures a leak.
_LARGEST_LEAK = 0.1  # More than this may be shared vocabulary, as between Galician and Spanish.
_MARGIN = 5  # Content words leak more readily than the common words that measure the leak.
# Writers who switch language have favourites, such as "happy birthday", that leak far more still.
_MIXED_IN_MARGIN = 60
# A large leak is one whose words the language's other sources confirm this much less often.
_UNCONFIRMED = 1 / 3
_SMALLEST_CHECKED, _FEWEST_WITNESSED = 0.01, 0.25
_SPELLING_EXAMPLES, _TRIGRAM_BINS, _UNSEEN_TRIGRAM = 20_000, 262_139, 5e-5
_FOREIGN_SPELLING = 2.0  # In nats, as is the next.
_FAR_LARGER = 3.0


def cleaned(
    counts: Sequence[Counts],
    prior: Callable[[Variety], float],
    mixed_sources: Collection[str],
    vocabulary: Vocabulary,
) -> list[Counts]:
    """`mixed_sources` names those whose writers switch between languages."""
    found = []
    for script, same_script in groupby(by_variety(counts), lambda group: group[0].script):
        groups = list(same_script)
        if script == layout.HAN:  # Sharing characters is no sign of a leak.
            found += [source for group in groups for source in group]
            continue
        intruders = _Intruders([mix(group) for group in groups], vocabulary)
        sources_of = {group[0].variety: group for group in groups}
        for group in groups:
            for source in group:
                others = [other for other in group if other is not source]
                for intruder, leak in intruders.in_source(source):
                    if leak >= _SMALLEST_CHECKED and others:
                        source = _without_unconfirmed(source, intruder, mix(others), vocabulary)
                    if (
                        leak >= _SMALLEST_CHECKED
                        and prior(intruder.variety) > prior(source.variety) + _FAR_LARGER
                    ):
                        source = _without_topic(source, intruder, sources_of[intruder.variety])
                    if leak < _LARGEST_LEAK and prior(intruder.variety) > prior(source.variety):
                        margin = _MIXED_IN_MARGIN if source.name in mixed_sources else 1
                        source = _without_leak(source, intruder, leak, margin, vocabulary)
                found.append(source)
    return found


def _markers(words: Array, shares: Array, vocabulary: Vocabulary) -> Array:
    common = np.argsort(-shares, kind="stable")[: 10 * _MARKERS]
    markers: Array = common[vocabulary.lengths(words[common]) >= _SHORTEST_MARKER][:_MARKERS]
    return markers


class _Intruders:
    """The languages of one script that have enough markers."""

    def __init__(self, lexicons: Sequence[Lexicon], vocabulary: Vocabulary) -> None:
        marked = [(x, _markers(x.words, x.probabilities, vocabulary)) for x in lexicons]
        marked = [(lexicon, places) for lexicon, places in marked if len(places) == _MARKERS]
        self._lexicons = [lexicon for lexicon, _ in marked]
        words = np.array([lexicon.words[places] for lexicon, places in marked], np.int32)
        self._words, places = np.unique(words, return_inverse=True)
        self._places = places.reshape(-1, _MARKERS)
        self._rates = np.array([lexicon.probabilities[places] for lexicon, places in marked])

    def in_source(self, source: Counts) -> list[tuple[Lexicon, float]]:
        """Each other language that shows in a source, and the share of the source that it makes."""
        shares = np.zeros(len(self._words))
        _, own, marking = np.intersect1d(source.words, self._words, True, True)
        shares[marking] = source.shares[own]
        is_shown = np.count_nonzero(shares[self._places], axis=1) > (1 - _USUAL_MARKER) * _MARKERS
        return [
            (
                self._lexicons[place],
                float(np.quantile(shares[self._places[place]] / self._rates[place], _USUAL_MARKER)),
            )
            for place in np.flatnonzero(is_shown)
            if self._lexicons[place].variety.language != source.variety.language
        ]


def _without_leak(
    source: Counts, intruder: Lexicon, leak: float, margin: float, vocabulary: Vocabulary
) -> Counts:
    leaked = _MARGIN * leak * look_up(intruder.words, intruder.probabilities, source.words)
    leaked[vocabulary.lengths(source.words) >= 3] *= margin
    return _with_shares(source, source.shares - leaked)


def _without_unconfirmed(
    source: Counts, intruder: Lexicon, witness: Lexicon, vocabulary: Vocabulary
) -> Counts:
    """If the language's other sources know this one's own words but not the intruder's, those go.

    So do the words that no other source has, and that are spelled as the intruder spells.
    """
    theirs = look_up(intruder.words, intruder.probabilities, source.words)
    witnessed = look_up(witness.words, witness.probabilities, source.words)
    is_theirs, is_confirmed = theirs > source.shares / 10, witnessed > source.shares / 10
    own = is_confirmed[_markers(source.words, source.shares * ~is_theirs, vocabulary)].mean()
    foreign = is_confirmed[_markers(source.words, source.shares * is_theirs, vocabulary)].mean()
    if own < _FEWEST_WITNESSED or foreign > _UNCONFIRMED * own:
        return source
    trigrams, owners = _trigrams(source.words, vocabulary)
    odds = _trigram_scores(intruder, vocabulary) - _trigram_scores(witness, vocabulary)
    is_foreign = (theirs > 0) | (np.bincount(owners, odds[trigrams]) > _FOREIGN_SPELLING)
    shares = np.where(is_foreign, np.minimum(source.shares, witnessed), source.shares)
    return _with_shares(source, shares)


def _without_topic(source: Counts, relative: Lexicon, its_sources: Sequence[Counts]) -> Counts:
    """Give the words that a source shares with a large relative their rates in everyday text.

    Scots that is known from software's menus would else take every English text about software.
    The relative's likest source shows how much commoner the topic makes each word.
    """
    rates = [look_up(other.words, other.shares, source.words) for other in its_sources]
    topical = max(rates, key=lambda shares: np.sqrt(shares * source.shares).sum())
    usual = look_up(relative.words, relative.running_shares(), source.words)
    is_topical = (topical > usual) & (usual > 0)
    lowered = np.maximum(
        source.shares * usual / np.maximum(topical, 1e-12), np.minimum(source.shares, usual)
    )
    return _with_shares(source, np.where(is_topical, lowered, source.shares))


def _trigrams(words: Array, vocabulary: Vocabulary) -> tuple[Array, Array]:
    """The hash of each letter with its neighbours, and its word's place."""
    codes = vocabulary.code_points(words).astype(np.int64)
    is_letter = codes[1:-1] != layout.WORD_EDGE
    hashes = ((codes[:-2] * 1009 + codes[1:-1]) * 1009 + codes[2:]) % _TRIGRAM_BINS
    return hashes[is_letter], np.cumsum(~is_letter)[is_letter]


def _trigram_scores(lexicon: Lexicon, vocabulary: Vocabulary) -> Array:
    common = lexicon.words[lexicon.commonest(_SPELLING_EXAMPLES)]
    counts = np.bincount(_trigrams(common, vocabulary)[0], minlength=_TRIGRAM_BINS)
    scores: Array = np.log(counts / counts.sum() + _UNSEEN_TRIGRAM)
    return scores


def _with_shares(source: Counts, shares: Array) -> Counts:
    kept = shares > 0
    if not kept.any():
        return source
    return replace(source, words=source.words[kept], shares=shares[kept] / shares[kept].sum())

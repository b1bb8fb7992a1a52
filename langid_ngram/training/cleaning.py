"""Take out of a source what a widely written language has leaked into it."""

from dataclasses import replace

import numpy as np

from langid_ngram.training.arrays import Array, look_up
from langid_ngram.training.counting import Counts
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon

_LARGEST_LEAK = 0.1  # More than this is shared vocabulary, as between Galician and Spanish.
_MARGIN = 5  # Content words leak more readily than the common words that measure the leak.
# Writers who switch language have favourites, such as "happy birthday", that leak far more still.
_MIXED_IN_MARGIN = 60


class Intruder:
    def __init__(self, lexicon: Lexicon, vocabulary: Vocabulary) -> None:
        self._lexicon = lexicon
        self._vocabulary = vocabulary
        common = lexicon.commonest(1000)
        # A short word may be common to two languages by chance.
        self._markers = common[self._lengths(lexicon.words[common]) >= 4][:300]

    def removed_from(self, source: Counts, *, is_mixed_in: bool = False) -> Counts:
        lexicon = self._lexicon
        if source.script != lexicon.script or source.variety == lexicon.variety:
            return source
        found = look_up(source.words, source.shares, lexicon.words[self._markers])
        leak = np.quantile(found / lexicon.probabilities[self._markers], 0.4)
        if not 0 < leak < _LARGEST_LEAK:
            return source
        leaked = _MARGIN * leak * look_up(lexicon.words, lexicon.probabilities, source.words)
        if is_mixed_in:
            leaked[self._lengths(source.words) >= 3] *= _MIXED_IN_MARGIN
        kept = source.shares > leaked
        shares = (source.shares - leaked)[kept]
        return replace(source, words=source.words[kept], shares=shares / shares.sum())

    def _lengths(self, words: Array) -> Array:
        offsets: Array = self._vocabulary.offsets
        lengths: Array = offsets[words + 1] - offsets[words]
        return lengths

"""What is usual for each class's own texts, against which a text's fit is measured."""

from collections.abc import Mapping

import numpy as np

from langid_ngram.full.kernels import layout
from langid_ngram.full.results import NO_VARIETY
from langid_ngram.full.tuning import TUNING
from langid_ngram.training.arrays import Array
from langid_ngram.training.hashtables import BuiltTable, stored_rows
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon
from langid_ngram.training.rows import WordRowFormat
from langid_ngram.training.scripts import SCRIPTS, longest_word
from langid_ngram.training.sections import Encoding, Sections, read_profiles

_SAMPLE = 2000
_NEVER_LISTED = 0.8  # Of the words that a language's list lacks. Other lists have the rest.
_PRIOR_IN_STANDING = 0.12
# Many languages are written in these. In any other, one that the model lacks is unlikely.
_SHARED_SCRIPTS = {"Arab", "Beng", "Cans", "Cyrl", "Deva", "Ethi", "Hani", "Latn", "Tfng"}
_OWN_SCRIPT_STANDING = 3.0


def profiles_with_fit(
    sections: Sections, lexicons: Mapping[int, Lexicon], vocabulary: Vocabulary
) -> bytes:
    """The model's profiles, with the usual fit of the classes whose lexicons these are."""
    encoding, profiles = Encoding.of(sections), read_profiles(sections)
    priors = np.frombuffer(sections["full.priors"], "<i4")
    words = BuiltTable(
        sections["full.words"], sections["full.word-rows"], encoding.latin_word_buckets
    )
    for class_, lexicon in lexicons.items():
        if lexicon.variety == NO_VARIETY or not _lists_words(lexicon, vocabulary):
            continue
        keys = vocabulary.keys[_running_words(lexicon)]
        rows = stored_rows(words, WordRowFormat(encoding), lexicon.script, keys)
        gains = np.bincount(rows.owners, rows.values * (rows.classes == class_), len(rows.counts))
        is_listed = rows.counts > 0
        behind = rows.values[rows.starts[is_listed]] - gains[is_listed]
        covered = np.clip(1 - behind / TUNING["covered_reach"], 0, 1).sum() / len(gains)
        is_shared = SCRIPTS[lexicon.script] in _SHARED_SCRIPTS
        profile = profiles[class_]
        profile["usual_gain"] = round(gains.sum() / max(is_listed.sum(), 1))
        profile["usual_coverage"] = 1000 * covered * (1 - _NEVER_LISTED * lexicon.unlisted_share)
        profile["standing"] = _PRIOR_IN_STANDING * priors[class_]
        profile["standing"] += 0 if is_shared else round(_OWN_SCRIPT_STANDING * layout.PER_NAT)
    return profiles.tobytes()


def _lists_words(lexicon: Lexicon, vocabulary: Vocabulary) -> bool:
    """Not just an alphabet, nor runs that are cut at random from a script without spaces."""
    if longest_word(lexicon.script) < layout.LONGEST_WORD:
        return lexicon.script == layout.HAN
    return bool(vocabulary.lengths(lexicon.words).max() > 1)


def _running_words(lexicon: Lexicon) -> Array:
    """A sample in which each word comes about as often as it does in a text."""
    bounds = np.cumsum(lexicon.running_shares())
    words: Array = lexicon.words[np.searchsorted(bounds, (np.arange(_SAMPLE) + 0.5) / _SAMPLE)]
    return words

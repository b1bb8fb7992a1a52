"""Refuse text that is plainly in another of a model's languages than its folder says.

Adding it would split that language's texts between two tags. A text *fits* a language by the share
of its commonest words that are about as common there, or that no other language has more of.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from langid_ngram.corpus.source import Source
from langid_ngram.errors import InputError
from langid_ngram.full.kernels import layout
from langid_ngram.tags import UNDETERMINED, language_name
from langid_ngram.training.arrays import Array
from langid_ngram.training.counting import Counts
from langid_ngram.training.hashtables import OpenTable
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon, mix
from langid_ngram.training.sections import Class
from langid_ngram.training.wordrows import scores_of

_COMMON_WORDS = 50
# Fewer distinct words than these prove nothing against a folder, or against one of its files.
_FEWEST_IN_FOLDER, _FEWEST_IN_FILE = 50, 300
# How much rarer a word may be in the language than in the text: any word, and one that it leads in.
_NEAR, _FAR = 3 * layout.PER_NAT, 8 * layout.PER_NAT
_TIE = 2

_SAME_LANGUAGE = 0.88  # Nigerian Pidgin fits English by 0.79, and Algerian fits Moroccan by 0.84.
# A known language's own text fits it at least this share as well as it fits any, give or take.
_OWN_SHARE, _OWN_SLACK = 0.7, 0.02
_RECOGNISED = 0.7  # Below this, the best fit is too poor to name.


def check_languages(
    sources: Sequence[Source],
    counts: Sequence[Counts],
    classes: Sequence[Class],
    words: OpenTable,
    vocabulary: Vocabulary,
) -> None:
    folders = defaultdict(list)
    for source, counted in zip(sources, counts, strict=True):
        folders[source.tag, counted.script].append((source, counted))
    for (tag, _), files in folders.items():
        texts = [(f"the folder {tag}", mix([each for _, each in files]), _FEWEST_IN_FOLDER)]
        texts += [(str(source.path), mix([each]), _FEWEST_IN_FILE) for source, each in files]
        for name, lexicon, fewest in texts:
            if len(lexicon.words) >= fewest:
                _check(name, lexicon, classes, _fits(lexicon, words, vocabulary))


def _fits(lexicon: Lexicon, words: OpenTable, vocabulary: Vocabulary) -> Array:
    """For each class, from 0 to 1."""
    common = lexicon.commonest(_COMMON_WORDS)
    rows = words.get(vocabulary.keys[lexicon.words[common]])
    listed, floors = scores_of(rows)
    scores = np.repeat(np.where(rows.counts, floors, -np.inf)[:, None], layout.CLASSES, axis=1)
    scores[rows.owners, rows.classes] = listed
    shares = lexicon.probabilities[common]
    is_leader = scores >= scores.max(axis=1, keepdims=True) - _TIE
    is_fit = scores >= np.log(shares)[:, None] * layout.PER_NAT - np.where(is_leader, _FAR, _NEAR)
    fits: Array = np.average(is_fit, axis=0, weights=np.sqrt(shares))
    return fits


def _check(name: str, lexicon: Lexicon, classes: Sequence[Class], fits: Array) -> None:
    by_language: dict[str, float] = {}
    for (script, (code, _), _), fit in zip(classes, fits, strict=False):
        if script == lexicon.script and code != UNDETERMINED:
            by_language[code] = max(fit, by_language.get(code, 0))
    language = lexicon.variety.language
    nearest, best = max(by_language.items(), key=lambda item: item[1], default=(language, 0))
    own = by_language.get(language)
    is_plausible = best < _SAME_LANGUAGE if own is None else own >= _OWN_SHARE * best - _OWN_SLACK
    if is_plausible:
        return
    claimed = language_name(language)
    if best < _RECOGNISED:
        raise InputError(f"{name} does not seem to hold {claimed}: check its text and its tag")
    raise InputError(
        f"{name} seems to hold {language_name(nearest)} ({nearest}), not {claimed}: "
        f"remove that text, or move it to a folder named {nearest}"
    )

"""Refuse text that is plainly in another of a model's languages than its folder says.

Adding it would split that language's texts between two tags. A text *fits* a language by the share
of its commonest words that are about as common there, or that no other language has more of. A
close relative may fit too, but it lacks some of the language's own commonest words.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from langid_ngram.corpus.source import Source
from langid_ngram.errors import InputError
from langid_ngram.full.kernels import layout
from langid_ngram.tags import UNDETERMINED, language_name, members_of
from langid_ngram.training.arrays import Array
from langid_ngram.training.counting import Counts
from langid_ngram.training.hashtables import OpenTable
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon, mix
from langid_ngram.training.listing import class_scores
from langid_ngram.training.sections import Class
from langid_ngram.training.wordrows import scores_of

_COMMON_WORDS, _EXPECTED_WORDS = 50, 30
# Fewer distinct words than these prove nothing against a folder, or against one of its files.
_FEWEST_IN_FOLDER, _FEWEST_IN_FILE = 50, 300
# How much rarer a word may be in the language than in the text: any word, and one that it leads in.
_NEAR, _FAR = 3 * layout.PER_NAT, 8 * layout.PER_NAT
_TIE = 2
_LEAST_RATE = 0.25  # Of a language's common word in a text that counts as having it.

# A text is plainly in a language that it fits so well, by such a lead, and whose words it has.
_SAME_FIT, _CLEAR_LEAD, _SAME_WORDS = 0.82, 0.15, 0.7
# A known language's own text fits it at least this share as well as it fits any, give or take.
_OWN_SHARE, _OWN_SLACK = 0.7, 0.02
_RECOGNISED = 0.7  # Below this, the best fit is too poor to name.
_WELL_KNOWN = 20_000  # With fewer words, a language may not fit its own text on another subject.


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
        if len(files) > 1:
            texts += [(str(source.path), mix([each]), _FEWEST_IN_FILE) for source, each in files]
        for name, lexicon, fewest in texts:
            if len(lexicon.words) >= fewest:
                _check_text(name, lexicon, vocabulary.keys[lexicon.words], classes, words)


def _check_text(
    name: str, lexicon: Lexicon, keys: Array, classes: Sequence[Class], words: OpenTable
) -> None:
    """`keys` are those of the lexicon's words."""
    peers = [
        number
        for number, each in enumerate(classes)
        if each.script == lexicon.script and each.variety.language != UNDETERMINED
    ]
    if not peers:
        return
    # A language that is alone in its script leads in every word, which then proves nothing.
    fits = _fits(lexicon, keys, words, _FAR if len(peers) > 1 else _NEAR)
    language = lexicon.variety.language
    nearest = max(peers, key=fits.__getitem__)
    own = [number for number in peers if classes[number].variety.language == language]
    if own:
        own += [n for n in peers if classes[n].variety.language in members_of(language)]
    best, own_fit = fits[nearest], fits[own].max(initial=0)
    is_well_known = any(classes[number].distinct_words >= _WELL_KNOWN for number in own)
    is_misfit = own and own_fit < _OWN_SHARE * best - _OWN_SLACK
    if not (is_misfit and (is_well_known or best >= _RECOGNISED)) and not (
        best >= max(_SAME_FIT, own_fit + _CLEAR_LEAD)
        and _has_words_of(nearest, lexicon, keys, words)
    ):
        return
    claimed, held = language_name(language), classes[nearest].variety.language
    if best < _RECOGNISED:
        raise InputError(f"{name} does not seem to hold {claimed}: check its text and its tag")
    raise InputError(
        f"{name} seems to hold {language_name(held)} ({held}), not {claimed}: "
        f"remove that text, or move it to a folder named {held}"
    )


def _fits(lexicon: Lexicon, keys: Array, words: OpenTable, far: int) -> Array:
    """For each class, from 0 to 1."""
    common = lexicon.commonest(_COMMON_WORDS)
    rows = words.get(lexicon.script, keys[common])
    scores = np.full((len(common), layout.CLASSES), -np.inf)
    scores[rows.owners, rows.classes] = scores_of(rows)[0]
    shares = lexicon.probabilities[common]
    is_leader = scores >= scores.max(axis=1, keepdims=True) - _TIE
    is_fit = scores >= np.log(shares)[:, None] * layout.PER_NAT - np.where(is_leader, far, _NEAR)
    fits: Array = np.average(is_fit, axis=0, weights=np.sqrt(shares))
    return fits


def _has_words_of(class_: int, lexicon: Lexicon, keys: Array, words: OpenTable) -> bool:
    """Whether the text has the class's commonest words, which are known only by their rows."""
    places = words.rows.listing(class_)
    rates = np.exp(class_scores(words.rows.take(places), class_) / layout.PER_NAT)
    common = np.argsort(-rates, kind="stable")[:_EXPECTED_WORDS]
    found = np.zeros(len(words.rows.counts))
    np.maximum.at(found, words.find(lexicon.script, keys), lexicon.probabilities)
    has_word = found[places[common]] > _LEAST_RATE * rates[common]
    return bool(np.average(has_word, weights=rates[common]) >= _SAME_WORDS)

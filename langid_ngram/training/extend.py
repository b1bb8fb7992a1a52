"""Add languages, or text for known ones, to a model whose corpora are not at hand.

A new language gets a lane, its n-grams' weights, and a place in the rows of its words and of those
that it borrows. More text for a known language raises the scores of that text's words.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from langid_ngram.corpus.folder import Source
from langid_ngram.errors import InputError
from langid_ngram.full import layout
from langid_ngram.full.model import FullModel
from langid_ngram.tags import UNDETERMINED, language_name
from langid_ngram.training.arrays import Array
from langid_ngram.training.build import (
    Report,
    count_sources,
    learn_spelling,
    mix_lexicons,
    ngram_rows,
)
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon
from langid_ngram.training.loans import Loan, donors, loan_rate, sample_of_rare_words
from langid_ngram.training.sections import Lane, Sections, engine_for, lane_sections, script_table
from langid_ngram.training.tables import OpenTable, Rows, script_of_lanes
from langid_ngram.training.telling import telling_section
from langid_ngram.training.wordrows import add_logs, listed_scores, rows_for, scores_of

_NEW_PRIOR = -1 * layout.PER_NAT
_NEW_TEXT_SHARE = 0.3  # Of a known language's probability.
_LENDABLE_MASS = 0.2  # Typical of a donor; its own cannot be summed without its list.
_COMMON_WORDS = 300
_SAME_LANGUAGE = 0.9  # A text in a language has at least this much of its common words in common.


def extended_sections(
    base: FullModel, sources: Sequence[Source], *, report: Report | None = None
) -> Sections:
    sections: Sections = {
        name: section for name, section in base.file.sections().items() if name.startswith("full.")
    }
    old_scripts = script_table(sections)
    priors = np.frombuffer(sections["full.priors"], "<i4").tolist()
    old_lanes = list(map(Lane, script_of_lanes(old_scripts).tolist(), base.lanes, priors))
    vocabulary, scanner = Vocabulary(), engine_for(sections)
    counts = count_sources(sources, vocabulary, scanner, report)
    lexicons = mix_lexicons(counts, vocabulary, scanner, report)
    words = OpenTable(sections["full.words"], sections["full.word-rows"], old_scripts)
    for lexicon in lexicons:
        _check_language(lexicon, old_lanes, words, vocabulary)

    newcomers = [lexicon for lexicon in lexicons if lexicon.variety not in base.lanes]
    lanes = [*old_lanes, *(Lane(each.script, each.variety, _NEW_PRIOR) for each in newcomers)]
    lanes.sort(key=lambda lane: lane.script)
    sections |= lane_sections(lanes)
    scripts = script_table(sections)
    moved = np.array([lanes.index(lane) for lane in old_lanes], np.uint8)
    lane_of = {lane.variety: number for number, lane in enumerate(lanes)}
    words.move_lanes(moved)

    if newcomers:
        models = learn_spelling(newcomers, scripts, vocabulary, report)
        ngrams = OpenTable(sections["full.ngrams"], sections["full.ngram-rows"], old_scripts)
        ngrams.move_lanes(moved)
        keys, rows = ngram_rows(models, [lane_of[each.variety] for each in newcomers])
        ngrams.put(keys, ngrams.get(keys).beside(rows))
        sections["full.ngrams"], sections["full.ngram-rows"] = ngrams.pack(scripts)
        telling = telling_section(newcomers, [model.commonest for model in models])
        sections["full.telling"] = bytes(sections["full.telling"]) + telling
    for done, lexicon in enumerate(lexicons, 1):
        lane = lane_of[lexicon.variety]
        if lexicon.variety in base.lanes:
            lexicon = replace(lexicon, probabilities=lexicon.probabilities * _NEW_TEXT_SHARE)
        else:
            _borrow(lexicon, lane, words, vocabulary)
        _list_words(lexicon, lane, sections, words, vocabulary)
        if report:
            report("Scoring words", done, len(lexicons))
    sections["full.words"], sections["full.word-rows"] = words.pack()
    return sections


def _lane_scores(rows: Rows) -> Array:
    """Each row's score in every lane; -inf where the row leaves the lane out."""
    scores = np.full((len(rows.counts), layout.LANES), -np.inf, np.float32)
    scores[rows.owners, rows.lanes] = scores_of(rows)[0]
    return scores


def _check_language(
    lexicon: Lexicon, lanes: Sequence[Lane], words: OpenTable, vocabulary: Vocabulary
) -> None:
    """Refuse text whose common words are those of another language that the model knows."""
    common = np.argsort(-lexicon.probabilities, kind="stable")[:_COMMON_WORDS]
    known = _lane_scores(words.get(vocabulary.keys[lexicon.words[common]]))
    shares = lexicon.probabilities[common]
    is_shared = known >= np.log(shares / 50)[:, None] * layout.PER_NAT
    overlaps = (shares**2 @ is_shared / np.sum(shares**2))[: len(lanes)]
    language, nearest = lexicon.variety.language, lanes[overlaps.argmax()].variety.language
    own = [overlaps[n] for n, lane in enumerate(lanes) if lane.variety.language == language]
    if nearest in (language, UNDETERMINED) or overlaps.max() < max(own, default=0) + 0.15:
        return
    if overlaps.max() >= _SAME_LANGUAGE:
        raise InputError(
            f"the folder {language} seems to hold {language_name(nearest)} ({nearest}), not "
            f"{language_name(language)}: check its files, or rename it {nearest}"
        )


def _borrow(lexicon: Lexicon, lane: int, words: OpenTable, vocabulary: Vocabulary) -> None:
    """Give the new lane a place in the rows of its nearest relatives."""
    sample = words.get(vocabulary.keys[sample_of_rare_words(lexicon)])
    overlaps = np.bincount(sample.lanes, minlength=layout.LANES) / len(sample.counts)
    rows = words.rows
    scores, floors = scores_of(rows)
    gains, owners = np.zeros(len(rows.counts)), rows.owners
    for donor in donors(overlaps) if lexicon.script != layout.HAN else []:
        rate = loan_rate(lexicon, overlaps[donor], _LENDABLE_MASS)
        pairs = np.flatnonzero(rows.lanes == donor)
        lent = Loan(lane, donor, rate, lexicon.rarity()).scores(scores[pairs])
        gains[owners[pairs]] = np.maximum(gains[owners[pairs]], lent - floors[owners[pairs]])
    has_room = (gains >= 1) & (rows.counts < layout.LONGEST_WORD_ROW)
    lanes = np.full(has_room.sum(), lane, np.uint8)
    words.rows = rows.beside(
        Rows(has_room.astype(int), rows.notes, lanes, gains[has_room].astype(np.uint8))
    )


def _list_words(
    lexicon: Lexicon, lane: int, sections: Sections, words: OpenTable, vocabulary: Vocabulary
) -> None:
    """Make its words' rows anew, from what the model knew and what the text adds."""
    first, count = script_table(sections)[lexicon.script, :2].tolist()
    priors = np.frombuffer(sections["full.priors"], "<i4")[first : first + count]
    speller, listed = engine_for(sections), listed_scores(lexicon)
    ranking = np.argsort(-listed, kind="stable")
    parts = []
    for chunk in np.array_split(ranking, len(ranking) // 50_000 + 1):
        scores = vocabulary.spelled_scores(speller, lexicon.script, lexicon.words[chunk])
        old = words.get(vocabulary.keys[lexicon.words[chunk]])
        known = _lane_scores(old)[:, first : first + count]
        is_listed = np.isfinite(known).any(axis=1)
        scores[is_listed] = np.maximum(known, scores_of(old)[1][:, None])[is_listed]
        scores[:, lane - first] = add_logs(scores[:, lane - first], listed[chunk])
        parts.append(rows_for(scores, priors, first, lexicon.script))
    words.put(vocabulary.keys[lexicon.words[ranking]], Rows.join(parts))

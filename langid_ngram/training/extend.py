"""Add languages, or text for known ones, to a model whose corpora are not at hand.

A new language gets a lane, its n-grams' weights, and a place in the rows of its words and of those
that it borrows. More text for a known language raises the scores of that text's words.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from langid_ngram.corpus.source import Source
from langid_ngram.full.kernels import layout
from langid_ngram.full.model import FullModel
from langid_ngram.tags import UNDETERMINED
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
from langid_ngram.training.vetting import check_languages
from langid_ngram.training.wordrows import add_logs, lead_caps, listed_scores, rows_for, scores_of

_NEW_PRIOR = -1 * layout.PER_NAT
_NEW_TEXT_SHARE = 0.3  # Of a known language's probability.
_LENDABLE_MASS = 0.2  # Typical of a donor; its own cannot be summed without its list.
_CHUNK = 50_000  # Words at a time, since each is spelled for every lane.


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
    words = OpenTable(sections["full.words"], sections["full.word-rows"], old_scripts)
    check_languages(sources, counts, old_lanes, words, vocabulary)
    lexicons = mix_lexicons(counts, vocabulary, scanner, report)

    newcomers = [lexicon for lexicon in lexicons if lexicon.variety not in base.lanes]
    least_prior = min(lane.prior for lane in old_lanes if lane.variety.language != UNDETERMINED)
    prior = max(_NEW_PRIOR, least_prior)  # In a model without priors, all stay equal.
    lanes = [*old_lanes, *(Lane(each.script, each.variety, prior) for each in newcomers)]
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
        telling = telling_section(newcomers, vocabulary)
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
    is_lent = gains >= 1
    lanes = np.full(is_lent.sum(), lane, np.uint8)
    words.rows = rows.beside(
        Rows(is_lent.astype(int), rows.notes, lanes, gains[is_lent].astype(np.uint8))
    )


def _list_words(
    lexicon: Lexicon, lane: int, sections: Sections, words: OpenTable, vocabulary: Vocabulary
) -> None:
    """Put the lane in its words' rows. A word that had none gets one from its spelling."""
    first, count = script_table(sections)[lexicon.script, :2].tolist()
    priors = np.frombuffer(sections["full.priors"], "<i4")[first : first + count]
    speller, listed = engine_for(sections), listed_scores(lexicon)
    ranking = np.argsort(-listed, kind="stable")
    keys, listed = vocabulary.keys[lexicon.words[ranking]], listed[ranking]
    old = words.get(keys)
    known, unknown = np.flatnonzero(old.counts), np.flatnonzero(old.counts == 0)
    parts = [_with_lane(old.take(known), lane, listed[known], lexicon.script)]
    for chunk in np.array_split(unknown, len(unknown) // _CHUNK + 1):
        scores = vocabulary.spelled_scores(speller, lexicon.script, lexicon.words[ranking[chunk]])
        scores[:, lane - first] = add_logs(scores[:, lane - first], listed[chunk])
        parts.append(rows_for(scores, priors, first, lexicon.script))
    words.put(keys, Rows.join(parts).take(np.argsort(np.append(known, unknown))))


def _with_lane(rows: Rows, lane: int, listed: Array, script: int) -> Rows:
    """Mix these scores with the lane's, and keep the distances between the other lanes.

    Making the rows anew would drop the thin languages that only just have a place in them.
    """
    owners, is_own = rows.owners, rows.lanes == lane
    scores, floors = scores_of(rows)
    own = floors.copy()
    own[owners[is_own]] = scores[is_own]
    own = add_logs(own + np.log1p(-_NEW_TEXT_SHARE) * layout.PER_NAT, listed)
    best = own.copy()
    np.maximum.at(best, owners, scores)
    floors = np.where(own == best, np.maximum(floors, best - lead_caps(best, script)), floors)

    owners = np.append(owners[~is_own], np.arange(len(own)))
    lanes = np.append(rows.lanes[~is_own], np.full(len(own), lane, np.uint8))
    gains = np.append(scores[~is_own], own) - floors[owners]
    order = np.lexsort((-gains, owners))
    kept = order[gains[order] > 0]
    costs = np.clip(-(best * layout.COSTS_PER_NAT // layout.PER_NAT), 0, 255)
    counts = np.bincount(owners[kept], minlength=len(own))
    return Rows(counts, costs.astype(np.uint8), lanes[kept], gains[kept].astype(np.uint8))

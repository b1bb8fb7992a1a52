"""Add languages, or text for known ones, to a model whose corpora are not at hand.

A new language gets a class, its n-grams' weights, and a place in the rows of its words and of those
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
from langid_ngram.training.discriminative import discriminative_section
from langid_ngram.training.hashtables import OpenTable, Rows, script_of_classes
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon
from langid_ngram.training.loans import Loan, donors, loan_rate, sample_of_rare_words
from langid_ngram.training.sections import Class, Sections, class_sections, engine_for, script_table
from langid_ngram.training.vetting import check_languages
from langid_ngram.training.wordrows import add_logs, lead_caps, listed_scores, rows_for, scores_of

_NEW_PRIOR = -1 * layout.PER_NAT
_NEW_TEXT_SHARE = 0.3  # Of a known language's probability.
_LENDABLE_MASS = 0.2  # Typical of a donor; its own cannot be summed without its list.
_CHUNK = 50_000  # Words at a time, since each is spelled for every class.


def extended_sections(
    base: FullModel, sources: Sequence[Source], *, report: Report | None = None
) -> Sections:
    sections: Sections = {
        name: section for name, section in base.file.sections().items() if name.startswith("full.")
    }
    old_scripts = script_table(sections)
    priors = np.frombuffer(sections["full.priors"], "<i4").tolist()
    old_classes = list(map(Class, script_of_classes(old_scripts).tolist(), base.classes, priors))
    vocabulary, scanner = Vocabulary(), engine_for(sections)
    counts = count_sources(sources, vocabulary, scanner, report)
    words = OpenTable(sections["full.words"], sections["full.word-rows"], old_scripts)
    check_languages(sources, counts, old_classes, words, vocabulary)
    lexicons = mix_lexicons(counts, vocabulary, scanner, report)

    newcomers = [lexicon for lexicon in lexicons if lexicon.variety not in base.classes]
    least_prior = min(
        class_.prior for class_ in old_classes if class_.variety.language != UNDETERMINED
    )
    prior = max(_NEW_PRIOR, least_prior)  # In a model without priors, all stay equal.
    classes = [*old_classes, *(Class(each.script, each.variety, prior) for each in newcomers)]
    classes.sort(key=lambda class_: class_.script)
    sections |= class_sections(classes)
    scripts = script_table(sections)
    moved = np.array([classes.index(class_) for class_ in old_classes], np.uint8)
    class_of = {class_.variety: number for number, class_ in enumerate(classes)}
    words.move_classes(moved)

    if newcomers:
        models = learn_spelling(newcomers, scripts, vocabulary, report)
        ngrams = OpenTable(sections["full.ngrams"], sections["full.ngram-rows"], old_scripts)
        ngrams.move_classes(moved)
        keys, rows = ngram_rows(models, [class_of[each.variety] for each in newcomers])
        ngrams.put(keys, ngrams.get(keys).beside(rows))
        sections["full.ngrams"], sections["full.ngram-rows"] = ngrams.pack(scripts)
        discriminative = discriminative_section(newcomers, vocabulary)
        sections["full.telling"] = bytes(sections["full.telling"]) + discriminative
    for done, lexicon in enumerate(lexicons, 1):
        class_ = class_of[lexicon.variety]
        if lexicon.variety in base.classes:
            lexicon = replace(lexicon, probabilities=lexicon.probabilities * _NEW_TEXT_SHARE)
        else:
            _borrow(lexicon, class_, words, vocabulary)
        _list_words(lexicon, class_, sections, words, vocabulary)
        if report:
            report("Scoring words", done, len(lexicons))
    sections["full.words"], sections["full.word-rows"] = words.pack()
    return sections


def _borrow(lexicon: Lexicon, class_: int, words: OpenTable, vocabulary: Vocabulary) -> None:
    """Give the new class a place in the rows of its nearest relatives."""
    sample = words.get(vocabulary.keys[sample_of_rare_words(lexicon)])
    overlaps = np.bincount(sample.classes, minlength=layout.CLASSES) / len(sample.counts)
    rows = words.rows
    scores, floors = scores_of(rows)
    gains, owners = np.zeros(len(rows.counts)), rows.owners
    for donor in donors(overlaps) if lexicon.script != layout.HAN else []:
        rate = loan_rate(lexicon, overlaps[donor], _LENDABLE_MASS)
        pairs = np.flatnonzero(rows.classes == donor)
        lent = Loan(class_, donor, rate, lexicon.rarity()).scores(scores[pairs])
        gains[owners[pairs]] = np.maximum(gains[owners[pairs]], lent - floors[owners[pairs]])
    is_lent = gains >= 1
    classes = np.full(is_lent.sum(), class_, np.uint8)
    words.rows = rows.beside(
        Rows(is_lent.astype(int), rows.notes, classes, gains[is_lent].astype(np.uint8))
    )


def _list_words(
    lexicon: Lexicon, class_: int, sections: Sections, words: OpenTable, vocabulary: Vocabulary
) -> None:
    """Put the class in its words' rows. A word that had none gets one from its spelling."""
    first, count = script_table(sections)[lexicon.script, :2].tolist()
    priors = np.frombuffer(sections["full.priors"], "<i4")[first : first + count]
    speller, listed = engine_for(sections), listed_scores(lexicon)
    ranking = np.argsort(-listed, kind="stable")
    keys, listed = vocabulary.keys[lexicon.words[ranking]], listed[ranking]
    old = words.get(keys)
    known, unknown = np.flatnonzero(old.counts), np.flatnonzero(old.counts == 0)
    parts = [_with_class(old.take(known), class_, listed[known], lexicon.script)]
    for chunk in np.array_split(unknown, len(unknown) // _CHUNK + 1):
        scores = vocabulary.spelled_scores(speller, lexicon.script, lexicon.words[ranking[chunk]])
        scores[:, class_ - first] = add_logs(scores[:, class_ - first], listed[chunk])
        parts.append(rows_for(scores, priors, first, lexicon.script))
    words.put(keys, Rows.join(parts).take(np.argsort(np.append(known, unknown))))


def _with_class(rows: Rows, class_: int, listed: Array, script: int) -> Rows:
    """Mix these scores with the class's, and keep the distances between the other classes.

    Making the rows anew would drop the thin languages that only just have a place in them.
    """
    owners, is_own = rows.owners, rows.classes == class_
    scores, floors = scores_of(rows)
    own = floors.copy()
    own[owners[is_own]] = scores[is_own]
    own = add_logs(own + np.log1p(-_NEW_TEXT_SHARE) * layout.PER_NAT, listed)
    best = own.copy()
    np.maximum.at(best, owners, scores)
    floors = np.where(own == best, np.maximum(floors, best - lead_caps(best, script)), floors)

    owners = np.append(owners[~is_own], np.arange(len(own)))
    classes = np.append(rows.classes[~is_own], np.full(len(own), class_, np.uint8))
    gains = np.append(scores[~is_own], own) - floors[owners]
    order = np.lexsort((-gains, owners))
    kept = order[gains[order] > 0]
    costs = np.clip(-(best * layout.COSTS_PER_NAT // layout.PER_NAT), 0, 255)
    counts = np.bincount(owners[kept], minlength=len(own))
    return Rows(counts, costs.astype(np.uint8), classes[kept], gains[kept].astype(np.uint8))

"""Give one class a place in the word rows of a finished model. Scores are in tenths of a nat."""

from collections.abc import Sequence

import numpy as np

from langid_ngram.full.kernels import layout
from langid_ngram.full.results import NO_VARIETY
from langid_ngram.training.arrays import Array, places_in_runs, run_starts
from langid_ngram.training.hashtables import OpenTable
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon
from langid_ngram.training.loans import Loan, donors, loan_rate, sample_of_rare_words, surely_seen
from langid_ngram.training.rows import Rows
from langid_ngram.training.sections import (
    Sections,
    engine_for,
    read_classes,
    read_profiles,
    script_table,
)
from langid_ngram.training.wordrows import (
    NO_POSTINGS,
    Postings,
    add_logs,
    lead_caps,
    listed_scores,
    rows_for,
    scores_of,
    standings,
)

_CHUNK = 20_000  # Words at a time, since each is spelled for every major class.
_LENDABLE_MASS = 0.2  # Typical of a donor; its own cannot be summed without its list.
_UNSEEN = 39  # How far below a profile's rarity a word is that the class's list lacks.
# A smaller gain is worth less than what a minor class gets by spelling, which a pair turns off.
_LEAST_GAIN, _LEAST_MINOR_GAIN = 3, 10


class WordLister:
    """Changes `words`, whose classes are numbered as in `sections`."""

    def __init__(self, words: OpenTable, sections: Sections, vocabulary: Vocabulary) -> None:
        self._words, self._vocabulary = words, vocabulary
        self._speller, self._scripts = engine_for(sections), script_table(sections)
        self._classes = read_classes(sections)
        self._priors = np.array([class_.prior for class_ in self._classes], np.int32)
        self._is_major = np.array([class_.is_major for class_ in self._classes])
        self._ceilings = read_profiles(sections)["rarity"].astype(np.int32) - _UNSEEN

    def list_words(self, lexicon: Lexicon, class_: int, share: float) -> int:
        """Mix in words that make `share` of the class. Returns how many it did not have."""
        listed = listed_scores(lexicon)
        ranking = np.argsort(-listed, kind="stable")
        words, listed = lexicon.words[ranking], listed[ranking]
        keys = self._vocabulary.keys[words]
        old = self._rows_of(keys, lexicon.script)
        known, unknown = np.flatnonzero(old.counts), np.flatnonzero(old.counts == 0)
        rows = old.take(known)
        kept = class_scores(rows, class_) + np.log1p(-share) * layout.PER_NAT
        parts = [self._with_class(rows, class_, add_logs(kept, listed[known]))]
        for first in range(0, len(unknown), _CHUNK):
            chunk = unknown[first : first + _CHUNK]
            parts.append(self._new_rows(words[chunk], class_, listed[chunk]))
        changed = Rows.join(parts).take(np.argsort(np.append(known, unknown)))
        self._words.put(lexicon.script, keys, changed)
        is_unlisted = lexicon.example_weights[ranking] >= 1  # Not a form without accents.
        is_unlisted[old.owners[old.classes == class_]] = False
        return int(is_unlisted.sum())

    def find_loans(self, lexicon: Lexicon, class_: int, share: float) -> list[Loan]:
        """For a class that is in no row yet, from the relatives that share most rare words."""
        if lexicon.script == layout.HAN:
            return []  # Sharing characters is no sign of sharing words.
        sample = self._rows_of(self._vocabulary.keys[sample_of_rare_words(lexicon)], lexicon.script)
        overlaps = np.bincount(sample.classes, minlength=len(self._classes)) / len(sample.counts)
        overlaps *= [each.variety != NO_VARIETY for each in self._classes]
        if self._is_major[class_]:
            overlaps *= self._is_major
        # A few words are a poor sample, so loans too count by the amount of text.
        rates = {
            donor: share * loan_rate(lexicon, overlaps[donor], _LENDABLE_MASS)
            for donor in donors(overlaps)
        }
        return [Loan(class_, donor, rate, surely_seen(lexicon)) for donor, rate in rates.items()]

    def lend(self, loans: Sequence[Loan]) -> None:
        """Write a major class's loans into its donors' rows."""
        for loan in loans:
            places = self._words.rows.listing(loan.donor)
            rows = self._words.rows.take(places)
            lent = np.rint(loan.scores(class_scores(rows, loan.donor))).astype(np.int32)
            raised = np.flatnonzero(lent >= class_scores(rows, loan.borrower) + _LEAST_GAIN)
            changed = self._with_class(rows.take(raised), loan.borrower, lent[raised])
            self._words.replace_rows(places[raised], changed)

    def _rows_of(self, keys: Array, script: int) -> Rows:
        """Without another script's classes, whose fingerprint has matched by chance."""
        rows, (first, count) = self._words.get(script, keys), self._scripts[script, :2]
        return rows.only((rows.classes >= first) & (rows.classes < first + count))

    def _new_rows(self, words: Array, class_: int, listed: Array) -> Rows:
        """For words that had none, so that every other class has them by spelling alone."""
        script = self._classes[class_].script
        first, count, _, _, majors, _ = self._scripts[script].tolist()
        spelled = self._vocabulary.spelled_scores(self._speller, script, words)
        scores, column = np.minimum(spelled, self._ceilings[first : first + majors]), class_ - first
        if self._is_major[class_]:
            scores[:, column], minors = add_logs(scores[:, column], listed), NO_POSTINGS
        else:
            columns = np.full(len(words), column)
            minors = Postings(np.arange(len(words)), columns, np.rint(listed).astype(np.int32))
        has_major = np.full(len(words), self._is_major[class_])
        return rows_for(scores, minors, has_major, self._priors[first:][:count], first, script)

    def _with_class(self, rows: Rows, class_: int, own: Array) -> Rows:
        """Give the class these scores, and keep the order and the distances of the others.

        Making the rows anew would drop the small languages that only just have a place in them.
        """
        scores, floors = scores_of(rows)
        best = own.copy()
        np.maximum.at(best, rows.owners, scores)
        caps = lead_caps(own, self._classes[class_].script)
        # A class that was in the row keeps at least the lead that it had.
        caps = np.maximum(caps, class_scores(rows, class_) - floors)
        floors = np.where(own == best, np.maximum(floors, own - caps), floors)
        least = _LEAST_GAIN if self._is_major[class_] else _LEAST_MINOR_GAIN
        is_alone = np.bincount(rows.owners, rows.classes != class_, len(own)) == 0
        floors = np.where(is_alone, np.minimum(floors, own - least), floors)

        is_other = (rows.classes != class_) & (scores > floors[rows.owners])
        has_own = (own - floors >= least) | is_alone
        owners = np.append(rows.owners[is_other], np.flatnonzero(has_own))
        classes = np.append(rows.classes[is_other], np.full(has_own.sum(), class_, np.uint16))
        scores = np.append(scores[is_other], own[has_own])
        old_places = places_in_runs(rows.owners)[is_other]
        was_in_head = np.append(old_places < layout.HEAD, ~has_own[has_own])
        order = self._row_order(owners, classes, scores, class_)
        order = order[self._fitting(owners[order], classes[order], was_in_head[order], class_)]
        counts = np.bincount(owners[order], minlength=len(own))
        leaders = np.append(scores[order], 0)[np.cumsum(counts) - counts]
        costs = np.clip(np.rint(-leaders * layout.COSTS_PER_NAT / layout.PER_NAT), 0, 255)
        gains = np.minimum(scores - floors[owners], 255)[order]
        return Rows(counts, costs.astype(np.uint8), classes[order], gains.astype(np.uint8))

    def _row_order(self, owners: Array, classes: Array, scores: Array, class_: int) -> Array:
        """The likeliest class, then the major ones, and then the minor ones.

        The pairs of `class_` come last in the arguments, and each goes in behind its betters.
        """
        favoured = scores + standings(self._priors)[classes]
        is_own, is_minor = classes == class_, ~self._is_major[classes]
        own = np.zeros(owners.max(initial=0) + 1, np.int32)
        own[owners[is_own]] = favoured[is_own]
        has_own = np.bincount(owners[is_own], minlength=len(own)) > 0
        is_behind = has_own[owners] & (favoured < own[owners])
        order = np.lexsort((np.where(is_own, 1, 2 * is_behind), owners))
        is_first = np.zeros(len(order), bool)
        is_first[order] = places_in_runs(owners[order]) == 0
        tiers = np.where(is_first, 0, 1 + is_minor)
        return order[np.lexsort((tiers[order], owners[order]))]

    def _fitting(self, owners: Array, classes: Array, was_in_head: Array, class_: int) -> Array:
        """Which of these ordered pairs stay. A head with no room loses its last major class.

        A minor class that was pushed into the tail would lose its texts to its large relatives.
        """
        places = places_in_runs(owners)
        fits: Array = places < layout.LONGEST_ROW
        if self._is_major.all():  # Then tails always count.
            return fits
        is_crowded = np.isin(owners, owners[was_in_head & (places == layout.HEAD)])
        spare = np.flatnonzero(is_crowded & self._is_major[classes] & (classes != class_))
        spare = spare[places[spare] >= layout.HEAD // 2][::-1]
        fits[spare[run_starts(owners[spare])]] = False
        fits[fits] = ~self._is_major[classes[fits]] | (places_in_runs(owners[fits]) < layout.HEAD)
        return fits


def class_scores(rows: Rows, class_: int) -> Array:
    """In each row. One that leaves the class out gives its floor."""
    scores, own = scores_of(rows)
    own[rows.owners[rows.classes == class_]] = scores[rows.classes == class_]
    return own

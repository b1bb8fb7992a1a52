"""Let a language borrow the words of its relatives that its own sources were too small to show.

Without this, each rare noun of a Nynorsk sentence would count for Bokmål, whose list is longer.
"""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from langid_ngram.full.kernels import layout
from langid_ngram.tags import UNDETERMINED
from langid_ngram.training.arrays import Array, look_up, ranges
from langid_ngram.training.lexicon import Lexicon

_SAMPLE = 1000
_LEAST_OVERLAP = 0.15
_CAUTION = 0.5
_NARROWNESS = 12


class Loan(NamedTuple):
    borrower: int
    donor: int
    rate: float
    rarity: float
    overlap: float = 0.0  # The share of the borrower's rare words that the donor lists.

    def scores(self, donor_scores: Array) -> Array:
        """In tenths of a nat. A common word would have been seen, and is not lent."""
        expected_sightings = np.exp(donor_scores / np.float32(layout.PER_NAT)) / self.rarity
        lent: Array = donor_scores + layout.PER_NAT * np.log(self.rate / (1 + expected_sightings))
        return lent


def surely_seen(lexicon: Lexicon) -> float:
    """A word this probable would be in the list, even though its sources have few topics."""
    return _NARROWNESS * lexicon.rarity()


def stored_rarity(lexicon: Lexicon) -> int:
    """`surely_seen` in tenths of a nat, as a profile holds it."""
    return round(layout.PER_NAT * float(np.log(surely_seen(lexicon))))


def sample_of_rare_words(lexicon: Lexicon) -> Array:
    """They stand for the words that the lexicon lacks."""
    rare = lexicon.words[lexicon.rare_words()]
    sample: Array = rare[:: len(rare) // _SAMPLE + 1]
    return sample


def donors(overlaps: Array) -> list[int]:
    """Given the share of a borrower's rare words that each language lists."""
    closest = np.argsort(-overlaps, kind="stable")[: layout.DONORS]
    return [int(donor) for donor in closest if overlaps[donor] > _LEAST_OVERLAP]


def loan_rate(lexicon: Lexicon, overlap: float, lendable_mass: float) -> float:
    """Spread the shared part of the borrower's unlisted words over what the donor can lend."""
    return _CAUTION * min(1.0, lexicon.unlisted_share * overlap / max(lendable_mass, 1e-9))


def find_loans(lexicons: Sequence[Lexicon], major_count: int, vocabulary_size: int) -> list[Loan]:
    """Among the lexicons of one script, by their places. A major one borrows only from majors."""
    if lexicons[0].script == layout.HAN:
        return []  # Sharing characters is no sign of sharing words.
    overlaps = _overlaps(lexicons, vocabulary_size)
    overlaps[:major_count, major_count:] = 0
    loans = []
    for place, lexicon in enumerate(lexicons):
        rarity = surely_seen(lexicon)
        for other in donors(overlaps[place]):
            donor = lexicons[other]
            is_noise = UNDETERMINED in (lexicon.variety.language, donor.variety.language)
            if not is_noise and 2 * len(donor.words) > len(lexicon.words):
                lendable = donor.probabilities / (1 + donor.probabilities / rarity)
                mass = lendable[
                    look_up(lexicon.words, lexicon.probabilities, donor.words) == 0
                ].sum()
                overlap = overlaps[place, other]
                loans.append(Loan(place, other, loan_rate(lexicon, overlap, mass), rarity, overlap))
    return loans


def note_loans(profiles: Array, loans: Sequence[Loan], first_class: int) -> None:
    """Write loans into the profiles of one script's classes, for the kernel to apply."""
    for borrower, own in groupby(loans, attrgetter("borrower")):
        for place, loan in enumerate(own):
            discount = round(-layout.PER_NAT * np.log(loan.rate))
            profiles["loans"][borrower, place] = first_class + loan.donor, discount


def _overlaps(lexicons: Sequence[Lexicon], vocabulary_size: int) -> Array:
    """For each lexicon, the share of its rare words that each other one lists."""
    samples = [sample_of_rare_words(lexicon) for lexicon in lexicons]
    is_sampled = np.zeros(vocabulary_size, bool)
    is_sampled[np.concatenate(samples)] = True
    listed = [lexicon.words[is_sampled[lexicon.words]] for lexicon in lexicons]
    words = np.concatenate(listed)
    order = np.argsort(words, kind="stable")
    words = words[order]
    owners = np.repeat(np.arange(len(lexicons)), [len(each) for each in listed])[order]
    overlaps = np.zeros((len(lexicons), len(lexicons)))
    for place, sample in enumerate(samples):
        starts = np.searchsorted(words, sample)
        holders = owners[ranges(starts, np.searchsorted(words, sample, "right") - starts)]
        overlaps[place] = np.bincount(holders, minlength=len(lexicons)) / len(sample)
    np.fill_diagonal(overlaps, 0)
    return overlaps

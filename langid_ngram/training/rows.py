"""Rows of a model's tables, to and from the bytes that full/kernels/layout.py describes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from langid_ngram.errors import InputError
from langid_ngram.full.kernels import layout
from langid_ngram.training.arrays import Array, ranges
from langid_ngram.training.sections import Encoding

_ROW_NUMBERS = 1 << 24


@dataclass(frozen=True)
class Rows:
    """Rows of (class, value) pairs, end to end. Each row has a count and one byte of its own.

    A word's value is its gain. An n-gram's is its weight, and its class is counted within its
    script, which is the row's own byte.
    """

    counts: Array
    notes: Array
    classes: Array
    values: Array

    @cached_property
    def starts(self) -> Array:
        starts: Array = np.cumsum(self.counts, dtype=np.int64) - self.counts
        return starts

    @property
    def owners(self) -> Array:
        """The row of each pair."""
        return np.repeat(np.arange(len(self.counts)), self.counts)

    def beside(self, other: "Rows") -> "Rows":
        """Each row followed by the pairs of the same row of `other`."""
        order = np.argsort(np.append(self.owners, other.owners), kind="stable")
        classes, values = (
            np.append(self.classes, other.classes),
            np.append(self.values, other.values),
        )
        return Rows(self.counts + other.counts, self.notes, classes[order], values[order])

    def take(self, chosen: Array) -> "Rows":
        pairs = ranges(self.starts[chosen], self.counts[chosen])
        return Rows(
            self.counts[chosen], self.notes[chosen], self.classes[pairs], self.values[pairs]
        )

    def only(self, is_kept: Array) -> "Rows":
        """Every row, with just these of its pairs."""
        counts = np.bincount(self.owners[is_kept], minlength=len(self.counts))
        return Rows(counts, self.notes, self.classes[is_kept], self.values[is_kept])

    def listing(self, class_: int) -> Array:
        """The rows that have a pair for this class."""
        return np.searchsorted(self.starts, np.flatnonzero(self.classes == class_), "right") - 1

    @staticmethod
    def join(parts: "list[Rows]") -> "Rows":
        columns = zip(*((p.counts, p.notes, p.classes, p.values) for p in parts), strict=True)
        return Rows(*(np.concatenate(column) for column in columns))

    def distinct(self) -> "tuple[Rows, Array]":
        """Each different row once, in order of first use, and where each row went."""
        random = np.random.default_rng(0).integers(
            1 << 63, size=(layout.CLASSES + 1, 256), dtype=np.uint64
        )
        sums = np.append(np.uint64(0), np.cumsum(random[self.classes, self.values]))
        starts = self.starts
        hashes = sums[starts + self.counts] - sums[starts] + random[-1, self.notes]
        # The first pair sets a word's floor, so it counts twice. The others' order does not matter.
        hashes += sums[starts + np.minimum(self.counts, 1)] - sums[starts]
        _, firsts, inverse = np.unique(hashes, return_index=True, return_inverse=True)
        order = np.argsort(firsts)
        return self.take(firsts[order]), np.argsort(order)[inverse]


@dataclass(frozen=True)
class WordRowFormat:
    encoding: Encoding

    def pack(self, rows: Rows) -> tuple[bytes, Array]:
        """The rows' bytes, and each one's number."""
        bits, step = self.encoding.class_bits, self.encoding.gain_step
        steps = np.minimum((rows.values.astype(np.uint16) + step // 2) // step, 0xFFFF >> bits)
        rows, copies = Rows(rows.counts, rows.notes, rows.classes, steps).distinct()
        # With one language's rows side by side, a process that reads it touches few pages.
        leaders = np.append(rows.classes, 0)[rows.starts]
        order = np.argsort(leaders, kind="stable")
        rows, copies = rows.take(order), np.argsort(order)[copies]
        pool, numbers = _empty_pool(rows, 1 + rows.counts.astype(np.int64))
        pool.view("<u2")[ranges(numbers + 1, rows.counts)] = rows.values << bits | rows.classes
        return pool.tobytes(), numbers[copies]

    def unpack(self, pool: Array, numbers: Array) -> Rows:
        bits, step = self.encoding.class_bits, self.encoding.gain_step
        counts = pool[2 * numbers].astype(np.int64)
        pairs = pool.view("<u2")[ranges(numbers + 1, counts)]
        gains = ((pairs >> bits) * step).astype(np.uint8)
        return Rows(counts, pool[2 * numbers + 1], pairs & (1 << bits) - 1, gains)


@dataclass(frozen=True)
class NgramRowFormat:
    scripts: Array  # The model's table of them.

    def pack(self, rows: Rows) -> tuple[bytes, Array]:
        """The rows' bytes, and each one's number. Long rows go dense."""
        rows, copies = rows.distinct()
        counts = rows.counts.astype(np.int64)
        widths = self.scripts[rows.notes, 4]
        dense = counts * 5 >= np.maximum(widths, 20)  # Where adding the whole row is quicker.
        pool, numbers = _empty_pool(rows, 1 + np.where(dense, (widths + 1) // 2, counts))
        pool[2 * numbers[dense]] = layout.DENSE
        pool[ranges(2 * numbers[dense] + 2, widths[dense])] = layout.DENSE_BIAS
        in_dense = np.repeat(dense, counts)
        firsts = np.repeat(2 * numbers[dense] + 2, counts[dense])
        pool[firsts + rows.classes[in_dense]] = rows.values[in_dense] ^ layout.DENSE_BIAS
        pairs = 2 * ranges(numbers[~dense] + 1, counts[~dense])
        pool[pairs], pool[pairs + 1] = rows.classes[~in_dense], rows.values[~in_dense]
        return pool.tobytes(), numbers[copies]

    def unpack(self, pool: Array, numbers: Array) -> Rows:
        counts, notes = pool[2 * numbers].astype(np.int64), pool[2 * numbers + 1]
        dense = counts == layout.DENSE
        counts[dense] = self.scripts[notes[dense], 4]
        row = np.repeat(np.arange(len(counts)), counts)
        place = ranges(np.zeros_like(counts), counts)
        at = 2 * numbers[row] + 2 + np.where(dense[row], place, 2 * place)
        classes = np.where(dense[row], place, pool[at] - self.scripts[notes[row], 5])
        values = np.where(dense[row], pool[at] ^ layout.DENSE_BIAS, pool[at + 1])
        rows = Rows(counts, notes, classes.astype(np.uint16), values)
        return rows.only(~dense[row] | (values != 0))


RowFormat = WordRowFormat | NgramRowFormat


def _empty_pool(rows: Rows, sizes: Array) -> tuple[Array, Array]:
    """Room for rows of these many pairs of bytes, with each one's count and own byte."""
    numbers = 1 + np.cumsum(sizes) - sizes
    if sizes.sum() >= _ROW_NUMBERS:
        raise InputError("the model would be too large: train it on fewer languages")
    pool = np.zeros(2 + 2 * sizes.sum() + layout.ROW_PADDING, np.uint8)
    pool[2 * numbers], pool[2 * numbers + 1] = rows.counts, rows.notes
    return pool, numbers

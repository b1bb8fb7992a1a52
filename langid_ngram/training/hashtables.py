"""Write rows and hash tables in the format of full/kernels/layout.py, and read them back."""

from dataclasses import dataclass, replace

import numpy as np

from langid_ngram.errors import InputError
from langid_ngram.full.kernels import layout
from langid_ngram.training.arrays import Array, ranges
from langid_ngram.training.kernel import claim_slots, find_slots

Buffer = bytes | memoryview

_ROW_NUMBERS = 1 << 24
_LESSER_SLOTS = 0b1111_0000_0000  # A bit for each slot: the last third of a bucket.


@dataclass(frozen=True)
class Rows:
    """Rows of (class, value) bytes, end to end. Each row has a count and one byte of its own."""

    counts: Array
    notes: Array
    classes: Array
    values: Array

    @property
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

    @staticmethod
    def join(parts: "list[Rows]") -> "Rows":
        columns = zip(*((p.counts, p.notes, p.classes, p.values) for p in parts), strict=True)
        return Rows(*(np.concatenate(column) for column in columns))

    def distinct(self) -> "tuple[Rows, Array]":
        """Each different row once, in order of first use, and where each row went."""
        random = np.random.default_rng(0).integers(1 << 63, size=(257, 256), dtype=np.uint64)
        sums = np.append(np.uint64(0), np.cumsum(random[self.classes, self.values]))
        starts = self.starts
        hashes = sums[starts + self.counts] - sums[starts] + random[256, self.notes]
        _, firsts, inverse = np.unique(hashes, return_index=True, return_inverse=True)
        order = np.argsort(firsts)
        return self.take(firsts[order]), np.argsort(order)[inverse]


def build_table(
    keys: Array, rows: Rows, bucket_count: int, scripts: Array | None = None
) -> tuple[bytes, bytes]:
    """The buckets and the rows of a table whose entries come in order of worth."""
    buckets = np.zeros((max(bucket_count, 1), layout.BUCKET_BYTES), np.uint8)
    places = claim_slots(buckets, keys, np.zeros(len(buckets), np.uint16))
    placed = np.flatnonzero(places >= 0)
    pool, numbers = pack_rows(rows.take(placed), scripts)
    point(buckets, places[placed], numbers)
    return buckets.tobytes(), pool


class OpenTable:
    """A model's table, read back so that it can be changed."""

    def __init__(self, buckets: Buffer, pool: Buffer, scripts: Array) -> None:
        self._buckets = np.frombuffer(buckets, np.uint8).reshape(-1, layout.BUCKET_BYTES).copy()
        # Row 0 is the empty one, for free places and missing keys.
        used = np.insert(row_numbers(self._buckets), 0, 0).astype(np.int64)
        numbers, places = np.unique(used, return_inverse=True)
        self._row_at = places[1:]
        self.rows = unpack_rows(np.frombuffer(pool, np.uint8), numbers, scripts)

    def move_classes(self, new_classes: Array) -> None:
        self.rows = replace(self.rows, classes=new_classes[self.rows.classes])

    def get(self, keys: Array) -> Rows:
        places = find_slots(self._buckets, keys)
        return self.rows.take(np.where(places >= 0, self._row_at[places], 0))

    def put(self, keys: Array, rows: Rows) -> None:
        """Keys come in order of worth. A new one may displace a lesser entry of its bucket."""
        places = find_slots(self._buckets, keys)
        displaceable = np.full(len(self._buckets), _LESSER_SLOTS, np.uint16)
        bucket, slot = np.divmod(places[places >= 0], layout.SLOTS)
        np.bitwise_and.at(displaceable, bucket, ~(1 << slot).astype(np.uint16))
        places[places < 0] = claim_slots(self._buckets, keys[places < 0], displaceable)
        placed = np.flatnonzero(places >= 0)
        self._row_at[places[placed]] = len(self.rows.counts) + placed
        self.rows = Rows.join([self.rows, rows])

    def pack(self, scripts: Array | None = None) -> tuple[bytes, bytes]:
        used = np.flatnonzero(self._row_at)
        distinct, copies = np.unique(self._row_at[used], return_inverse=True)
        pool, numbers = pack_rows(self.rows.take(distinct), scripts)
        point(self._buckets, used, numbers[copies])
        return self._buckets.tobytes(), pool


def point(buckets: Array, places: Array, numbers: Array) -> None:
    """Set the row numbers at these places."""
    bucket, slot = np.divmod(places, layout.SLOTS)
    for byte in range(3):
        buckets[bucket, 2 * layout.SLOTS + 3 * slot + byte] = numbers >> 8 * byte & 0xFF


def row_numbers(buckets: Array) -> Array:
    """The row number at every place."""
    triples = buckets[:, 2 * layout.SLOTS : 5 * layout.SLOTS].reshape(-1, 3).astype(np.int32)
    numbers: Array = triples[:, 0] | triples[:, 1] << 8 | triples[:, 2] << 16
    return numbers


def pack_rows(rows: Rows, scripts: Array | None = None) -> tuple[bytes, Array]:
    """The rows' bytes, and each one's number. Given the `scripts` section, long rows go dense."""
    rows, copies = rows.distinct()
    counts = rows.counts.astype(np.int64)
    first_classes = widths = np.zeros(len(counts), np.int64)
    dense = np.zeros(len(counts), bool)
    if scripts is not None and len(counts):
        rows = Rows(
            rows.counts,
            script_of_classes(scripts)[rows.classes[rows.starts]],
            rows.classes,
            rows.values,
        )
        first_classes, widths = scripts[rows.notes, 0], scripts[rows.notes, 1]
        dense = counts * 5 >= np.maximum(widths, 20)  # Where adding the whole row is quicker.
    sizes = 1 + np.where(dense, (widths + 1) // 2, counts)
    numbers = 1 + np.cumsum(sizes) - sizes
    if sizes.sum() >= _ROW_NUMBERS:
        raise InputError("the model would be too large: train it on fewer languages")
    pool = np.zeros(2 + 2 * sizes.sum() + layout.ROW_PADDING, np.uint8)
    pool[2 * numbers] = np.where(dense, layout.DENSE, counts)
    pool[2 * numbers + 1] = rows.notes
    pool[ranges(2 * numbers[dense] + 2, widths[dense])] = layout.DENSE_BIAS
    in_dense = np.repeat(dense, counts)
    values = rows.values
    class_zero = np.repeat((2 * numbers + 2 - first_classes)[dense], counts[dense])
    pool[class_zero + rows.classes[in_dense]] = values[in_dense] ^ layout.DENSE_BIAS
    pairs = 2 * ranges(numbers[~dense] + 1, counts[~dense])
    pool[pairs], pool[pairs + 1] = rows.classes[~in_dense], values[~in_dense]
    return pool.tobytes(), numbers[copies]


def unpack_rows(pool: Array, numbers: Array, scripts: Array) -> Rows:
    """The inverse of `pack_rows`."""
    counts, notes = pool[2 * numbers].astype(np.int64), pool[2 * numbers + 1]
    dense = counts == layout.DENSE
    first_classes = np.zeros(len(counts), np.int64)
    first_classes[dense], counts[dense] = scripts[notes[dense], 0], scripts[notes[dense], 1]
    row = np.repeat(np.arange(len(counts)), counts)
    place = ranges(np.zeros_like(counts), counts)
    at = 2 * numbers[row] + 2 + np.where(dense[row], place, 2 * place)
    classes = np.where(dense[row], first_classes[row] + place, pool[at]).astype(np.uint8)
    values = np.where(dense[row], pool[at] ^ layout.DENSE_BIAS, pool[at + 1])
    kept = ~dense[row] | (values != 0)
    return Rows(np.bincount(row[kept], minlength=len(counts)), notes, classes[kept], values[kept])


def script_of_classes(scripts: Array) -> Array:
    of_classes = np.zeros(layout.CLASSES, np.uint8)
    of_classes[ranges(scripts[:, 0], scripts[:, 1])] = np.repeat(
        np.arange(len(scripts)), scripts[:, 1]
    )
    return of_classes

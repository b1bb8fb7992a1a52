"""Write hash tables in the format of full/kernels/layout.py, and read them back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from langid_ngram.full.kernels import layout
from langid_ngram.training.arrays import Array
from langid_ngram.training.kernel import claim_slots, find_slots
from langid_ngram.training.rows import RowFormat, Rows

Buffer = bytes | memoryview

_LESSER_SLOTS = 0b1111_0000_0000  # A bit for each slot: the last third of a bucket.
_FEWEST_BUCKETS_APART = 20_000
_BEST_SLOTS = 4
_ROOM_FOR_A_KEY = 4  # In free slots.
_MOST_GROWN = 200_000  # In buckets. Past this, new keys displace old ones.


class Entries(NamedTuple):
    """One script's keys, with their rows."""

    script: int
    keys: Array
    rows: Rows
    worth: Array


class BuiltTable(NamedTuple):
    buckets: Buffer
    rows: Buffer
    latin_buckets: int


def build_table(parts: Sequence[Entries], bucket_count: int, row_format: RowFormat) -> BuiltTable:
    """A full bucket keeps the entries that are worth most."""
    buckets = np.zeros((max(bucket_count, 1), layout.BUCKET_BYTES), np.uint8)
    keys = np.concatenate([part.keys for part in parts])
    ranking = np.argsort(-np.concatenate([part.worth for part in parts]), kind="stable")
    ranking = ranking[: 2 * layout.SLOTS * len(buckets)]
    scripts = np.repeat([part.script for part in parts], [len(part.keys) for part in parts])
    is_latin = scripts[ranking] == layout.LATIN
    # In a large table Latin keys lie apart, so that a process which reads no other maps less.
    latin_buckets = int(len(buckets) * is_latin[: layout.SLOTS * len(buckets)].mean())
    if min(latin_buckets, len(buckets) - latin_buckets) < _FEWEST_BUCKETS_APART:
        latin_buckets, is_latin = 0, np.zeros_like(is_latin)
    places = np.empty(len(ranking), np.int64)
    for chosen, script in ((is_latin, layout.LATIN), (~is_latin, layout.UNKNOWN_SCRIPT)):
        part, first = _part(buckets, latin_buckets, script)
        found = claim_slots(part, keys[ranking[chosen]], np.zeros(len(part), np.uint16))
        places[chosen] = np.where(found >= 0, found + first, -1)
    placed = places >= 0
    pool, numbers = row_format.pack(Rows.join([part.rows for part in parts]).take(ranking[placed]))
    _point(buckets, places[placed], numbers)
    return BuiltTable(buckets.tobytes(), pool, latin_buckets)


def stored_rows(table: BuiltTable, row_format: RowFormat, script: int, keys: Array) -> Rows:
    """As `OpenTable.get`, with no other row unpacked."""
    buckets = np.frombuffer(table.buckets, np.uint8).reshape(-1, layout.BUCKET_BYTES)
    part, _ = _part(buckets, table.latin_buckets, script)
    places = find_slots(part, keys)
    bucket, slot = np.divmod(places, layout.SLOTS)
    numbers = _row_numbers(part[bucket]).reshape(-1, layout.SLOTS)[np.arange(len(keys)), slot]
    pool = np.frombuffer(table.rows, np.uint8)
    return row_format.unpack(pool, np.where(places >= 0, numbers, 0).astype(np.int64))


class OpenTable:
    """A model's table, read back so that it can be changed."""

    def __init__(
        self, buckets: Buffer, pool: Buffer, latin_buckets: int, row_format: RowFormat
    ) -> None:
        self._buckets = np.frombuffer(buckets, np.uint8).reshape(-1, layout.BUCKET_BYTES).copy()
        self._latin_buckets = latin_buckets
        # Row 0 is the empty one, for free places and missing keys.
        numbers, places = _distinct(np.insert(_row_numbers(self._buckets), 0, 0))
        self._row_at = places[1:]
        self.rows = row_format.unpack(np.frombuffer(pool, np.uint8), numbers)

    def move_classes(self, new_classes: Array) -> None:
        self.rows = replace(self.rows, classes=new_classes[self.rows.classes])

    def make_room(self, key_count: int) -> None:
        """Grow a small table. Keys are not stored, so they cannot be moved; but in a table n times
        the size a key's bucket is one of n neighbours, and each of those can be a copy of the old.
        """
        free = max(int(np.count_nonzero(self._row_at == 0)), 1)
        times = min(_ROOM_FOR_A_KEY * key_count // free + 1, _MOST_GROWN // len(self._buckets))
        if times > 1:
            self._buckets = self._buckets.repeat(times, axis=0)
            self._row_at = self._row_at.reshape(-1, layout.SLOTS).repeat(times, axis=0).ravel()
            self._latin_buckets *= times

    def find(self, script: int, keys: Array) -> Array:
        """The place of each key's row in `self.rows`."""
        part, first = _part(self._buckets, self._latin_buckets, script)
        places = find_slots(part, keys)
        return np.where(places >= 0, self._row_at[first + places], 0)

    def get(self, script: int, keys: Array) -> Rows:
        return self.rows.take(self.find(script, keys))

    def put(self, script: int, keys: Array, rows: Rows) -> None:
        """Keys come in order of worth. A new one may displace a lesser entry of its bucket."""
        part, first = _part(self._buckets, self._latin_buckets, script)
        places = find_slots(part, keys)
        displaceable = np.full(len(part), _LESSER_SLOTS, np.uint16)
        bucket, slot = np.divmod(places[places >= 0], layout.SLOTS)
        np.bitwise_and.at(displaceable, bucket, ~(1 << slot).astype(np.uint16))
        places[places < 0] = claim_slots(part, keys[places < 0], displaceable)
        placed = np.flatnonzero(places >= 0)
        self._row_at[first + places[placed]] = len(self.rows.counts) + placed
        self.rows = Rows.join([self.rows, rows])
        self._promote(first + places[placed])

    def replace_rows(self, places: Array, rows: Rows) -> None:
        """Every key that had one of these places in `self.rows` gets its row of `rows`."""
        successors = np.arange(len(self.rows.counts))
        successors[places] = len(successors) + np.arange(len(places))
        self._row_at, self.rows = successors[self._row_at], Rows.join([self.rows, rows])

    def keys_led(self, class_count: int) -> Array:
        """For each class, the number of keys whose row starts with it."""
        used = self._row_at[self.rows.counts[self._row_at] > 0]
        return np.bincount(self.rows.classes[self.rows.starts[used]], minlength=class_count)

    def pack(self, row_format: RowFormat) -> BuiltTable:
        used = np.flatnonzero(self._row_at)
        distinct, copies = _distinct(self._row_at[used])
        pool, numbers = row_format.pack(self.rows.take(distinct))
        _point(self._buckets, used, numbers[copies])
        return BuiltTable(self._buckets.tobytes(), pool, self._latin_buckets)

    def _promote(self, places: Array) -> None:
        """Move entries up to follow their buckets' best, so that the next `put` spares them."""
        buckets, owners = np.unique(places // layout.SLOTS, return_inverse=True)
        slots = buckets[:, None] * layout.SLOTS + np.arange(layout.SLOTS)
        ranks = np.full(slots.shape, 2)
        ranks[owners, places % layout.SLOTS] = 1
        ranks[:, :_BEST_SLOTS] = 0
        order = np.argsort(ranks, axis=1, kind="stable")
        self._row_at[slots] = np.take_along_axis(self._row_at[slots], order, axis=1)
        fingerprints = self._buckets.view("<u2")[:, : layout.SLOTS]
        fingerprints[buckets] = np.take_along_axis(fingerprints[buckets], order, axis=1)


def _distinct(numbers: Array) -> tuple[Array, Array]:
    """`np.unique` with its inverse. The numbers are small, so marking them beats sorting."""
    is_used = np.zeros(numbers.max(initial=0) + 1, bool)
    is_used[numbers] = True
    return np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[numbers]


def _part(buckets: Array, latin_buckets: int, script: int) -> tuple[Array, int]:
    """The buckets that hold one script's keys, and the first one's first place."""
    if script == layout.LATIN and latin_buckets:
        return buckets[:latin_buckets], 0
    return buckets[latin_buckets:], latin_buckets * layout.SLOTS


def _point(buckets: Array, places: Array, numbers: Array) -> None:
    """Set the row numbers at these places."""
    bucket, slot = np.divmod(places, layout.SLOTS)
    for byte in range(3):
        buckets[bucket, 2 * layout.SLOTS + 3 * slot + byte] = numbers >> 8 * byte & 0xFF


def _row_numbers(buckets: Array) -> Array:
    """The row number at every place."""
    triples = buckets[:, 2 * layout.SLOTS : 5 * layout.SLOTS].reshape(-1, 3).astype(np.int32)
    numbers: Array = triples[:, 0] | triples[:, 1] << 8 | triples[:, 2] << 16
    return numbers

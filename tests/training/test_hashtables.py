"""Rows and hash tables come back as they were written."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.full.kernels import layout
from langid_ngram.training.hashtables import OpenTable, Rows, build_table, pack_rows, unpack_rows

# First class and number of classes. The odd width tests a dense row's padding.
SCRIPTS = np.array([[0, 1], [1, 41], [42, 6]])


def pairs_in(first, count):
    classes = st.integers(first, first + count - 1)
    return st.dictionaries(classes, st.integers(1, 255), min_size=1, max_size=count)


row_lists = st.lists(st.one_of(pairs_in(1, 41), pairs_in(42, 6)), min_size=1, max_size=30)


def as_rows(dictionaries):
    return Rows(
        np.array([len(row) for row in dictionaries]),
        np.array([sum(row) % 256 for row in dictionaries], np.uint8),
        np.array([class_ for row in dictionaries for class_ in row], np.uint8),
        np.array([value for row in dictionaries for value in row.values()], np.uint8),
    )


def as_dictionaries(rows):
    pairs = list(zip(rows.classes.tolist(), rows.values.tolist(), strict=True))
    return [dict(pairs[at : at + n]) for at, n in zip(rows.starts, rows.counts, strict=True)]


def some_keys(count, seed=0):
    return np.random.default_rng(seed).integers(2**64, size=count, dtype=np.uint64)


@given(row_lists, st.booleans())
def test_rows_round_trip_and_equal_ones_are_stored_once(dictionaries, may_be_dense):
    rows = as_rows(dictionaries * 2)
    pool, numbers = pack_rows(rows, SCRIPTS if may_be_dense else None)
    unpacked = unpack_rows(np.frombuffer(pool, np.uint8), numbers, SCRIPTS)
    assert as_dictionaries(unpacked) == dictionaries * 2
    assert may_be_dense or unpacked.notes.tolist() == rows.notes.tolist()
    assert numbers.tolist() == numbers.tolist()[: len(dictionaries)] * 2
    assert pool.endswith(bytes(layout.ROW_PADDING))


@given(row_lists, row_lists, st.sampled_from([None, SCRIPTS]))
def test_a_table_round_trips_through_changes(old, new, scripts):
    keys = some_keys(len(old) + len(new))
    table = OpenTable(*build_table(keys[: len(old)], as_rows(old), 32, scripts), SCRIPTS)
    assert as_dictionaries(table.get(keys)) == old + [{}] * len(new)
    table.put(keys[len(old) - 1 : -1], as_rows(new))  # One replaces, and the rest are added.
    reopened = OpenTable(*table.pack(scripts), SCRIPTS)
    assert as_dictionaries(reopened.get(keys)) == [*old[:-1], *new, {}]


def test_a_full_bucket_drops_its_least_entries():
    keys, rows = some_keys(20), [{1: value} for value in range(1, 21)]
    table = OpenTable(*build_table(keys, as_rows(rows), 1), SCRIPTS)
    assert as_dictionaries(table.get(keys)) == rows[:12] + [{}] * 8
    table.put(keys[12:], as_rows(rows[12:]))
    assert as_dictionaries(table.get(keys)) == rows[:8] + [{}] * 4 + rows[12:16] + [{}] * 4

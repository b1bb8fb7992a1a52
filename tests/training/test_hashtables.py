"""Hash tables come back as they were written, and as they were changed."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.full.kernels.layout import CYRILLIC, LATIN
from langid_ngram.training.hashtables import Entries, OpenTable, build_table
from langid_ngram.training.rows import WordRowFormat
from langid_ngram.training.sections import Encoding

from .test_rows import as_dictionaries, as_rows, row_lists

FORMAT = WordRowFormat(Encoding(8, 1))
rows_of_words = row_lists(256, st.integers(1, 255))


def some_keys(count, seed=0):
    return np.random.default_rng(seed).integers(2**64, size=count, dtype=np.uint64)


def numbered(count):
    return [{number % 256: 1 + number // 256} for number in range(count)]


def entries(keys, dictionaries, script=LATIN):
    """In order of worth."""
    return Entries(script, keys, as_rows(dictionaries), -np.arange(len(keys)))


def table_of(parts, bucket_count):
    return OpenTable(*build_table(parts, bucket_count, FORMAT), FORMAT)


def reopened(table):
    return OpenTable(*table.pack(FORMAT), FORMAT)


@given(rows_of_words, rows_of_words, st.sampled_from([0, 1000]))
def test_a_table_round_trips_through_changes(old, new, room):
    keys = some_keys(len(old) + len(new))
    table = table_of([entries(keys[: len(old)], old)], 32)
    table.make_room(room)
    assert as_dictionaries(table.get(LATIN, keys)) == old + [{}] * len(new)
    table.put(LATIN, keys[len(old) - 1 : -1], as_rows(new))  # One replaces; the rest are added.
    assert as_dictionaries(reopened(table).get(LATIN, keys)) == [*old[:-1], *new, {}]


def test_a_full_bucket_drops_its_least_entries_but_not_those_just_put():
    keys, rows = some_keys(21), numbered(21)
    table = table_of([entries(keys[:20], rows[:20])], 1)
    assert as_dictionaries(table.get(LATIN, keys)) == rows[:12] + [{}] * 9
    table.put(LATIN, keys[12:20], as_rows(rows[12:20]))
    assert as_dictionaries(table.get(LATIN, keys)) == rows[:8] + [{}] * 4 + rows[12:16] + [{}] * 5
    table = reopened(table)
    table.put(LATIN, keys[20:], as_rows(rows[20:]))
    expected = rows[:7] + [{}] * 5 + rows[12:16] + [{}] * 4 + rows[20:]
    assert as_dictionaries(table.get(LATIN, keys)) == expected


def test_a_small_table_grows_to_hold_many_more_keys():
    keys, rows = some_keys(5000), numbered(5000)
    table = table_of([entries(keys[:20], rows[:20])], 5)
    table.make_room(len(keys))
    table.put(LATIN, keys[20:], as_rows(rows[20:]))
    found = as_dictionaries(reopened(table).get(LATIN, keys))
    assert found[:20] == rows[:20]
    assert np.mean([got == row for got, row in zip(found, rows, strict=True)]) > 0.99


@pytest.mark.parametrize("room", [0, 200_000])
def test_latin_keys_lie_apart_in_a_large_table(room):
    keys, rows = {LATIN: some_keys(100, 1), CYRILLIC: some_keys(100, 2)}, numbered(100)
    table = table_of([entries(keys[each][:50], rows[:50], each) for each in keys], 50_000)
    table.make_room(room)
    for script in keys:
        table.put(script, keys[script][50:], as_rows(rows[50:]))
    assert table.pack(FORMAT).latin_buckets == (50_000 if room else 25_000)
    table = reopened(table)
    assert all(as_dictionaries(table.get(script, keys[script])) == rows for script in keys)
    assert not table.get(CYRILLIC, keys[LATIN]).counts.any()


def test_rows_are_replaced_for_every_key_that_shares_them():
    keys = some_keys(3)
    table = table_of([entries(keys, [{1: 9}, {2: 9, 1: 5}, {1: 9}])], 4)
    assert table.keys_led(4).tolist() == [0, 2, 1, 0]
    table.replace_rows(table.find(LATIN, keys[:1]), as_rows([{3: 7}]))
    assert as_dictionaries(reopened(table).get(LATIN, keys)) == [{3: 7}, {2: 9, 1: 5}, {3: 7}]

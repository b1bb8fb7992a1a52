"""Rows come back from their bytes as they were written."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.full.kernels import layout
from langid_ngram.training.rows import NgramRowFormat, Rows, WordRowFormat
from langid_ngram.training.sections import Encoding

# Only the number of major classes matters here. The odd one tests a dense row's padding.
SCRIPTS = np.array([[0, 1, 32, 0, 1, 0], [1, 300, 32, 0, 41, 0], [301, 6, 32, 0, 6, 0]])


def row_lists(classes, values):
    row = st.dictionaries(st.integers(0, classes - 1), values, min_size=1, max_size=41)
    return st.lists(row, min_size=1, max_size=30)


def as_rows(dictionaries, notes=None):
    return Rows(
        np.array([len(row) for row in dictionaries]),
        np.array(notes or [sum(row) % 256 for row in dictionaries], np.uint8),
        np.array([class_ for row in dictionaries for class_ in row], np.uint16),
        np.array([value for row in dictionaries for value in row.values()], np.uint8),
    )


def as_dictionaries(rows):
    pairs = list(zip(rows.classes.tolist(), rows.values.tolist(), strict=True))
    return [dict(pairs[at : at + n]) for at, n in zip(rows.starts, rows.counts, strict=True)]


def round_trip(rows, row_format):
    pool, numbers = row_format.pack(Rows.join([rows, rows]))
    once = numbers[: len(rows.counts)]
    assert numbers.tolist() == once.tolist() * 2  # Equal rows are stored once.
    assert pool.endswith(bytes(layout.ROW_PADDING))
    unpacked = row_format.unpack(np.frombuffer(pool, np.uint8), once)
    assert unpacked.notes.tolist() == rows.notes.tolist()
    return unpacked


@given(row_lists(256, st.integers(1, 255)))
def test_word_rows_of_eight_bits_are_exact_and_keep_their_order(dictionaries):
    rows = as_rows(dictionaries)
    unpacked = round_trip(rows, WordRowFormat(Encoding(8, 1)))
    assert as_dictionaries(unpacked) == dictionaries
    assert unpacked.classes.tolist() == rows.classes.tolist()


@given(row_lists(layout.NO_CLASS, st.integers(1, 255)))
def test_word_rows_of_eleven_bits_round_gains_to_half_a_nat(dictionaries):
    unpacked = round_trip(as_rows(dictionaries), WordRowFormat(Encoding()))
    assert as_dictionaries(unpacked) == [
        {class_: min(5 * round(gain / 5), 155) for class_, gain in row.items()}
        for row in dictionaries
    ]


def test_word_rows_that_differ_only_in_order_stay_apart():
    rows = as_rows([{1: 50, 2: 100}, {2: 100, 1: 50}])  # The first pair sets a row's floor.
    assert round_trip(rows, WordRowFormat(Encoding())).classes.tolist() == [1, 2, 2, 1]


@given(row_lists(41, st.integers(1, 255)), row_lists(6, st.integers(1, 255)))
def test_ngram_rows_are_exact_whether_dense_or_sparse(wide, narrow):
    rows = as_rows(wide + narrow, [1] * len(wide) + [2] * len(narrow))
    assert as_dictionaries(round_trip(rows, NgramRowFormat(SCRIPTS))) == wide + narrow


def test_ngram_rows_of_format_1_count_classes_from_the_first_script():
    scripts = SCRIPTS.copy()
    scripts[2, 5] = 42
    pool = np.array([0, 0, 2, 2, 43, 7, 47, 9], np.uint8)
    rows = NgramRowFormat(scripts).unpack(np.append(pool, pool * 0), np.array([1]))
    assert as_dictionaries(rows) == [{1: 7, 5: 9}]


@given(row_lists(6, st.integers(1, 255)), st.integers(0, 5))
def test_a_class_is_found_and_left_out(dictionaries, class_):
    rows = as_rows([{}, *dictionaries, {}])
    assert rows.listing(class_).tolist() == [
        place for place, row in enumerate(dictionaries, 1) if class_ in row
    ]
    assert as_dictionaries(rows.only(rows.classes != class_))[1:-1] == [
        {other: value for other, value in row.items() if other != class_} for row in dictionaries
    ]

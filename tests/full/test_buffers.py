"""A kernel takes only arrays that it can read or write through a pointer."""

from array import array

import numpy as np
import pytest

from langid_ngram.full.batch_threads import empty_verdicts
from langid_ngram.full.kernels.batch_loop import judge_utf8, results

TEXT = b"Bonjour tout le monde"
OFFSETS = [0, len(TEXT)]


@pytest.mark.parametrize("offsets", [array("q", OFFSETS), np.array(OFFSETS, np.int64)])
def test_any_array_of_the_right_type_will_do(detector, offsets):
    verdicts = empty_verdicts(1)
    judge_utf8(detector, TEXT, offsets, *verdicts)
    assert results(detector, *verdicts) == [detector.detect(TEXT.decode())]


@pytest.mark.parametrize(
    ("offsets", "cause"),
    [
        *[(np.array(OFFSETS, kind), "signed integers of 64") for kind in ("i4", "u8", "f8", ">i8")],
        (bytes(16), "signed integers of 64"),
        (np.zeros(4, np.int64)[::2], "contiguous"),
        (np.zeros(2, np.int64)[::-1], "contiguous"),
    ],
)
def test_other_arrays_are_refused(detector, offsets, cause):
    with pytest.raises(ValueError, match=cause):
        judge_utf8(detector, TEXT, offsets, *empty_verdicts(1))


def test_none_is_not_an_array(detector):
    with pytest.raises(TypeError):
        judge_utf8(detector, TEXT, None, *empty_verdicts(1))


def test_nothing_is_written_to_a_read_only_array(detector):
    with pytest.raises(ValueError, match="writable"):
        judge_utf8(
            detector, TEXT, array("q", OFFSETS), memoryview(b"xx").cast("H"), array("H", [0])
        )

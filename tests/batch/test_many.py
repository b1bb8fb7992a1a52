import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram import Detector, InputError
from langid_ngram.full.batch_threads import utf8_buffers

COLUMNS = {
    "pyarrow": [
        lambda pa, texts: pa.array(texts),
        lambda pa, texts: pa.array(texts, pa.large_string()),
        lambda pa, texts: pa.array(texts, pa.string_view()),
        lambda pa, texts: pa.array(texts).dictionary_encode(),
        lambda pa, texts: pa.array(["other", *texts, "more"])[1:-1],
        lambda pa, texts: pa.chunked_array([texts[:9], [], texts[9:]], pa.string()),
    ],
    "pandas": [
        lambda pd, texts: pd.Series(texts),
        lambda pd, texts: pd.Series([np.nan if t is None else t for t in texts], dtype=object),
        lambda pd, texts: pd.Series(texts, dtype="string[python]"),
        lambda pd, texts: pd.Series(texts, dtype="string[pyarrow]"),
        lambda pd, texts: pd.Series(texts, dtype="category"),
        lambda pd, texts: pd.Index(texts),
    ],
    "polars": [
        lambda pl, texts: pl.Series(texts),
        lambda pl, texts: pl.Series(texts, dtype=pl.Categorical),
    ],
}


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr("langid_ngram.full.batch_threads._LARGEST_PIECE", 500)


@given(texts=st.lists(st.text(st.characters())), threads=st.integers(1, 3))
def test_any_strings_get_the_answers_of_detect(detector, texts, threads):
    assert detector.detect_many(texts, threads) == list(map(detector.detect, texts))


@pytest.mark.parametrize("make", [list, tuple, iter, np.array])
@pytest.mark.parametrize("threads", [1, 2, 7, None])
def test_order_is_kept_on_any_number_of_threads(detector, texts, make, threads):
    assert detector.detect_many(make(texts), threads) == list(map(detector.detect, texts))


@pytest.mark.parametrize(
    ("library", "make"), [(name, make) for name, makers in COLUMNS.items() for make in makers]
)
def test_columns_of_other_libraries(detector, texts, needs, library, make):
    texts = [None, *texts, None]
    expected = [detector.detect(text or "") for text in texts]
    assert detector.detect_many(make(needs(library), texts)) == expected


def test_polars_needs_no_pyarrow(detector, sentences, needs, monkeypatch):
    column = needs("polars").Series([sentences["fr"], None])
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert [result.language for result in detector.detect_many(column)] == ["fr", "und"]


def test_arrow_strings_are_read_in_place(texts, needs):
    column = needs("pyarrow").array([None, *texts])
    data, _ = utf8_buffers(column)
    assert np.asarray(data).ctypes.data == column.buffers()[2].address


def test_a_null_that_hides_bytes_is_still_und(detector, sentences, needs):
    pa = needs("pyarrow")
    _, offsets, data = pa.array([sentences["fr"], sentences["de"]]).buffers()
    column = pa.Array.from_buffers(pa.string(), 2, [pa.py_buffer(b"\2"), offsets, data])
    assert [result.language for result in detector.detect_many(column)] == ["und", "de"]


@pytest.mark.parametrize("count", [0, 500])
def test_columns_hold_the_same_answers(detector, texts, needs, count):
    columns, results = detector.detect_columns(texts[:count]), detector.detect_many(texts[:count])
    assert len(columns) == count
    assert list(zip(columns.language, columns.confidence, columns.script, strict=True)) == results
    needs("pyarrow")
    assert columns.to_arrow().to_pylist() == [result._asdict() for result in results]


def test_mistakes_are_named(detector, needs):
    with pytest.raises(TypeError, match=r"detect\(text\)"):
        detector.detect_many("one text")
    with pytest.raises(TypeError, match="int"):
        detector.detect_many(["text", 5])
    with pytest.raises(InputError, match="threads"):
        detector.detect_many(["text"], threads=0)
    with pytest.raises(TypeError, match="one column"):
        detector.detect_many(needs("pandas").DataFrame({"text": ["a"]}))
    with pytest.raises(TypeError, match="not int64"):
        detector.detect_many(needs("pyarrow").array([1]))


def test_a_detector_is_thread_safe_and_pickles_small(texts):
    detector = Detector(languages="en,fr,de")
    pickled = pickle.dumps(detector)
    assert len(pickled) < 500
    expected = pickle.loads(pickled).detect_many(texts)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(detector.detect_many, [texts] * 8)) == [expected] * 8

"""Spread many texts over threads, from a list or from a column of Arrow, pandas or Polars."""

import os
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib.util import find_spec
from itertools import accumulate, pairwise
from typing import Any

from langid_ngram.arrow import holds_text, utf8_buffers
from langid_ngram.errors import InputError
from langid_ngram.full.kernels.batch_loop import judge_strings, judge_utf8
from langid_ngram.full.kernels.engine import Engine, is_null

# Each text's class and its confidence in thousandths, both u16.
Verdicts = tuple[memoryview, memoryview]
Piece = tuple[int, Callable[[memoryview, memoryview, Sequence[Any]], None]]

# In characters or bytes: enough to repay a thread, yet little enough to share out evenly.
_SMALLEST_PIECE = 1 << 17
_LARGEST_PIECE = 1 << 20
_COST_OF_A_TEXT = 16  # Even an empty one takes as long as this many characters.
_PIECES_WANTED = 32
_SAMPLED_TEXTS = 256


def thread_count(threads: int | None) -> int:
    """None means every core that this process may use."""
    if threads is None:
        allowed = getattr(os, "sched_getaffinity", None)
        return len(allowed(0)) if allowed else os.cpu_count() or 1
    if threads < 1:
        raise InputError(f"threads must be at least 1, not {threads}")
    return threads


def empty_verdicts(count: int) -> Verdicts:
    return memoryview(array("H", [0]) * count), memoryview(array("H", [0]) * count)


def judge_many(
    engine: Engine,
    texts: Iterable[str | None],
    threads: int | None,
    hint: Any = None,
    hints: Any = None,
) -> Verdicts:
    threads = thread_count(threads)
    pieces = _pieces(engine, texts)
    bounds = list(accumulate((count for count, _ in pieces), initial=0))
    classes, confidences = empty_verdicts(bounds[-1])
    hint = hint if hint is None or isinstance(hint, str) else tuple(hint)  # It may be an iterator.
    each = None if hints is None else _hint_column(hints, hint, bounds[-1])

    def fill(piece: Piece, rows: tuple[int, int]) -> None:
        own = slice(*rows)
        piece[1](classes[own], confidences[own], [hint] if each is None else each[own])

    if threads == 1 or len(pieces) < 2:
        list(map(fill, pieces, pairwise(bounds)))
    else:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(fill, pieces, pairwise(bounds)))
    return classes, confidences


def _hint_column(hints: Any, fallback: object, count: int) -> list[Any]:
    if isinstance(hints, (str, bytes)):
        raise TypeError("hints takes one hint for each text: give one for them all as `hint`")
    if hasattr(hints, "isna"):
        hints = hints.to_numpy(dtype=object, na_value=None)
    column = hints.to_pylist() if hasattr(hints, "to_pylist") else list(hints)
    if len(column) != count:
        raise InputError(f"there are {len(column):,} hints for {count:,} texts")
    if fallback is None:
        return column
    return [fallback if is_null(each) or not len(each) else each for each in column]


def _pieces(engine: Engine, texts: Any) -> list[Piece]:
    if isinstance(texts, (str, bytes)):
        raise TypeError("this takes many texts: pass [text], or call detect(text)")
    if hasattr(texts, "columns"):
        raise TypeError("this takes one column of a table, such as table['text']")
    if hasattr(texts, "isna"):
        texts = _from_pandas(texts)
    if _is_arrow(texts):
        return _arrow_pieces(engine, texts)
    strings = texts.tolist() if hasattr(texts, "tolist") else texts
    if not isinstance(strings, (list, tuple)):
        strings = list(strings)
    sample = strings[:: len(strings) // _SAMPLED_TEXTS + 1]
    size = sum(len(text) for text in sample if isinstance(text, str))
    step = _piece_rows(len(strings), size * len(strings) // max(len(sample), 1))
    return [
        (min(step, len(strings) - start), partial(_judge_slice, engine, strings, start))
        for start in range(0, len(strings), step)
    ]


def _from_pandas(column: Any) -> Any:
    if getattr(column.dtype, "storage", None) == "pyarrow":
        return getattr(column, "array", column).__arrow_array__()
    return column.to_numpy(dtype=object, na_value=None)


def _is_arrow(texts: object) -> bool:
    exported = hasattr(texts, "__arrow_c_array__") or hasattr(texts, "__arrow_c_stream__")
    return exported and find_spec("pyarrow") is not None  # Polars does without PyArrow.


def _arrow_pieces(engine: Engine, texts: Any) -> list[Piece]:
    import pyarrow as pa

    column = pa.chunked_array([texts] if isinstance(texts, pa.Array) else texts)
    if not holds_text(column.type):
        raise TypeError(f"the column must hold text, not {column.type}")
    pieces: list[Piece] = []
    for chunk in column.chunks:
        # Before PyArrow 24, `nbytes` raises on views, which are what Polars gives.
        size = chunk.get_total_buffer_size() if "_view" in str(chunk.type) else chunk.nbytes
        step = _piece_rows(len(chunk), size)
        for start in range(0, len(chunk), step):
            rows = chunk.slice(start, step)
            pieces.append((len(rows), partial(_judge_arrow, engine, rows)))
    return pieces


def _piece_rows(count: int, size: int) -> int:
    size += _COST_OF_A_TEXT * count + 1
    return min(max(size // _PIECES_WANTED, _SMALLEST_PIECE), _LARGEST_PIECE) * count // size + 1


def _judge_slice(
    engine: Engine,
    texts: Sequence[str],
    start: int,
    classes: memoryview,
    confidences: memoryview,
    hints: Sequence[Any],
) -> None:
    judge_strings(engine, tuple(texts[start : start + len(classes)]), classes, confidences, hints)


def _judge_arrow(
    engine: Engine, rows: Any, classes: memoryview, confidences: memoryview, hints: Sequence[Any]
) -> None:
    judge_utf8(engine, *utf8_buffers(rows), classes, confidences, hints)

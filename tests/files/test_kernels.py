"""Each compiled loop, against what Python's own library makes of the same bytes."""

import json
from itertools import dropwhile, pairwise, product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from langid_ngram.files.blocks import read_blocks
from langid_ngram.files.kernels.jsonscan import DEEPEST, scan_records
from langid_ngram.files.kernels.lines import find_lines
from langid_ngram.files.kernels.utf8 import is_utf8

strings = st.text(st.characters() | st.sampled_from('"\\/\n\t\ud800\udc00é😀'))
scalars = st.none() | st.booleans() | st.integers() | st.floats() | strings
keys = strings | st.sampled_from(["text", "language"])
values = st.recursive(scalars, lambda v: st.lists(v) | st.dictionaries(keys, v), max_leaves=6)
records = st.builds(
    lambda before, text, after: before | {"text": text} | after,
    st.dictionaries(keys, values, max_size=2),
    scalars,
    st.dictionaries(keys, values, max_size=2),
)
TOKENS = [*'{}[]",:\\ 01-+.eEu\t\0x', '"text"', '"a"', "null", "true", "NaN", "\\u00e9", "\\ud83d"]


def scan(line, column="text"):
    """The record's text, or None if the kernel refuses the line."""
    data = line.encode("utf-8", "surrogatepass") + b"\n"
    broken, _, text, (_, _, cuts, _, _) = scan_records(
        data, find_lines(data)[0], column.encode(), [b"language"], False
    )
    if broken:
        return None
    added = b'"new":1' if data[cuts[0] - 1] == ord("{") else b',"new":1'
    spliced = data[: cuts[0]] + added + data[cuts[0] :]
    assert json.loads(spliced.decode("utf-8", "surrogatepass"))["new"] == 1
    return bytes(text)


def reached(value, path):
    """The strings at a path. An object is a tuple of pairs, and is refused at its end."""
    if isinstance(value, list):
        return [text for item in value for text in reached(item, path)]
    if not isinstance(value, tuple):
        return [value] if isinstance(value, str) and not path else []
    if not path:
        raise ValueError
    found, is_whole = [], False
    for key, inner in value:
        if key == path:
            found, is_whole = reached(inner, ""), True
        elif path.startswith(f"{key}.") and not is_whole:
            found = reached(inner, path[len(key) + 1 :])
    return found


def oracle(line, column="text"):
    try:
        pairs = json.loads(line, object_pairs_hook=tuple)
        if not isinstance(pairs, tuple) or "language" in dict(pairs):
            return None
        texts = dropwhile(lambda text: not text, reached(pairs, column))
    except ValueError:
        return None
    return "\n\n".join(texts).encode("utf-8", "surrogatepass")


nested = st.recursive(
    st.sampled_from(["x", "é\n", "", None, 1]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["a", "b", "a.b", "b.c", "c", "ab"]), inner)
    ),
    max_leaves=8,
)


@given(nested, nested, st.sampled_from(["a", "a.b", "a.b.c"]))
@settings(max_examples=400)
def test_a_nested_column_is_what_a_walk_finds(first, second, column):
    for record in ({"a": first, "a.b": second}, {"a.b": second, "a": first}, {"a": {"b": first}}):
        assert scan(json.dumps(record), column) == oracle(json.dumps(record), column)


@given(records, st.booleans(), st.sampled_from([(",", ":"), (" , ", "\t: ")]))
@settings(max_examples=200)
def test_json_text_is_what_python_reads(record, escaped, separators):
    line = json.dumps(record, ensure_ascii=escaped, separators=separators)
    assert scan(line) == oracle(line)


@given(st.lists(st.tuples(st.integers(0, 70), st.integers(0, 2), st.sampled_from(["", *TOKENS]))))
@settings(max_examples=1000)
def test_damaged_json_is_refused_exactly_when_python_refuses_it(edits):
    line = r'{"a":[1.5e-3,{"b":-0},[]],"text":"caf\u00e9 \ud83d\ude00\n","z":false}'
    for at, removed, token in edits[:2]:
        line = line[:at] + token + line[at + removed :]
    assert scan(line) == oracle(line)


@pytest.mark.parametrize(("depth", "expected"), [(DEEPEST - 1, b"x"), (100_000, None)])
def test_nesting_has_a_limit(depth, expected):
    assert scan('{"text":"x","a":' + "[" * depth + "]" * depth + "}") == expected


def test_utf8_is_what_python_decodes():
    edges = bytes.fromhex("00 7f 80 8f 90 9f a0 bf c0 c1 c2 df e0 e1 ed ef f0 f1 f4 f5 ff")
    for size in range(5):
        for sequence in map(bytes, product(edges, repeat=size)):
            valid = sequence.decode("utf-8", "ignore").encode() == sequence
            assert is_utf8(sequence) == is_utf8(b"x" * 17 + sequence + b"y" * 17) == valid, sequence


@given(st.lists(st.lists(st.sampled_from([b"\n", b"\r", b"a", b"\x0c"]), min_size=1).map(b"".join)))
@example([b"a\r", b"\nb\r", b"\r"])
def test_lines_do_not_depend_on_how_the_bytes_arrive(chunks):
    lines = []
    for block in read_blocks(chunks, "test", 1000):
        assert block.first_line == len(lines) + 1
        assert b"".join(block.data[a:b] for a, b in pairwise(block.bounds)) == block.data
        lines += map(block.line, range(len(block.breaks)))
    assert lines == b"".join(chunks).splitlines()

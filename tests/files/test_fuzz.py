"""Hostile bytes and offsets, straight into the kernels that read users' files.

`.ci/sanitize` runs these under AddressSanitizer and UBSan. LANGID_FUZZ_ROUNDS makes a longer run.
"""

import csv
import json
import os
import random
from array import array
from collections import Counter
from itertools import pairwise

import pytest

from langid_ngram.batch.kernels.routing import count_classes, group_rows
from langid_ngram.files.kernels.csvscan import RecordScanner
from langid_ngram.files.kernels.jsonscan import DEEPEST, scan_records
from langid_ngram.files.kernels.lines import find_lines
from langid_ngram.files.kernels.rows import gather, splice
from langid_ngram.files.kernels.templates import fill_in
from langid_ngram.files.kernels.utf8 import is_utf8
from langid_ngram.files.records.header import latin_lines
from langid_ngram.files.records.texts import Texts
from langid_ngram.full.kernels.layout import CERTAIN, CLASSES, NO_CLASS

ROUNDS = 20 * int(os.environ.get("LANGID_FUZZ_ROUNDS", 300))
KEYS = ["a", "b", "a.b", "", ".", "é"]
COLUMNS = [*KEYS, "a.a", "b.a", "a.b.a", "a.", ".a", "a..b", "a\0", "a" * 300]
TEXTS = ["", "x", "un mot ou deux", '"\\\n', "é😀", "\ud800", "\0"]
TOKENS = [
    *(bytes([byte]) for byte in b'{}[]",:\\ \t\r\n\0-.e0\x80\xc3\xed\xf4\xff'),
    *rb'\u \u00 \ud83d \ude00 "a": "" nul tru Infinit'.split(),
]
EXTREMES = [-1, -(2**63), 2**31, 2**32, 2**63 - 1]


def arbitrary_value(chance, depth):
    size = chance.randrange(4)
    match chance.randrange(4 if depth else 2):
        case 0:
            return chance.choice(TEXTS)
        case 1:
            return chance.choice([*TEXTS, None, True, -1.5e-30, float("inf")])
        case 2:
            return [arbitrary_value(chance, depth - 1) for _ in range(size)]
    return arbitrary_record(chance, depth - 1)


def arbitrary_record(chance, depth=3):
    keys = chance.sample(KEYS, chance.randrange(4))
    return {key: arbitrary_value(chance, depth) for key in keys}


def encoded(text):
    return text.encode(errors="surrogatepass")


def arbitrary_line(chance):
    line = json.dumps(arbitrary_record(chance), ensure_ascii=chance.random() < 0.5)
    return encoded(line) + chance.choice([b"\n", b"\r\n", b"\r"])


def hostile_bytes(chance):
    data = bytearray().join(arbitrary_line(chance) for _ in range(chance.randrange(4)))
    for _ in range(chance.randrange(4)):
        at = chance.randint(0, len(data))
        data[at : at + chance.choice([0, 1, 3, 1000])] = chance.choice(TOKENS)
    return bytes(data)


def hostile_offsets(chance, size, count):
    """In order and in range, but now and then for one."""
    offsets = sorted(chance.randint(0, size) for _ in range(count))
    if offsets and chance.random() < 0.3:
        offsets[chance.randrange(count)] = chance.choice([*EXTREMES, 0, size, size + 1])
    return array("q", offsets)


def strings_at(value, path):
    """The column's strings, where a `path` of None has been followed to its end."""
    if isinstance(value, list):
        return [text for item in value for text in strings_at(item, path)]
    if path is None:
        if isinstance(value, dict):
            raise LookupError("an object in the column")
        return [value] if isinstance(value, str) else []
    found = []
    for key, item in value.items() if isinstance(value, dict) else ():
        if key == path:
            return strings_at(item, None)
        if path.startswith(f"{key}.") and path != f"{key}.":
            found = strings_at(item, path[len(key) + 1 :])
    return found


def scan(chance, data, bounds):
    """Scan for any column, and check that the answer lies within the data."""
    taken = chance.choice([[], [b"b"], [b"language", b"x" * 255]])
    column = encoded(chance.choice(COLUMNS))
    broken, _, texts, columns = scan_records(data, bounds, column, taken, chance.random() < 0.3)
    offsets, starts, cuts, ends, indices = map(list, columns)
    assert offsets == sorted(offsets)
    assert offsets[-1] == len(texts) <= len(data)
    for start, cut, end, index in zip(starts, cuts, ends, indices, strict=True):
        assert bounds[index] == start < cut < end == bounds[index + 1]
    assert set(broken) <= set(range(len(bounds) - 1)) - set(indices)
    return broken, indices


def test_lines_and_utf8_of_any_bytes():
    chance = random.Random(1)
    for _ in range(ROUNDS):
        data = hostile_bytes(chance)
        assert is_utf8(data) == (data.decode(errors="ignore").encode() == data)
        bounds, breaks = find_lines(data)
        ended = [line for line in data.splitlines(keepends=True) if line[-1] in b"\r\n"]
        assert [data[start:end] for start, end in pairwise(bounds)] == ended
        assert gather(data, bounds[:-1], breaks)[0] == b"".join(ended).translate(None, b"\r\n")


def test_nested_columns_and_arrays_hold_what_python_reads():
    chance, with_text = random.Random(2), 0
    for _ in range(ROUNDS):
        data, column = arbitrary_line(chance), chance.choice(COLUMNS)
        broken, _, text, _ = scan_records(data, find_lines(data)[0], encoded(column), [], False)
        try:
            strings = strings_at(json.loads(data.decode(errors="surrogatepass")), column)
        except LookupError:
            assert broken, (data, column)
            continue
        if not broken:  # The scanner also refuses an object under a key that a later one hides.
            assert bytes(text) == encoded("\n\n".join(strings)).lstrip(b"\n"), (data, column)
            with_text += bool(text)
    assert with_text > ROUNDS // 50


def test_only_json_objects_pass_the_scanner():
    chance, tally = random.Random(3), Counter()
    for _ in range(ROUNDS):
        data = hostile_bytes(chance) + b"\n"
        bounds, _ = find_lines(data)
        broken, indices = scan(chance, data, bounds)
        for index in indices:
            line = data[bounds[index] : bounds[index + 1]]
            assert isinstance(json.loads(line.decode(errors="replace")), dict)
        tally.update(broken=len(broken), whole=len(indices))
    assert min(tally.values()) > ROUNDS // 10


def test_the_scanner_refuses_bounds_that_end_no_line():
    chance, survived = random.Random(4), 0
    for _ in range(ROUNDS):
        data = hostile_bytes(chance)
        bounds = hostile_offsets(chance, len(data), chance.randrange(3))
        bounds.extend(chance.sample(list(find_lines(data)[0]), 1))
        if all(0 <= a < b <= len(data) and data[b - 1] in b"\r\n" for a, b in pairwise(bounds)):
            survived += bool(scan(chance, data, bounds)[0])
        else:
            with pytest.raises(ValueError, match=r"do not fit|has no end"):
                scan(chance, data, bounds)
    assert survived


@pytest.mark.parametrize("opening", [b"[", b'{"a":', b'[{"a":'])
@pytest.mark.parametrize("column", [b"a", b"b", b".".join([b"a"] * 2 * DEEPEST)], ids=len)
def test_endless_nesting_is_a_broken_line(opening, column):
    data = b'{"a":' + opening * 200_000 + b"\n"
    assert scan_records(data, find_lines(data)[0], column, [], False)[0] == [0]


def test_the_blank_lines_between_many_strings_have_room():
    data = b'{"":["x"' + b',""' * 1000 + b"]}\n"
    assert scan_records(data, find_lines(data)[0], b"", [], True)[2] == b"x" + b"\n\n" * 1000


def test_rows_are_copied_only_from_within_the_data():
    chance, spliced = random.Random(5), 0
    for _ in range(ROUNDS):
        data, count = hostile_bytes(chance), chance.randrange(4)
        offsets = hostile_offsets(chance, len(data), 3 * count)
        starts, cuts, ends = offsets[0::3], offsets[1::3], offsets[2::3]
        rows = hostile_offsets(chance, count, chance.randrange(3))
        labels = chance.choices([b"", b",", b',"language":"fr"'], k=len(rows))
        column, is_json = Texts.of_bytes(labels), chance.random() < 0.5
        if all(0 <= r < count and 0 <= starts[r] <= cuts[r] <= ends[r] <= len(data) for r in rows):
            expected = b""
            for row, label in zip(rows, labels, strict=True):
                comma = is_json and data[: cuts[row]].endswith(b"{")
                expected += data[starts[row] : cuts[row]] + label[comma:]
                expected += data[cuts[row] : ends[row]]
            assert splice(data, starts, cuts, ends, rows, column, is_json) == expected
            spliced += bool(expected)
        else:
            with pytest.raises(ValueError, match="do not fit"):
                splice(data, starts, cuts, ends, rows, column, is_json)
        slices = list(zip(starts, ends, strict=True))
        if all(0 <= start <= end <= len(data) for start, end in slices):
            gathered, between = gather(data, starts, ends)
            assert [gathered[a:b] for a, b in pairwise(between)] == [data[a:b] for a, b in slices]
        else:
            with pytest.raises(ValueError, match="do not fit"):
                gather(data, starts, ends)
    assert spliced > ROUNDS // 50


def test_any_verdicts_are_routed():
    chance = random.Random(6)
    for _ in range(ROUNDS // 4):
        numbers = [0, 1, 255, 256, NO_CLASS, CLASSES, chance.randrange(CLASSES), 65535]
        classes = array("H", chance.choices(numbers, k=chance.randrange(9)))
        routes = array("H", chance.choices(numbers, k=16)) * (CLASSES // 16)
        bounded = [min(class_, NO_CLASS) for class_ in classes]
        confidences = array("H", chance.choices([0, 500, CERTAIN, 1000, 65535], k=len(classes)))
        least = array("H", chance.choices([0, 500, 65535], k=8)) * (CLASSES // 8)
        assert count_classes(classes) == Counter(bounded)
        groups = group_rows(classes, confidences, routes, least)
        assert sorted((row, way) for way, rows in groups.items() for row in rows) == [
            (row, routes[class_] if confidences[row] >= least[class_] else 0)
            for row, class_ in enumerate(bounded)
        ]


def test_templates_are_filled_only_from_within_their_columns():
    chance, filled = random.Random(7), 0
    for _ in range(ROUNDS):
        data = b"abcdefgh"
        offsets, numbers = hostile_offsets(chance, len(data), 4), hostile_offsets(chance, 999, 3)
        codes = array("H", chance.choices([0, 1, 2, 0, 1, 2, 3, 65535], k=3))
        rows = hostile_offsets(chance, 2, chance.randrange(3))
        lists = hostile_offsets(chance, 3, 3) if chance.random() < 0.5 else None
        arguments = [(b"<", (data, offsets), codes), (b"", None, numbers)], b"/>", rows, lists, b","
        try:
            expected = []
            for row in rows:
                items = range(item(lists, row), item(lists, row + 1)) if lists else [row]
                cells = [(cell(data, offsets, item(codes, at)), item(numbers, at)) for at in items]
                if any(number < 0 for _, number in cells):
                    raise IndexError
                expected.append(b",".join(b"<%s%d/>" % pair for pair in cells))
        except IndexError:
            with pytest.raises(ValueError, match="do not fit"):
                fill_in(*arguments)
        else:
            assert fill_in(*arguments) == Texts.of_bytes(expected)
            filled += any(expected)
    assert filled > ROUNDS // 50


def item(column, index):
    return column[index if index >= 0 else len(column)]


def cell(data, offsets, index):
    if not 0 <= offsets[index] <= offsets[index + 1] <= len(data):
        raise IndexError
    return data[offsets[index] : offsets[index + 1]]


@pytest.mark.parametrize("separator", ",\t")
def test_scanned_records_are_what_the_csv_module_reads(separator):
    chance, read = random.Random(8), 0
    tokens = [separator] * 4 + ['"', '"', '""', " ", "a", "é", "\0", "\n", "\n", "\r\n", "\r"]
    for _ in range(ROUNDS):
        data = "".join([*chance.choices(tokens, k=chance.randrange(14)), "\n"]).encode()
        lines, (bounds, breaks), width = latin_lines(data), find_lines(data), chance.randint(1, 3)
        scanner = RecordScanner(data, bounds, breaks, separator, width, range(width))
        stop = scanner.scan(0)
        columns = [Texts(*scanner.cells(column)) for column in range(width)]
        covered = bytearray(data[: bounds[stop]])
        for row, (first, start, cut, end) in enumerate(zip(*scanner.records(), strict=True)):
            reader = csv.reader(
                lines[first:], delimiter=separator, strict=True, skipinitialspace=True
            )
            is_quoted, plain = '"' in lines[first], lines[first].rstrip("\r\n").split(separator)
            fields = [field.encode("latin-1") for field in (next(reader) if is_quoted else plain)]
            assert [column.encoded(row) for column in columns] == fields
            last = first + max(reader.line_num - 1, 0)
            assert (start, cut, end) == (bounds[first], breaks[last], bounds[last + 1])
            covered[start:end] = b"\n" * (end - start)
            read += is_quoted
        assert not covered.strip(b"\r\n")
    assert read > ROUNDS // 50


def test_a_scanner_keeps_within_its_room():
    data = b"a,b\nc\n"
    scanner = RecordScanner(data, *find_lines(data), ",", 2, [1])
    assert scanner.scan(0) == 1
    for call in (
        lambda: scanner.scan(0),
        lambda: scanner.add([b"", b""], 0, 0),
        lambda: scanner.add([b"", b""], 1, 2),
        lambda: scanner.add([b"", b"long"], 1, 1),
        lambda: RecordScanner(data[:3], *find_lines(data), ",", 2, [1]),
    ):
        with pytest.raises(ValueError, match=r"in order|longer|do not fit"):
            call()


@pytest.mark.parametrize("short", [1, 2, 3])
def test_routing_refuses_short_columns(short):
    counts = [count - (at == short) for at, count in enumerate([2, 2, CLASSES, CLASSES])]
    with pytest.raises(ValueError, match="each row a confidence"):
        group_rows(*(array("H", [0] * count) for count in counts))


@pytest.mark.parametrize(
    "call",
    [
        lambda offsets: find_lines(None),
        lambda offsets: is_utf8(None),
        lambda offsets: gather(None, offsets, offsets),
        lambda offsets: scan_records(None, offsets, b"a", [], False),
        lambda offsets: scan_records(b"", offsets, None, [], False),
        lambda offsets: splice(b"", offsets, offsets, offsets, offsets, (None, offsets), False),
        lambda offsets: group_rows(array("H"), array("H"), None, None),
        lambda offsets: fill_in([(b"", (None, offsets), None)], b"", offsets),
        lambda offsets: RecordScanner(None, offsets, offsets, ",", 1, [0]),
    ],
)
def test_none_is_not_bytes(call):
    with pytest.raises(TypeError):
        call(array("q", [0]))

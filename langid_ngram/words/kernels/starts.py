# cython: language_level=3
"""Finds the starts of words that a writer may have meant, before the word is finished.

It walks the vocabulary's trie with one row of an alignment for each letter, and leaves a branch as
soon as its slips cost too much.
"""

from array import array
from typing import Any

import cython
from cython.cimports.langid_ngram.buffers import first_item
from cython.cimports.langid_ngram.words.kernels.alignment import LONGEST, PLACES, Row, RowRef, Typed
from cython.cimports.langid_ngram.words.kernels.slips import Slips

# Nodes lie in the order of a depth-first walk. `after` is the first that is not below this one.
Node: Any = cython.struct(
    code=cython.uint,
    depth=cython.short,
    is_word=cython.short,
    after=cython.int,
    first_word=cython.int,
)


@cython.cfunc
def _shared(word: str, other: str) -> cython.Py_ssize_t:
    size: cython.Py_ssize_t = 0
    most: cython.Py_ssize_t = min(len(word), len(other), LONGEST)
    while size < most and ord(word[size]) == ord(other[size]):
        size += 1
    return size


@cython.final
@cython.cclass
class StartIndex:
    """An index of `words`, which are sorted from number `first` on."""

    _slips: Slips
    _buffer: object
    _nodes: cython.pointer[Node]
    _count: cython.Py_ssize_t

    def __init__(self, words: list[str], first: cython.Py_ssize_t, slips: Slips) -> None:
        self._slips = slips
        number: cython.Py_ssize_t
        word: str
        previous: str = ""
        for word in words[first:]:
            self._count += min(len(word), LONGEST) - _shared(word, previous)
            previous = word
        self._buffer = array("B", [0]) * (cython.sizeof(Node) * (self._count + 1))
        self._nodes = cython.cast(cython.pointer[Node], first_item(self._buffer))
        path = cython.declare(cython.int[LONGEST])
        count: cython.int = 0
        depth: cython.Py_ssize_t
        previous = ""
        for number in range(first, len(words) + 1):
            word = words[number] if number < len(words) else ""
            shared: cython.Py_ssize_t = _shared(word, previous)
            for depth in range(shared, min(len(previous), LONGEST)):
                self._nodes[path[depth]].after = count
            for depth in range(shared, min(len(word), LONGEST)):
                self._nodes[count] = Node(
                    ord(word[depth]), depth + 1, depth + 1 == len(word), 0, number
                )
                path[depth] = count
                count += 1
            previous = word
        self._nodes[self._count].first_word = len(words)

    def near(self, text: str, budget: cython.float) -> list[tuple[float, int, int, bool]]:
        """The starts that give `text` by slips that cost less than `budget`, but for itself.

        Each is that cost, the range of its words' numbers, and whether the first of them is the
        start itself. One range lies within another only if it is cheaper.
        """
        found: list[tuple[float, int, int, bool]] = []
        typed = cython.declare(Typed)
        if not self._slips.read(text, cython.address(typed)):
            return found
        rows = cython.declare(Row[PLACES])  # The first is never read.
        budgets = cython.declare(cython.float[PLACES])
        budgets[0] = budget
        index: cython.Py_ssize_t = 0
        while index < self._count:
            node: Node = self._nodes[index]
            above: RowRef = cython.address(rows[node.depth])
            row: RowRef = above + 1
            if node.depth == 1:
                self._slips.first_row(cython.address(typed), node.code, above)
            self._slips.next_row(cython.address(typed), node.code, above - 1, above, row)
            cost: cython.float = row.costs[typed.size]
            if 0 < cost < budgets[node.depth - 1]:
                high: cython.int = self._nodes[node.after].first_word
                found.append((cost, node.first_word, high, bool(node.is_word)))
            budgets[node.depth] = min(cost, budgets[node.depth - 1])
            least: cython.float = row.least
            column: cython.Py_ssize_t
            for column in range(2, typed.size + 1):
                if typed.letters[column].code == node.code:  # It may be half of a swap.
                    least = min(least, above.costs[column - 2] + self._slips.swap)
            index = index + 1 if least < budgets[node.depth] else node.after
        return found

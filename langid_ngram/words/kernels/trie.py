# cython: language_level=3
"""A back-off model in sorted arrays, read in place. `storage.py` describes the format.

    log P(w | h) = log p(hw)                          if the model has the n-gram hw
                 = log backoff(h) + log P(w | h[1:])  otherwise

Every n-gram's suffix is in the model too, so a search from short to long stops at its first miss.
Words come in as u32 numbers in `bytes`, oldest first.
"""

import math
import struct
from array import array
from collections.abc import Mapping, Sequence
from typing import Any

import cython
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.langid_ngram.buffers import first_item
from cython.cimports.libc.math import INFINITY, exp, log, log10
from cython.cimports.libc.string import memcpy

from langid_ngram.words.symbols import (
    END,
    HIGHEST_ORDER,
    IMPOSSIBLE,
    PEAK_BLOCK,
    START,
    UNKNOWN,
    shares_section,
)

COLUMN_HEADER = struct.Struct("<QQdd")
COLUMN_PADDING = 8
BATCH = cython.declare(cython.Py_ssize_t, 64)
PEAK_BITS = cython.declare(cython.int, PEAK_BLOCK.bit_length() - 1)

Column: Any = cython.struct(
    data=cython.p_uchar,
    count=cython.Py_ssize_t,
    bits=cython.size_t,
    mask=cython.ulonglong,
    base=cython.double,
    step=cython.double,
)
Level: Any = cython.struct(
    words=Column, bounds=Column, probabilities=Column, backoffs=Column, shares=Column
)
# `ngrams[n]` is the n-gram of the last n + 1 words, for n below `depth`.
State: Any = cython.struct(ngrams=cython.Py_ssize_t[5], depth=cython.int)
Scored: Any = cython.struct(score=cython.double, word=cython.Py_ssize_t)


@cython.cfunc
def _column(section: memoryview, count: cython.Py_ssize_t) -> Column:
    """Check a section's header against its size, and against `count` unless that is negative."""
    room = section.nbytes - COLUMN_HEADER.size - COLUMN_PADDING
    if room < 0:
        raise ValueError("a column is cut short")
    found, bits, base, step = COLUMN_HEADER.unpack_from(section)
    is_sound = 1 <= bits <= 32 and abs(base) <= 200 and 0 <= step * (1 << bits) <= 1000
    if not is_sound or found * bits > 8 * room or (count >= 0 and found != count):
        raise ValueError("its columns do not fit together")
    data = cython.cast(cython.p_uchar, first_item(section))
    skipped: cython.Py_ssize_t = COLUMN_HEADER.size
    return Column(data + skipped, found, bits, (1 << bits) - 1, base, step)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _integer(column: cython.pointer[Column], index: cython.size_t) -> cython.Py_ssize_t:
    bit: cython.size_t = index * column.bits
    window: cython.ulonglong = 0
    memcpy(cython.address(window), column.data + (bit >> 3), 8)
    return (window >> (bit & 7)) & column.mask


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _logarithm(column: cython.pointer[Column], index: cython.size_t) -> cython.double:
    return column.base - column.step * _integer(column, index)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _bound(level: cython.pointer[Level], context: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Where the n-grams that extend `context` start, and those of the context before it end."""
    return min(_integer(cython.address(level.bounds), context), level.words.count)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _seek(
    level: cython.pointer[Level],
    low: cython.Py_ssize_t,
    high: cython.Py_ssize_t,
    word: cython.Py_ssize_t,
) -> cython.Py_ssize_t:
    """The first n-gram from `low` whose last word is at least `word`."""
    words: cython.pointer[Column] = cython.address(level.words)
    size: cython.Py_ssize_t = high - low
    if size <= 0:
        return low
    while size > 1:
        half: cython.Py_ssize_t = size >> 1
        low = low + half if _integer(words, low + half) < word else low
        size -= half
    return low + (_integer(words, low) < word)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _extend(
    level: cython.pointer[Level], context: cython.Py_ssize_t, word: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """The n-gram that is `context` and then `word`, or -1."""
    high: cython.Py_ssize_t = _bound(level, context + 1)
    found: cython.Py_ssize_t = _seek(level, _bound(level, context), high, word)
    return found if found < high and _integer(cython.address(level.words), found) == word else -1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _insert(ranked: cython.pointer[Scored], place: cython.Py_ssize_t, new: Scored) -> cython.void:
    """Put `new` at `place`, then move it up past those that are worse, or equal and later."""
    while place and (
        ranked[place - 1].score < new.score
        or (ranked[place - 1].score == new.score and ranked[place - 1].word > new.word)
    ):
        ranked[place] = ranked[place - 1]
        place -= 1
    ranked[place] = new


@cython.final
@cython.cclass
class Trie:
    """Raises ValueError or KeyError if the sections cannot be those of a model.

    Without `has_zeros`, LOG_ZERO is a number like any other, as it is to KenLM.
    """

    _sections: object  # Keeps the file mapped.
    _levels = cython.declare(Level[5])
    _peaks: Column
    _order: cython.uchar
    _size: cython.Py_ssize_t
    _opening: State
    _end: cython.uint
    _unknown: cython.uint
    _impossible: cython.double

    def __init__(
        self, sections: Mapping[str, memoryview], order: int, size: int, has_zeros: bool
    ) -> None:
        if not 1 <= order <= HIGHEST_ORDER:
            raise ValueError("its order is out of range")
        self._sections, self._order, self._size = sections, order, size
        self._end, self._unknown = END, UNKNOWN
        self._impossible = IMPOSSIBLE if has_zeros else -INFINITY
        count = size
        for n in range(order):
            level: cython.pointer[Level] = cython.address(self._levels[n])
            if n:
                level.bounds = _column(sections[f"bounds {n + 1}"], count + 1)
                level.words = _column(sections[f"words {n + 1}"], -1)
                count = level.words.count
            level.probabilities = _column(sections[f"probabilities {n + 1}"], count)
            if n + 1 < order:
                level.backoffs = _column(sections[f"backoffs {n + 1}"], count)
            level.shares = level.probabilities
            if shares_section(n + 1) in sections:
                level.shares = _column(sections[shares_section(n + 1)], count)
        self._peaks = _column(sections["peaks"], math.ceil(size / PEAK_BLOCK))
        self._opening = self._after(array("I", [START]).tobytes())

    def counts(self) -> list[int]:
        """How many n-grams it has of each order."""
        return [self._levels[n].probabilities.count for n in range(self._order)]

    def score(self, sentence: bytes, terms: list[tuple[float, int]] | None = None) -> float:
        """log10 of the probability of the words and then END, after START.

        It appends to `terms` each word's part, with the order of the n-gram that gave it.
        """
        words = cython.cast(cython.p_uint, cython.cast(cython.p_char, sentence))
        count: cython.Py_ssize_t = len(sentence) // 4
        states = cython.declare(State[65])
        states[0] = self._opening
        total: cython.double = 0
        start: cython.Py_ssize_t = 0
        index: cython.Py_ssize_t
        while start <= count:
            size: cython.Py_ssize_t = min(BATCH, count + 1 - start)
            for index in range(size):
                word: cython.uint = words[start + index] if start + index < count else self._end
                states[index + 1].ngrams[0] = word
            self._find(states, size)
            for index in range(size):
                term: cython.double = self._term(cython.address(states[index]))
                term = term if term > self._impossible else -INFINITY
                total += term
                if terms is not None:
                    terms.append((term, states[index + 1].depth))
            states[0] = states[size]
            start += size
        return total

    def scores(self, history: bytes, words: list[int]) -> list[float]:
        """log10 P(word | history) of each word, with LOG_ZERO or less for the impossible."""
        states = cython.declare(State[2])
        states[0] = self._after(history)
        scores = []
        word: cython.uint
        for word in words:
            states[1].ngrams[0] = word
            self._find(states, 1)
            scores.append(self._term(states))
        return scores

    def distribution(self, history: bytes) -> Sequence[float]:
        """`scores` of the whole vocabulary."""
        state: State = self._after(history)
        scores = array("d", [0]) * self._size
        out = cython.cast(cython.p_double, first_item(scores))
        index: cython.Py_ssize_t
        n: cython.int
        weight: cython.double = self._backoff(cython.address(state), 1)
        for index in range(self._size):
            out[index] = weight + _logarithm(cython.address(self._levels[0].probabilities), index)
        for n in range(1, min(state.depth + 1, self._order)):
            level: cython.pointer[Level] = cython.address(self._levels[n])
            weight = self._backoff(cython.address(state), n + 1)
            context: cython.Py_ssize_t = state.ngrams[n - 1]
            for index in range(_bound(level, context), _bound(level, context + 1)):
                word: cython.Py_ssize_t = _integer(cython.address(level.words), index)
                if word < self._size:
                    out[word] = weight + _logarithm(cython.address(level.probabilities), index)
        return scores

    def best(
        self, history: bytes, low: cython.Py_ssize_t, high: cython.Py_ssize_t, k: cython.Py_ssize_t
    ) -> list[tuple[float, int]]:
        """The k likeliest words numbered from `low` up to `high`, as (score, word), best first."""
        state: State = self._after(history)
        longest: cython.int = min(state.depth, self._order - 1)
        k = max(0, min(k, self._size))
        room: bytes = PyBytes_FromStringAndSize(cython.NULL, (k + 1) * cython.sizeof(Scored))
        leaders = cython.cast(cython.pointer[Scored], cython.cast(cython.p_char, room))
        count: cython.Py_ssize_t = 0
        threshold: cython.double = -INFINITY if k else INFINITY
        n: cython.int
        for n in range(longest, -1, -1):
            level: cython.pointer[Level] = cython.address(self._levels[n])
            chances: cython.pointer[Column] = cython.address(level.probabilities)
            weight: cython.double = self._backoff(cython.address(state), n + 1)
            index: cython.Py_ssize_t = max(low, 0)
            stop: cython.Py_ssize_t = min(high, self._size)
            if n:
                stop = _bound(level, state.ngrams[n - 1] + 1)
                index = _seek(level, _bound(level, state.ngrams[n - 1]), stop, low)
                stop = _seek(level, index, stop, high)
            while index < stop:
                block: cython.Py_ssize_t = index >> PEAK_BITS
                if n == 0 and weight + _logarithm(cython.address(self._peaks), block) <= threshold:
                    index = (block + 1) << PEAK_BITS
                    continue
                score: cython.double = weight + _logarithm(chances, index)
                if score > threshold:
                    word: cython.Py_ssize_t = (
                        _integer(cython.address(level.words), index) if n else index
                    )
                    # A word that follows a longer context has had its turn.
                    if n == longest or _extend(level + 1, state.ngrams[n], word) < 0:
                        _insert(leaders, count, Scored(score, word))
                        count = min(count + 1, k)
                        threshold = leaders[k - 1].score if count == k else threshold
                index += 1
        return [(leaders[index].score, leaders[index].word) for index in range(count)]

    def extensions(
        self, order: cython.size_t, context: cython.Py_ssize_t
    ) -> list[tuple[int, int, float, float]]:
        """The n-grams of an order that extend one of the order below, or all those of order 1.

        Each is its number, its last word, and log10 of its probability and of its back-off.
        """
        index: cython.Py_ssize_t
        stop: cython.Py_ssize_t
        index, stop = self._span(order, context)
        if index >= stop:
            return []
        level: cython.pointer[Level] = cython.address(self._levels[order - 1])
        found = []
        while index < stop:
            word = _integer(cython.address(level.words), index) if order > 1 else index
            probability = _logarithm(cython.address(level.probabilities), index)
            is_context: cython.bint = order < self._order
            backoff = _logarithm(cython.address(level.backoffs), index) if is_context else 0.0
            found.append((index, word, probability, backoff))
            index += 1
        return found

    def contexts(self, history: bytes) -> list[tuple[int, int, float]]:
        """The ends of a history that the model has, from the longest to the empty one.

        Each is the `order` and `context` for `extensions`, and log10 of the back-offs down to it.
        """
        state: State = self._after(history)
        found = []
        n: cython.int
        for n in range(min(state.depth, self._order - 1), -1, -1):
            context: cython.Py_ssize_t = state.ngrams[n - 1] if n else 0
            found.append((n + 1, context, self._backoff(cython.address(state), n + 1)))
        return found

    def tempered(
        self, order: cython.size_t, context: cython.Py_ssize_t, temperature: cython.double
    ) -> tuple[Sequence[int], Sequence[float], float]:
        """The words of `extensions`, the running sum of their weights, and log10 of their mass.

        A word's mass is its probability to the power of 1 / temperature. The highest weighs 1.
        """
        first: cython.Py_ssize_t
        stop: cython.Py_ssize_t
        first, stop = self._span(order, context)
        count: cython.Py_ssize_t = max(stop - first, 0)
        if not count:
            return (), (), -INFINITY
        words, totals = array("I", [0]) * count, array("d", [0]) * count
        numbers = cython.cast(cython.p_uint, first_item(words))
        sums = cython.cast(cython.p_double, first_item(totals))
        level: cython.pointer[Level] = cython.address(self._levels[order - 1])
        impossible: cython.double = IMPOSSIBLE
        sharpness: cython.double = log(10) / temperature
        highest: cython.double = impossible
        total: cython.double = 0
        index: cython.Py_ssize_t
        for index in range(count):
            numbers[index] = (
                _integer(cython.address(level.words), first + index) if order > 1 else index
            )
            sums[index] = _logarithm(cython.address(level.probabilities), first + index)
            highest = max(highest, sums[index])
        for index in range(count):
            total += exp((sums[index] - highest) * sharpness) if sums[index] > impossible else 0
            sums[index] = total
        return words, totals, highest / temperature + log10(total)

    def share(self, order: cython.size_t, ngram: cython.Py_ssize_t) -> float:
        """log10 of how often the n-gram's context was followed by its last word.

        A model that has not kept that gives the n-gram's probability.
        """
        if not (0 < order <= self._order and 0 <= ngram < self._levels[order - 1].shares.count):
            raise IndexError(ngram)
        return _logarithm(cython.address(self._levels[order - 1].shares), ngram)

    @cython.cfunc
    def _span(self, order: cython.size_t, context: cython.Py_ssize_t) -> tuple[int, int]:
        """Where the n-grams of `extensions` start and end."""
        if order == 1:
            return 0, self._size
        if not 1 < order <= self._order:
            return 0, 0
        level: cython.pointer[Level] = cython.address(self._levels[order - 1])
        if not 0 <= context < level.bounds.count - 1:
            return 0, 0
        return _bound(level, context), _bound(level, context + 1)

    @cython.cfunc
    def _after(self, history: bytes) -> State:
        words = cython.cast(cython.p_uint, cython.cast(cython.p_char, history))
        count: cython.Py_ssize_t = len(history) // 4
        size: cython.Py_ssize_t = min(count, self._order - 1)
        states = cython.declare(State[5])
        states[0] = State([0, 0, 0, 0, 0], 0)
        index: cython.Py_ssize_t
        for index in range(size):
            states[index + 1].ngrams[0] = words[count - size + index]
        self._find(states, size)
        return states[size]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _backoff(self, state: cython.pointer[State], order: cython.int) -> cython.double:
        """What it costs to back off from the longest context to n-grams of this order."""
        total: cython.double = 0
        n: cython.int
        for n in range(self._order - 1):
            counts: cython.int = (order - 1 <= n) & (n < state.depth)  # A branch would be missed.
            backoffs: cython.pointer[Column] = cython.address(self._levels[n].backoffs)
            total += counts * _logarithm(backoffs, counts * state.ngrams[n])
        return total

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _term(self, states: cython.pointer[State]) -> cython.double:
        """log10 of the probability of the word that leads from `states[0]` to `states[1]`."""
        depth: cython.int = states[1].depth
        return self._backoff(states, depth) + _logarithm(
            cython.address(self._levels[depth - 1].probabilities), states[1].ngrams[depth - 1]
        )

    @cython.cfunc
    @cython.exceptval(check=False)
    def _find(self, states: cython.pointer[State], count: cython.Py_ssize_t) -> cython.void:
        """Complete the `count` states after `states[0]`, each of which has only its word.

        The binary searches of one order take their steps together, and lists are shortened by
        arithmetic, so the processor overlaps their waits and has no branch to guess.
        """
        lows = cython.declare(cython.Py_ssize_t[65])
        sizes = cython.declare(cython.Py_ssize_t[65])
        asked = cython.declare(cython.int[65])
        searching = cython.declare(cython.int[65])
        place: cython.int
        index: cython.int
        n: cython.int
        for place in range(1, count + 1):
            states[place].depth = 1
            for n in range(1, 5):
                states[place].ngrams[n] = 0
            if states[place].ngrams[0] >= self._size:
                states[place].ngrams[0] = self._unknown
        for n in range(1, self._order):
            level: cython.pointer[Level] = cython.address(self._levels[n])
            words: Column = level.words
            candidates: cython.int = 0
            for place in range(1, count + 1):
                asked[candidates] = place
                candidates += (states[place].depth == n) & (states[place - 1].depth >= n)
            searches: cython.int = 0
            for index in range(candidates):
                place = asked[index]
                lows[place] = _bound(level, states[place - 1].ngrams[n - 1])
                sizes[place] = _bound(level, states[place - 1].ngrams[n - 1] + 1) - lows[place]
                searching[searches] = place
                searches += sizes[place] > 1
            while searches:
                unfinished: cython.int = 0
                for index in range(searches):
                    place = searching[index]
                    low: cython.Py_ssize_t = lows[place]
                    size: cython.Py_ssize_t = sizes[place]
                    for _ in range(3):
                        half: cython.Py_ssize_t = size >> 1
                        found: cython.Py_ssize_t = _integer(cython.address(words), low + half)
                        low += half * (found <= states[place].ngrams[0])
                        size -= half
                    lows[place], sizes[place] = low, size
                    searching[unfinished] = place
                    unfinished += sizes[place] > 1
                searches = unfinished
            for index in range(candidates):
                place = asked[index]
                found = _integer(cython.address(words), lows[place])
                states[place].ngrams[n] = lows[place]
                states[place].depth += (sizes[place] > 0) & (found == states[place].ngrams[0])

# cython: language_level=3
"""What it costs to spell the words that a model lacks.

A model's `<unk>` stands for all such words together. Each has only the part of that probability
which its spelling earns, or else gibberish would be likelier than any real word.
"""

import cython
from cython.cimports.langid_ngram.buffers import first_item

from langid_ngram.words.symbols import LONGEST_WORD, RESERVED, SPELLING_STEP, UNKNOWN

EDGE = cython.declare(cython.uchar, ord(" "))
# The tokenizer leaves only `<unk>` of an overlong word. It costs as letters drawn by lot would.
_OVERLONG = RESERVED[UNKNOWN].encode()
_OVERLONG_COST = 3 * LONGEST_WORD


@cython.final
@cython.cclass
class UnknownWords:
    """Reads the `spelling costs` section. Raises ValueError if it cannot be such."""

    _section: object
    _costs: cython.p_uchar
    _step: cython.double
    _unknown: cython.uint

    def __init__(self, section: memoryview) -> None:
        if section.nbytes != 256 * 256:
            raise ValueError("its spelling costs are cut short")
        self._section, self._step, self._unknown = section, SPELLING_STEP, UNKNOWN
        self._costs = cython.cast(cython.p_uchar, first_item(section))

    def score(self, line: str, numbers: bytes) -> float:
        """log10 of the probability of the spellings of those words whose `numbers` are UNKNOWN."""
        words = cython.cast(cython.p_uint, cython.cast(cython.p_char, numbers))
        count: cython.Py_ssize_t = len(numbers) // 4
        while count and words[count - 1] != self._unknown:
            count -= 1
        if not count:
            return 0
        encoded: bytes = line.encode("utf-8", "replace")
        text: cython.p_uchar = encoded
        length: cython.Py_ssize_t = len(encoded)
        total: cython.double = 0
        index: cython.Py_ssize_t = 0
        word: cython.Py_ssize_t
        for word in range(count):
            while index < length and text[index] <= EDGE:
                index += 1
            start: cython.Py_ssize_t = index
            while text[index] > EDGE:  # The byte after the last is always 0.
                index += 1
            if words[word] == self._unknown:
                is_overlong = text[start] == ord("<") and encoded[start:index] == _OVERLONG
                total += _OVERLONG_COST if is_overlong else self._cost(text + start, index - start)
        return -total

    @cython.cfunc
    @cython.exceptval(check=False)
    def _cost(self, word: cython.p_uchar, size: cython.Py_ssize_t) -> cython.double:
        steps: cython.size_t = 0
        before: cython.size_t = EDGE
        index: cython.Py_ssize_t
        for index in range(size):
            steps += self._costs[256 * before + word[index]]
            before = word[index]
        return self._step * (steps + self._costs[256 * before + EDGE])

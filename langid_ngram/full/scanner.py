# cython: infer_types=True
"""Step 2: cut units into words. Training, detecting and explaining all use this scanner."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.langid_ngram.full.layout import (
    BLOCK,
    CAPITAL,
    CODE_MASK,
    CYRILLIC,
    EXPANDING,
    FULL_WEIGHT,
    GREEK,
    IGNORED,
    KIND_MASK,
    LATIN,
    LETTER,
    LONGEST_WORD,
    MARK,
    UNKNOWN_SCRIPT,
    AlphabetRef,
    Letters,
    LettersRef,
    TableRef,
    Units,
    WordRef,
    WorkRef,
    bucket_of,
    empty_hash,
    extend_hash,
    key_of,
    kind_of,
    prefetch,
)
from cython.cimports.langid_ngram.full.table import find_record
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scan_block(alphabet: AlphabetRef, work: WorkRef, words: TableRef) -> cython.int:
    """Read the next block of words from `work.cursor`, and return how many there are.

    Their buckets in `words` are fetched meanwhile, since a look-up's cost is the cache miss.
    """
    units: Units = work.units
    at: int64_t = work.cursor
    end: int64_t = work.end
    opens_sentence: uint32_t = at == work.start
    count: cython.int = 0
    letters = cython.declare(Letters)
    while at < end:
        first: uint32_t = units[at]
        kind: uint32_t = kind_of(first)
        if kind < EXPANDING:
            opens_sentence |= kind & 1
            at += 1
            continue
        if count == BLOCK and opens_sentence:
            at = work.words[BLOCK - 1].end  # The next block must see the full stop too.
        if count == BLOCK:
            break
        # The usual word: plain letters of one script, up to a space or punctuation.
        start: int64_t = at
        script: cython.int = max(kind, LETTER) - LETTER
        limit: int64_t = at + alphabet.scripts[script].longest_word
        state: uint64_t = empty_hash(script)
        stretched: cython.bint = False
        unit: uint32_t = first
        while True:
            state = extend_hash(state, unit & CODE_MASK)
            at += 1
            unit = units[at]
            if (unit ^ first) & KIND_MASK or at == limit:
                break
        ends_plainly: cython.bint = kind_of(unit) < IGNORED or (
            at == limit and kind_of(unit) >= LETTER
        )
        if work.has_triple or kind == EXPANDING or not ends_plainly:
            at = read_letters(alphabet, work, start, cython.address(letters))
            stretched = letters.stretched
            if letters.count <= stretched:  # "aaaa" is no word.
                continue
            script = letters.script
            state = empty_hash(script)
            for index in range(letters.count):
                state = extend_hash(state, letters.codes[index + 1])
        is_name: cython.bint = (first & ~units[start + 1] & CAPITAL != 0) & (opens_sentence == 0)
        word: WordRef = work.words + count
        word.key = key_of(state)
        word.start = start
        word.end = at
        word.script = script
        word.weight = FULL_WEIGHT - (is_name | stretched)
        word.opens_sentence = opens_sentence
        if alphabet.scripts[script].lane_count > 1:
            prefetch(bucket_of(words, word.key))
        opens_sentence = False
        count += 1
    work.cursor = at
    work.word_count = count
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_letters(
    alphabet: AlphabetRef, work: WorkRef, start: int64_t, letters: LettersRef
) -> int64_t:
    """Normalise the word at `start`, however it was typed, and return its end."""
    letters.count = 0
    letters.script = UNKNOWN_SCRIPT
    letters.stretched = False
    repeats: cython.int = 0
    at: int64_t = start
    while True:
        unit: uint32_t = work.units[at]
        kind: uint32_t = kind_of(unit)
        if kind < IGNORED:
            return at
        if kind >= LETTER:
            if not _admits(alphabet, letters, unit):
                return at
            repeats = _append(letters, unit & CODE_MASK, repeats)
        elif kind == MARK and letters.count:
            _combine(alphabet, letters, unit & CODE_MASK)
            repeats = 0
        elif kind == EXPANDING:
            record = find_record(cython.address(alphabet.expansions), 4, unit & CODE_MASK, 0)
            if record and kind_of(record[1]) >= LETTER:
                if not _admits(alphabet, letters, record[1]):
                    return at
                for index in range(1, 4):
                    if record[index] and letters.count < LONGEST_WORD:
                        repeats = _append(letters, record[index] & CODE_MASK, repeats)
        at += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _admits(alphabet: AlphabetRef, letters: LettersRef, unit: uint32_t) -> cython.bint:
    """Whether a letter continues the word, whose script it may settle."""
    script: cython.int = kind_of(unit) - LETTER
    if letters.count == 0:
        letters.script = script
        return True
    if letters.count >= alphabet.scripts[letters.script].longest_word:
        return False
    if script == letters.script:
        return True
    # These three alphabets borrow each other's letters: Latin i in Ukrainian, Greek γ in Kabyle.
    if not (LATIN <= script <= GREEK and LATIN <= letters.script <= GREEK):
        return False
    if script == CYRILLIC or letters.script == GREEK:
        letters.script = script
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _append(letters: LettersRef, code: uint32_t, repeats: cython.int) -> cython.int:
    """Add a letter. Three or more in a row become one, as in "nooo". Returns the run's length."""
    repeats = min(repeats + 1, 4) if repeats and letters.codes[letters.count] == code else 1
    if repeats <= 2:
        letters.count += 1
        letters.codes[letters.count] = code
    elif repeats == 3:
        letters.count -= 1
        letters.stretched = True
    return repeats


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _combine(alphabet: AlphabetRef, letters: LettersRef, mark: uint32_t) -> cython.void:
    """Compose as NFC does. A mark that is left over counts only on a Latin letter, as in "ẹ́"."""
    record = find_record(
        cython.address(alphabet.compositions), 4, letters.codes[letters.count], mark
    )
    if record:
        letters.codes[letters.count] = record[2] & CODE_MASK
        mark = record[3] & CODE_MASK
    has_room: cython.bint = letters.script == LATIN and letters.count < LONGEST_WORD
    if has_room and mark and mark != letters.codes[letters.count]:
        letters.count += 1
        letters.codes[letters.count] = mark


@cython.cfunc
def spelling_of(letters: LettersRef) -> str:
    spelling: str = PyUnicode_FromKindAndData(4, letters.codes + 1, letters.count)
    return spelling

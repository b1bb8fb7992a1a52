# cython: infer_types=True
"""Step 2: cut units into words. Training, detecting and explaining all use this scanner."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.langid_ngram.full.kernels.layout import (
    BLOCK,
    CAPITAL,
    CODE_MASK,
    CYRILLIC,
    DIGIT,
    EXPANDING,
    FULL_STOP,
    FULL_WEIGHT,
    GREEK,
    HAN,
    HANGUL,
    IGNORED,
    KIND_MASK,
    KIND_SHIFT,
    LATIN,
    LETTER,
    LINE_BREAK,
    LONGEST_WORD,
    MARK,
    STRIDE,
    STRIDE_ENDS,
    UNKNOWN_SCRIPT,
    AlphabetRef,
    Context,
    ContextRef,
    Keys,
    Letters,
    LettersRef,
    TableRef,
    Units,
    WordRef,
    WorkRef,
    bucket_of,
    empty_hash,
    extend_hash,
    hash_between,
    key_of,
    kind_of,
    prefetch,
    unit_of,
)
from cython.cimports.langid_ngram.full.kernels.lookup import find_record
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scan_block(alphabet: AlphabetRef, work: WorkRef, words: TableRef) -> cython.int:
    """Read the next block of words from `work.cursor`, and return how many there are.

    Their buckets in `words` are fetched meanwhile, since a look-up's cost is the cache miss.
    """
    work.word_count = 0
    if work.cursor == work.start:
        work.context = Context(opens_sentence=1, has_small_word=0, name_parts=0, kana_end=-1)
    while work.cursor < work.end and work.word_count + STRIDE <= BLOCK:
        _scan_stride(alphabet, work)
    for index in range(work.word_count):
        if alphabet.scripts[work.words[index].script].class_count > 1:
            prefetch(bucket_of(words, work.words[index].key))
    return work.word_count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _scan_stride(alphabet: AlphabetRef, work: WorkRef) -> cython.void:
    hashes = cython.declare(uint64_t[STRIDE_ENDS])
    run_ends = cython.declare(uint32_t[STRIDE_ENDS])
    letters = cython.declare(Letters)
    base: int64_t = work.cursor
    units: Units = work.units + base
    size: int64_t = min(work.end - base, STRIDE)
    run_count: int64_t = _find_runs(units, size, hashes, run_ends)
    may_be_stretched: cython.bint = _has_triple(units, size)
    context: Context = work.context
    word: WordRef = work.words + work.word_count
    at: int64_t = 0
    for run in range(run_count):
        run_end: int64_t = run_ends[run]
        while at < run_end:
            start: int64_t = at
            first: uint32_t = units[at]
            if kind_of(first) < EXPANDING:
                context.opens_sentence |= _ends_sentence(first) | _ends_sentence(units[run_end - 1])
                for between in range(at + 1, run_end - 1):  # Seldom entered, and so predictable.
                    context.opens_sentence |= _ends_sentence(units[between])
                at = run_end
                break
            script: cython.Py_ssize_t = max(kind_of(first), LETTER) - LETTER
            limit: int64_t = at + alphabet.scripts[script].longest_word
            at = min(run_end, limit)
            following: uint32_t = kind_of(units[at])
            is_plain: cython.bint = following < IGNORED or (at == limit and following >= LETTER)
            is_doubtful: cython.bint = script == HAN and _has_korean_ending(units + run_end)
            if is_plain and not may_be_stretched and kind_of(first) != EXPANDING:
                state = hash_between(hashes[start] ^ empty_hash(script), hashes[at], at - start)
            else:
                at = read_letters(alphabet, work, base + start, cython.address(letters)) - base
                if letters.count <= letters.stretched:  # "aaaa" is no word.
                    continue
                is_doubtful |= letters.stretched
                script = letters.script
                state = empty_hash(script)
                for index in range(letters.count):
                    state = extend_hash(state, letters.codes[index + 1])
            word.key = key_of(state)
            word.start = base + start
            word.end = base + at
            word.script = script
            word.opens_sentence = context.opens_sentence
            word.weight = _weight(cython.address(context), word, units + start, is_doubtful)
            word += 1
    work.cursor = base + at
    work.word_count = word - cython.address(work.words[0])
    work.context = context


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _weight(context: ContextRef, word: WordRef, units: Units, is_doubtful: uint32_t) -> uint32_t:
    """Half for a name, a doubtful word and a kana after another; the context moves on."""
    is_name: uint32_t = (units[0] & ~units[1] & CAPITAL != 0) & ~context.opens_sentence
    context.opens_sentence = False
    context.name_parts = (context.name_parts + 1) * is_name
    context.has_small_word |= units[0] & CAPITAL == 0
    if word.script == HAN:
        is_kana: uint32_t = ord("ぁ") <= units[0] & CODE_MASK <= ord("ヿ")
        continues_run: uint32_t = is_kana & (context.kana_end == word.start)
        context.kana_end = word.end if is_kana else -1
        return FULL_WEIGHT - (continues_run | is_doubtful)
    # A name of up to three parts counts once, unless every word has a capital, as in a title.
    continues_name: uint32_t = context.has_small_word & (context.name_parts >> 1 == 1)
    return FULL_WEIGHT - (is_name | is_doubtful) - continues_name


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_runs(units: Units, size: int64_t, hashes: Keys, run_ends: Units) -> int64_t:
    """Note where each run of one kind ends, and the running hash before each unit.

    There is no branch on the text, because no processor can predict where a word ends.
    """
    separator: uint32_t = DIGIT << KIND_SHIFT
    before: uint32_t = max(units[0] & KIND_MASK, separator)
    state: uint64_t = 0
    count: int64_t = 0
    at: int64_t
    for at in range(size):
        unit: uint32_t = units[at]
        kind: uint32_t = max(unit & KIND_MASK, separator)
        hashes[at] = state
        state = extend_hash(state, unit & CODE_MASK)
        run_ends[count] = at
        count += kind != before
        before = kind
    hashes[size] = state
    run_ends[count] = size
    return count + 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_triple(units: Units, size: int64_t) -> cython.bint:
    """Whether a letter comes three times in a row."""
    found: uint32_t = 0
    at: int64_t
    for at in range((size + 3) & ~3):
        changes: uint32_t = ((units[at] ^ units[at - 1]) | (units[at] ^ units[at - 2])) & CODE_MASK
        kind: cython.int = units[at] & KIND_MASK
        found |= (changes == 0) & (kind >= LETTER << KIND_SHIFT)
    return found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_korean_ending(after_han: Units) -> cython.bint:
    """Han that runs into Hangul is Korean, and says less for Chinese."""
    for at in range(2 * LONGEST_WORD):
        if kind_of(after_han[at]) not in (IGNORED, LETTER + HAN):
            return kind_of(after_han[at]) == LETTER + HANGUL
    return False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _ends_sentence(unit: uint32_t) -> uint32_t:
    return (kind_of(unit) == FULL_STOP) | (kind_of(unit) == LINE_BREAK)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_letters(
    alphabet: AlphabetRef, work: WorkRef, start: int64_t, letters: LettersRef
) -> int64_t:
    """Normalise the word at `start`, however it was typed, and return its end."""
    end: int64_t = _gather_letters(alphabet, work, start, letters)
    if letters.mixed:
        _unmix(alphabet, letters)
    return end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gather_letters(
    alphabet: AlphabetRef, work: WorkRef, start: int64_t, letters: LettersRef
) -> int64_t:
    letters.count = 0
    letters.script = UNKNOWN_SCRIPT
    letters.stretched = letters.mixed = False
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
            code: uint32_t = unit & CODE_MASK
            # Accents join their letter first, so that "ööö" is a run in NFD too.
            while kind_of(work.units[at + 1]) == MARK:
                mark: uint32_t = work.units[at + 1] & CODE_MASK
                record = find_record(cython.address(alphabet.compositions), 4, code, mark)
                if not record or record[3]:
                    break
                code = record[2] & CODE_MASK
                at += 1
            repeats = _append(letters, code, repeats)
        elif kind == MARK and letters.count:
            _combine(alphabet, letters, unit & CODE_MASK)
            repeats = 0
        elif kind == EXPANDING:
            record = find_record(cython.address(alphabet.expansions), 4, unit & CODE_MASK, 0)
            # A record of one letter is for 🅰 and its like, which are emoji when they stand alone.
            has_company: cython.bint = letters.count > 0 or kind_of(work.units[at + 1]) >= EXPANDING
            if record != cython.NULL and kind_of(record[1]) >= LETTER and record[2] | has_company:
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
    """Whether a letter continues the word."""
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
    letters.mixed = True
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _unmix(alphabet: AlphabetRef, letters: LettersRef) -> cython.void:
    """Give the word the script of most of its letters, and change look-alikes to match."""
    votes = cython.declare(cython.int[5], [0, 0, 1, 0, 0])  # A tie goes to Cyrillic.
    look_alikes = cython.address(alphabet.compositions)
    for index in range(1, letters.count + 1):
        code: uint32_t = letters.codes[index]
        script: uint32_t = kind_of(unit_of(alphabet.characters, code)) - LETTER
        if LATIN <= script <= GREEK:
            other: uint32_t = CYRILLIC if script == LATIN else LATIN
            votes[script] += 2 if find_record(look_alikes, 4, code, other) else 6
    letters.script = LATIN if votes[LATIN] > votes[CYRILLIC] else CYRILLIC
    if votes[GREEK] > votes[letters.script]:
        letters.script = GREEK
    for index in range(1, letters.count + 1):
        record = find_record(look_alikes, 4, letters.codes[index], letters.script)
        if record:
            letters.codes[index] = record[2] & CODE_MASK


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
def word_of(letters: LettersRef) -> str:
    word: str = PyUnicode_FromKindAndData(4, letters.codes + 1, letters.count)
    return word

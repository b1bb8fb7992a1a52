# cython: infer_types=True
"""Step 2: cut units into words. Training, detecting and explaining all use this scanner."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.langid_ngram.full.kernels.layout import (
    CAPITAL,
    CODE_MASK,
    CYRILLIC,
    EXPANDING,
    FULL_WEIGHT,
    GREEK,
    HALF_STRIDE,
    HAN,
    HANGUL,
    IGNORED,
    KIND_MASK,
    KIND_SHIFT,
    LATIN,
    LETTER,
    LONGEST_NAME,
    LONGEST_WORD,
    MARK,
    OCTET,
    STRIDE,
    STRIDE_ENDS,
    UNKNOWN_SCRIPT,
    AlphabetRef,
    Keys,
    Letters,
    LettersRef,
    Masks,
    ModelRef,
    Units,
    WordRef,
    WorkRef,
    bucket_of,
    empty_hash,
    extend_hash,
    hash_between,
    key_of,
    kind_of,
    opens_sentence,
    trailing_zeros,
    unit_of,
)
from cython.cimports.langid_ngram.full.kernels.lookup import find_record
from cython.cimports.libc.stdint import int32_t, int64_t, uint32_t, uint64_t

_BITS = cython.declare(uint32_t[HALF_STRIDE], [1 << place for place in range(HALF_STRIDE)])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scan(model: ModelRef, work: WorkRef, start: int64_t, end: int64_t) -> int64_t:
    """Append the words that begin from `start` to `end`, and return where the last one ends.

    The caller sees that they fit.
    """
    if work.word_count == 0:
        work.capitals = 0
    while start < end:
        start += _scan_stride(model, work, start, min(end - start, STRIDE))
    return start


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _scan_stride(model: ModelRef, work: WorkRef, base: int64_t, most: int64_t) -> int64_t:
    """Returns how many units it has read. A *token* is a run of anything that words are made of.

    No processor can predict where a word ends, so its edges are read from a mask, with no branch.
    """
    hashes = cython.declare(uint64_t[STRIDE_ENDS])
    units: Units = work.units + base
    masks: Masks = _masks_of(units, most)
    starts: uint64_t = masks.inside & ~(masks.inside << 1)
    ends: uint64_t = ~masks.inside & masks.inside << 1
    hashed: int64_t = most
    if most < STRIDE:  # Take the tokens that start in time, wherever they end.
        starts &= (cython.cast(uint64_t, 1) << most) - 1
        hashed += trailing_zeros(~(masks.inside >> most))
    _hash_prefixes(units, hashed, hashes)
    word: WordRef = work.words + work.word_count
    cut_end: int64_t = 0
    end: int64_t = 0
    while (starts != 0) & (ends != 0):
        start: int64_t = trailing_zeros(starts)
        end = trailing_zeros(ends)
        so_far: uint64_t = ends ^ ends - 1
        starts &= starts - 1
        ends &= ends - 1
        kind: uint32_t = kind_of(units[start])
        if masks.odd & so_far or end - start > model.longest_plain[kind]:
            masks.odd &= ~so_far
            end = min(end, most)
            word = _cut_token(model, work, word, base, start, end, hashes, cython.address(cut_end))
        else:
            script: uint32_t = kind - LETTER
            state = hash_between(hashes[start] ^ empty_hash(script), hashes[end], end - start)
            _note_word(model, work, word, state, script, base + start, base + end, False)
            word += 1
    if starts & 1:  # One token fills the stride.
        word = _cut_token(model, work, word, base, 0, most, hashes, cython.address(cut_end))
    work.word_count = word - cython.address(work.words[0])
    if starts > 1:  # The next stride begins with the token that this one cuts.
        return trailing_zeros(starts)
    return max(most, end, cut_end)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_in_token(unit: uint32_t) -> cython.bint:
    return cython.cast(int32_t, unit & KIND_MASK) >= IGNORED << KIND_SHIFT


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _masks_of(units: Units, most: int64_t) -> Masks:
    """A unit is *odd* if its token changes kind there, or has one letter for the third time."""
    masks: Masks = _half_masks_of(units)
    if most >= HALF_STRIDE or masks.inside >> HALF_STRIDE - 1:
        upper: Masks = _half_masks_of(units + HALF_STRIDE)
        masks.inside |= upper.inside << HALF_STRIDE
        masks.odd |= upper.odd << HALF_STRIDE
    masks.odd &= masks.inside & masks.inside << 1
    return masks


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _half_masks_of(units: Units) -> Masks:
    """Compilers make vectors of this loop, since its bits are as wide as its units."""
    inside: uint32_t = 0
    even: uint32_t = 0
    at: int64_t
    for at in range(HALF_STRIDE):
        change: uint32_t = units[at] ^ units[at - 1]
        is_triple: uint32_t = -((change | units[at] ^ units[at - 2]) & CODE_MASK == 0)
        inside |= _BITS[at] & -_is_in_token(units[at])
        even |= _BITS[at] & -(change & KIND_MASK == 0) & ~is_triple
    return Masks(inside=inside, odd=~even)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _hash_prefixes(units: Units, size: int64_t, hashes: Keys) -> cython.void:
    """The running hash before each unit, from which any word's hash takes a few instructions."""
    state: uint64_t = 0
    hashes[0] = state
    octet: int64_t = 0
    at: int64_t
    while octet < size:
        for at in range(OCTET):
            state = extend_hash(state, units[octet + at] & CODE_MASK)
            hashes[octet + at + 1] = state
        octet += OCTET


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _note_word(
    model: ModelRef,
    work: WorkRef,
    word: WordRef,
    state: uint64_t,
    script: uint32_t,
    start: int64_t,
    end: int64_t,
    is_doubtful: cython.bint,
) -> cython.void:
    key: uint64_t = key_of(state)
    is_capital: cython.bint = work.units[start] & CAPITAL
    word.key = key
    word.start = start
    word.end = end
    word.row = bucket_of(model.words + script, key)
    word.script = script
    word.weight = FULL_WEIGHT - is_doubtful
    word.name_parts = word.counted = word.is_spelled = word.is_piece = 0
    if is_capital:
        _weigh_capital(work, word)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _weigh_capital(work: WorkRef, word: WordRef) -> cython.void:
    """Inside a sentence, a word with one capital is a probable name, and has half weight."""
    place: int64_t = word - cython.address(work.words[0])
    has_small_word: cython.bint = place > work.capitals
    work.capitals += 1
    if place == 0 or work.units[word.start + 1] & CAPITAL or opens_sentence(work.units, word.start):
        return
    word.name_parts = min(work.words[place - 1].name_parts, LONGEST_NAME) + 1
    # A name of a few parts counts once, unless every word has a capital, as in a title.
    word.weight = not (has_small_word and 1 < word.name_parts <= LONGEST_NAME)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _cut_token(
    model: ModelRef,
    work: WorkRef,
    word: WordRef,
    base: int64_t,
    at: int64_t,
    end: int64_t,
    hashes: Keys,
    cut_end: cython.pointer[int64_t],
) -> WordRef:
    """The careful way, for a token that may be several words or need mending.

    Returns the place after its words, and sets `cut_end`, since the last may run on past `end`.
    """
    letters = cython.declare(Letters)
    units: Units = work.units + base
    while at < end:
        start: int64_t = at
        kind: uint32_t = kind_of(units[at])
        if kind < EXPANDING:
            at += 1
            continue
        if kind == LETTER + HAN:
            while at < end and kind_of(units[at]) == kind:
                at += 1
            word = _cut_han(model, work, word, base + start, base + at)
            at = cython.cast(WordRef, word - 1).end - base
            continue
        script: uint32_t = max(kind, LETTER) - LETTER
        limit: int64_t = at + model.alphabet.scripts[script].longest_word
        is_plain: cython.bint = kind != EXPANDING
        at += 1
        while at < min(end, limit) and kind_of(units[at]) == kind:
            changes: uint32_t = units[at] ^ units[at - 1] | units[at] ^ units[at - 2]
            is_plain &= changes & CODE_MASK != 0
            at += 1
        following: uint32_t = kind_of(units[at])
        is_stretched: cython.bint = False
        if is_plain and (following < IGNORED or (at == limit and following >= LETTER)):
            state = hash_between(hashes[start] ^ empty_hash(script), hashes[at], at - start)
        else:
            alphabet = cython.address(model.alphabet)
            at = read_letters(alphabet, work, base + start, cython.address(letters)) - base
            if letters.count <= letters.stretched:  # "aaaa" is no word.
                continue
            script = letters.script
            is_stretched = letters.stretched
            state = _hash_of(cython.address(letters))
        _note_word(model, work, word, state, script, base + start, base + at, is_stretched)
        word += 1
    cut_end[0] = at
    return word


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _cut_han(
    model: ModelRef, work: WorkRef, word: WordRef, start: int64_t, end: int64_t
) -> WordRef:
    """Each character is a word. A kana after a kana has half weight.

    A run of katakana is a name or a loan word, in Chinese too, so only its start counts.
    """
    letters = cython.declare(Letters)
    units: Units = work.units
    is_korean: cython.bint = _has_korean_ending(units + end)
    before: WordRef = word - 1
    is_joined: cython.bint = word > cython.address(work.words[0]) and before.end == start
    follows_kana: cython.bint = is_joined and _is_kana(units[before.start])
    katakana: cython.int = 0
    while is_joined and katakana < LONGEST_NAME and _is_katakana(units[before.start]):
        katakana += 1  # A loose dakuten has ended the last call.
        is_joined = (
            before > cython.address(work.words[0])
            and cython.cast(WordRef, before - 1).end == before.start
        )
        before -= 1
    at: int64_t
    for at in range(start, end):
        is_kana: cython.bint = _is_kana(units[at])
        state: uint64_t = extend_hash(empty_hash(HAN), units[at] & CODE_MASK)
        word_end: int64_t = at + 1
        if word_end == end and IGNORED <= kind_of(units[end]) < LETTER:  # Such as a dakuten.
            alphabet = cython.address(model.alphabet)
            word_end = read_letters(alphabet, work, at, cython.address(letters))
            state = _hash_of(cython.address(letters))
        _note_word(model, work, word, state, HAN, at, word_end, is_kana & follows_kana | is_korean)
        follows_kana = is_kana
        katakana = katakana + 1 if _is_katakana(units[at]) else 0
        word.weight *= katakana <= LONGEST_NAME
        word += 1
    return word


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_kana(unit: uint32_t) -> cython.bint:
    first: uint32_t = ord("ぁ")
    last: uint32_t = ord("ヿ")
    return (unit & CODE_MASK) - first <= last - first


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_katakana(unit: uint32_t) -> cython.bint:
    return _is_kana(unit) & (cython.cast(int32_t, unit & CODE_MASK) >= ord("ァ"))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _hash_of(letters: LettersRef) -> uint64_t:
    state: uint64_t = empty_hash(letters.script)
    for index in range(letters.count):
        state = extend_hash(state, letters.codes[index + 1])
    return state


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
@cython.nogil
@cython.exceptval(check=False)
def letters_of(model: ModelRef, work: WorkRef, word: WordRef, letters: LettersRef) -> cython.void:
    read_letters(cython.address(model.alphabet), work, word.start, letters)
    letters.script = word.script
    if word.is_piece:
        letters.count = min(letters.count, word.end - word.start)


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

# cython: infer_types=True
"""SQL in either case: a statement, or a line that holds some of its clauses."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    ASCII_LETTER,
    CAPITAL,
    FULL_STOP,
    MARGIN,
    Units,
    kind_of,
)
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    SqlCount,
    TallyRef,
    char_of,
    in_word,
    indent_end,
    is_among,
    is_char,
    is_small,
    is_space,
    starts_with,
    string_end,
    word_end,
)
from cython.cimports.libc.stdint import int64_t, uint32_t
from cython.cimports.libc.string import memset

_LONGEST_KEYWORD = cython.declare(cython.int, 10)
_MOST_NAMES = cython.declare(cython.int, 2)  # In a row, as a table and its alias are.
_PROOFS = cython.declare(cython.int, 3)  # That a line with keywords in capitals needs.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_sql(units: Units, line: TallyRef, is_beside_code: cython.bint) -> cython.bint:
    """Keywords with names between them. Capitals, syntax or set phrases tell it from English."""
    first: Units = units + line.first
    last: uint32_t = units[line.last]
    if line.opens_as_sentence or kind_of(last) == FULL_STOP:
        return False
    opens_clause: cython.bint = _opens_clause(first)
    if not (opens_clause or is_beside_code or char_of(last) in ",;"):
        return False
    count = _count(units, line)
    if count.most_names > _MOST_NAMES or not count.keywords:
        return False
    is_terse: cython.bint = count.most_names < _MOST_NAMES
    signs: int64_t = count.comparisons + count.brackets + is_char(last, ";")
    if count.capitals and (count.has_small or is_char(last, ";")):
        proofs: int64_t = count.capitals + opens_clause + signs + line.identifiers + is_beside_code
        return proofs >= _PROOFS and (is_terse or count.capitals > 1 or count.comparisons > 0)
    if is_beside_code and (opens_clause or char_of(last) in ",;"):
        return is_terse or count.phrases + signs > 0
    if count.phrases:
        is_query: cython.bint = starts_with(first, b"select ") and count.phrases > 1
        return is_query or signs > 0 or (is_terse and line.identifiers > 0)
    if is_char(last, ";"):
        return opens_clause and line.identifiers + count.comparisons > 0
    return opens_clause and is_terse and count.comparisons > 0 and line.identifiers > 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _count(units: Units, line: TallyRef) -> SqlCount:
    count = cython.declare(SqlCount)
    memset(cython.address(count), 0, cython.sizeof(SqlCount))
    count.has_small = line.identifiers > 0
    shouts: cython.bint = units[line.first] & units[line.first + 1] & CAPITAL != 0
    selects: cython.bint = starts_with(units + line.first, b"select ")
    names: int64_t = 0
    at: int64_t = line.first
    while at <= line.last:
        word: Units = units + at
        size: int64_t = word_end(word, 0)
        if size == 0:
            count.comparisons += char_of(word[0]) in "*=<>" and char_of(word[-1]) in " (<>!"
            count.brackets += char_of(word[0]) in "([" and not is_char(word[1], ")")
            names *= is_space(word[0])
            is_string: cython.bint = is_char(word[0], "'") and not in_word(word[-1])
            at = (string_end(units, at, line.last) if is_string else at) + 1
            continue
        if is_among(word, size, b"an how my our the this what why you your "):
            count.keywords = 0
            return count
        is_capital: cython.bint = word[size - 1] & CAPITAL != 0
        if (is_capital or not shouts) and _is_keyword(word, size):
            count.keywords += 1
            count.capitals += is_capital
            count.phrases += _opens_phrase(word, size) or (selects and starts_with(word, b"from "))
            names = 0
        elif size > 1 and not is_capital:  # Any word in capitals may be a keyword of some dialect.
            names += 1
            count.most_names = max(count.most_names, names)
        count.has_small |= is_small(word[size - 1])
        at += size
    below: Units = units + indent_end(units, at, at + MARGIN - 1)
    if selects and starts_with(below, b"from "):
        count.phrases += 2  # As good as a whole query.
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_keyword(word: Units, size: int64_t) -> cython.bint:
    if not 1 < size <= _LONGEST_KEYWORD:
        return False
    return _opens_clause(word) or is_among(
        word,
        size,
        b"add all asc between bigint boolean by cascade check column constraint count default "
        b"desc distinct exists extension foreign function if in index int integer into is key "
        b"like not null numeric over partition primary references replace schema smallint "
        b"table text timestamp top trigger type unique varchar view ",
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _opens_clause(word: Units) -> cython.bint:
    return word[0] & word[1] & ASCII_LETTER and is_among(
        word,
        word_end(word, 0),
        b"alter and as begin case commit create cross delete drop else end explain from grant "
        b"group having inner insert join language left limit on or order outer returns revoke "
        b"right select set then truncate union update using values when where with ",
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _opens_phrase(word: Units, size: int64_t) -> cython.bint:
    """Whether this keyword and the next are a pair that English seldom has."""
    return is_char(word[size], " ") and is_among(
        word,
        word_end(word, size + 1),
        b"add_column alter_table create_function create_index create_table create_unique "
        b"create_view delete_from drop_table drop_view foreign_key group_by if_exists "
        b"inner_join insert_into is_null left_join not_exists not_null on_delete or_replace "
        b"order_by outer_join partition_by primary_key select_count select_distinct "
        b"truncate_table union_all ",
    )

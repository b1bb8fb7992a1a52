"""Removes what Project Gutenberg adds to a book, which is English whatever the book's language.

A file may join books and other text, even in mid-line where a part had no final newline. So a
header or licence is dropped only as far as it is recognised, and whatever is in doubt is kept.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# In characters.
_LONGEST_BOOK = 1 << 24  # Then its end marker was probably cut off, and memory must not grow.
_LONGEST_LICENCE = 1 << 16  # The oldest books have theirs in the header.
_LONGEST_HEADER = 5000
_NEARBY = 2000

_FLAGS = re.IGNORECASE | re.MULTILINE
_BYTE_ORDER_MARK = "\ufeff"

_STARS = r"\*{3} ?"
_OF_THE_BOOK = " OF TH(?:E|IS) PROJECT GUTENBERG"
_SMALL_PRINT = r"\*END[* ]THE SMALL PRINT"
_START_LINE = (
    rf"(?P<start>(?:^[ \ufeff]*|(?=\*{{3}}[^*\n]+\*{{3}} *$)){_STARS}START{_OF_THE_BOOK}"
    # A long title wraps, and takes the closing stars to the next line.
    r"(?:[^*\n]*\n[^*\n]+\*{3})?.*\n"
    rf"|^ *(?P<small_print>{_SMALL_PRINT}).*\n)"
)
_END_LINE = rf"^ *{_STARS}END{_OF_THE_BOOK}"
_START = re.compile(_START_LINE, _FLAGS)
_MARKER = re.compile(f"{_START_LINE}|{_END_LINE}", _FLAGS)
_MARKER_IN_BOOK = re.compile(
    rf"{_START_LINE}|^ *(?:{_STARS})?"
    r"(?:End of (?:the |this )?Project Gutenberg|Ende dieses Proje[ck]t Gutenberg)",
    _FLAGS,
)
# Each marker has one of these on its first line. They open with a literal, which makes the search
# many times quicker than that for a whole marker.
_HINT = re.compile(r"J(?i:E[CK]T GUTENBERG)|j(?i:e[ck]t Gutenberg)|\*(?i:END[* ]THE SMALL PRINT)")
_TWO_LINES = re.compile(r".*\n?.*\n?")

_TITLE_LINE = re.compile(
    # An end marker has the same words, after "End of".
    r"(?<! of )(?<! of the )(?<! of this )(?:^\*+)?(?:The )?"
    r"Project Gutenberg(?:['’]s| e-?(?:book|text))",
    _FLAGS,
)
_NOTICE = re.compile(
    r"This e-?book is for the use of anyone anywhere|Copyright laws are changing"
    r"|Please take a look at the important information in this header",
    _FLAGS,
)
_FIELDS = re.compile(
    r"(?:The Project Gutenberg e-?(?:book|text)|(?:^|\ufeff)Title:).*\n(?: +\S.*\n)*+"
    r"(?:(?:Title|Author|Editor|Illustrator|Translator|Language|Credits|Character set encoding"
    r"|(?:Release|Posting) date):.*\n(?: +\S.*\n)*+| *\n)*+\Z",
    _FLAGS,
)

_STARRED_END = re.compile(rf"{_END_LINE}(?:[^*\n]*(?:\n[^*\n]+)?\*{{3}}(?:\*+$)?|.*)", _FLAGS)
_SMALL_PRINT_LINE = re.compile(rf" *{_SMALL_PRINT}(?:.*?\*END\*|.*)\n?", _FLAGS)
# It may wrap before the author's name. Text right after its full stop is the next file's.
_PLAIN_END = re.compile(r"(?:.*(?:\bby|\bvon|,) *\n|.*\n(?=by ))?(?:.*?[a-z]{2}\.(?=\S)|.*)")
_LICENCE_OPENING = re.compile(
    r"[\s*]*(?:This file should be named.*|Updated editions will replace|START: FULL LICENSE"
    r"|THE FULL PROJECT GUTENBERG LICENSE|More information about this book is at the top)",
    _FLAGS,
)
_LICENCE_CLOSING = re.compile(
    r"hear\s+about\s+new\s+eBooks\."
    r"(?:\s*EBooks posted prior to(?s:.{0,2000}?)GUTINDEX\.ALL)?"
    r"(?:\s*\*{3} END: FULL LICENSE \*{3})?",
    _FLAGS,
)
_LICENCE_PHRASE = re.compile(
    r"Gutenberg(?:-tm|™|\s+License|\s+Literary\s+Archive|\s+eBooks\s+are)|GUTENBERG(?:-tm|™)"
    r"|Updated editions will replace|(?:paragraphs?\s+|^)1\.[A-F]\.|Michael\s+(?:S\.\s+)?Hart"
    r"|Small\s+Print!|SMALL\s+PRINT!|(?:pglaf|ibiblio)\.org|gutenberg\.(?:org|net)/(?:\d+/)+",
    re.MULTILINE,
)
_BLANK_LINES = re.compile(r"(?:\s*\n)?\ufeff*")

_PARAGRAPH = re.compile(r"\s*((?:.*\S.*\n)+)")
_CREDIT = re.compile(
    r"\A(?:produced by|e-?text prepared by|transcribed (?:by|from)|(?:special )?thanks|note:)"
    r"|proofread|gutenberg|transcriber|\be-?(?:text|book)|https?://",
    re.IGNORECASE,
)
# The note itself is in the book's language; only its label is English.
_LABEL = re.compile(r"\[(?:Footnote|Sidenote|Illustration)(?: \w{1,4}(?=:))?:? ?")


class Passage(NamedTuple):
    text: str  # Whole lines.
    in_book: bool


def has_boilerplate(opening: str) -> bool:
    """Whether a file that opens with this text is a Project Gutenberg book."""
    return _START.search(opening) is not None


def without_boilerplate(blocks: Iterable[str]) -> Iterator[Passage]:
    """Each book as one passage, and the text around the books. `blocks` are of whole lines.

    A file that holds no book keeps its blocks as they are.
    """
    blocks = (re.sub(r"\r\n?", "\n", block) if "\r" in block else block for block in blocks)
    held: deque[str] = deque()  # A book so far, or else the text that may prove to be a header.
    size, in_book = 0, False
    for block in blocks:
        while marker := _next_marker(block, in_book):
            before = "".join([*held, block[: marker.start()]])
            after = _extended(block[marker.start() :], blocks)
            if start := _START.match(after):
                before, block = before[: _header_start(before, start)], after[start.end() :]
            else:
                blank_lines, block = _after_licence(after)
                before += blank_lines
            yield from _passage(before, in_book)
            held.clear()
            size, in_book = 0, start is not None
        if block:
            held.append(block)
            size += len(block)
        if in_book and size > _LONGEST_BOOK:
            yield from _passage("".join(held), in_book)
            held.clear()
            size, in_book = 0, False
        while not in_book and held and size - len(held[0]) >= _LONGEST_LICENCE:
            size -= len(held[0])
            yield Passage(held.popleft(), False)
    if in_book:
        yield from _passage("".join(held), in_book)
    else:
        yield from (Passage(block, False) for block in held)


def _next_marker(text: str, in_book: bool) -> re.Match[str] | None:
    if in_book:
        return _first(_MARKER_IN_BOOK, text)
    return _first(_MARKER, text) if "*" in text else None


def _first(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    """Like `pattern.search`, for a marker: it looks only at the lines that have a hint."""
    position = 0
    while hint := _HINT.search(text, position):
        line = text.rfind("\n", 0, hint.start()) + 1
        marker = pattern.search(text, line, _skip(_TWO_LINES, text, line))
        position = text.find("\n", hint.end()) + 1 or len(text)
        if marker and marker.start() < position:
            return marker
    return None


def _extended(text: str, blocks: Iterator[str]) -> str:
    """The text and enough of the next blocks to hold a licence, and the header after it."""
    parts, size = [text], len(text)
    while size < 2 * _LONGEST_LICENCE and (block := next(blocks, None)) is not None:
        parts.append(block)
        size += len(block)
    return "".join(parts)


def _passage(text: str, in_book: bool) -> Iterator[Passage]:
    """The text that a marker ends, unless it is blank."""
    # A byte order mark opens the next of the joined files.
    kept, mark, rest = text.rpartition(_BYTE_ORDER_MARK)
    if mark and not rest.strip():
        text = kept.rstrip(_BYTE_ORDER_MARK)
    if not text.endswith("\n"):
        text += "\n"
    if in_book:
        text = _LABEL.sub("[", _without_credits(text))
    if text.replace(_BYTE_ORDER_MARK, "").strip():
        yield Passage(text, in_book)


def _header_start(text: str, start: re.Match[str]) -> int:
    """Where the header begins, in the text before a start marker. At its end, if there is none."""
    earliest = max(0, len(text) - (_LONGEST_LICENCE if start["small_print"] else _LONGEST_HEADER))
    notice = _last(_NOTICE.finditer(text, earliest))
    # A licence quotes the notice too, but has no title beside it, and may go on to its close.
    if notice and not _LICENCE_CLOSING.search(text, notice.end()):
        place = notice.start()
        if title := _last(_TITLE_LINE.finditer(text, max(0, place - _NEARBY), place)):
            return title.start()
        if start["small_print"] or "\nTitle:" in text[place : place + _NEARBY]:
            return place
    fields = _FIELDS.search(text, max(0, len(text) - _NEARBY))
    return fields.start() if fields else len(text)


def _after_licence(text: str) -> tuple[str, str]:
    """Of a text that opens with an end marker: blank lines for the book, and what follows it."""
    start = _first(_START, text[: 2 * _LONGEST_LICENCE])
    stop = _header_start(text[: start.start()], start) if start else _LONGEST_LICENCE
    # A plain "End of" line may come before the starred one, or alone.
    starred = _STARRED_END.search(text, 0, min(stop, _NEARBY))
    position = starred.end() if starred else _skip(_PLAIN_END, text[:stop], 0)
    if opening := _LICENCE_OPENING.match(text, position, stop):
        if closing := _LICENCE_CLOSING.search(text, position, stop):
            position = closing.end()
        elif start and start["small_print"] and stop == start.start():
            # With no header before it, this marker closes an old licence. The bundled models
            # were trained with the blank lines after it as the book's last.
            position = _skip(_SMALL_PRINT_LINE, text, stop)
            end = _skip(_BLANK_LINES, text, position)
            return "\n" * text.count("\n", position, end), text[end:]
        else:
            position = _cut_licence_end(text, opening.end(), stop)
    return "", text[_skip(_BLANK_LINES, text, position) :]


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _cut_licence_end(text: str, position: int, stop: int) -> int:
    """Nothing shows where a licence was cut off, so it ends with the last phrase of its own."""
    while phrase := _LICENCE_PHRASE.search(text, position, min(stop, position + _NEARBY)):
        position = phrase.end()
    return position


def _last(matches: Iterator[re.Match[str]]) -> re.Match[str] | None:
    return max(matches, key=re.Match.start, default=None)


def _without_credits(body: str) -> str:
    position = 0
    while (paragraph := _PARAGRAPH.match(body, position)) and _CREDIT.search(paragraph[1]):
        if paragraph[1].count("\n") > 12:  # No credit is this long: the book has begun.
            break
        position = paragraph.end()
    return body[position:]

"""Removes what Project Gutenberg adds to a book, which is English whatever the book's language."""

import re

_FLAGS = re.IGNORECASE | re.MULTILINE
_START = re.compile(
    # A long title wraps, and takes the closing stars to the next line.
    r"^ *\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG(?:[^*\n]*\n[^*\n]+\*{3})?.*\n"
    r"|^ *\*END[* ]THE SMALL PRINT.*\n",
    _FLAGS,
)
_END = re.compile(
    r"^ *(?:\*{3} ?)?(?:End of (?:the |this )?Project Gutenberg"
    r"|Ende dieses Proje[ck]t Gutenberg)",
    _FLAGS,
)
_PARAGRAPH = re.compile(r"\s*((?:.*\S.*\n)+)")
_CREDIT = re.compile(
    r"\A(?:produced by|e-?text prepared by|transcribed (?:by|from)|(?:special )?thanks|note:)"
    r"|proofread|gutenberg|transcriber|\be-?(?:text|book)|https?://",
    re.IGNORECASE,
)
# The note itself is in the book's language; only its label is English.
_LABEL = re.compile(r"\[(?:Footnote|Sidenote|Illustration)(?: \w{1,4}(?=:))?:? ?")


def has_boilerplate(opening: str) -> bool:
    """Whether a file that opens with this text is a Project Gutenberg book."""
    return _START.search(opening) is not None


def strip_boilerplate(text: str) -> str:
    """Keep only the book, or the books if several files were joined. Lines end with "\\n"."""
    books = []
    position = 0
    while start := _START.search(text, position):
        end = _END.search(text, start.end())
        position = end.start() if end else len(text)
        # An old licence ends with a start marker, and may precede the next book's own.
        body = _START.split(text[start.end() : position])[-1]
        books.append(_LABEL.sub("[", _without_credits(body)))
    return "".join(books) if books else text


def _without_credits(body: str) -> str:
    position = 0
    while (paragraph := _PARAGRAPH.match(body, position)) and _CREDIT.search(paragraph[1]):
        if paragraph[1].count("\n") > 12:  # No credit is this long: the book has begun.
            break
        position = paragraph.end()
    return body[position:]

"""Cuts prose into sentences, whatever its language and wherever its lines were wrapped."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_CLOSERS = "\"'”’“‘»«›)\\]_」』）"
_STOPS = ".!?…؟۔।॥։።။។"
_WIDE_STOPS = "。！？"
_BOUNDARY = re.compile(
    # A pattern that opens with a set of characters is searched for several times faster.
    rf"[{_STOPS}{_WIDE_STOPS}](?:(?<=[{_WIDE_STOPS}])[{_WIDE_STOPS}]*[”’」』）]*\s*"
    # French sets a space before its closing quotation mark.
    rf"|(?<![.!?…].)[{_STOPS}]*+[{_CLOSERS}]*+(?:\s»(?=\s))?\s+)"
)
_OPENING = re.compile(r"[\W_]{0,8}(\w)")
_LAST_WORD = re.compile(r"\b\w++\Z")
# Short forms that a capital usually follows, in the languages of the bundled books.
_ABBREVIATION = re.compile(
    r"Mrs?|Ms|Messrs|Dra?|Prof(?:essa)?|Ste?|Sra?|Srta|Jr|Mme|Mlle|MM|Mgr|Sig|Dott|Avv|Ing|Hr|Fr"
    r"|Dhr|Mevr|Capt|Col|Gen|Lt|Sgt|Rev|Hon|Mt|Nr|vs|cf|ca|bzw|vgl|pp|[Ff]ig|[Vv]ol"
)
# A list's number opens its line. German writes "am 3. Mai", and a capital for every noun.
_BEFORE_ORDINAL = re.compile(r"(?:^|\b(?:[ai]m|vom|zu[mr]|de[mnrs]|das|die) )\Z", re.I | re.M)
# Text without blank lines is cut as it comes, so that memory does not grow with the file.
_PARAGRAPH_LINES = 500


class Sentence(NamedTuple):
    line: int  # Where it starts, from 1.
    text: str


def line_sentences(lines: Iterable[str]) -> Iterator[Sentence]:
    """Take every line that is not blank as a sentence."""
    for number, line in enumerate(lines, 1):
        if text := line.strip():
            yield Sentence(number, text)


def split_sentences(lines: Iterable[str]) -> Iterator[Sentence]:
    """Join wrapped lines and cut at the ends of sentences. A blank line always ends one."""
    paragraph: list[str] = []
    first = 1
    for number, line in enumerate(lines, 1):
        if text := line.strip():
            paragraph.append(text)
        if not text or len(paragraph) >= _PARAGRAPH_LINES:
            sentences = list(_cut("\n".join(paragraph), first))
            paragraph, first = [], number + 1
            if text and len(sentences) > 1:
                first, unfinished = sentences.pop()
                paragraph = unfinished.split("\n")
            yield from map(_unwrapped, sentences)
    yield from map(_unwrapped, _cut("\n".join(paragraph), first))


def split_line(line: str) -> list[str]:
    """The sentences of a line, or of a paragraph whose line feeds count as spaces."""
    line = line.strip()
    sentences, start = [], 0
    for boundary in _BOUNDARY.finditer(line):
        if _ends_sentence(line, boundary):
            sentences.append(line[start : boundary.end()].rstrip())
            start = boundary.end()
    return [*sentences, line[start:]] if start < len(line) else sentences


def _unwrapped(sentence: Sentence) -> Sentence:
    return Sentence(sentence.line, sentence.text.replace("\n", " "))


def _cut(paragraph: str, line: int) -> Iterator[Sentence]:
    end = 0
    for text in split_line(paragraph):
        start = paragraph.index(text, end)
        line += paragraph.count("\n", end, start)
        yield Sentence(line, text)
        line += text.count("\n")
        end = start + len(text)


def _ends_sentence(paragraph: str, boundary: re.Match[str]) -> bool:
    if boundary[0][0] in _WIDE_STOPS:
        return True
    opening = _OPENING.match(paragraph, boundary.end())
    # Georgian letters count as lower case, yet its sentences start with them.
    if opening and opening[1].islower() and not "ა" <= opening[1] <= "ჿ":
        return False
    if boundary[0].rstrip() != ".":
        return True
    last = _LAST_WORD.search(paragraph, max(0, boundary.start() - 12), boundary.start())
    if last is None:
        return True
    word = last[0]
    before = paragraph[last.start() - 1 : last.start()]
    beside_initial = before == "." or paragraph[boundary.end() + 1 : boundary.end() + 2] == "."
    is_initial = len(word) == 1 and (beside_initial or (word.isupper() and word != "I"))
    is_ordinal = word.isdigit() and len(word) <= 2 and _expects_ordinal(paragraph, last.start())
    return not (is_initial or is_ordinal or _ABBREVIATION.fullmatch(word))


def _expects_ordinal(paragraph: str, position: int) -> bool:
    return _BEFORE_ORDINAL.search(paragraph, max(0, position - 5), position) is not None

"""Reads the sentences of text files, books, JSON and folders of them."""

import json
import os
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from langid_ngram.corpus.gutenberg import has_boilerplate, strip_boilerplate
from langid_ngram.corpus.sentences import split_sentences
from langid_ngram.errors import InputError
from langid_ngram.files.text import (
    STANDARD_INPUT,
    StrPath,
    display_name,
    read_blocks,
    read_lines,
    read_text,
    uncompressed_name,
)

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_OPENING_LINES = 600
_WIDEST_WRAP = 132
_VISIBLE = re.compile(r"\S")
_DECODER = json.JSONDecoder(parse_int=float)  # Python refuses integers of thousands of digits.


def read_corpus(
    paths: Iterable[StrPath],
    *,
    field: str | None = None,
    pretokenized: bool = False,
    encoding: str = "utf-8",
) -> Iterator[str]:
    """Yield passages: strings of one or more lines, each line a sentence.

    `field` names the text in JSON records, with dots for what is nested: `user.bio`.
    """
    for path in [file for given in paths for file in _files(given, field)]:
        if _suffix(path) in _JSON_SUFFIXES or (field and _suffix(path) != ".txt"):
            for text in _json_texts(path, field, encoding):
                yield from [text] if pretokenized else sentences_of(text)
        elif pretokenized:
            yield from read_blocks(path, encoding)
        else:
            yield from _file_sentences(read_lines(path, encoding))


def sentences_of(text: str) -> Iterator[str]:
    """A line ends a sentence, unless the lines are those of wrapped prose."""
    lines = re.split(r"\r\n?|\n", text)
    return _sentences(lines, wrapped=len(lines) > 1 and _is_wrapped(lines[:_OPENING_LINES]))


def each_sentence(passages: Iterable[str]) -> Iterator[str]:
    return filter(str.strip, chain.from_iterable(passage.split("\n") for passage in passages))


def sample(passages: Iterable[str], share: float, seed: int = 0) -> Iterator[str]:
    """Keep each sentence with a probability of `share`."""
    if not 0 < share <= 1:
        raise InputError(f"a sample is a share above 0 and up to 1, not {share}")
    chance = random.Random(seed).random
    return (sentence for sentence in each_sentence(passages) if chance() < share)


def split(
    passages: Iterable[str], train_share: float = 0.7, seed: int = 0
) -> tuple[list[str], list[str]]:
    """Deal the sentences at random into a training part and a test part, each in its order."""
    if not 0 < train_share < 1:
        raise InputError(f"the training share lies between 0 and 1, not {train_share}")
    sentences = list(each_sentence(passages))
    if len(sentences) < 2:
        raise InputError("the corpus has fewer than two sentences, so it cannot be split")
    size = min(max(round(train_share * len(sentences)), 1), len(sentences) - 1)
    chosen = set(random.Random(seed).sample(range(len(sentences)), size))
    return (
        [sentence for index, sentence in enumerate(sentences) if index in chosen],
        [sentence for index, sentence in enumerate(sentences) if index not in chosen],
    )


def _file_sentences(lines: Iterator[str]) -> Iterator[str]:
    opening = list(islice(lines, _OPENING_LINES))
    if has_boilerplate("\n".join([*opening, ""])):
        book = strip_boilerplate("\n".join([*opening, *lines, ""]))
        # Books mark italics with underscores.
        return _sentences(book.replace("_", "").split("\n"), wrapped=True)
    return _sentences(chain(opening, lines), wrapped=_is_wrapped(opening))


def _sentences(lines: Iterable[str], *, wrapped: bool) -> Iterator[str]:
    if not wrapped:
        lines = chain.from_iterable((line, "") for line in lines)
    return (sentence.text for sentence in split_sentences(lines))


def _is_wrapped(opening: Sequence[str]) -> bool:
    """Wrapped prose has punctuation, yet many lines stop near one margin in mid-sentence."""
    lines = [line for line in map(str.strip, opening) if line]
    margin = max(map(len, lines), default=0)
    if not 30 <= margin <= _WIDEST_WRAP:
        return False
    broken = sum(len(line) > 0.7 * margin and line[-1] not in ".!?…\"”»'’)" for line in lines[:-1])
    stops = sum(bool(re.search(r"[.!?…]\W*(\s|$)", line)) for line in lines)
    return broken >= len(lines) / 3 and stops >= len(lines) / 6


def _suffix(path: StrPath) -> str:
    return os.path.splitext(uncompressed_name(path))[1].lower()


def _files(path: StrPath, field: str | None) -> list[StrPath]:
    if os.fspath(path) == STANDARD_INPUT or not os.path.isdir(path):
        return [path]
    visible = [
        file
        for file in sorted(Path(path).rglob("*"))
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(path).parts)
    ]
    wanted = _JSON_SUFFIXES if field else (".txt", *_JSON_SUFFIXES)
    if files := [file for file in visible if _suffix(file) in wanted]:
        return [*files]
    raise InputError(f"the folder {os.fspath(path)} has no files ending in {', '.join(wanted)}")


def _json_texts(path: StrPath, field: str | None, encoding: str) -> Iterator[str]:
    name = display_name(path)
    if not field:
        raise InputError(f"{name} is JSON: name the field that holds the text with --field")
    is_whole = _suffix(path) == ".json"
    pieces = [read_text(path, encoding)] if is_whole else read_lines(path, encoding)
    for number, piece in enumerate(pieces, 1):
        where = name if is_whole else f"{name}, line {number}"
        try:
            yield from _texts(list(_json_values(piece)), field, field, where)
        except json.JSONDecodeError as error:
            line = number + error.lineno - 1
            raise InputError(f"{name}, line {line}: not JSON ({error.msg})") from error
        except RecursionError as error:
            raise InputError(f"{where}: the JSON is nested too deeply") from error


def _json_values(text: str) -> Iterator[object]:
    """Every value of the text, since JSON Lines are often saved as `.json`."""
    position = 0
    while start := _VISIBLE.search(text, position):
        value, position = _DECODER.raw_decode(text, start.start())
        yield value


def _texts(value: object, path: str, field: str, where: str) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _texts(item, path, field, where)
    elif isinstance(value, dict) and path:
        key, rest = (path, "") if path in value else path.partition(".")[::2]
        if key not in value:
            found = ", ".join(name[:30] for name in islice(value, 8)) or "none"
            raise InputError(f"{where}: a record has no field {field!r}; its fields are {found}")
        yield from _texts(value[key], rest, field, where)
    elif isinstance(value, str) and not path:
        yield value
    elif value is not None:
        raise InputError(f"{where}: a record has no text in the field {field!r}")

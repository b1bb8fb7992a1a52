"""Training folders: `<tag>/<source>.txt`, `.counts.tsv` or `.ranks.txt`, plain or compressed."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from langid_ngram.corpus.gutenberg import has_boilerplate, strip_boilerplate
from langid_ngram.corpus.wordlists import parse_counts, parse_ranks
from langid_ngram.errors import InputError
from langid_ngram.files.text import (
    StrPath,
    check_not_document,
    read_blocks,
    read_lines,
    read_text,
    split_lines,
    uncompressed_name,
)
from langid_ngram.tags import canonical_tag, code_for, language_name, parse_tag

Kind = Literal["text", "counts", "ranks"]

_KINDS: dict[str, Kind] = {".counts.tsv": "counts", ".ranks.txt": "ranks", ".txt": "text"}
# Notes about the texts and a file manager's litter: not text in the folder's language.
_NOT_SOURCES = {"readme", "license", "licence", "notice", "thumbs", "desktop", "__macosx"}
_HEADER_LINES = 600
_LAYOUT = "give each language a folder, as in texts/fr/novel.txt, and name the one above them"


@dataclass(frozen=True)
class Source:
    """One training file."""

    tag: str
    name: str
    path: Path
    kind: Kind
    encoding: str = "utf-8"

    @property
    def is_book(self) -> bool:
        """Whether it has Project Gutenberg's boilerplate."""
        return self.kind == "text" and is_book(self.path, self.encoding)

    def blocks(self) -> Iterator[str]:
        """The text without boilerplate, in blocks of whole lines."""
        return text_blocks(self.path, self.encoding)

    def lines(self) -> Iterator[str]:
        """The lines without boilerplate or line ends. A book's are wrapped as it was published."""
        return split_lines(self.blocks())

    def word_counts(self) -> tuple[list[str], list[float]]:
        """A list's words as written, and their weights."""
        lines = read_lines(self.path, self.encoding)
        return parse_ranks(lines) if self.kind == "ranks" else parse_counts(lines, str(self.path))


def is_book(path: StrPath, encoding: str = "utf-8") -> bool:
    opening = islice(read_lines(path, encoding), _HEADER_LINES)
    return has_boilerplate("\n".join([*opening, ""]))


def text_blocks(path: StrPath, encoding: str = "utf-8") -> Iterator[str]:
    """Like `read_blocks`, but a Gutenberg book comes without its boilerplate."""
    if not is_book(path, encoding):
        yield from read_blocks(path, encoding)
    elif book := strip_boilerplate(read_text(path, encoding)):
        yield book


def find_sources(folder: StrPath, encoding: str = "utf-8") -> list[Source]:
    """Every training file under `folder`, sorted by tag and then by name."""
    if not os.path.isdir(folder):
        raise InputError(f"{os.fspath(folder)} is not a folder: {_LAYOUT}")
    sources = []
    for language in _entries(Path(folder)):
        if language.is_dir() and (files := list(_files(language))):
            try:
                tag = canonical_tag(language.name)
            except InputError as error:
                raise InputError(f"rename the folder {language}: {error}") from error
            sources += [_source(tag, path, encoding) for path in files]
        elif language.is_file() and _is_named_for_a_language(language):
            raise InputError(f"{language} would be left out: {_LAYOUT}")
    if not sources:
        raise InputError(f"{os.fspath(folder)} has no training texts in subfolders: {_LAYOUT}")
    return sorted(sources, key=lambda source: (source.tag, source.name, source.path.as_posix()))


def _is_named_for_a_language(path: Path) -> bool:
    stem = parse_tag(path.name.partition(".")[0])[0]
    is_source = uncompressed_name(path).lower().endswith(tuple(_KINDS))
    return is_source and (language_name(stem) != stem or code_for(stem) is not None)


def _entries(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.iterdir())
        if not path.name.startswith(".")
        and not path.name.endswith("~")
        and path.stem.lower() not in _NOT_SOURCES
    ]


def _files(folder: Path) -> Iterator[Path]:
    for path in _entries(folder):
        yield from _files(path) if path.is_dir() else [path]


def _source(tag: str, path: Path, encoding: str) -> Source:
    check_not_document(str(path))
    name = uncompressed_name(path)
    for suffix, kind in _KINDS.items():
        if name.lower().endswith(suffix):
            return Source(tag, name[: -len(suffix)], path, kind, encoding)
    raise InputError(
        f"cannot train on {path}: move it away, or name it .txt (plain text), "
        ".counts.tsv (words and counts) or .ranks.txt (words, commonest first)"
    )

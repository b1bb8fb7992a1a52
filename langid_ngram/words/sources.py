"""Reads the sentences of texts, books and records, and samples them."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from langid_ngram.corpus.gutenberg import without_boilerplate
from langid_ngram.corpus.sentences import split_sentences
from langid_ngram.errors import InputError
from langid_ngram.files.compression import split_suffixes
from langid_ngram.files.finding import Wanted
from langid_ngram.files.options import Faults, ReadOptions, named_format
from langid_ngram.files.places import Stream, StrPath
from langid_ngram.files.reading import Notify, Reading, log_warning
from langid_ngram.files.records.base import Reader
from langid_ngram.files.records.lines import LineReader
from langid_ngram.files.text import PLAIN, split_lines

_OPENING_LINES = 600
_WIDEST_WRAP = 132


def read_corpus(
    paths: Iterable[StrPath | Stream],
    *,
    field: str | None = None,
    pretokenized: bool = False,
    encoding: str | None = None,
    options: ReadOptions = PLAIN,
    notify: Notify = log_warning,
) -> Iterator[str]:
    """Yield passages: strings of one or more lines, each line a sentence.

    `field` names the text in records, with dots for what is nested: `user.bio`. It and `encoding`
    are short for those of `options`.
    """
    options = options._replace(
        columns=(field,) if field else options.columns,
        encoding=encoding or options.encoding,
        needs_text=True,
        unnamed="only column",
    )
    reading = Reading(paths, options, notify, wanted=Wanted(_is_prose, "not .txt"))
    has_records = any(named_format(source.file_name) for source in reading.sources)

    def options_for(source: Stream) -> ReadOptions:
        """A corpus may have books beside its records."""
        is_beside = has_records and _is_prose(source.file_name)
        return options._replace(columns=()) if is_beside else options

    def read(reader: Reader, faults: Faults) -> Iterable[str]:
        if isinstance(reader, LineReader):
            passages = reader.passages(faults)
            return passages if pretokenized else _prose_sentences(passages)
        texts = (text for _, cells in reader.records(faults) for text in cells if text)
        return texts if pretokenized else chain.from_iterable(map(sentences_of, texts))

    return reading.each(read, options_for)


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


def _is_prose(file_name: str) -> bool:
    return split_suffixes(file_name)[0] == ".txt"


def _prose_sentences(blocks: Iterable[str]) -> Iterator[str]:
    for in_book, passages in groupby(without_boilerplate(blocks), lambda passage: passage.in_book):
        texts = (passage.text for passage in passages)
        if in_book:  # Books mark italics with underscores.
            for book in texts:
                yield from _sentences(book.replace("_", "").split("\n"), wrapped=True)
        else:
            lines = split_lines(texts)
            opening = list(islice(lines, _OPENING_LINES))
            yield from _sentences(chain(opening, lines), wrapped=_is_wrapped(opening))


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

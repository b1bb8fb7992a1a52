"""Reads the sentences of texts, books and records, and samples them."""

import random
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice

from langid_ngram.corpus.gutenberg import without_boilerplate
from langid_ngram.corpus.sentences import split_line, split_sentences
from langid_ngram.errors import InputError
from langid_ngram.files.blocks import peek
from langid_ngram.files.compression import split_suffixes
from langid_ngram.files.finding import Wanted
from langid_ngram.files.options import Faults, ReadOptions, named_format
from langid_ngram.files.places import Stream, StrPath
from langid_ngram.files.reading import Notify, Reading, log_warning
from langid_ngram.files.records.base import Reader
from langid_ngram.files.records.lines import LineReader
from langid_ngram.files.text import PLAIN, split_lines
from langid_ngram.words.inputs.openings import is_arpa, peeked
from langid_ngram.words.inputs.wordlist import WordList, is_word_list, running_text
from langid_ngram.words.inputs.wrapping import OPENING_LINES, is_wrapped


def read_corpus(
    paths: Iterable[StrPath | Stream],
    *,
    field: str | None = None,
    pretokenized: bool = False,
    wrapped: bool | None = None,
    counts: bool | None = None,
    encoding: str | None = None,
    options: ReadOptions = PLAIN,
    notify: Notify = log_warning,
) -> Iterator[str]:
    """Yield passages: strings of one or more lines, each line a sentence.

    `field` names the text in records, with dots for what is nested: `user.bio`. It and `encoding`
    are short for those of `options`. `wrapped` says whether sentences run on over the ends of
    lines, and `counts` whether the files list words with counts. None looks at each file.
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
        # A corpus may have books beside its records.
        own = (
            options._replace(columns=()) if has_records and _is_prose(source.file_name) else options
        )
        if counts is False or own.columns:
            return own
        # A list is no table whose column must be named.
        return own._replace(lines=True) if counts or is_word_list(peeked(source, own)) else own

    def read(reader: Reader, faults: Faults) -> Iterable[str]:
        if not isinstance(reader, LineReader):
            texts = (text for _, cells in reader.records(faults) for text in cells if text)
            if pretokenized:
                return texts
            return chain.from_iterable(sentences_of(text, wrapped) for text in texts)
        opening, passages = peek(reader.passages(faults), "")
        if is_arpa(opening):
            raise InputError(f"{reader.name} is an ARPA model, not a text: give it as the model")
        if counts or (counts is None and is_word_list(opening)):
            return [WordList.parse(split_lines(passages), reader.name, notify)]
        return passages if pretokenized else _prose_sentences(passages, wrapped)

    return reading.each(read, options_for)


def sentences_of(text: str, wrapped: bool | None = None) -> Iterable[str]:
    """A line ends a sentence, unless the lines are `wrapped`. None looks whether they are."""
    if "\n" not in text and "\r" not in text:
        return split_line(text)
    lines = lines_of(text)
    return _sentences(lines, is_wrapped(lines[:OPENING_LINES]) if wrapped is None else wrapped)


def lines_of(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def each_sentence(passages: Iterable[str]) -> Iterator[str]:
    texts = map(running_text, passages)
    return filter(str.strip, chain.from_iterable(text.split("\n") for text in texts))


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


def _prose_sentences(blocks: Iterable[str], wrapped: bool | None) -> Iterator[str]:
    for in_book, passages in groupby(without_boilerplate(blocks), lambda passage: passage.in_book):
        texts = (passage.text for passage in passages)
        if in_book:  # Books mark italics with underscores.
            for book in texts:
                yield from _sentences(book.replace("_", "").split("\n"), wrapped is not False)
        else:
            lines = split_lines(texts)
            opening = list(islice(lines, OPENING_LINES))
            joins = is_wrapped(opening) if wrapped is None else wrapped
            yield from _sentences(chain(opening, lines), joins)


def _sentences(lines: Iterable[str], wrapped: bool) -> Iterator[str]:
    if wrapped:
        return (sentence.text for sentence in split_sentences(lines))
    return chain.from_iterable(map(split_line, lines))

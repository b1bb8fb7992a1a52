"""`words score`, of sentences and of records."""

import math
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Annotated

import typer

from langid_ngram.cli.options import FormatOption, check_prefix, refuse_misuses
from langid_ngram.cli.output import Format, Row, note, print_rows
from langid_ngram.cli.reading import with_option_group
from langid_ngram.cli.words.options import (
    TELLING_TEXTS,
    SourceOptions,
    WordModelOption,
    check_model_is_kept,
    model_for,
    open_model,
)
from langid_ngram.files.locating import locate
from langid_ngram.files.options import FileFormat
from langid_ngram.files.places import STANDARD_NAME, STANDARD_OUT
from langid_ngram.files.reading import Reading
from langid_ngram.visible import visible
from langid_ngram.words import WordModel
from langid_ngram.words.records import add_column
from langid_ngram.words.scoring import document_perplexity
from langid_ngram.words.sources import each_sentence, sentences_of


@with_option_group
def score(
    source: SourceOptions,
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE]...", help="Files, folders, globs or URLs. Default: standard input."
        ),
    ] = None,
    text: Annotated[
        list[str] | None,
        typer.Option("--text", "-t", help="Score this text instead of files. Can be repeated."),
    ] = None,
    model: WordModelOption = None,
    by_word: Annotated[
        bool, typer.Option("--words", help="Also give each word's own score.")
    ] = False,
    by_sentence: Annotated[
        bool, typer.Option("--sentences", help="With --column, list sentences instead of records.")
    ] = False,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="With --column, write the records to this file."
        ),
    ] = None,
    prefix: Annotated[
        str, typer.Option(metavar="TEXT", help="Put this before the new column's name.")
    ] = "",
    format: FormatOption = Format.TABLE,
) -> None:
    """Score how fluent each sentence or record is.

    A sentence's score is log10 of its probability. With --column, each record gets its perplexity
    instead, which is lower for more fluent text.

    Example: langid-ngram words score --text "It is a truth." --words
    """
    of_records = bool(source.column) and not (by_word or by_sentence)
    misuses = [
        (text is not None and (files or source.column), "give either files or --text"),
        (text is None and not files and sys.stdin.isatty(), "give a file, --text or a pipe"),
        (
            (output is not None or prefix) and not of_records,
            "--output and --prefix need --column, and go with neither --words nor --sentences",
        ),
        (output == "", "--output needs a path"),
        (output and output.endswith(("/", os.sep)), "--output takes a file, not a folder"),
    ]
    refuse_misuses(misuses)
    check_prefix(prefix)
    named = open_model(model, verify=True) if model else None
    files = files or [STANDARD_NAME]
    if of_records:
        _score_records(source, files, named, prefix + "perplexity", output, format)
        return
    by_line = bool(named and named.tables.tokenizer.pretokenized)
    passages: Iterable[str]
    if text is None:
        passages = source.read(files, pretokenized=by_line, counts=False)
    elif by_line:
        passages = text
    else:
        passages = chain.from_iterable(sentences_of(one, source.wrapped) for one in text)
    sentences = each_sentence(passages)
    opening = list(islice(sentences, TELLING_TEXTS))
    chosen = named or model_for(opening)
    _print_scores(chosen, chain(opening, sentences), by_word, format)


def _score_records(
    source: SourceOptions,
    files: Sequence[str],
    model: WordModel | None,
    name: str,
    output: str | None,
    format: Format,
) -> None:
    def perplexities(texts: Sequence[str]) -> list[float]:
        nonlocal model
        if model is None:
            if not any(map(str.strip, texts)):  # They tell no language, and have no score.
                return [math.inf] * len(texts)
            model = model_for(texts)
            note(f"Scoring with the model for {model.language}; --model names another")
        tables, wrapped = model.tables, source.wrapped
        return [document_perplexity(tables, text, wrapped) for text in texts]

    asked = None if format is Format.TABLE else FileFormat(format.value)
    options = source.read_options(reserved=(name,), texts_only=False, format=asked)
    target = locate(output or STANDARD_NAME, STANDARD_OUT)
    if model:
        check_model_is_kept(model, target)
    add_column(Reading(files, options, note), name, perplexities, target, asked)


def _print_scores(
    model: WordModel, sentences: Iterator[str], by_word: bool, format: Format
) -> None:
    # JSON has no infinity, which is the score of what a model thinks impossible.
    impossible = None if format is Format.JSONL else -math.inf
    if by_word:
        columns = ("number", "log10", "order", "known", "word")
        print_rows(columns, _word_rows(model, sentences, impossible), format)
    elif format is Format.TABLE:
        # Laying out a table would take several times as long as scoring.
        while batch := list(islice(sentences, 1000)):
            lines = [f"{model.score(line):9.3f}  {visible(line)}\n" for line in batch]
            sys.stdout.write("".join(lines))
    else:
        rows = (
            (total if (total := model.score(sentence)) > -math.inf else impossible, sentence)
            for sentence in sentences
        )
        print_rows(("log10", "sentence"), rows, format)


def _word_rows(
    model: WordModel, sentences: Iterable[str], impossible: float | None
) -> Iterator[Row]:
    for number, sentence in enumerate(sentences, 1):
        for word, term, order, known in model.word_scores(sentence):
            yield number, term if term > -math.inf else impossible, order, known, word

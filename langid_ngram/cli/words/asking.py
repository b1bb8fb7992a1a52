"""The word commands that ask a model."""

import math
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Annotated

import typer

from langid_ngram.cli.options import FormatOption
from langid_ngram.cli.output import Format, Row, print_rows
from langid_ngram.cli.reading import with_option_group
from langid_ngram.cli.words.options import SourceOptions, WordModelOption, open_model
from langid_ngram.files.places import STANDARD_NAME
from langid_ngram.visible import visible
from langid_ngram.words import WordModel
from langid_ngram.words.languages import text_language
from langid_ngram.words.sources import each_sentence, sentences_of


@with_option_group
def score(
    source: SourceOptions,
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE]...", help="Without any, standard input.")
    ] = None,
    text: Annotated[
        list[str] | None,
        typer.Option("--text", "-t", help="Score this instead of files. Can be repeated."),
    ] = None,
    model: WordModelOption = None,
    by_word: Annotated[bool, typer.Option("--words", help="Give each word's term.")] = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Give log10 of each sentence's probability.

    Example: langid-ngram words score --text "It is a truth." --words
    """
    if text is not None and files:
        raise typer.BadParameter("give either files or --text")
    if text is None and not files and sys.stdin.isatty():
        raise typer.BadParameter("give a file, --text or a pipe")
    named = open_model(model, verify=True) if model else None
    by_line = bool(named and named.tables.tokenizer.pretokenized)
    passages: Iterable[str]
    if text is None:
        passages = source.read(files or [STANDARD_NAME], pretokenized=by_line)
    else:
        passages = text if by_line else chain.from_iterable(map(sentences_of, text))
    sentences = each_sentence(passages)
    opening = list(islice(sentences, 20))
    chosen = named or open_model(text_language(" ".join(opening)))
    sentences = chain(opening, sentences)
    # JSON has no infinity, which is the score of what a model thinks impossible.
    impossible = None if format is Format.JSONL else -math.inf
    if by_word:
        columns = ("number", "log10", "order", "known", "word")
        print_rows(columns, _word_rows(chosen, sentences, impossible), format)
    elif format is Format.TABLE:
        # Laying out a table would take several times as long as scoring.
        while batch := list(islice(sentences, 1000)):
            lines = [f"{chosen.score(line):9.3f}  {visible(line)}\n" for line in batch]
            sys.stdout.write("".join(lines))
    else:
        rows = (
            (total if (total := chosen.score(sentence)) > -math.inf else impossible, sentence)
            for sentence in sentences
        )
        print_rows(("log10", "sentence"), rows, format)


def generate(
    start: Annotated[str, typer.Argument(help="Words to go on from.")] = "",
    model: WordModelOption = None,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The same seed gives the same text.")
    ] = None,
    sentences: Annotated[int, typer.Option(min=1, max=10**6, metavar="N", help="How many.")] = 1,
    most_words: Annotated[
        int, typer.Option(min=1, max=10**4, metavar="N", help="Stop a sentence at this length.")
    ] = 50,
    temperature: Annotated[
        float, typer.Option(metavar="T", help="Below 1 is tamer, and above 1 wilder.")
    ] = 1.0,
) -> None:
    """Sample sentences from a model.

    Example: langid-ngram words generate "It was" --seed 1 --sentences 3
    """
    from langid_ngram.words.reports import generation

    chosen = open_model(model, start + " ")
    endless = generation.generate(
        chosen, start, seed=seed, most_words=most_words, temperature=temperature
    )
    for sentence in islice(endless, sentences):
        print(visible(sentence))


def _word_rows(
    model: WordModel, sentences: Iterable[str], impossible: float | None
) -> Iterator[Row]:
    for number, sentence in enumerate(sentences, 1):
        for word, term, order, known in model.word_scores(sentence):
            yield number, term if term > -math.inf else impossible, order, known, word

"""The word commands that measure a corpus or a model."""

import math
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from langid_ngram.cli.options import FilesArgument, FormatOption, local_option
from langid_ngram.cli.output import Format, note, print_bar_chart, print_rows
from langid_ngram.cli.reading import with_option_group
from langid_ngram.cli.words.options import (
    AddedOption,
    Cleaning,
    OrderOption,
    TrainShareOption,
    WordModelOption,
    model_for,
    open_model,
)
from langid_ngram.words import Smoothing, WordModel, sources
from langid_ngram.words.inputs.wordlist import running_text
from langid_ngram.words.reports import evaluation
from langid_ngram.words.reports.charts import chart_format, write_chart

_HEADINGS = (
    "words",
    "unknown",
    "perplexity",
    "+unknown",
    "top-1",
    "top-3",
    "keys saved",
    "+session",
)


@with_option_group
def count(
    files: FilesArgument,
    corpus: Cleaning,
    order: Annotated[
        int, typer.Option("--order", "-n", metavar="N", help="The length of the n-grams.")
    ] = 1,
    characters: Annotated[
        bool, typer.Option("--characters", help="Count runs of characters within words.")
    ] = False,
    followers: Annotated[
        str | None,
        typer.Option(metavar="PHRASE", help="Count what comes after this phrase."),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(
            "--top",
            "-k",
            min=0,
            metavar="K",
            help="The number of rows, or 0 for all. Default: 20, or 10 with --followers.",
        ),
    ] = None,
    format: FormatOption = Format.TABLE,
    bars: Annotated[bool, typer.Option("--bars", help="Draw a bar chart in the terminal.")] = False,
    chart: Annotated[
        Path | None,
        local_option(metavar="FILE", help="Draw a bar chart in a .svg, .png or .pdf file."),
    ] = None,
) -> None:
    """List the commonest n-grams, or the followers of a phrase.

    Example: langid-ngram words count emma.txt --order 2 --drop-punctuation --bars
    """
    from langid_ngram.words.build.corpus import number_corpus
    from langid_ngram.words.reports import frequencies

    if followers is not None and order != 1:
        raise typer.BadParameter("--followers does not go with --order")
    if bars and format is not Format.TABLE:
        raise typer.BadParameter("--bars goes with no other --format")
    if chart:
        chart_format(chart)
    numbered = number_corpus(corpus.passages(files), corpus.tokenizer(), exclude=corpus.excluded())
    if followers is None:
        ngrams = frequencies.character_ngrams if characters else frequencies.word_ngrams
        table = ngrams(numbered, order, 20 if top is None else top or None)
        title = f"{'Character' if characters else 'Word'} {order}-grams"
    else:
        after = frequencies.character_followers if characters else frequencies.followers
        table = after(numbered, followers, 10 if top is None else top or None)
        title = f'{"Characters" if characters else "Words"} after "{followers}"'
    heights = [(row.ngram, row.times) for row in table]
    if not table:
        note(f"{title}: the corpus has none")
    elif chart:
        write_chart(chart, title, heights)
    if bars:
        print_bar_chart(("ngram", "count"), heights, title=title)
    elif format is Format.TABLE:
        rows = [(row.ngram, row.times, 100 * row.share) for row in table]
        print_rows(("ngram", "count", "share %"), rows, format, title=title)
    else:
        print_rows(("ngram", "count", "share"), table, format)


@with_option_group
def evaluate(
    files: FilesArgument,
    corpus: Cleaning,
    model: WordModelOption = None,
    compare: Annotated[
        bool,
        typer.Option(
            "--compare",
            help="Train with every smoothing on part of the text, and test on the rest.",
        ),
    ] = False,
    train: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE",
            help="Train with every smoothing on this file, and test on all of the text.",
        ),
    ] = None,
    train_share: TrainShareOption = 0.7,
    order: OrderOption = 3,
    k: AddedOption = 1.0,
    typed_words: Annotated[
        int,
        typer.Option(min=1, metavar="N", help="Count the keystrokes saved on the first N words."),
    ] = 3000,
    format: FormatOption = Format.TABLE,
) -> None:
    """Measure a model, or compare the smoothings.

    It reports the perplexity, how often the next word is guessed, and the keystrokes saved.

    Example: langid-ngram words evaluate emma.txt --compare
    """
    if model and (compare or train):
        raise typer.BadParameter("--model goes with neither --compare nor --train")
    if not (compare or train):
        cleaning = Cleaning(pretokenized=corpus.pretokenized)
        if corpus.tokenizer() != cleaning.tokenizer() or corpus.exclude or (order, k) != (3, 1):
            raise typer.BadParameter(
                "a trained model has its own order and cleaning: add --compare"
            )
        named = open_model(model, verify=True) if model else None
        corpus.pretokenized |= bool(named and named.tables.tokenizer.pretokenized)
        test = list(sources.each_sentence(corpus.passages(files)))
        chosen = named or model_for(test)
        results = [(model or chosen.language, *evaluation.evaluate(chosen, test, typed_words))]
    else:
        if train:
            taught = list(map(running_text, corpus.passages(train)))
            test = list(sources.each_sentence(corpus.passages(files)))
        else:
            taught, test = sources.split(corpus.passages(files), train_share, corpus.seed)
        results = [
            (str(trained.smoothing), *evaluation.evaluate(trained, test, typed_words))
            for trained in _each_smoothing(taught, corpus, order, k)
        ]
    if format is Format.TABLE:
        print_rows(("model", *_HEADINGS), results, format)
    else:
        rows = [[None if value == math.inf else value for value in row] for row in results]
        print_rows(("model", *evaluation.Evaluation._fields), rows, format)


def _each_smoothing(
    passages: Sequence[str], corpus: Cleaning, order: int, k: float
) -> Iterator[WordModel]:
    from langid_ngram.words.training import train

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for smoothing in Smoothing:
            yield train(
                passages,
                Path(folder, smoothing),
                order=order,
                smoothing=smoothing,
                k=k,
                tokenizer=corpus.tokenizer(),
                exclude=corpus.excluded(),
            )

"""The word commands that write files."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from langid_ngram.cli.options import FilesArgument, local_option
from langid_ngram.cli.output import note
from langid_ngram.cli.reading import with_option_group
from langid_ngram.cli.words.options import (
    AddedOption,
    Cleaning,
    OrderOption,
    Reading,
    SmoothingOption,
    TrainShareOption,
    WordModelOption,
    check_model_is_kept,
    open_model,
)
from langid_ngram.errors import InputError
from langid_ngram.files.atomic import atomic_write
from langid_ngram.files.locating import locate
from langid_ngram.files.places import STANDARD_OUT
from langid_ngram.words import Smoothing, Tokenizer, WordModel, sources
from langid_ngram.words.inputs.openings import is_arpa, peeked
from langid_ngram.words.reports.arpa import write_arpa


@with_option_group
def train(
    files: FilesArgument,
    output: Annotated[
        Path, local_option("--output", "-o", metavar="MODEL", help="The model file to write.")
    ],
    corpus: Cleaning,
    order: OrderOption = 3,
    smoothing: SmoothingOption = Smoothing.KNESER_NEY,
    k: AddedOption = 1.0,
) -> None:
    """Train a word model.

    The files are texts, or lists of words with counts. An ARPA file is converted instead.

    Example: langid-ngram words train emma.txt --order 4 --output emma.model
    """
    from langid_ngram.words import training
    from langid_ngram.words.build.importing import import_arpa

    source, options, tokenizer = locate(files[0]), corpus.read_options(), corpus.tokenizer()
    if len(files) == 1 and is_arpa(peeked(source, options)):
        is_cleaned = replace(tokenizer, language=None, pretokenized=False) != Tokenizer()
        is_trained = (order, smoothing, k, corpus.sample) != (3, Smoothing.KNESER_NEY, 1, 1)
        if is_cleaned or is_trained or corpus.exclude:
            raise typer.BadParameter("an ARPA model has its own order, smoothing and words")
        import_arpa(source, output, language=tokenizer.language, options=options)
        model = WordModel(output)
    else:
        model = training.train(
            corpus.passages(files),
            output,
            order=order,
            smoothing=smoothing,
            k=k,
            tokenizer=tokenizer,
            exclude=corpus.excluded(),
        )
        if model.order < order:
            note("Lists of words give no context, so the order is 1: add some text for more")
    counts = enumerate(model.tables.trie.counts(), 1)
    note(f"Wrote {output}: {', '.join(f'{count:,} {n}-grams' for n, count in counts)}")


@with_option_group
def split(
    files: FilesArgument,
    output: Annotated[
        Path,
        local_option(
            "--output",
            "-o",
            metavar="FOLDER",
            help="The folder to write train.txt and test.txt in.",
        ),
    ],
    corpus: Reading,
    train_share: TrainShareOption = 0.7,
) -> None:
    """Split a corpus at random into a training and a test file.

    Both have a sentence on each line.

    Example: langid-ngram words split tweets/ --column text --seed 1 --output parts
    """
    targets = output / "train.txt", output / "test.txt"
    for target in targets:
        if target.exists():
            raise InputError(f"{target} exists: remove it, or choose another output")
    parts = sources.split(corpus.passages(files), train_share, corpus.seed)
    with atomic_write(targets[0]) as first, atomic_write(targets[1]) as second:
        for stream, part in zip((first, second), parts, strict=True):
            stream.writelines(f"{sentence}\n".encode("utf-8", "replace") for sentence in part)
    note(f"Wrote {len(parts[0]):,} sentences to {targets[0]} and {len(parts[1]):,} to {targets[1]}")


def export(
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="The ARPA file to write.")
    ],
    model: WordModelOption = None,
) -> None:
    """Write a model as ARPA text, for KenLM and other toolkits.

    Example: langid-ngram words export --model emma.model --output emma.arpa
    """
    chosen = open_model(model, verify=True)
    check_model_is_kept(chosen, locate(output, STANDARD_OUT))
    write_arpa(chosen, output)
    note(f"Wrote {output}")

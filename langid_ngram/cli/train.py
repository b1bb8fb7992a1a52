"""`train`: all three models from a folder of texts."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from langid_ngram.cli.options import REPORT_FOLDER, TRAINING_FOLDER, local_option
from langid_ngram.cli.output import note
from langid_ngram.cli.progress import progress
from langid_ngram.cli.reading import LabelledOptions, with_option_group
from langid_ngram.tags import language_name
from langid_ngram.visible import visible

_SAMPLE = "input/sentences.txt"


@with_option_group
def train(
    source: LabelledOptions,
    texts: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DIR|FILE]...",
            help=f"A folder of texts, or a labelled file. Default: {TRAINING_FOLDER}.",
        ),
    ] = None,
    output: Annotated[
        Path, local_option("--output", "-o", metavar="MODEL", help="The model file to write.")
    ] = REPORT_FOLDER / "trained.model",
    extend: Annotated[
        bool,
        typer.Option(
            "--extend", help="Start from the bundled models, and add these texts to them."
        ),
    ] = False,
    model: Annotated[
        Path | None,
        local_option(
            "--model", "-m", metavar="PATH", help="With --extend, start from this model instead."
        ),
    ] = None,
) -> None:
    """Train all three models on your own texts.

    In a folder, French texts are named DIR/fr/NAME.txt or DIR/fr-NAME.txt. A name that ends in
    .counts.tsv is a list of words with counts, and one that ends in .ranks.txt is a list of words,
    commonest first. A labelled file has a language tag, a tab and a text on each line, or any
    other layout that `evaluate` reads.

    Example: langid-ngram train training_texts --output mine.model
    """
    from langid_ngram.training import train as training

    if model and not extend:
        raise typer.BadParameter(
            "it names the model to start from, so it needs --extend.", param_hint="--model"
        )
    with progress() as report:
        languages = training.train(
            texts or TRAINING_FOLDER,
            output,
            extend=extend,
            base=model,
            options=source.read_options(),
            notify=note,
            report=report,
        )
    names = ", ".join(f"{language_name(code)} ({code})" for code in languages)
    megabytes = output.stat().st_size / 1e6
    print(visible(f"{'Added' if extend else 'Trained on'} {names}: {output}, {megabytes:.1f} MB"))
    # Windows' shells do not read single quotes.
    quoted = f'"{output}"' if os.name == "nt" else shlex.quote(str(output))
    print("Use it with:")
    job = f"classify {_SAMPLE}" if os.path.exists(_SAMPLE) else 'explain "Your text here"'
    print(visible(f"  langid-ngram {job} --model {quoted}"))

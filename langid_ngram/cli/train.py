"""`train`: all three models from a folder of texts."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from langid_ngram.cli.options import REPORT_FOLDER, TRAINING_FOLDER, EncodingOption
from langid_ngram.cli.progress import progress
from langid_ngram.tags import language_name
from langid_ngram.visible import visible

_SAMPLE = "input/sentences.txt"


def train(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A folder for each language: DIR/fr/novel.txt.")
    ] = TRAINING_FOLDER,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")
    ] = REPORT_FOLDER / "trained.model",
    extend: Annotated[
        bool, typer.Option("--extend", help="Add the folder's text to the bundled models.")
    ] = False,
    model: Annotated[
        Path | None,
        typer.Option("--model", "-m", metavar="PATH", help="With --extend, add to this model."),
    ] = None,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Train all three models on your own texts.

    Each language's folder holds any number of NAME.txt (text), NAME.counts.tsv (words and counts)
    and NAME.ranks.txt (words, commonest first), plain or compressed as .gz, .bz2 or .xz.

    Example: langid-ngram train training_texts --output mine.model
    """
    from langid_ngram.training import train as training

    if model and not extend:
        raise typer.BadParameter(
            "it names the model to start from, so it needs --extend.", param_hint="--model"
        )
    with progress() as report:
        languages = training.train(
            folder, output, extend=extend, base=model, encoding=encoding, report=report
        )
    names = ", ".join(f"{language_name(code)} ({code})" for code in languages)
    megabytes = output.stat().st_size / 1e6
    print(visible(f"{'Added' if extend else 'Trained on'} {names}: {output}, {megabytes:.1f} MB"))
    # Windows' shells do not read single quotes.
    quoted = f'"{output}"' if os.name == "nt" else shlex.quote(str(output))
    print("Use it with:")
    job = f"classify {_SAMPLE}" if os.path.exists(_SAMPLE) else 'explain "Your text here"'
    print(visible(f"  langid-ngram {job} --model {quoted}"))

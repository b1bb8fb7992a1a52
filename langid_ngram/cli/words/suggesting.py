"""The word commands that help with one word: `suggest` and `correct`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from langid_ngram.cli.options import FormatOption, local_option
from langid_ngram.cli.output import Format, note, print_rows
from langid_ngram.cli.words.options import PlacesOption, WordModelOption, as_finished, open_model
from langid_ngram.cli.words.prompt import run_prompt
from langid_ngram.visible import visible
from langid_ngram.words import BUNDLED_LANGUAGES, WordModel, follow_language
from langid_ngram.words.languages import no_model_for


def suggest(
    text: Annotated[
        str | None, typer.Argument(help="What is typed so far. Without it, a prompt starts.")
    ] = None,
    model: WordModelOption = None,
    top: PlacesOption = 3,
    session: Annotated[
        Path | None,
        local_option(metavar="FILE", help="A writer's session, to which the prompt adds."),
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Suggest the next word, or the rest of the one being typed.

    A text that ends with a space gets the next word.

    Example: langid-ngram words suggest "thank you very "
    """
    if text is None:
        run_prompt(model, top, session)
        return
    words = []
    if chosen := _model_for(model, text):
        writer = chosen.session()
        if session:
            writer.load(session)
        words = writer.suggest(text, top)
    _print_ranking("suggestion", words, format)


def correct(
    words: Annotated[
        list[str], typer.Argument(metavar="WORD...", help="A word, after its context if any.")
    ],
    model: WordModelOption = None,
    top: PlacesOption = 3,
    format: FormatOption = Format.TABLE,
) -> None:
    """List what a misspelt word may have been meant as.

    Example: langid-ngram words correct fisrt
    """
    text = " ".join(words)
    chosen = _model_for(model, text)
    corrections = chosen.correct(text, top) if chosen else []
    if chosen and not corrections:
        note("No known word is near that one.")
    _print_ranking("correction", corrections, format)


def _model_for(name: str | None, text: str) -> WordModel | None:
    """The named model, or else the bundled one for the text. If there is none, it says so."""
    if name:
        return open_model(name)
    language = follow_language(as_finished(text))
    if language in BUNDLED_LANGUAGES:
        return open_model(language)
    note(no_model_for(language))
    return None


def _print_ranking(column: str, words: list[str], format: Format) -> None:
    if format is Format.TABLE:
        sys.stdout.writelines(f"{visible(word)}\n" for word in words)
    else:
        print_rows(("rank", column), enumerate(words, 1), format)

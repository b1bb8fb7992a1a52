"""The word commands that ask a model."""

from itertools import islice
from typing import Annotated

import typer

from langid_ngram.cli.options import FormatOption
from langid_ngram.cli.output import Format, note, print_rows
from langid_ngram.cli.words.options import PlacesOption, WordModelOption, open_model
from langid_ngram.errors import InputError
from langid_ngram.visible import visible
from langid_ngram.words.followers import phrase_words


def followers(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="A word or a phrase.")],
    model: WordModelOption = None,
    top: PlacesOption = 10,
    format: FormatOption = Format.TABLE,
) -> None:
    """List the words that most often follow a word or a phrase.

    Example: langid-ngram words followers thank you
    """
    phrase = " ".join(words)
    chosen = open_model(model, phrase)
    if chosen.order == 1:
        raise InputError("a model of order 1 does not know what follows a word")
    if len(known := phrase_words(chosen.tables, phrase)) >= chosen.order:
        phrase = " ".join(known[1 - chosen.order :])
        note(f'A model of order {chosen.order} knows only what follows "{phrase}".')
    found = chosen.followers(" ".join(words), top)
    if not found:
        note(f'The model has seen nothing after "{phrase}".')
    print_rows(("word", "share"), found, format)


def generate(
    start: Annotated[str, typer.Argument(help="The words that each sentence starts with.")] = "",
    model: WordModelOption = None,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The same seed gives the same text.")
    ] = None,
    sentences: Annotated[
        int, typer.Option(min=1, max=10**6, metavar="N", help="The number of sentences.")
    ] = 1,
    most_words: Annotated[
        int,
        typer.Option(min=1, max=10**4, metavar="N", help="Stop a sentence after this many words."),
    ] = 50,
    temperature: Annotated[
        float,
        typer.Option(metavar="T", help="Below 1 favours likely words, and above 1 rare ones."),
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

"""Options of several word commands."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import islice
from typing import Annotated

import typer

from langid_ngram.cli.options import local_option
from langid_ngram.cli.output import note
from langid_ngram.cli.reading import COLUMN_HELP, TextOptions
from langid_ngram.files.options import ReadOptions
from langid_ngram.files.places import Stream, local
from langid_ngram.files.protecting import check_no_input_is_written
from langid_ngram.files.text import read_text
from langid_ngram.tags import canonical_tag, parse_tag
from langid_ngram.words import BUNDLED_LANGUAGES, Smoothing, Tokenizer, WordModel, pick_language
from langid_ngram.words.languages import text_language
from langid_ngram.words.sources import read_corpus, sample

TELLING_TEXTS = 20

_LANGUAGES = ", ".join(BUNDLED_LANGUAGES)


def _flag(name: str, help: str) -> object:
    return typer.Option(name, help=help)


WordModelOption = Annotated[
    str | None,
    local_option(
        "--model",
        "-m",
        metavar="PATH",
        help=f"A word model, an ARPA file, or a bundled language ({_LANGUAGES}). "
        "Default: the text's language, or else English.",
    ),
]
PlacesOption = Annotated[
    int, typer.Option("--top", "-k", metavar="K", help="The number of words to list.")
]
OrderOption = Annotated[
    int, typer.Option("--order", "-n", metavar="N", help="The length of the n-grams, from 1 to 5.")
]
SmoothingOption = Annotated[
    Smoothing,
    typer.Option(
        case_sensitive=False, metavar="NAME", help=f"The smoothing method: {', '.join(Smoothing)}."
    ),
]
AddedOption = Annotated[
    float,
    typer.Option("--k", metavar="K", help="The number that add-k smoothing adds to every count."),
]
TrainShareOption = Annotated[
    float, typer.Option(metavar="SHARE", help="The share of the sentences to train on.")
]


@dataclass
class SourceOptions(TextOptions):
    """How the word commands read files."""

    column: Annotated[
        list[str] | None,
        typer.Option("--column", "--field", "-c", metavar="NAME", help=COLUMN_HELP),
    ] = None
    wrapped: Annotated[
        bool | None,
        typer.Option(
            help="Whether sentences run on over the ends of lines. By default this is detected.",
            show_default=False,
        ),
    ] = None

    def read(
        self, files: Sequence[str], *, pretokenized: bool, counts: bool | None
    ) -> Iterator[str]:
        if pretokenized and self.wrapped:
            raise typer.BadParameter(
                "pretokenized text has a sentence a line, so it is not --wrapped"
            )
        options = self.read_options()
        return read_corpus(
            files,
            pretokenized=pretokenized,
            wrapped=self.wrapped,
            counts=counts,
            options=options,
            notify=note,
        )


@dataclass
class Reading(SourceOptions):
    """How a corpus is read."""

    pretokenized: Annotated[
        bool,
        _flag(
            "--pretokenized", "Take each line as a sentence, split it at spaces, and keep its case."
        ),
    ] = False
    counts: Annotated[
        bool | None,
        typer.Option(
            help="Whether the files list words with counts. By default this is detected.",
            show_default=False,
        ),
    ] = None
    sample: Annotated[
        float, typer.Option(metavar="SHARE", help="Take this share of the sentences, at random.")
    ] = 1.0
    seed: Annotated[
        int, typer.Option(metavar="N", help="The same seed gives the same random choices.")
    ] = 0

    def passages(self, files: Sequence[str]) -> Iterator[str]:
        if self.counts and self.column:
            raise typer.BadParameter("give --column or --counts, not both")
        passages = self.read(files, pretokenized=self.pretokenized, counts=self.counts)
        return passages if self.sample == 1 else sample(passages, self.sample, self.seed)


@dataclass
class Cleaning(Reading):
    """How it is read, and what is left out of it."""

    language: Annotated[
        str | None,
        typer.Option(
            metavar="TAG",
            help="The text's language, for its casing and stop words. By default it is detected.",
        ),
    ] = None
    drop_punctuation: Annotated[bool, _flag("--drop-punctuation", "Leave punctuation out.")] = False
    drop_links: Annotated[bool, _flag("--drop-links", "Leave out web and mail addresses.")] = False
    drop_numbers: Annotated[bool, _flag("--drop-numbers", "Leave numbers out.")] = False
    drop_handles: Annotated[bool, _flag("--drop-handles", "Leave @handles out.")] = False
    drop_emoji: Annotated[bool, _flag("--drop-emoji", "Leave emoji out.")] = False
    drop_stop_words: Annotated[
        bool, _flag("--drop-stop-words", f"Leave out common words such as 'the' ({_LANGUAGES}).")
    ] = False
    drop_profanity: Annotated[
        bool, _flag("--drop-profanity", f"Leave out obscenities and slurs ({_LANGUAGES}).")
    ] = False
    expand_contractions: Annotated[
        bool, _flag("--expand-contractions", "Read English don't as do not.")
    ] = False
    exclude: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help="Leave out the words that this file lists. Can be repeated."
        ),
    ] = None

    def tokenizer(self) -> Tokenizer:
        settings = {field.name: getattr(self, field.name) for field in fields(Tokenizer)}
        if self.language:
            settings["language"] = parse_tag(canonical_tag(self.language))[0]
        return Tokenizer(**settings)

    def excluded(self) -> list[str]:
        options = ReadOptions(encoding=self.encoding)
        entries = [one for file in self.exclude or () for one in read_text(file, options).split()]
        # Commas and quotes may separate the words, as a spreadsheet saves them, or be listed.
        return [
            word
            for entry in entries
            for word in entry.replace(",", " ").replace(";", " ").replace('"', " ").split()
            or [entry]
        ]


def model_for(texts: Iterable[str]) -> WordModel:
    """The bundled model for the language in which they open."""
    return open_model(text_language(" ".join(islice(filter(str.strip, texts), TELLING_TEXTS))))


def check_model_is_kept(model: WordModel, target: Stream) -> None:
    check_no_input_is_written([local(model.tables.file.path)], [target])


def as_finished(text: str) -> str:
    """One answer cannot flicker, so an unfinished word may tell the language if it is not alone."""
    return f"{text} " if " " in text else text


def open_model(name: str | None, text: str = "", *, verify: bool = False) -> WordModel:
    """The named model, or else the bundled one for the text."""
    model = WordModel.load(name or pick_language(as_finished(text)))
    if verify and not model.tables.file.is_verified:
        model.tables.file.verify()
    return model

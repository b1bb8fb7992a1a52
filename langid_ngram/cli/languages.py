"""`languages`: what each model knows."""

from collections.abc import Container
from pathlib import Path
from typing import Annotated

import typer

from langid_ngram.cli.options import FormatOption, LanguagesOption, ModelOption, as_typed
from langid_ngram.cli.output import Format, Row, note, print_rows
from langid_ngram.cli.search import search
from langid_ngram.errors import InputError
from langid_ngram.full.model import FullModel
from langid_ngram.full.varieties import by_language
from langid_ngram.letters.counts import LetterCounts
from langid_ngram.modelfile import DATA_FOLDER, WORDS, ModelFile
from langid_ngram.tags import language_name


def languages(
    query: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SEARCH]...",
            show_default=False,
            help="A tag, or part of a language's or script's name. Case and accents are ignored.",
        ),
    ] = None,
    languages: LanguagesOption = None,
    model: ModelOption = None,
    format: FormatOption = Format.TABLE,
    verify: Annotated[
        bool, typer.Option("--verify", help="First check every byte of the model files.")
    ] = False,
) -> None:
    """List or search the languages that the models know.

    The list also says how many words each language was trained on.

    \b
    Examples:
      langid-ngram languages quechua
      langid-ngram languages cyrillic
      langid-ngram languages --verify
    """
    full, letters = FullModel(model), LetterCounts(model)
    words = {} if model else {path.stem: path for path in Path(DATA_FOLDER).glob("words/*.model")}
    if verify:
        files = [full.file, letters.file, *(ModelFile(path, WORDS) for path in words.values())]
        for path, file in sorted({file.path: file for file in files}.items()):
            file.verify()
            note(f"{path} is intact")
    varieties = by_language(full.varieties if languages is None else sorted(full.select(languages)))
    typed = as_typed(" ".join(query or ()))
    codes = search(typed, varieties) if query else list(varieties)
    if not codes:
        raise InputError(f"no language of this model fits {typed!r}: try a part of its name")
    known: dict[str, Container[str]] = {
        "unigram": letters.languages,
        "bigram": letters.languages,
        "full": varieties,
        "words": words,
    }
    amounts = full.amounts()

    def row(code: str) -> Row:
        scripts = [variety.script for variety in varieties[code]]
        models = [name for name in known if code in known[name]]
        counts = [amounts[variety] for variety in varieties[code] if variety in amounts]
        running, distinct = map(sum, zip(*counts, strict=True)) if counts else (None, None)
        return code, language_name(code), scripts, models, distinct, running

    columns = ["language", "name", "scripts", "models", "distinct_words", "running_words"]
    print_rows(columns, list(map(row, codes)), format)
    if format is Format.TABLE:
        print(
            f"\nThe full model knows {len(full.languages):,} languages, and the letter models "
            f"{len(letters.languages)}.\nWithout --languages, the letter models choose among "
            f"{', '.join(letters.default_candidates) or 'none'}."
        )
        print(
            "Running words are those of the texts: a word list adds only distinct ones."
            if amounts
            else "This model does not record how much text it was trained on."
        )

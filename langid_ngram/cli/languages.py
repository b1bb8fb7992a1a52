"""`languages`: what each model knows."""

from typing import Annotated

import typer

from langid_ngram.cli.options import FormatOption, LanguagesOption, ModelOption
from langid_ngram.cli.output import Format, note, print_rows
from langid_ngram.full.model import FullModel
from langid_ngram.letters.counts import LetterCounts
from langid_ngram.tags import language_name


def languages(
    languages: LanguagesOption = None,
    model: ModelOption = None,
    format: FormatOption = Format.TABLE,
    verify: Annotated[
        bool, typer.Option("--verify", help="First check every byte of the model files.")
    ] = False,
) -> None:
    """List the languages that each model knows.

    Example: langid-ngram languages --verify
    """
    full, letters = FullModel(model), LetterCounts(model)
    if verify:
        for path, file in {file.path: file for file in (full.file, letters.file)}.items():
            file.verify()
            note(f"{path} is intact")
    scripts: dict[str, list[str]] = {}
    for code, script in full.varieties if languages is None else sorted(full.select(languages)):
        scripts.setdefault(code, []).append(script)
    rows = [(code, language_name(code), scripts[code], _models(code, letters)) for code in scripts]
    print_rows(["language", "name", "scripts", "models"], rows, format)
    if format is Format.TABLE:
        print(
            f"\nThe full model knows {len(full.languages)} languages, and the letter models "
            f"{len(letters.languages)}.\nWithout --languages, the letter models choose among "
            f"{', '.join(letters.default_candidates) or 'none'}."
        )


def _models(language: str, letters: LetterCounts) -> list[str]:
    return ["unigram", "bigram", "full"] if language in letters.languages else ["full"]

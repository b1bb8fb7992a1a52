"""`languages`: what each model knows."""

from collections.abc import Container
from pathlib import Path
from typing import Annotated

import typer

from langid_ngram.cli.options import FormatOption, LanguagesOption, ModelOption
from langid_ngram.cli.output import Format, note, print_rows
from langid_ngram.full.model import FullModel
from langid_ngram.letters.counts import LetterCounts
from langid_ngram.modelfile import DATA_FOLDER, WORDS, ModelFile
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
    words = {} if model else {path.stem: path for path in Path(DATA_FOLDER).glob("words/*.model")}
    if verify:
        files = [full.file, letters.file, *(ModelFile(path, WORDS) for path in words.values())]
        for path, file in sorted({file.path: file for file in files}.items()):
            file.verify()
            note(f"{path} is intact")
    scripts: dict[str, list[str]] = {}
    for code, script in full.varieties if languages is None else sorted(full.select(languages)):
        scripts.setdefault(code, []).append(script)
    known: dict[str, Container[str]] = {
        "unigram": letters.languages,
        "bigram": letters.languages,
        "full": scripts,
        "words": words,
    }
    rows = [
        (code, language_name(code), scripts[code], [name for name in known if code in known[name]])
        for code in scripts
    ]
    print_rows(["language", "name", "scripts", "models"], rows, format)
    if format is Format.TABLE:
        print(
            f"\nThe full model knows {len(full.languages)} languages, and the letter models "
            f"{len(letters.languages)}.\nWithout --languages, the letter models choose among "
            f"{', '.join(letters.default_candidates) or 'none'}."
        )

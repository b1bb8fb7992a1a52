"""Trains all three models from a folder, into one file."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from langid_ngram.corpus.folder import Source, find_sources
from langid_ngram.errors import InputError
from langid_ngram.files.text import StrPath
from langid_ngram.full.model import FullModel
from langid_ngram.letters.counts import LetterCounts
from langid_ngram.letters.training import letter_sections
from langid_ngram.modelfile import DATA_FOLDER, IDENTIFIER, check_replaceable, write_model
from langid_ngram.tags import language_name, parse_tag
from langid_ngram.training.build import full_sections
from langid_ngram.training.extend import extended_sections


def train(
    folder: StrPath,
    output: StrPath,
    *,
    extend: bool = False,
    base: StrPath | None = None,
    encoding: str = "utf-8",
    report: Callable[[str, int, int], None] | None = None,
) -> list[str]:
    """Write the model, and return the codes of the languages that the folder gave it.

    With `extend` the model starts from `base`, which by default is the bundled models.
    """
    sources = find_sources(folder, encoding)
    languages = sorted({parse_tag(source.tag)[0] for source in sources})
    if len(languages) < 2 and not extend:
        name = language_name(languages[0])
        raise InputError(
            f"{os.fspath(folder)} has only {name}, and its model would call everything {name}: "
            "add another language's folder, or use --extend to add it to the bundled model"
        )
    _check_not_empty(sources)
    _check_output(Path(output))
    full_base, letters_base = (FullModel(base), LetterCounts(base)) if extend else (None, None)
    if full_base:
        full_base.file.verify()  # The new file's checksums would vouch for any damage.
    letters = letter_sections(sources, base=letters_base, report=report)
    if full_base:
        full = extended_sections(full_base, sources, report=report)
    else:
        full = full_sections(sources, report=report)
    write_model(output, IDENTIFIER, {**full, **letters})
    return languages


def _check_not_empty(sources: Sequence[Source]) -> None:
    for source in sources:
        if not any(any(map(str.isalpha, block)) for block in source.blocks()):
            raise InputError(f"{source.path} has no words: put text in it, or remove it")


def _check_output(output: Path) -> None:
    """Fail now, not after minutes of training."""
    check_replaceable(output, IDENTIFIER)
    target = output.resolve()
    if target.is_relative_to(Path(DATA_FOLDER).resolve()):
        raise InputError(f"{output} is among the bundled models: choose another --output")
    folder = next(parent for parent in target.parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"cannot write in {folder}: choose another --output")

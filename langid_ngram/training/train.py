"""Trains all three models from texts, into one file."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from langid_ngram.corpus.gathering import training_sources
from langid_ngram.corpus.source import Source
from langid_ngram.errors import InputError
from langid_ngram.files.options import ReadOptions
from langid_ngram.files.places import StrPath
from langid_ngram.files.reading import Notify, log_warning
from langid_ngram.files.text import PLAIN
from langid_ngram.full.model import FullModel
from langid_ngram.letters.counts import LetterCounts
from langid_ngram.letters.training import letter_sections
from langid_ngram.modelfile import DATA_FOLDER, IDENTIFIER, check_replaceable, write_model
from langid_ngram.tags import language_name, parse_tag
from langid_ngram.training.build import full_sections
from langid_ngram.training.counting import without_words
from langid_ngram.training.extend import extended_sections


def train(
    texts: StrPath | Sequence[StrPath],
    output: StrPath,
    *,
    extend: bool = False,
    base: StrPath | None = None,
    options: ReadOptions = PLAIN,
    notify: Notify = log_warning,
    report: Callable[[str, int, int], None] | None = None,
) -> list[str]:
    """Write the model, and return the codes of the languages that the texts gave it.

    `texts` are training folders or labelled files. With `extend` the model starts from
    `base`, which by default is the bundled models.
    """
    arguments = [texts] if isinstance(texts, (str, os.PathLike)) else texts
    _check_output(Path(output))
    with training_sources(arguments, options, notify) as sources:
        return _train(os.fspath(arguments[0]), sources, output, extend, base, report)


def _train(
    origin: str,
    sources: Sequence[Source],
    output: StrPath,
    extend: bool,
    base: StrPath | None,
    report: Callable[[str, int, int], None] | None,
) -> list[str]:
    languages = sorted({parse_tag(source.tag)[0] for source in sources})
    if len(languages) < 2 and not extend:
        name = language_name(languages[0])
        raise InputError(
            f"{origin} has only {name}, and its model would call everything {name}: "
            "add another language's text, or use --extend to add it to the bundled model"
        )
    _check_not_empty(sources)
    full_base, letters_base = (FullModel(base), LetterCounts(base)) if extend else (None, None)
    if full_base and not full_base.file.is_verified:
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
            raise without_words(source)


def _check_output(output: Path) -> None:
    """Fail now, not after minutes of training."""
    check_replaceable(output, IDENTIFIER)
    target = output.resolve()
    if target.is_relative_to(Path(DATA_FOLDER).resolve()):
        raise InputError(f"{output} is among the bundled models: choose another --output")
    folder = next(parent for parent in target.parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"cannot write in {folder}: choose another --output")

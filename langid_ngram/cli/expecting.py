"""--hint, --priors and --min-confidence: what a user expects of each language."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from langid_ngram.cli.options import as_typed
from langid_ngram.errors import InputError
from langid_ngram.files.locating import locate
from langid_ngram.files.places import STANDARD_NAME, Stream, local
from langid_ngram.full.model import FullModel
from langid_ngram.full.thresholds import OTHER_LANGUAGES, least_confidences
from langid_ngram.full.weights import Weigher, hinted_tags
from langid_ngram.tags import code_for, unknown_language

if TYPE_CHECKING:
    from langid_ngram.files.numbers import Quantity

HintOption = Annotated[
    str | None,
    typer.Option(
        "--hint",
        metavar="TAGS",
        help="A language that you expect, which settles a short text. Give a tag such as pt-BR, "
        "or an Accept-Language header.",
    ),
]
PriorsOption = Annotated[
    str | None,
    typer.Option(
        "--priors",
        metavar="WEIGHTS",
        help="How common each language is. Give weights such as en=8,fr=2, or a file that holds "
        "the output of `detect --summary`.",
    ),
]

_LONGEST_CODE = 3
_BARE_NUMBER = re.compile(r"\s*[\d.]+%?\s*")


def checked_hint(hint: str | None, model: Path | None) -> str | None:
    """The library passes over a hint that it cannot use, but one that is typed is a slip."""
    if hint is None:
        return None
    hint, full = as_typed(hint), FullModel(model)
    if Weigher(full.classes).hint(hint):
        return hint
    if not (tags := hinted_tags(hint)):
        raise InputError("--hint names no language: give it a tag, such as pt-BR")
    raise InputError(f"--hint: {unknown_language(tags[0][0], full.languages)}")


def checked_priors(argument: str | None, model: Path | None) -> dict[str, float] | None:
    if argument is None:
        return None
    from langid_ngram.files.numbers import WEIGHT

    name, priors = _by_language("--priors", argument, WEIGHT)
    weigher = Weigher(FullModel(model).classes)
    try:
        weights = weigher.priors(priors)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    if not any(weight for _, weight in weights):
        raise InputError(f"{name} gives no language a weight above 0")
    return priors


def checked_thresholds(argument: str | None, model: Path | None) -> dict[str, float]:
    """As `Detector` takes them. Empty if they would let everything pass."""
    if argument is None:
        return {}
    try:
        number = float(argument)
    except ValueError:
        return _thresholds_by_language(argument, model)
    if not 0 <= number <= 1:
        raise typer.BadParameter(f"--min-confidence must be from 0 to 1, not {argument}")
    return {OTHER_LANGUAGES: number} if number else {}


def option_files(model: Path | None, *numbers: str | None) -> list[Stream]:
    """The model, and the files of --priors or --min-confidence. No output may replace them."""
    files = [locate(argument) for argument in numbers if argument and _names_file(argument)]
    return [*files, local(os.fspath(model))] if model else files


def _names_file(argument: str) -> bool:
    return os.path.exists(argument) or bool(re.search(r"[/\\]|\.[A-Za-z]{2,}$", argument))


def _thresholds_by_language(argument: str, model: Path | None) -> dict[str, float]:
    from langid_ngram.files.numbers import THRESHOLD

    if not (os.path.exists(argument) or re.search(r"[/\\{]", argument)):
        if re.search(r"(?<![.\d])\d,\d+(?![.\d])", argument):
            raise typer.BadParameter("--min-confidence takes a point, not a comma, as in 0.9")
        parts = re.split("[,;]", argument)
        argument = ",".join(
            f"{OTHER_LANGUAGES}={part}" if _BARE_NUMBER.fullmatch(part) else part for part in parts
        )
    name, thresholds = _by_language("--min-confidence", argument, THRESHOLD)
    try:
        is_any = any(least_confidences(thresholds, FullModel(model).classes))
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    return thresholds if is_any else {}


def _by_language(option: str, argument: str, quantity: "Quantity") -> tuple[str, dict[str, float]]:
    """What to call them in a message, and the numbers by tag."""
    from langid_ngram.files.numbers import add_number, read_numbers, typed_numbers

    if argument == STANDARD_NAME:
        raise InputError(
            f"{option} cannot read standard input: save the {quantity.noun}s in a file"
        )
    if _names_file(argument):
        source = locate(argument)
        name, written = str(source), read_numbers(source, quantity)
    else:
        name, written = option, typed_numbers(as_typed(argument), option, quantity)
    numbers: dict[str, float] = {}
    for label, number in written.items():
        tag = (len(label) > _LONGEST_CODE and code_for(label)) or label  # `Ga` is also a name.
        add_number(numbers, tag, number, quantity, name)
    return name, numbers

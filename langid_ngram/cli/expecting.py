"""--hint and --priors: the languages that a user expects."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from langid_ngram.cli.options import as_typed
from langid_ngram.errors import InputError
from langid_ngram.files.locating import locate
from langid_ngram.files.places import STANDARD_NAME
from langid_ngram.full.model import FullModel
from langid_ngram.full.weights import Weigher, hinted_tags
from langid_ngram.tags import code_for, unknown_language

HintOption = Annotated[
    str | None,
    typer.Option(
        "--hint",
        metavar="TAGS",
        help="A likely language, which settles short texts: pt-BR, or an Accept-Language header.",
    ),
]
PriorsOption = Annotated[
    str | None,
    typer.Option(
        "--priors",
        metavar="WEIGHTS",
        help="How common each language is: en=8,fr=2, or a file such as `detect --summary` prints.",
    ),
]

_LONGEST_CODE = 3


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
    from langid_ngram.files.priors import read_priors, typed_priors

    if argument == STANDARD_NAME:
        raise InputError("--priors cannot read standard input: save the weights in a file")
    is_file = os.path.exists(argument) or re.search(r"[/\\]|\.[A-Za-z]{2,}$", argument)
    name = str(source := locate(argument)) if is_file else "--priors"
    written = read_priors(source) if is_file else typed_priors(as_typed(argument), name)
    priors: dict[str, float] = {}
    for label, weight in written.items():
        tag = (len(label) > _LONGEST_CODE and code_for(label)) or label  # `Ga` is also a name.
        priors[tag] = priors.get(tag, 0) + weight
    weigher = Weigher(FullModel(model).classes)
    try:
        weights = weigher.priors(priors)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    if not any(weight for _, weight in weights):
        raise InputError(f"{name} gives no language a weight above 0")
    return priors

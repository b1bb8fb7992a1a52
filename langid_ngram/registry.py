"""Facts about languages and scripts. Importing this reads them, so only a first need does.

A row of data/languages.tsv may end early, and a cell that holds a list has commas. The columns:

    code            ISO 639-1, or else ISO 639-3
    name            in English
    script          the usual one, which a tag leaves out
    iso639_3        where it is not the code
    macrolanguage   the code that covers it. Indonesian and the two Norwegians stand alone.
    synonyms        other codes and whole tags that mean just the same
    merged          codes of single languages that go under this one, as `arb` does under `ar`
    other_names     and common slips, such as `jp`. They are suggested, and are not tags.
    familiar        whether a file's name or a title that starts so is likely to mean the language
"""

import os
from collections import namedtuple
from functools import cache

_DATA_FOLDER = os.path.join(os.path.dirname(__file__), "data")
_EMPTY_ROW = [""] * 8

Language = namedtuple(
    "Language", "name script iso639_3 macrolanguage synonyms merged other_names familiar"
)
UNLISTED = Language(*_EMPTY_ROW)


def _lines(name: str) -> list[str]:
    with open(os.path.join(_DATA_FOLDER, name), encoding="utf-8") as table:
        return table.read().splitlines()


def _languages() -> dict[str, Language]:
    rows = (line.split("\t") for line in _lines("languages.tsv")[1:])
    return {row[0]: Language._make(row[1:] + _EMPTY_ROW[len(row) - 1 :]) for row in rows}


def _by_each(column: str) -> dict[str, str]:
    place = Language._fields.index(column)
    cells = ((code, row[place]) for code, row in LANGUAGES.items() if row[place])
    return {item: code for code, cell in cells for item in cell.split(",")}


def _members() -> dict[str, list[str]]:
    members: dict[str, list[str]] = {}
    for code, language in LANGUAGES.items():
        if language.macrolanguage:
            members.setdefault(language.macrolanguage, []).append(code)
    return members


LANGUAGES = _languages()
MEMBERS = _members()
MERGED = _by_each("merged")
OWN_CODES = _by_each("iso639_3") | _by_each("synonyms") | MERGED  # Ours, for each other code.
SCRIPT_NAMES = dict(line.split("\t") for line in _lines("scripts.tsv"))
VARIANTS = frozenset(_lines("variants.txt"))  # The registered ones, such as `valencia`.


def names_of(code: str) -> list[str]:
    language = LANGUAGES.get(code, UNLISTED)
    return list(filter(None, [language.name, *language.other_names.split(",")]))


@cache
def codes_by_name() -> dict[str, str]:
    """In lower case. A name as short as Ga or Ese is left out, since it is another's code."""
    main = {row.name.lower(): code for code, row in LANGUAGES.items() if len(row.name) > 3}
    return {name.lower(): code for name, code in _by_each("other_names").items()} | main

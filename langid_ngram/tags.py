"""Language tags and names. The library imports this as it starts, so it imports little itself."""

from __future__ import annotations

import os

from langid_ngram.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

UNDETERMINED = "und"

_ALIASES = {"no": "nb", "fil": "tl", "iw": "he", "in": "id", "ji": "yi", "jw": "jv", "mo": "ro"}
_CHINESE_SCRIPTS = {"cn": "Hans", "sg": "Hans", "hk": "Hant", "mo": "Hant", "tw": "Hant"}
_NAMES_FILE = os.path.join(os.path.dirname(__file__), "data", "languages.tsv")
_names: dict[str, list[str]] = {}


def parse_tag(text: str) -> tuple[str, str | None]:
    """Split a tag into language and script. A region is dropped, unless it implies a script.

    What is not shaped like a tag comes back whole as the language, which no model knows.
    """
    cleaned = text.strip().lower()
    language, *subtags = cleaned.replace("_", "-").split("-")
    script = None
    if subtags and len(subtags[0]) == 4 and subtags[0].isascii() and subtags[0].isalpha():
        script = subtags.pop(0).title()
    if subtags and (len(subtags[0]) == 2 or subtags[0].isdigit()):
        region = subtags.pop(0)
        if language == "zh":
            script = script or _CHINESE_SCRIPTS.get(region)
    if subtags:
        return cleaned, None
    return _ALIASES.get(language, language), script


def is_language_code(text: str) -> bool:
    """Whether it has the shape of an ISO 639 code."""
    return 2 <= len(text) <= 3 and text.isascii() and text.isalpha()


def canonical_tag(text: str) -> str:
    """The one form of a tag that names new data: `fr`, `nb`, `zh-Hant`."""
    language, script = parse_tag(text)
    if language not in _all_names() and (code := code_for(language)):
        raise InputError(f"the tag of {language_name(code)} is {code}, not {text!r}")
    if not is_language_code(language) or language == UNDETERMINED:
        raise InputError(f"{text!r} is not a language tag, such as fr, ceb or sr-Latn")
    return f"{language}-{script}" if script else language


def split_tags(tags: str | Iterable[str]) -> list[str]:
    """The tags of "en,fr" or of a collection."""
    if isinstance(tags, str):
        return tags.replace(",", " ").replace(";", " ").split()
    return list(tags)


def language_name(code: str) -> str:
    """The English name of a language or tag, or the code itself if it has none."""
    names = _all_names()
    language, _, script = code.partition("-")
    if code in names:
        return names[code][0]
    return f"{names[language][0]} ({script})" if language in names else code


def unknown_language(tag: str, known: Iterable[str]) -> InputError:
    """The error for a tag that is not among `known`, with the nearest that is."""
    from difflib import get_close_matches

    codes = sorted(known)
    language = parse_tag(tag)[0]
    meant = language if language in codes else code_for(language)
    if meant not in codes:
        by_name = {
            name.lower(): code
            for code in codes
            for name in (*_all_names().get(code, ()), code)
            if name[:1].lower() == language[:1]  # A slip seldom changes the first letter.
        }
        nearest = get_close_matches(language, by_name, n=1, cutoff=0.6)
        meant = by_name[nearest[0]] if nearest else None
    named = f" ({language_name(language)})" if language in _all_names() else ""
    if meant:
        remedy = f"did you mean {meant} ({language_name(meant)})?"
    elif len(codes) <= 25:
        remedy = f"choose among {', '.join(codes)}"
    else:
        remedy = "`langid-ngram languages` lists those it knows"
    return InputError(f"unknown language {tag!r}{named} for this model: {remedy}")


def code_for(name: str) -> str | None:
    """The code of a language given by its English name or by another standard's code."""
    for code, names in _all_names().items():
        if name.lower() in map(str.lower, names):
            return code
    return None


def _all_names() -> dict[str, list[str]]:
    """For each tag: its name, then other codes that people type for it."""
    if not _names:
        with open(_NAMES_FILE, encoding="utf-8") as table:
            rows = [line.rstrip("\n").split("\t") for line in table]
        _names.update({code: names for code, *names in rows})
    return _names

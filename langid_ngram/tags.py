"""Language tags and names.

The library imports this as it starts, so each function imports `registry` only when it is called.
"""

from __future__ import annotations

from langid_ngram.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable, Sequence

UNDETERMINED = "und"

_FASTTEXT_PREFIX = "__label__"
_CHINESE_SCRIPTS = {"cn": "Hans", "sg": "Hans", "hk": "Hant", "mo": "Hant", "tw": "Hant"}
_HAN = ("Hani", "Hans", "Hant")
# Parts and styles of the scripts that answers name.
_WHOLE_SCRIPTS = {
    **dict.fromkeys(("Hira", "Hrkt", "Kana"), "Jpan"),
    **dict.fromkeys(("Latf", "Latg"), "Latn"),
    **dict.fromkeys(("Syre", "Syrj", "Syrn"), "Syrc"),
    "Aran": "Arab",
    "Cyrs": "Cyrl",
}
_WHOLE_SCRIPTS_OF = {("ja", "Hani"): "Jpan", ("ko", "Hang"): "Kore", ("ko", "Hani"): "Kore"}


def parse_tag(text: str, known: Container[str] = ()) -> tuple[str, str | None]:
    """Our code for a tag's language, and its script if it names or implies one.

    A code in `known` stays as it is, since an older model may hold `prs` beside `fa`. What is not
    shaped like a tag comes back whole as the language, which no model knows.
    """
    from langid_ngram.registry import OWN_CODES

    code, script, region = _subtags(text) or (text.strip().lower(), None, "")
    language = code if code in known else OWN_CODES.get(code, code)
    if script is None:
        return language, _CHINESE_SCRIPTS.get(region) if language == "zh" else None
    return language, _WHOLE_SCRIPTS_OF.get((language, script), _WHOLE_SCRIPTS.get(script, script))


def _subtags(text: str) -> tuple[str, str | None, str] | None:
    """The language as it is written, the script and the region, by the grammar of BCP 47."""
    from langid_ngram.registry import LANGUAGES, OWN_CODES, SCRIPT_NAMES, UNLISTED, VARIANTS

    cleaned = text.strip().lower()
    if cleaned in OWN_CODES:
        return cleaned, None, ""
    parts = cleaned.removeprefix(_FASTTEXT_PREFIX).replace("_", "-").split("-")
    if not all(part.isascii() and part.isalnum() for part in parts):
        return None
    if (whole := "-".join(parts)) in OWN_CODES:
        return whole, None, ""
    code, *rest = parts
    if rest and len(rest[0]) == 3:  # A member after its macrolanguage, as in `zh-yue`.
        member = rest[0]
        if code in (OWN_CODES.get(member), LANGUAGES.get(member, UNLISTED).macrolanguage):
            code = rest.pop(0)
    script = rest.pop(0).title() if rest and rest[0].title() in SCRIPT_NAMES else None
    region = rest.pop(0) if rest and (len(rest[0]) == 2 or rest[0].isdigit()) else ""
    while rest and rest[0] in VARIANTS:
        rest.pop(0)
    is_extension = len(rest) > 1 and len(rest[0]) == 1
    return (code, script, region) if is_language_code(code) and (is_extension or not rest) else None


def names_one_language(tag: str) -> bool:
    """Whether it is a code such as `arb`, which is answered as `ar` but is not all of Arabic."""
    from langid_ngram.registry import MERGED

    subtags = _subtags(tag)
    return subtags is not None and subtags[0] in MERGED


def members_of(tag: str) -> Sequence[str]:
    """The languages that a macrolanguage's tag covers, besides its own."""
    from langid_ngram.registry import MEMBERS

    return () if names_one_language(tag) else MEMBERS.get(parse_tag(tag)[0], ())


def is_in_script(script: str, named: str | None) -> bool:
    """`Hani` is both Simplified and Traditional, and no name is any script."""
    return named in (None, script) or ("Hani" in (script, named) and {script, named} <= {*_HAN})


def is_language_code(text: str) -> bool:
    """Whether it has the shape of an ISO 639 code."""
    return 2 <= len(text) <= 3 and text.isascii() and text.isalpha()


def is_familiar(code: str) -> bool:
    """Most short words are some language's code, so only these are read as one on a guess."""
    from langid_ngram.registry import LANGUAGES, UNLISTED

    return bool(LANGUAGES.get(code, UNLISTED).familiar)


def canonical_tag(text: str) -> str:
    """The one form of a tag that names new data: `fr`, `nb`, `zh-Hant`."""
    language, script = parse_tag(text)
    if (code := code_for(language)) and code != language:
        raise wrong_tag(text, code)
    if not is_language_code(language) or language == UNDETERMINED:
        raise InputError(f"{text!r} is not a language tag, such as fr, ceb or sr-Latn")
    return short_tag(language, script)


def short_tag(language: str, script: str | None) -> str:
    """Without the script if that is the usual one, or is Latin for a language that has none."""
    from langid_ngram.registry import LANGUAGES, UNLISTED

    usual = LANGUAGES.get(language, UNLISTED).script or "Latn"
    is_usual = script in (None, usual) or (script == "Hani" and usual in _HAN)
    return language if is_usual else f"{language}-{script}"


def long_label(language: str, script: str) -> str:
    """The ISO 639-3 code and the script: `hin_Latn`."""
    from langid_ngram.registry import LANGUAGES, UNLISTED

    return f"{LANGUAGES.get(language, UNLISTED).iso639_3 or language}_{script}"


def split_tags(tags: str | Iterable[str]) -> list[str]:
    """The tags of "en,fr" or of a collection. A locale stands for its tag."""
    if isinstance(tags, str):
        tags = tags.replace(",", " ").replace(";", " ").split()
    listed = list(tags)
    for tag in listed:
        if not isinstance(tag, str):
            raise TypeError(f"a language's tag must be a str, not {type(tag).__name__}")
    # Only what has a region or names UTF-8 is a locale: `en.fr` is a slip.
    return [locale_tag(tag) if "_" in tag or ".utf" in tag.lower() else tag for tag in listed]


def locale_tag(locale: str) -> str:
    """Without the encoding and the modifier of `pt_BR.UTF-8` or `de_DE@euro`."""
    return locale.partition(".")[0].partition("@")[0]


def language_name(code: str) -> str:
    """The English name of a language or tag, or the code itself if it has none."""
    from langid_ngram.registry import LANGUAGES, SCRIPT_NAMES

    language, _, script = code.partition("-")
    if code in LANGUAGES:
        return str(LANGUAGES[code].name)
    if language in LANGUAGES:
        return f"{LANGUAGES[language].name} ({SCRIPT_NAMES.get(script, script)})"
    return code


def code_for(name: str) -> str | None:
    """The code of a language given by its English name or by another standard's code."""
    from langid_ngram.registry import OWN_CODES, codes_by_name

    return OWN_CODES.get(name.lower()) or codes_by_name().get(name.lower())


def wrong_tag(text: str, code: str) -> InputError:
    return InputError(f"the tag of {language_name(code)} is {code}, not {text!r}")


def unknown_language(tag: str, known: Iterable[str]) -> InputError:
    """The error for a tag that is not among `known`, with the nearest that is."""
    codes = sorted(known)
    language = parse_tag(tag)[0]
    name = language_name(language)
    named = f" ({name})" if name != language and "-" not in language else ""
    if meant := _nearest(language, codes):
        remedy = f"did you mean {meant} ({language_name(meant)})?"
    elif len(codes) <= 25:
        remedy = f"choose among {', '.join(codes)}"
    else:
        remedy = "`langid-ngram languages` lists those it knows"
    return InputError(f"unknown language {tag!r}{named} for this model: {remedy}")


def _nearest(typed: str, codes: Sequence[str]) -> str | None:
    from difflib import get_close_matches

    from langid_ngram.registry import LANGUAGES, names_of

    language = code_for(typed) or typed
    if language in codes:
        return language
    if language in LANGUAGES:  # It is no slip, but a language that the model lacks.
        macrolanguage: str = LANGUAGES[language].macrolanguage
        return macrolanguage if macrolanguage in codes else None
    # Among a thousand codes, any three letters are near some obscure one.
    by_name = {
        name.lower(): code
        for code in codes
        for name in (*names_of(code), code)
        if name[:1].lower() == typed[:1]  # A slip seldom changes the first letter.
        and (len(typed) > 3 or is_familiar(code) or code not in LANGUAGES)
    }
    nearest = get_close_matches(typed, by_name, n=1, cutoff=0.6)
    return by_name[nearest[0]] if nearest else None

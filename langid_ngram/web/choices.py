"""What the page offers as candidates and hints, with every name and code that finds each."""

from collections import defaultdict

from langid_ngram.full.model import FullModel
from langid_ngram.full.varieties import varieties_covered
from langid_ngram.registry import LANGUAGES, OWN_CODES, UNLISTED, names_of
from langid_ngram.tags import language_name
from langid_ngram.web.schemas import Choice

# The registry gives the name to Bokmål alone, which would turn Nynorsk away unasked.
_NORWEGIAN: Choice = {
    "name": "Norwegian",
    "tags": ["nb", "nn"],
    "names": ["Norsk"],
    "codes": [],
    "covers": ["nb", "nn"],
    "is_familiar": True,
}


def language_choices(model: FullModel) -> list[Choice]:
    """The model's languages, and the macrolanguages and scripts that cover any of them."""
    other_codes = defaultdict(list)
    for other, code in OWN_CODES.items():
        other_codes[code].append(other)
    choices: list[Choice] = []
    for tag in sorted({*model.languages, *LANGUAGES}):
        covered = {variety.language for variety in varieties_covered(tag, model.by_language)}
        if covered:
            choices.append(
                {
                    "name": language_name(tag),
                    "tags": [tag],
                    "names": names_of(tag)[1:],
                    "codes": [tag, *other_codes[tag]],
                    "covers": sorted(covered - {tag.partition("-")[0]}),
                    "is_familiar": bool(LANGUAGES.get(tag, UNLISTED).familiar),
                }
            )
    if {*_NORWEGIAN["tags"]} <= {*model.languages}:
        choices.append(_NORWEGIAN)
    return choices

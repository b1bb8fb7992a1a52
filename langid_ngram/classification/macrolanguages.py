"""Scoring against labels that name macrolanguages."""

from collections.abc import Collection, Mapping

from langid_ngram.tags import members_of, names_one_language, parse_tag


def merged_members(labels: Mapping[str, str], candidates: Collection[str]) -> dict[str, str]:
    """The macrolanguage that each member's answers count as. `labels` has each label's language.

    Labels that also name one of its members, even as `arb`, tell them apart, so none is merged.
    """
    languages = set(labels.values())
    narrow = {language for label, language in labels.items() if names_one_language(label)}
    # An older model may hold a code that a label no longer keeps, such as `kmr`.
    renamed = {code: own for code in candidates if (own := parse_tag(code)[0]) != code}
    return renamed | {
        member: language
        for language in languages - narrow
        if languages.isdisjoint(members_of(language))
        for member in members_of(language)
        if member in candidates
    }

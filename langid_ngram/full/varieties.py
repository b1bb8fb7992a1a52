"""Which of a model's varieties a tag covers."""

from __future__ import annotations

from langid_ngram.tags import is_in_script, members_of, parse_tag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from langid_ngram.full.results import Variety


def by_language(varieties: Iterable[Variety]) -> dict[str, list[Variety]]:
    index: dict[str, list[Variety]] = {}
    for variety in dict.fromkeys(varieties):
        index.setdefault(variety.language, []).append(variety)
    return index


def varieties_covered(tag: str, known: Mapping[str, Sequence[Variety]]) -> dict[Variety, str]:
    """Those of its language and of any members, in its script if it has one.

    Members are answered as their macrolanguage where that is a known language itself.
    """
    language, script = parse_tag(tag, known)
    return {
        variety: language if language in known else code
        for code in (language, *members_of(tag))
        for variety in known.get(code, ())
        if is_in_script(variety.script, script)
    }

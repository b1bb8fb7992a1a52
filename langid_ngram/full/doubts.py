"""Say in plain words why a confidence is low."""

from collections.abc import Mapping, Sequence

from langid_ngram.full.explanation import Doubt
from langid_ngram.tags import UNDETERMINED, language_name

_WORTH_SAYING = 0.05  # The share of the confidence that a cause must take.
LISTED_SHARES = 4


def find_doubts(
    leader: str | None,
    rivals: Sequence[tuple[str, float, bool]],
    fit: float,
    shares: Mapping[str, float],
    is_withheld: bool,
    has_non_candidates: bool,
) -> tuple[Doubt, ...]:
    """`leader` is the best candidate. Each rival has its chance, and whether it is a candidate."""
    doubts = []
    if len(shares) > 1:
        parts = [f"{share:.0%} {_name(code)}" for code, share in shares.items()][:LISTED_SHARES]
        more = ", and more" if len(shares) > LISTED_SHARES else ""
        doubts.append(Doubt("mix", f"The text is mixed: {', '.join(parts)}{more}."))
    if leader is None:
        doubts.append(Doubt("no-words", "It has no words in a script of the candidate languages."))
    elif leader == UNDETERMINED and has_non_candidates:
        # Noise has only beaten the candidates, as it does on plain text in any other language.
        doubts.append(
            Doubt(
                "candidates",
                "It fits none of the candidates. It may be in another language, or be code, names "
                "or random keys.",
            )
        )
    elif leader == UNDETERMINED:
        doubts.append(
            Doubt("noise", "It looks like code, names, random keys or an unknown script.")
        )
    else:
        doubts += _rival_doubts(leader, rivals)
        if fit < 1 - _WORTH_SAYING:
            doubts.append(
                Doubt(
                    "fit",
                    f"The text fits {language_name(leader)} poorly: too few of its words are usual "
                    "there. It may be in a language that the model lacks, or not be prose.",
                )
            )
    if is_withheld:
        doubts.append(Doubt("threshold", "Its confidence is below the least that was asked for."))
    return tuple(doubts)


def _rival_doubts(leader: str, rivals: Sequence[tuple[str, float, bool]]) -> list[Doubt]:
    if sum(chance for _, chance, _ in rivals) < _WORTH_SAYING:
        return []
    language, chance, _ = max(rivals, key=lambda rival: rival[1])
    outsiders = [
        (chance, language) for language, chance, is_candidate in rivals if not is_candidate
    ]
    if sum(each for each, _ in outsiders) >= chance:
        name = language_name(max(outsiders)[1])
        return [
            Doubt("candidates", f"It may be in a language that is not a candidate, such as {name}.")
        ]
    if language == UNDETERMINED:
        return [Doubt("noise", "It may be code, names or random keys, and no language.")]
    return [
        Doubt("rival", f"{language_name(language)} is a close rival to {language_name(leader)}.")
    ]


def _name(code: str) -> str:
    return "in no known language" if code == UNDETERMINED else language_name(code)

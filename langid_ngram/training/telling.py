"""The n-grams that most set each language apart from the others of its script, for `dump`."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import log

from langid_ngram.tags import UNDETERMINED
from langid_ngram.training.lexicon import Lexicon

_KEPT = 20
_UNSEEN = 1e-5


def telling_section(lexicons: Sequence[Lexicon], commonest: Sequence[Mapping[str, float]]) -> bytes:
    """Ranked by their part in the divergence (Kullback-Leibler) from the others' average."""
    totals: defaultdict[int, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for lexicon, shares in zip(lexicons, commonest, strict=True):
        for ngram, share in shares.items():
            totals[lexicon.script][ngram] += share
    sizes = Counter(lexicon.script for lexicon in lexicons)
    lines = []
    for lexicon, shares in zip(lexicons, commonest, strict=True):
        if lexicon.variety.language == UNDETERMINED:
            continue
        others = max(sizes[lexicon.script] - 1, 1)
        nats = {
            ngram: log(share / ((totals[lexicon.script][ngram] - share) / others + _UNSEEN))
            for ngram, share in shares.items()
        }
        chosen = sorted(nats, key=lambda ngram: -nats[ngram] * shares[ngram] ** 0.5)[:_KEPT]
        for ngram in sorted(chosen, key=lambda ngram: -nats[ngram]):
            lines.append("\t".join([*lexicon.variety, ngram, f"{nats[ngram]:.2f}\n"]))
    return "".join(lines).encode()

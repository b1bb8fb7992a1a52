"""The n-grams that most set each language apart from the others of its script, for `dump`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log

from langid_ngram.full.kernels import layout
from langid_ngram.tags import UNDETERMINED
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon

_KEPT = 20
_COMMON_WORDS = 1500
_UNSEEN = 1e-4


def discriminative_section(lexicons: Sequence[Lexicon], vocabulary: Vocabulary) -> bytes:
    """Ranked by their part in the divergence (Kullback-Leibler) from the others' average."""
    commonest = [_ngram_shares(lexicon, vocabulary) for lexicon in lexicons]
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
        chosen = sorted(nats, key=lambda ngram: -nats[ngram] * shares[ngram])[:_KEPT]
        for ngram in sorted(chosen, key=lambda ngram: -nats[ngram]):
            lines.append("\t".join([*lexicon.variety, ngram, f"{nats[ngram]:.2f}\n"]))
    return "".join(lines).encode()


def _ngram_shares(lexicon: Lexicon, vocabulary: Vocabulary) -> dict[str, float]:
    """How often each n-gram of up to four characters comes in a word of running text."""
    common = lexicon.commonest(_COMMON_WORDS)
    words = vocabulary.spellings(lexicon.words[common])
    shares: defaultdict[str, float] = defaultdict(float)
    for word, probability in zip(words, lexicon.probabilities[common].tolist(), strict=True):
        edged = word if lexicon.script == layout.HAN else f" {word} "
        for start in range(len(edged)):
            for end in range(start + 1, min(start + 4, len(edged)) + 1):
                shares[edged[start:end]] += probability
    shares.pop(" ", None)
    return shares

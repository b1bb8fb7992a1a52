"""Fit the confidence's temperature on sources that a trial model was trained without.

Whole sources are held out, not lines: lines of a source that the model knows are far easier than
users' texts, and would make it sure of itself.
"""

from collections.abc import Sequence

import numpy as np

from langid_ngram.full.batch_threads import judge_many
from langid_ngram.full.kernels.engine import read_varieties
from langid_ngram.full.model import for_every_class
from langid_ngram.training.counting import Counts
from langid_ngram.training.sections import Sections, engine_for, settings_section

_FEWEST_LINES = 2000  # With fewer, a fit would be worse than the defaults.
_TEMPERATURES = np.arange(0.7, 2.01, 0.05)
_GROWTHS = np.arange(0.2, 0.71, 0.05)


def split_for_trial(groups: Sequence[Sequence[Counts]]) -> tuple[list[Counts], list[Counts]]:
    """From each variety's sources: those to train on, and a text that it can spare, if any."""
    kept, held_out = [], []
    for group in groups:
        spare = sum(len(source.words) for source in group) / 3
        texts = [source for source in group if source.sample and len(source.words) < spare]
        chosen = max(texts, key=lambda source: len(source.words), default=None)
        kept += [source for source in group if source is not chosen]
        held_out += [chosen] if chosen else []
    is_enough = sum(len(source.sample) for source in held_out) >= _FEWEST_LINES
    return kept, held_out if is_enough else []


def calibrated_settings(sections: Sections, sources: Sequence[Counts]) -> bytes:
    """The settings that give the least Brier score on single words, pairs, lines and pages."""
    varieties = read_varieties({"full.varieties": memoryview(sections["full.varieties"])})
    languages = np.array([variety.language for variety in for_every_class(varieties)])
    named = {variety: variety.language for variety in varieties}
    texts, truths = [], []
    for source in sources:
        for number, line in enumerate(source.sample):
            # Nobody asks for the language of "a" or "de", so short words are passed over.
            words = [word for word in line.split() if len(word) > 4] or [line]
            middle = len(words) // 2
            pair = " ".join(words[max(middle - 1, 0) : middle + 1])
            page = " ".join(source.sample[number : number + 8])
            texts += [words[middle], pair, line, page]
            truths += [source.variety.language] * 4
    expected = np.array(truths)

    def brier_score(temperature: float, growth: float) -> float:
        trial = sections | {"full.settings": settings_section(temperature, growth)}
        classes, confidences = judge_many(engine_for(trial, named), texts, None)
        is_right = languages[np.asarray(classes)] == expected
        return float(np.mean((np.asarray(confidences) / 1000 - is_right) ** 2))

    growth = float(np.median(_GROWTHS))
    for _ in range(2):
        temperature = _TEMPERATURES[np.argmin([brier_score(t, growth) for t in _TEMPERATURES])]
        growth = _GROWTHS[np.argmin([brier_score(temperature, g) for g in _GROWTHS])]
    return settings_section(temperature, growth)

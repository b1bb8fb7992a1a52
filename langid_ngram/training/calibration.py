"""Fit the confidence on a trial model, which was trained without some sources and some languages.

Whole sources are held out, not lines: lines of a source that the model knows are far easier than
users' texts, and would make it sure of itself.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from langid_ngram.full.batch_threads import judge_many
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.full.kernels.tracer import measured_fit
from langid_ngram.full.model import for_every_class
from langid_ngram.full.tuning import DEFAULT_FIT
from langid_ngram.training.arrays import Array
from langid_ngram.training.counting import Counts
from langid_ngram.training.sections import Sections, Settings, engine_for

_FEWEST_LINES = 2000  # With fewer, a fit would be worse than the defaults.
_LEFT_OUT = 5  # One in so many of the languages that have a text.
_TEMPERATURES = np.arange(0.7, 2.01, 0.05)
_GROWTHS = np.arange(0.2, 0.71, 0.05)
_NO_DOUBT = 100.0
_SHORTEST_LINE = 4  # In words.
_FEWEST_FITS = 300
_NEWTON_STEPS = 20
_PULL = 1e-3  # Towards the defaults, for languages so unlike that any steep line would part them.
_KNOWN_ODDS = 2.1  # Their log, before a text is read: about eight texts in nine are known.


class Trial(NamedTuple):
    kept: list[Counts]
    held_out: list[Counts]  # Texts of languages that it keeps.
    left_out: list[Counts]  # Texts of languages that it does not.


def split_for_trial(groups: Sequence[Sequence[Counts]]) -> Trial | None:
    """From each variety's sources. None if too little text can be spared."""
    trial = Trial([], [], [])
    written = sorted({s.variety.language for group in groups for s in group if s.sample})
    left_out = set(written[_LEFT_OUT // 2 :: _LEFT_OUT])
    for group in groups:
        texts = [source for source in group if source.sample]
        if group[0].variety.language in left_out:
            trial.left_out.extend(texts[:1])
            continue
        spare = sum(len(source.words) for source in group) / 3
        spared = [source for source in texts if len(source.words) < spare]
        chosen = max(spared, key=lambda source: len(source.words), default=None)
        trial.kept.extend(source for source in group if source is not chosen)
        trial.held_out.extend([chosen] if chosen else [])
    return trial if sum(len(source.sample) for source in trial.held_out) >= _FEWEST_LINES else None


def calibrated_settings(
    sections: Sections, trial: Trial, temperature: tuple[float, float] | None
) -> Settings:
    """`sections` are the trial model's. A given temperature and growth are kept."""
    fitted = _with_fit(sections, trial)
    if temperature:
        return fitted._replace(temperature=temperature[0], temperature_growth=temperature[1])
    return _with_temperature(sections, trial.held_out, fitted)


def _with_fit(sections: Sections, trial: Trial) -> Settings:
    """Logistic regression, from the fit of a line to whether its language is known."""
    engine = engine_for(sections)
    known = _fits(engine, trial.held_out, is_known=True)
    unknown = _fits(engine, trial.left_out, is_known=False)
    if min(len(known), len(unknown)) < _FEWEST_FITS:
        return Settings()
    features = np.array([*known, *unknown])
    is_known = np.arange(len(features)) < len(known)
    weights = np.where(is_known, 1 / len(known), 1 / len(unknown))
    defaults = np.array(DEFAULT_FIT) - [_KNOWN_ODDS, 0, 0]
    fitted = defaults.copy()
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-features @ fitted))
        slope = features.T @ (weights * (is_known - chances)) - _PULL * (fitted - defaults)
        curvature = features.T * (weights * chances * (1 - chances)) @ features + _PULL * np.eye(3)
        fitted += np.linalg.solve(curvature, slope)
    bias, gain, coverage = fitted.round(2).tolist()
    return Settings(fit_bias=bias + _KNOWN_ODDS, fit_gain=gain, fit_coverage=coverage)


def _fits(engine: Engine, sources: Sequence[Counts], *, is_known: bool) -> list[list[float]]:
    """1, the gain and the coverage of each line. A known language's must be answered rightly."""
    languages, fits = _languages(engine), []
    for source in sources:
        for line in source.sample:
            leader, words, gain, coverage = measured_fit(engine, line)
            if (
                words >= _SHORTEST_LINE
                and (languages[leader] == source.variety.language) == is_known
            ):
                fits.append([1.0, gain, coverage])
    return fits


def _languages(engine: Engine) -> Array:
    return np.array([variety.language for variety in for_every_class(engine.varieties)])


def _with_temperature(sections: Sections, sources: Sequence[Counts], fitted: Settings) -> Settings:
    """The one that gives the least Brier score on single words, pairs, lines and pages."""
    engine = engine_for(sections)
    languages = _languages(engine)
    named = {variety: variety.language for variety in engine.varieties}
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
        settings = Settings(temperature, growth, fit_bias=_NO_DOUBT).section()
        classes, confidences = judge_many(
            engine_for(sections | {"full.settings": settings}, named), texts, None
        )
        is_right = languages[np.asarray(classes)] == expected
        return float(np.mean((np.asarray(confidences) / 1000 - is_right) ** 2))

    growth = float(np.median(_GROWTHS))
    for _ in range(2):
        temperature = _TEMPERATURES[np.argmin([brier_score(t, growth) for t in _TEMPERATURES])]
        growth = _GROWTHS[np.argmin([brier_score(temperature, g) for g in _GROWTHS])]
    return fitted._replace(temperature=temperature, temperature_growth=growth)

# cython: infer_types=True
"""Which classes may win, what each is answered as, and the score that each starts from."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    DOUBLING,
    FEW_LETTERS,
    FEW_WORDS,
    FULL_WEIGHT,
    HIGHEST,
    LENGTHS,
    LOWEST,
    MOST_HINTED,
    PER_NAT,
    WORDS,
    Hint,
    Limits,
    ModelRef,
    OpenModel,
    is_answer,
)
from cython.cimports.libc.math import exp, log, lround
from cython.cimports.libc.string import memcpy

from langid_ngram.full.results import Variety

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from langid_ngram.full.weights import Weights

_NAT = cython.declare(cython.double, PER_NAT * FULL_WEIGHT)
_FURTHEST = cython.declare(cython.int, 20 * DOUBLING)
_REMAINDER = cython.declare(cython.double, 0.02)  # For the languages that have no prior given.
_LEAST_CHANCE = cython.declare(cython.double, 1e-20)


@cython.cfunc
def choose_candidates(
    model: OpenModel,
    classes: tuple[Variety, ...],
    candidates: "Mapping[Variety, str] | None",
    priors: "Weights | None",
) -> tuple[Variety, ...]:
    """Returns the answer for each class. Without `priors`, named languages are equally likely."""
    answers = list(classes)
    first_classes: dict[object, int] = {}
    for class_ in range(model.class_count):
        variety = classes[class_]
        language: object = variety[0]
        model.is_noise[class_] = language == "und"
        model.ceilings[class_] = HIGHEST
        if candidates is not None and variety in candidates:
            language = candidates[variety]
            answers[class_] = Variety(candidates[variety], variety[1])
        elif candidates is not None and not model.is_noise[class_]:
            language = (language,)  # One script of a language must not hide another that is named.
            model.ceilings[class_] = LOWEST
            model.has_non_candidates = True
        model.language_of[class_] = first_classes.setdefault(language, class_)
    if candidates is not None:
        _level_priors(model)
        model.is_pair = len(set(candidates.values())) == 2
    chances = _chances(model, priors or [])
    if chances:
        _set_priors(model, chances)
    for length in range(LENGTHS - 1):
        memcpy(model.priors[length], model.priors[WORDS], 2 * model.class_count)
    if candidates is None and not chances:
        _scale_priors(model)
    _set_standings(model)
    return tuple(answers)


@cython.cfunc
def _scale_priors(model: OpenModel) -> object:
    """full/tuning.py says why short texts have steeper priors."""
    for class_ in range(model.class_count):
        prior: cython.int = model.priors[WORDS][class_]
        if not model.is_noise[class_]:
            model.priors[FEW_LETTERS][class_] = prior * model.tuning.brief_prior // 100
            model.priors[FEW_WORDS][class_] += min(prior - model.tuning.rare_prior, 0)
    return None


@cython.cfunc
def _set_standings(model: OpenModel) -> object:
    """Noise stands above every language, so that its odds are left as they are."""
    share: cython.double = model.tuning.prior_in_confidence / 100.0 * DOUBLING / (_NAT * log(2))
    for class_ in range(model.class_count):
        prior: cython.int = HIGHEST if model.is_noise[class_] else model.priors[WORDS][class_]
        model.standings[class_] = min(max(lround(share * prior), -_FURTHEST), _FURTHEST)
    return None


@cython.cfunc
def _level_priors(model: OpenModel) -> object:
    """Each named language shares one chance among its classes. The others get a handicap."""
    masses: dict[int, dict[int, float]] = {}
    for class_ in range(model.class_count):
        if model.ceilings[class_] > 0:
            by_script = masses.setdefault(model.language_of[class_], {})
            script = model.script_of[class_]
            by_script[script] = max(by_script.get(script, 0.0), _mass(model, class_))
    for class_ in range(model.class_count):
        prior: cython.int = model.priors[WORDS][class_]
        if model.ceilings[class_] < 0:
            prior = min(prior, 0) - model.tuning.non_candidate_handicap
        elif not model.is_noise[class_]:
            whole: cython.double = sum(masses[model.language_of[class_]].values())
            prior = lround(_NAT * log(_mass(model, class_) / whole))
        model.priors[WORDS][class_] = prior
    return None


@cython.cfunc
def _mass(model: OpenModel, class_: cython.int) -> cython.double:
    return exp(model.priors[WORDS][class_] / _NAT * model.tuning.named_prior / 100)


@cython.cfunc
def _whole_mass(model: ModelRef, priors: Limits) -> cython.double:
    whole: cython.double = 0
    for class_ in range(model.class_count):
        whole += exp(priors[class_] / _NAT) if is_answer(model, class_) else 0
    return whole


@cython.cfunc
def _chances(model: ModelRef, weights: "Weights") -> dict[int, float]:
    """They sum to 1 over the candidates. A tag's classes share its weight by their own priors."""
    chances: dict[int, float] = {}
    largest = max([weight for _, weight in weights], default=0)
    for classes, weight in weights:
        masses = {n: exp(model.priors[WORDS][n] / _NAT) for n in classes if is_answer(model, n)}
        for class_, mass in masses.items() if weight else ():
            chances[class_] = chances.get(class_, 0) + weight / largest * mass / sum(
                masses.values()
            )
    whole = sum(chances.values())
    return {class_: chance / whole for class_, chance in chances.items()} if whole else {}


@cython.cfunc
def _set_priors(model: OpenModel, chances: dict[int, float]) -> object:
    """The likeliest class starts where the likeliest did, and so as far ahead of noise."""
    whole: cython.double = _whole_mass(model, model.priors[WORDS])
    highest: cython.int = 0
    for class_ in range(model.class_count):
        highest = max(highest, model.priors[WORDS][class_])
    likeliest: cython.double = max(chances.values())
    for class_ in range(model.class_count):
        if is_answer(model, class_):
            chance: cython.double = chances.get(class_, 0)
            chance += _REMAINDER * exp(model.priors[WORDS][class_] / _NAT) / whole
            chance = min(max(chance / likeliest, _LEAST_CHANCE), 1)
            model.priors[WORDS][class_] = highest + lround(_NAT * log(chance))
    return None


@cython.cfunc
def hint_for(model: ModelRef, weights: "Weights") -> Hint:
    """The hinted classes get as much chance again as all the candidates have together."""
    hint = cython.declare(Hint)
    chances = _chances(model, weights)
    classes = sorted(chances, key=chances.__getitem__, reverse=True)[:MOST_HINTED]
    hint.count = len(classes)
    for length in range(LENGTHS):
        whole = exp(model.tuning.hint_boost / _NAT) * _whole_mass(model, model.priors[length])
        for index, class_ in enumerate(classes):
            mass = exp(model.priors[length][class_] / _NAT) + whole * chances[class_]
            hint.classes[index] = class_
            hint.priors[length][index] = lround(_NAT * log(mass))
    return hint

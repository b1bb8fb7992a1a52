# cython: infer_types=True
"""Which classes may win, what each is answered as, and the score that each starts from."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    FULL_WEIGHT,
    PER_NAT,
    OpenModel,
)
from cython.cimports.libc.math import exp, log, lround

from langid_ngram.full.results import Variety

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

_NAT = cython.declare(cython.double, PER_NAT * FULL_WEIGHT)
_HIGHEST = cython.declare(cython.int, (1 << 15) - 1)


@cython.cfunc
def choose_candidates(
    model: OpenModel, classes: tuple[Variety, ...], candidates: "Mapping[Variety, str] | None"
) -> tuple[Variety, ...]:
    """Returns the answer for each class. Named languages are equally likely."""
    answers = list(classes)
    first_classes: dict[object, int] = {}
    for class_ in range(model.class_count):
        variety = classes[class_]
        language = variety[0]
        model.is_noise[class_] = language == "und"
        model.ceilings[class_] = _HIGHEST
        if candidates is not None and variety in candidates:
            language = candidates[variety]
            answers[class_] = Variety(language, variety[1])
        elif candidates is not None and not model.is_noise[class_]:
            language = (language,)  # One script of a language must not hide another that is named.
            model.ceilings[class_] = -_HIGHEST - 1
            model.has_non_candidates = True
        model.language_of[class_] = first_classes.setdefault(language, class_)
    if candidates is not None:
        _level_priors(model)
    for class_ in range(model.class_count):
        prior: cython.int = model.priors.usual[class_]
        is_flat: cython.bint = model.is_noise[class_] or model.ceilings[class_] < 0
        model.priors.brief[class_] = prior if is_flat else prior * model.tuning.brief_prior // 100
    return tuple(answers)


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
        prior: cython.int = model.priors.usual[class_]
        if model.ceilings[class_] < 0:
            prior = min(prior, 0) - model.tuning.non_candidate_handicap
        elif not model.is_noise[class_]:
            whole: cython.double = sum(masses[model.language_of[class_]].values())
            prior = lround(_NAT * log(_mass(model, class_) / whole))
        model.priors.usual[class_] = prior
    return None


@cython.cfunc
def _mass(model: OpenModel, class_: cython.int) -> cython.double:
    return exp(model.priors.usual[class_] / _NAT * model.tuning.named_prior / 100)

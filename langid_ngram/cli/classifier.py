"""The classifier that `classify`, `explain` and `evaluate` make from their options."""

from pathlib import Path

from langid_ngram.classification.classifier import Classifier
from langid_ngram.cli.expecting import checked_hint, checked_priors, checked_thresholds


def chosen_classifier(
    *,
    model: Path | None,
    languages: str | None,
    priors: str | None,
    hint: str | None,
    delta: float,
    min_confidence: str | None = None,
) -> Classifier:
    return Classifier(
        model=model,
        languages=languages,
        priors=checked_priors(priors, model),
        hint=checked_hint(hint, model),
        min_confidence=checked_thresholds(min_confidence, model),
        delta=delta,
    )

"""The classifier that `classify`, `explain` and `evaluate` make from their options."""

from pathlib import Path

from langid_ngram.classification.classifier import Classifier
from langid_ngram.cli.expecting import checked_hint, checked_priors


def chosen_classifier(
    *,
    model: Path | None,
    languages: str | None,
    priors: str | None,
    hint: str | None,
    delta: float,
    min_confidence: float = 0.0,
) -> Classifier:
    return Classifier(
        model=model,
        languages=languages,
        priors=checked_priors(priors, model),
        hint=checked_hint(hint, model),
        min_confidence=min_confidence,
        delta=delta,
    )

"""A trace as text, in the format of `outN.txt`, or as data for JSON."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache

from langid_ngram.classification.classifier import Classification, LetterTrace, Trace
from langid_ngram.full.doubts import LISTED_SHARES
from langid_ngram.full.explanation import Explanation, WordEvidence
from langid_ngram.letters.model import Step, notation
from langid_ngram.tags import UNDETERMINED, language_name
from langid_ngram.visible import visible

RULE = "-" * 92
WORD_END = "(end)"
NO_FULL_VERDICT = "nothing in it reads as one of the candidates"
# A trace is some 600 times the size of its text.
MOST_TRACED_CHARACTERS = 1_000_000

_SOURCES = {
    "listed": "in the word lists",
    "spelled": "spelled out",
    "unlisted": "in no list, and not spelled out as the verdict was safe",
    "name": "part of a name or a quoted title, not counted",
    "script": "by its script",
    "repeat": "a repeat, counted once",
}


def trace_text(trace: Trace) -> Iterator[str]:
    """The pieces of the text. Numbers are at full precision, so that they add up."""
    yield visible(trace.text) + "\n"
    for letters in trace.letters:
        yield from _letter_section(letters, trace.classification)
    yield from _full_section(trace.full)


def trace_data(trace: Trace) -> dict[str, object]:
    """The trace in dicts and lists."""
    letters = {
        part.model: {**part.verdict._asdict(), "steps": [step._asdict() for step in part.steps]}
        for part in trace.letters
    }
    return {
        "text": trace.text,
        **trace.classification._asdict(),
        "traces": {**letters, "full": _plain(trace.full)},
    }


def trace_json(trace: Trace) -> Iterator[str]:
    """The pieces of `trace_data` as a line of JSON, with only one step in memory at a time."""
    outline = trace._replace(letters=tuple(part._replace(steps=iter(())) for part in trace.letters))
    line = visible(json.dumps(trace_data(outline), ensure_ascii=False))
    *openings, ending = line.split('"steps": [')  # The quotes in a user's text are escaped.
    for opening, part in zip(openings, trace.letters, strict=True):
        yield opening + '"steps": ['
        comma = ""
        for gram, probabilities, running in part.steps:
            yield comma + _json_template(gram, probabilities) % running
            comma = ", "
    yield ending + "\n"


def candidates_note(candidates: Sequence[str]) -> str:
    names = ", ".join(f"{language_name(code)} ({code})" for code in candidates)
    if len(candidates) < 2:
        return f"The letter models need two candidates, and have {names or 'none'}"
    return f"The letter models chose among {names}"


def outside_note(classification: Classification) -> str:
    found = language_name(classification.full)
    return f"The full model finds {found}, which is outside the letter models' candidates"


def confidence_notes(explanation: Explanation) -> list[str]:
    """Sentences on the full model's verdict: why to doubt it, and what it rests on."""
    notes = [doubt.message for doubt in explanation.doubts]
    if len(shares := explanation.shares) > LISTED_SHARES:
        listed = (f"{share:.1%} {language_name(code)}" for code, share in shares.items())
        notes.append(f"All its shares: {', '.join(listed)}.")
    if len(shares) > 1:
        notes.append("Its verdict goes by the share of the characters, and not by the sums.")
    if explanation.is_sampled:
        notes.append("The text is long, so the full model's words are only samples of it.")
    return notes


def _plain(value: object) -> object:
    if not isinstance(value, tuple):
        return value
    items = list(map(_plain, value))
    return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items


def _labels(languages: Sequence[str]) -> tuple[str, ...]:
    return tuple(language_name(code).upper() for code in languages)


def _letter_section(trace: LetterTrace, classification: Classification) -> Iterator[str]:
    model = trace.model.upper()
    labels = _labels(classification.letter_candidates)
    yield f"{model} MODEL\n\n"
    for gram, probabilities, running in trace.steps:
        yield _step_template(model, gram, labels, probabilities) % running
    yield candidates_note(classification.letter_candidates) + "\n"
    if classification.outside_candidates:
        yield f"* {outside_note(classification)}\n"
    yield _conclusion(trace.model, trace.verdict.language, trace.verdict.reason)


@lru_cache(maxsize=1024)  # Room for every letter and pair. Printing floats is the main cost.
def _step_template(
    model: str, gram: str, labels: tuple[str, ...], probabilities: tuple[float, ...]
) -> str:
    lines = [
        f"{label}: {notation(gram)} = {probability!r}".replace("%", "%%")
        + " ==> log prob of sentence so far: %r\n"
        for label, probability in zip(labels, probabilities, strict=True)
    ]
    return f"{model}: {gram}\n{''.join(lines)}\n"


@lru_cache(maxsize=1024)
def _json_template(gram: str, probabilities: tuple[float, ...]) -> str:
    step = Step(gram, probabilities, ())._asdict() | {"running": ["%r"] * len(probabilities)}
    return json.dumps(step).replace('"%r"', "%r")


def _full_section(explanation: Explanation) -> Iterator[str]:
    labels = _labels(explanation.languages)
    yield "FULL MODEL\n\n"
    if labels:
        yield "PRIOR (scores are in nats; the highest total leads)\n"
        for label, prior in zip(labels, explanation.priors, strict=True):
            yield f"{label}: prior = {prior!r} ==> score of sentence so far: {prior!r}\n"
        for word in explanation.words:
            yield from _word_block(word, labels)
        yield "\n"
    language, confidence, _ = explanation.result
    yield from (f"{note}\n" for note in confidence_notes(explanation))
    yield f"Confidence: {confidence}\n"
    yield _conclusion("full", language, NO_FULL_VERDICT)


def _word_block(word: WordEvidence, labels: Sequence[str]) -> Iterator[str]:
    weight = f", weight {word.weight}" if 0 < word.weight < 1 else ""
    yield f"\nWORD: {visible(word.word)} ({_SOURCES[word.source]}{weight})\n"
    for letter, scores in word.letters:
        cells = ", ".join(f"{name} {score!r}" for name, score in zip(labels, scores, strict=True))
        yield f"  share({WORD_END if letter == ' ' else visible(letter)}): {cells}\n"
    for label, evidence, running in zip(labels, word.evidence, word.running, strict=True):
        yield f"{label}: evidence = {evidence!r} ==> score of sentence so far: {running!r}\n"


def _conclusion(model: str, language: str, reason: str) -> str:
    if language == UNDETERMINED:
        name = f"an undetermined language ({UNDETERMINED}): {reason}"
    else:
        name = language_name(language)
    return f"According to the {model} model, the sentence is in {name}\n{RULE}\n"

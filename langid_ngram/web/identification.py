"""The identifier's answers. Each method's docstring is its entry in the API's documentation."""

import io
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cache, lru_cache, partial
from itertools import repeat
from typing import NamedTuple, TypeVar, cast

from langid_ngram import Detector, Result
from langid_ngram.classification.classifier import Classifier
from langid_ngram.classification.trace import trace_data
from langid_ngram.corpus.sentences import Sentence, line_sentences
from langid_ngram.errors import InputError
from langid_ngram.full.model import FullModel
from langid_ngram.letters.counts import LetterCounts
from langid_ngram.letters.dump import table_data
from langid_ngram.letters.model import letter_models
from langid_ngram.tags import (
    language_name,
    names_one_language,
    parse_tag,
    split_tags,
    unknown_language,
)
from langid_ngram.web import schemas, trace_schemas
from langid_ngram.web.choices import language_choices
from langid_ngram.web.limits import (
    MOST_KEPT_DETECTORS,
    MOST_TRACED_CHARACTERS,
    check_size,
)
from langid_ngram.web.sketch import sketch
from langid_ngram.web.uploads import read_upload, within_limits

Built = TypeVar("Built")

_TEXTS_AT_ONCE = 10_000


class _Settings(NamedTuple):
    tags: tuple[str, ...] | None
    priors: tuple[tuple[str, float], ...]
    min_confidence: float


class Identification:
    """One model file, or the bundled ones. `languages` are the candidates unless a request says."""

    def __init__(self, model: str | None, languages: str | None) -> None:
        self._arguments = model, languages
        self.default = Classifier(model=model, languages=languages)
        self._full = FullModel(model)
        self.languages = self._full.languages
        self.choices = language_choices(self._full)
        self.letter_counts = LetterCounts(model)
        # Apart, since the letter models take most of a classifier's memory and time to set up.
        self._detectors = lru_cache(MOST_KEPT_DETECTORS)(partial(_build, Detector, model))
        self._classifiers = lru_cache(MOST_KEPT_DETECTORS)(partial(_build, Classifier, model))

    def __reduce__(self) -> tuple[Callable[..., "Identification"], tuple[object, ...]]:
        return _reopen, self._arguments

    def detect(self, request: schemas.BatchRequest) -> schemas.Result | schemas.Results:
        """The language of `text`, or of each of `texts`. `und` means no language."""
        detector = self._detector(request)
        texts = _text_or_texts(request)
        if isinstance(texts, str):
            return _result(detector.detect(texts, request.hint))
        return {"results": _detected(detector, texts, request)}

    def rank(self, request: schemas.RankRequest) -> schemas.Results:
        """The `k` most probable languages, best first."""
        ranked = self._detector(request).rank(request.text, request.k, request.hint)
        return {"results": list(map(_result, ranked))}

    def shares(self, request: schemas.BatchRequest) -> schemas.Shares | schemas.ManyShares:
        """Each language's share of the characters of `text`, or of each of `texts`."""
        detector = self._detector(request)
        texts = _text_or_texts(request)
        if isinstance(texts, str):
            return {"shares": detector.shares(texts, request.hint)}
        hinted = zip(texts, request.hints or repeat(None), strict=False)
        shares = (detector.shares(text or "", hint or request.hint) for text, hint in hinted)
        return {"results": ({"shares": each} for each in shares)}

    def spans(self, request: schemas.TextRequest) -> schemas.Spans:
        """The stretches of each language in a mixed text. Offsets count Unicode code points."""
        spans = self._detector(request).spans(request.text, request.hint)
        return {
            "spans": (
                {"start": start, "end": end, "language": language, "confidence": confidence}
                for start, end, language, confidence in spans
            )
        }

    def explain(self, request: schemas.TraceRequest) -> trace_schemas.Trace:
        """Each model's verdict and every step to it, as `explain --format jsonl` gives them.

        `traces.full` has the text's `shares`, the `doubts` that lower its confidence, and
        `is_sampled`, which says that only samples of a long text were read.
        """
        return cast(trace_schemas.Trace, trace_data(self._tracer(request).trace(request.text)))

    def sketch(self, request: schemas.TraceRequest) -> trace_schemas.Sketch:
        """What the page draws: verdicts, doubts, ranking, shares, spans and running scores."""
        return cast(trace_schemas.Sketch, sketch(self._tracer(request), request.text))

    def classify(self, request: schemas.FileRequest) -> trace_schemas.ClassifiedText:
        """Three verdicts for each line that is not blank, as `classify --format jsonl` gives."""
        classifier = self._classifier(request)
        lines = io.StringIO(request.text.removeprefix("\ufeff"), newline=None)
        if not (sentences := within_limits(line_sentences(lines))):
            raise InputError("it is empty: it needs a sentence on each line")
        return {"results": _classified(classifier, sentences)}

    def classify_file(
        self, options: schemas.UploadOptions, content: bytearray
    ) -> trace_schemas.ClassifiedFile:
        classifier = self._classifier(
            schemas.Options.model_construct(languages=options.languages, hint=options.hint)
        )
        sentences, notes = read_upload(bytes(content), options)
        return {"results": _classified(classifier, sentences), "notes": notes}

    def language(self, tag: str) -> schemas.Language:
        self._full.select([tag])
        code, script = parse_tag(tag, self._full.by_language)
        plain = f"{code}-{script}" if script else code
        # `arb` must stay as it is, since `ar` would cover more.
        return {"tag": tag if names_one_language(tag) else plain, "name": language_name(plain)}

    def letters(self, tag: str) -> schemas.Letters:
        language = parse_tag(tag)[0]
        if language not in self.letter_counts.languages:
            raise unknown_language(tag, self.letter_counts.languages)
        models = letter_models(self.letter_counts, [language])
        return cast(schemas.Letters, {model.name: table_data(model, language) for model in models})

    def _tracer(self, request: schemas.TraceRequest) -> Classifier:
        remedy = "trace a shorter text, or ask /detect or /spans"
        check_size(len(request.text), MOST_TRACED_CHARACTERS, "characters for a trace", remedy)
        return self._classifier(request)

    def _classifier(self, options: schemas.Options) -> Classifier:
        """A shallow copy, which shares its models with those of every other hint."""
        settings = self._settings(options)
        classifier = copy(self._classifiers(settings) if settings else self.default)
        hint = options.hint
        classifier.hint = ",".join(hint) if isinstance(hint, list) else hint
        return classifier

    def _detector(self, options: schemas.Options) -> Detector:
        settings = self._settings(options)
        return self._detectors(settings) if settings else self.default.detector

    def _settings(self, options: schemas.Options) -> _Settings | None:
        """None for the server's own."""
        if options.languages is None and not options.priors and not options.min_confidence:
            return None
        languages = self._arguments[1] if options.languages is None else options.languages
        tags = None if languages is None else tuple(split_tags(languages))
        priors = tuple(sorted((options.priors or {}).items()))
        return _Settings(tags, priors, options.min_confidence)


def _build(kind: Callable[..., Built], model: str | None, settings: _Settings) -> Built:
    tags, priors, least = settings
    return kind(model=model, languages=tags, priors=dict(priors) or None, min_confidence=least)


@cache
def _reopen(model: str | None, languages: str | None) -> Identification:
    """A worker process opens the models once."""
    return Identification(model, languages)


def _text_or_texts(request: schemas.BatchRequest) -> str | list[str | None]:
    text, texts, hints = request.text, request.texts, request.hints
    if text is not None and texts is None:
        if hints is not None:
            raise InputError('"hints" goes with "texts": give one text\'s as "hint"')
        return text
    if text is not None or texts is None:
        raise InputError('give either "text", a string, or "texts", a list of strings')
    if hints is not None and len(hints) != len(texts):
        raise InputError(
            f"there are {len(hints):,} hints for {len(texts):,} texts: give one, or null, for each"
        )
    return texts


def _detected(
    detector: Detector, texts: list[str | None], request: schemas.BatchRequest
) -> Iterator[schemas.Result]:
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        part = slice(start, start + _TEXTS_AT_ONCE)
        hints = request.hints and request.hints[part]
        results = detector.detect_many(texts[part], threads=1, hint=request.hint, hints=hints)
        yield from map(_result, results)


def _classified(
    classifier: Classifier, sentences: Iterable[Sentence]
) -> Iterator[trace_schemas.ClassifiedSentence]:
    for number, (line, text) in enumerate(sentences, 1):
        row = {"number": number, "line": line, "sentence": text}
        yield cast(trace_schemas.ClassifiedSentence, row | classifier.classify(text)._asdict())


def _result(result: Result) -> schemas.Result:
    language, confidence, script = result
    return {"language": language, "confidence": confidence, "script": script}

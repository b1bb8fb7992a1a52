"""Reports in one HTML file each: the data as JSON, beside the page's own drawing code."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from langid_ngram.classification.classifier import Classification, Classifier
from langid_ngram.classification.trace import candidates_note
from langid_ngram.files.places import Stream
from langid_ngram.files.reports import write_reports
from langid_ngram.tags import language_name
from langid_ngram.training.scoring import Scores
from langid_ngram.visible import visible
from langid_ngram.web.sketch import sketch, verdict_notes

STATIC = Path(__file__).parent / "static"

_STYLES = ("css/base.css", "css/charts.css", "css/report.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:function|const) (\w+))", re.MULTILINE)
_HEAD = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src '{script_hash}'; style-src '{style_hash}'">
<title>{title}</title>
<style>{style}</style>
<script type="module">{script}</script>
</head>
<body>
<header class="masthead"><span class="brand">langid-ngram</span></header>
<main>
<h1>{title}</h1>
<noscript>This report draws itself with JavaScript, which is turned off.</noscript>
</main>
"""


def write_classification_report(
    folder: Path,
    sources: Sequence[Stream],
    classifier: Classifier,
    sentences: Iterable[tuple[str, Classification]],
    *,
    traces: bool,
) -> Path:
    """Each sentence's verdicts and the reasons to doubt them, with its trace if `traces`."""
    rows = (
        {"number": number, "sentence": text}
        | verdicts._asdict()
        | {"notes": verdict_notes(classifier.detector.explain(text, 1, classifier.hint))}
        | {"sketch": sketch(classifier, text) if traces else None}
        for number, (text, verdicts) in enumerate(sentences, 1)
    )
    facts = {
        "names": _names(classifier.detector.languages),
        "candidates_note": candidates_note(classifier.letter_candidates),
    }
    return _write(folder, sources, "classify", "The languages of", facts, rows)


def write_evaluation_report(folder: Path, sources: Sequence[Stream], scores: Scores) -> Path:
    """Each model's figures, with the notes that the terminal gives."""
    labels = (one.language for one in scores.evaluations[-1].by_language)
    answers = (one.answer for result in scores.evaluations for one in result.confusions)
    facts = {
        "names": _names({*labels, *answers}),
        "lacking": scores.lacking,
        "merging_notes": list(scores.merging_notes()),
        "letter_notes": list(scores.letter_notes()),
    }
    rows = (result._asdict() for result in scores.evaluations)
    return _write(folder, sources, "evaluate", "Accuracy on", facts, rows)


def _write(
    folder: Path,
    sources: Sequence[Stream],
    name: str,
    heading: str,
    facts: object,
    rows: Iterable[object],
) -> Path:
    # Without its folders, which are nobody's business once the report is passed on.
    others = f" and {len(sources) - 1:,} more" if sources[1:] else ""
    title = f"{heading} {visible(sources[0].file_name or sources[0].name)}{others}"
    page = partial(_page, title, STATIC / "report" / f"{name}.js", facts, rows)
    write_reports(folder, {f"{name}.html": page}, replace_all=False, inputs=sources)
    return folder / f"{name}.html"


def _names(codes: Iterable[str]) -> dict[str, str]:
    return {code: language_name(code) for code in sorted(codes)}


def _page(title: str, entry: Path, facts: object, rows: Iterable[object]) -> Iterator[str]:
    style = "".join((STATIC / name).read_text("utf-8") for name in _STYLES)
    script = "".join(_modules(entry.resolve(), set()))
    yield _HEAD.format(
        title=html.escape(title),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
    )
    yield f'<script type="application/json" id="data">[\n{_json(facts)}'
    for row in rows:
        yield f",\n{_json(row)}"
    yield "\n]</script>\n</body>\n</html>\n"


def _modules(path: Path, seen: set[Path]) -> Iterator[str]:
    """A module after those that it imports, each in a scope of its own that returns its exports."""
    if path in seen:
        return
    seen.add(path)
    source = path.read_text("utf-8")
    for imported in _IMPORT.findall(source):
        yield from _modules((path.parent / imported).resolve(), seen)
    exports = ", ".join(_EXPORT.findall(source))
    body = _EXPORT.sub("", _IMPORT.sub("", source))
    yield f"const {{ {exports} }} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"


def _json(data: object) -> str:
    """With no "<", so that no text can end the element that holds it."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()

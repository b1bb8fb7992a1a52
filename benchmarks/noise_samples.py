"""Inputs that are no language, and sentences that look like them but are.

They come from the files of Python, NumPy and Matplotlib, and from noise_samples.toml. No model is
trained on any of these. The real files, and so the samples, vary with the installed versions.
"""

import ast
import base64
import csv
import hashlib
import importlib
import itertools
import random
import re
import sysconfig
import textwrap
import tomllib
import traceback
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

SAMPLES_OF_A_KIND = 300
WRITTEN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))

_C_COMMENT = re.compile(r"/\*.*?\*/|//.*?$", re.DOTALL | re.MULTILINE)
_THREE_WORDS = re.compile(r"(?:[A-Za-z]{2,}[^A-Za-z]+){2}[A-Za-z]{2}")
_QUOTED_PROSE = re.compile(r"""["'`][^"'`\n]*\w \w+ \w""")


def noise_samples() -> dict[str, list[str]]:
    """Up to SAMPLES_OF_A_KIND different inputs of each kind, all of which should be `und`."""
    code = [*_real_code(), _blocks("code")]
    kinds: dict[str, list[Iterable[str]]] = {
        "code lines": [_stretches(texts, [1]) for texts in code],
        "code blocks": [_stretches(texts, [3, 6]) for texts in code],
        "css": [_stretches(_real_css(), [1, 4]), _stretches(_blocks("css"), [1, 2, 3])],
        "sql": [_stretches(_blocks("sql"), [1, 2, 3, 4, 5])],
        "stack traces": [
            _stretches(_real_traces(), [2, 5]),
            _stretches(_blocks("traces"), [1, 2, 3, 4]),
        ],
        "tables": [_tables(_real_rows()), _tables(_blocks("tables"))],
        "sequences": [_molecules(), _digests()],
        "names": [_lists(WRITTEN[kind].split(", "), [", ", "\n"]) for kind in ("people", "towns")],
        "text faces": [_faces()],
        "mojibake": list(map(_mojibake, WRITTEN["sentences"])),
        "placeholder latin": [_stretches(_blocks("lorem"), [1, 2, 3, 4, 5, 6])],
        "mashing": [
            [*typed.split(), *_lists(typed.split(), [" "])] for typed in WRITTEN["mashing"].values()
        ],
    }
    return {kind: _even_sample(sources) for kind, sources in kinds.items()}


def hard_negatives() -> list[tuple[str, str]]:
    """A language, and a text that must keep it."""
    return [
        (language, text)
        for group in WRITTEN["negatives"].values()
        for language, _, text in (line.partition(" ") for line in group.splitlines())
    ]


def _even_sample(sources: Iterable[Iterable[str]]) -> list[str]:
    """The sources take turns, so that a large one does not drown the others."""
    dice = random.Random(0)
    shuffled = [sorted(source, key=lambda _: dice.random()) for source in sources]
    turns = itertools.chain.from_iterable(itertools.zip_longest(*shuffled))
    return list(dict.fromkeys(filter(None, turns)))[:SAMPLES_OF_A_KIND]


def _blocks(kind: str) -> list[str]:
    return str(WRITTEN[kind]).strip().split("\n\n")


def _stretches(texts: Iterable[str], lengths: list[int]) -> Iterator[str]:
    """Runs of so many lines, which have at least three words and no sentence in a string."""
    for text, length in itertools.product(texts, lengths):
        lines = [line for line in text.splitlines() if line.strip()]
        for start in range(len(lines) - length + 1):
            stretch = textwrap.dedent("\n".join(lines[start : start + length]))
            if _THREE_WORDS.search(stretch) and not _QUOTED_PROSE.search(stretch):
                yield stretch


def _package_files(package: str, pattern: str) -> list[str]:
    spec = find_spec(package)
    paths = sorted(Path(spec.origin).parent.rglob(pattern)) if spec and spec.origin else []
    return [path.read_text("utf-8", "replace") for path in paths]


def _real_code() -> list[list[str]]:
    """Python, C and JavaScript, without their comments."""
    modules = sorted(STANDARD_LIBRARY.glob("[a-z]*.py"))[::8]
    return [
        [_without_docstrings(path.read_text("utf-8")) for path in modules],
        [_C_COMMENT.sub("", text) for text in _package_files("numpy", "*.h")],
        [_C_COMMENT.sub("", text) for text in _package_files("matplotlib", "*.js")],
    ]


def _without_docstrings(code: str) -> str:
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ...
    return ast.unparse(tree)


def _real_css() -> list[str]:
    return [_C_COMMENT.sub("", text) for text in _package_files("matplotlib", "*.css")]


def _real_traces() -> Iterator[str]:
    for module, function, argument in WRITTEN["failing_calls"]:
        try:
            getattr(importlib.import_module(module), function)(argument)
        except Exception as error:
            trace = "".join(traceback.format_exception(error))
            yield trace.replace(__file__, "main.py").replace(str(STANDARD_LIBRARY), "/usr/lib")


def _real_rows() -> list[str]:
    return [text for text in _package_files("matplotlib", "*.csv") if "Date," in text]


def _tables(texts: Iterable[str]) -> Iterator[str]:
    """The header and a few rows of each CSV text, in several layouts."""
    for text in texts:
        header, *rows = csv.reader(line for line in text.splitlines() if line[0] != "#")
        for start, length in itertools.product(range(min(len(rows), 20)), [2, 5]):
            table = [header, *rows[start : start + length]]
            for separator in ",;\t":
                yield "\n".join(map(separator.join, table))
            yield "\n".join(f"| {' | '.join(row)} |" for row in table)
            yield "\n".join(" ".join(cell.ljust(11) for cell in row) for row in table)


def _molecules() -> Iterator[str]:
    for sequence in WRITTEN["molecules"]:
        for start in range(0, len(sequence) - 30, 6):
            stretch = sequence[start : start + 60]
            yield stretch
            yield f"{start + 1} {' '.join(textwrap.wrap(stretch.lower(), 10))}"
            yield " ".join(textwrap.wrap(stretch, 3))


def _digests() -> Iterator[str]:
    for path in sorted(STANDARD_LIBRARY.glob("*.py"))[:60]:
        digest = hashlib.sha256(path.read_bytes()).digest()
        yield from (digest.hex(), digest.hex(" "), base64.b64encode(digest).decode())


def _lists(items: list[str], separators: list[str]) -> Iterator[str]:
    dice = random.Random(0)
    for length, separator, _ in itertools.product([2, 3, 5], separators, items):
        yield separator.join(sorted(items, key=lambda _: dice.random())[:length])


def _faces() -> Iterator[str]:
    for face, arms in itertools.product(WRITTEN["faces"].split(), WRITTEN["arms"].split()):
        yield arms.replace("@", f"({face})")


def _mojibake(sentences: dict[str, list[str]]) -> Iterator[str]:
    for text, mistake in itertools.product(sentences["texts"], sentences["mistakes"]):
        written, read = mistake.split()
        for errors in ("replace", "ignore"):
            yield text.encode(written, "replace").decode(read, errors)

"""The interactive form of `words suggest`."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from langid_ngram.cli.output import note
from langid_ngram.cli.words.options import open_model
from langid_ngram.files.places import STANDARD_IN
from langid_ngram.files.text import read_lines
from langid_ngram.visible import visible
from langid_ngram.words import BUNDLED_LANGUAGES, accept, pick_language

_HELP = (
    "Type, and press Enter for suggestions; end with a space for the next word.\n"
    "Enter a suggestion's number to take it, or an empty line to finish the sentence.\n"
    "It learns each finished sentence. Ctrl-D leaves."
)


def run_prompt(model: str | None, k: int, saved: Path | None) -> None:
    sessions = {
        name: open_model(name).session() for name in ([model] if model else BUNDLED_LANGUAGES)
    }
    if saved and saved.exists():
        for session in sessions.values():
            session.load(saved)
    current = next(iter(sessions))
    text = ""
    offered: list[str] = []
    try:
        for line in _lines():
            choices = {str(number): word for number, word in enumerate(offered, 1)}
            if line:
                text = accept(text, choices[line]) if line in choices else line
            if not line or text.rstrip().endswith((".", "!", "?")):
                for session in sessions.values():
                    session.learn(text)
                text = ""
            current = model or pick_language(text, current)
            offered = sessions[current].suggest(text, k)
            listed = "  ".join(f"{number} {word}" for number, word in enumerate(offered, 1))
            print(visible(f"{text[-60:]}_  {listed}"), flush=True)
    finally:
        if saved:
            sessions[current].save(saved)


def _lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from read_lines(STANDARD_IN)
        return
    with suppress(ImportError):
        import readline  # noqa: F401  # It gives `input` editing keys and a history.
    for line in _HELP.split("\n"):
        note(line)
    with suppress(EOFError):
        while True:
            yield input("> ")
    print()

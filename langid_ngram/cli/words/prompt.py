"""The interactive form of `words suggest`."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from langid_ngram.cli.output import note
from langid_ngram.cli.words.options import open_model
from langid_ngram.files.places import STANDARD_IN
from langid_ngram.files.text import read_lines
from langid_ngram.visible import visible
from langid_ngram.words import BUNDLED_LANGUAGES, Session, accept, follow_language
from langid_ngram.words.languages import no_model_for

_HELP = (
    "Type, and press Enter for suggestions; end with a space for the next word.\n"
    "Enter a suggestion's number to take it, or an empty line to finish the sentence.\n"
    "It learns each finished sentence. Ctrl-D leaves."
)
_SAVING_SECONDS = 1  # A pipe may bring sentences faster than a disk takes them.
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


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
    with _saving(sessions[current], saved) as save:
        for line in _lines():
            choices = {str(number): word for number, word in enumerate(offered, 1)}
            if line:
                text = accept(text, choices[line], current) if line in choices else line
            if not line or text.rstrip().endswith((".", "!", "?")):
                for session in sessions.values():
                    session.learn(text)
                save()
                text = ""
            current = model or follow_language(text, current)
            offered = sessions[current].suggest(text, k) if current in sessions else []
            listed = "  ".join(f"{number} {word}" for number, word in enumerate(offered, 1))
            answer = listed if current in sessions else no_model_for(current)
            print(visible(f"{text[-60:]}_  {answer}"), flush=True)


@contextmanager
def _saving(session: Session, path: Path | None) -> Iterator[Callable[[], None]]:
    """Gives a function that saves now and then. It saves at the end too, however that comes."""
    if path is None:
        yield lambda: None
        return
    due = 0.0

    def save() -> None:
        nonlocal due
        if time.monotonic() >= due:
            session.save(path)
            due = time.monotonic() + _SAVING_SECONDS

    def leave(number: int, frame: object) -> None:
        handle(signal.SIG_IGN)
        sys.exit(128 + number)

    def handle(handler: Callable[[int, object], None] | signal.Handlers) -> None:
        for number in heeded:
            signal.signal(number, handler)

    # Under nohup, a hang-up stays ignored.
    heeded = [number for number in _ENDING_SIGNALS if signal.getsignal(number) is signal.SIG_DFL]
    handle(leave)
    try:
        yield save
    finally:
        handle(signal.SIG_IGN)  # A terminal that closes may hang up twice.
        try:
            session.save(path)
        finally:
            handle(signal.SIG_DFL)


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

"""A saved session: the writer's latest sentences, as JSON that only its owner can read."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Sequence

from langid_ngram.errors import InputError
from langid_ngram.files.text import read_text

# About 18,000 words.
MOST_CHARACTERS = 100_000
_FORMAT = "langid-ngram session 1"


def read_sentences(path: str | os.PathLike[str]) -> list[str]:
    try:
        saved = json.loads(read_text(path))
        sentences = saved["sentences"]
        if saved["format"] == _FORMAT and isinstance(sentences, list):
            return [str.strip(sentence) for sentence in sentences]
    except (json.JSONDecodeError, TypeError, KeyError, RecursionError):
        pass
    raise InputError(f"{os.fspath(path)} is not a saved session: name another file")


def merge_into(path: str | os.PathLike[str], now: Sequence[str], then: Sequence[str]) -> None:
    """Make in the file the changes that turned the sentences of `then` into those of `now`.

    Whatever another process has saved there in the meantime stays.
    """
    from langid_ngram.files.atomic import atomic_write
    from langid_ngram.files.locks import locked_folder

    with locked_folder(os.path.dirname(os.path.realpath(path))):
        if os.path.exists(path):
            now = without(read_sentences(path), without(then, now)) + without(now, then)
        saved = {"format": _FORMAT, "sentences": latest(now, MOST_CHARACTERS)}
        with atomic_write(path) as stream:
            os.chmod(stream.name, 0o600)
            stream.write(json.dumps(saved, ensure_ascii=False, indent=1).encode("utf-8", "replace"))


def without(sentences: Iterable[str], unwanted: Iterable[str]) -> list[str]:
    """Each unwanted sentence takes away one copy of itself."""
    left, kept = Counter(unwanted), []
    for sentence in sentences:
        left[sentence] -= 1
        if left[sentence] < 0:
            kept.append(sentence)
    return kept


def latest(sentences: Sequence[str], characters: int) -> list[str]:
    """As many as fit, each counted with the end of its line."""
    start = len(sentences)
    while start and (characters := characters - len(sentences[start - 1]) - 1) >= 0:
        start -= 1
    return list(sentences[start:])

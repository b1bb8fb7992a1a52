"""One writer's use of a model."""

import json
import os
from collections import deque

from langid_ngram.errors import InputError
from langid_ngram.files.text import read_text
from langid_ngram.words.assist.cursor import locate, words_of
from langid_ngram.words.assist.suggestion import Suggester, check_places
from langid_ngram.words.kernels.memory import Memory
from langid_ngram.words.sources import sentences_of
from langid_ngram.words.symbols import RESERVED, START
from langid_ngram.words.tables import Tables
from langid_ngram.words.tokenizer import is_word

# About 18,000 words. Past it, the oldest quarter is forgotten.
MOST_CHARACTERS = 100_000
_KEPT_CHARACTERS = 75_000
_FORMAT = "langid-ngram session 1"


class Session:
    """Learns a writer's words and phrases. It is not safe to share between threads."""

    def __init__(self, tables: Tables, suggester: Suggester) -> None:
        self._tables, self._suggester = tables, suggester
        self._sentences: deque[str] = deque()
        self._characters = 0
        self._memory = Memory()
        self._capitalised: dict[str, str] = {}
        # What was offered at each earlier stage of the word being typed, and where that word is.
        self._offers: dict[str, list[str]] = {}
        self._place: tuple[int, str] | None = None

    def suggest(self, text: str, k: int = 3) -> list[str]:
        """Like `WordModel.suggest`, but never what was offered earlier in the same word."""
        check_places(k)
        cursor = locate(self._tables, text)
        typed = cursor.typed
        place = len(text) - len(typed), cursor.before + cursor.clitic
        earlier = self._offers.items() if place == self._place else ()
        offers = {
            start: words for start, words in earlier if typed[:-1].startswith(start) and typed
        }
        passed = [word for words in offers.values() for word in words]
        chosen = self._suggester.choose(cursor, k, self._memory, passed)
        self._offers, self._place = offers | {typed: chosen}, place
        return [self._suggester.written(word, cursor, self._capitalised) for word in chosen]

    def learn(self, sentence: str) -> None:
        """Learn from a finished sentence, or from several."""
        for text in sentences_of(sentence[-_KEPT_CHARACTERS:]):
            self._sentences.append(text)
            self._characters += len(text) + 1
            self._remember(text)
        if self._characters > MOST_CHARACTERS:
            while self._characters > _KEPT_CHARACTERS + 1:
                self._characters -= len(self._sentences.popleft()) + 1
            self._memory, self._capitalised = Memory(), {}
            for text in self._sentences:
                self._remember(text)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write what it remembers, which is the writer's latest sentences, as JSON."""
        from langid_ngram.files.atomic import atomic_write

        if os.path.exists(path):
            _read(path)  # Only a session may be replaced.
        saved = {"format": _FORMAT, "sentences": list(self._sentences)}
        with atomic_write(path) as stream:
            os.chmod(stream.name, 0o600)
            stream.write(json.dumps(saved, ensure_ascii=False, indent=1).encode("utf-8", "replace"))

    def load(self, path: str | os.PathLike[str]) -> None:
        """Learn what a saved session knew."""
        for sentence in _read(path):
            self.learn(sentence)

    def _remember(self, sentence: str) -> None:
        written = [word for word in words_of(self._tables, sentence) if word not in RESERVED]
        folded = self._tables.fold(" ".join(written)).split()
        self._memory.add([RESERVED[START], *folded])
        # A capital tells of the word itself only inside a sentence that is not all capitals.
        if not sentence.isupper():
            for before, word, key in zip(written, written[1:], folded[1:], strict=False):
                if word != key and (before == "," or is_word(before)):
                    self._capitalised[key] = word
                elif word == key:
                    self._capitalised.pop(key, None)


def _read(path: str | os.PathLike[str]) -> list[str]:
    try:
        saved = json.loads(read_text(path))
        sentences = saved["sentences"]
        if saved["format"] == _FORMAT and isinstance(sentences, list):
            return [str.strip(sentence) for sentence in sentences]
    except (json.JSONDecodeError, TypeError, KeyError, RecursionError):
        pass
    raise InputError(f"{os.fspath(path)} is not a saved session: name another file")

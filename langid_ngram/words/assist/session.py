"""One writer's use of a model."""

import os
from collections.abc import Iterable

from langid_ngram.words.assist.attention import Attention
from langid_ngram.words.assist.cursor import locate
from langid_ngram.words.assist.habits import Habits
from langid_ngram.words.assist.session_file import (
    MOST_CHARACTERS,
    latest,
    merge_into,
    read_sentences,
    without,
)
from langid_ngram.words.assist.suggestion import Suggester, check_places
from langid_ngram.words.sources import sentences_of
from langid_ngram.words.tables import Tables

_KEPT_CHARACTERS = 75_000  # When a session is full, its oldest quarter is forgotten.


class Session:
    """Learns a writer's words and phrases. It is not safe to share between threads."""

    def __init__(self, tables: Tables, suggester: Suggester) -> None:
        self._tables, self._suggester = tables, suggester
        self._start_again([])
        # For each file, the sentences that it is known to have been given.
        self._shared: dict[str, list[str]] = {}
        self._attention = Attention()

    def suggest(self, text: str, k: int = 3) -> list[str]:
        """Like `WordModel.suggest`. What was passed over in this word gives way to its peers."""
        check_places(k)
        cursor = locate(self._tables, text)
        passed = self._attention.weights(cursor, len(text) - len(cursor.typed))
        chosen = self._suggester.choose(cursor, k, self._habits, passed)
        self._attention.offered(cursor, chosen)
        return [self._suggester.written(word, cursor, self._habits.capitalised) for word in chosen]

    def learn(self, sentence: str) -> None:
        """Learn from a finished sentence, or from several."""
        self._add(sentences_of(sentence[-_KEPT_CHARACTERS:]))

    def forget(self, sentence: str) -> None:
        """Undo one `learn` of a sentence, as when the writer has gone back and corrected it."""
        kept = without(self._sentences, sentences_of(sentence[-_KEPT_CHARACTERS:]))
        if len(kept) < len(self._sentences):
            self._start_again(kept)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Add what it has learned to a file, which keeps the latest sentences of every session."""
        file = os.path.realpath(path)
        merge_into(path, self._sentences, self._shared.get(file, []))
        self._shared[file] = list(self._sentences)

    def load(self, path: str | os.PathLike[str]) -> None:
        """Learn what a saved session knew."""
        shared = self._shared.setdefault(os.path.realpath(path), [])
        news = without(read_sentences(path), shared)
        self._add(sentence[-_KEPT_CHARACTERS:] for sentence in news)
        shared += news

    def _add(self, sentences: Iterable[str]) -> None:
        for sentence in sentences:
            self._sentences.append(sentence)
            self._characters += len(sentence) + 1
            self._habits.add(sentence)
            if self._characters > MOST_CHARACTERS:
                self._start_again(latest(self._sentences, _KEPT_CHARACTERS + 1))

    def _start_again(self, sentences: list[str]) -> None:
        self._sentences: list[str] = []
        self._characters = 0
        self._habits = Habits(self._tables, self._suggester.misspellings)
        self._add(sentences)

# cython: annotation_typing=False, boundscheck=True, wraparound=True
"""A model file, opened: its settings, vocabulary and n-grams."""

import json
import os
from array import array
from collections.abc import Iterable

from langid_ngram.modelfile import WORDS, ModelFile
from langid_ngram.words.capitals import with_capitals
from langid_ngram.words.kernels.trie import Trie
from langid_ngram.words.kernels.unknown import UnknownWords
from langid_ngram.words.kernels.vocabulary import Vocabulary
from langid_ngram.words.symbols import RESERVED, START, Smoothing
from langid_ngram.words.tokenizer import Tokenizer


class Tables:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.file = file = ModelFile(path, WORDS)
        sections = file.sections()
        try:
            settings = json.loads(bytes(sections["settings"]))
            self.order: int = settings["order"]
            # An ARPA file does not say how it was smoothed.
            is_imported = settings["smoothing"] is None
            self.smoothing = None if is_imported else Smoothing(settings["smoothing"])
            self.tokenizer = Tokenizer(**settings["tokenizer"])
            # False for pretokenized text with capitals, whose words stay as they were written.
            self.is_folded = bool(settings["folded"])
            self.vocabulary = Vocabulary(sections["words"], sections["word starts"])
            self.trie = Trie(sections, self.order, len(self.vocabulary), not is_imported)
            costs = sections.get("spelling costs")
            self.unknown_words = None if costs is None else UnknownWords(costs)
            self.rare_words = sections.get("rare words", b"")
            self._capitals = sections["capitals"]
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise file.damaged("its sections do not fit together") from error

    def fold(self, words: str) -> str:
        """The form in which the model holds what a writer types."""
        return self.tokenizer.fold(words) if self.is_folded else words

    def written(self, word: str, number: int) -> str:
        """A word with the capitals that the corpus mostly gave it."""
        capitals = self._capitals[number] if number < len(self._capitals) else 0
        return with_capitals(word, capitals, self.tokenizer.upper) if capitals else word

    def encode(self, history: Iterable[str]) -> bytes:
        find = self.vocabulary.find
        numbers = [START if word == RESERVED[START] else find(word) for word in history]
        return array("I", numbers).tobytes()

    def all_words(self) -> list[str]:
        words = str(self.file["words"], "utf-8", "replace").split("\n")[:-1]
        if len(words) != len(self.vocabulary):
            raise self.file.damaged("its vocabulary does not match its index")
        return words

"""What one writer's sentences teach: their words, their phrases and their capitals."""

from collections.abc import Iterable

from langid_ngram.words.assist.cursor import words_of
from langid_ngram.words.assist.forms import has_capital
from langid_ngram.words.assist.misspelling import Misspellings
from langid_ngram.words.kernels.memory import Memory
from langid_ngram.words.symbols import RESERVED, START, UNKNOWN
from langid_ngram.words.tables import Tables
from langid_ngram.words.tokenizer import is_word

# In log10. Waiting for a second use costs a writer less than a wrong mend does.
_DOUBT = 1.5
_USES_PER_CORRECTION = 5  # Past this, "cython" is a word of its own beside "python".


class Habits:
    """Words are folded."""

    def __init__(self, tables: Tables, misspellings: Misspellings) -> None:
        self._tables, self._misspellings = tables, misspellings
        self.memory = Memory()
        self.capitalised: dict[str, str] = {}
        # The words that the model lacks, by first letter, and whether each came with a capital.
        self._own: dict[str, dict[str, bool]] = {}
        self._meant: dict[tuple[str, float], str | None] = {}

    def add(self, sentence: str) -> None:
        written = [word for word in words_of(self._tables, sentence) if word not in RESERVED]
        folded = self._tables.fold(" ".join(written)).split()
        for word, key in zip(written, folded, strict=False):
            if key not in self.memory and self._tables.vocabulary.find(key) == UNKNOWN:
                self._own.setdefault(key[0], {})[key] = word[0].isupper()
        self.memory.add([RESERVED[START], *folded])
        # A capital tells of the word itself only inside a sentence that is not all capitals.
        if not sentence.isupper():
            for before, word, key in zip(written, written[1:], folded[1:], strict=False):
                if word != key and (before == "," or is_word(before)):
                    self.capitalised[key] = word
                elif word == key:
                    self.capitalised.pop(key, None)

    def own_words(self, initial: str) -> Iterable[str]:
        return self._own.get(initial, ())

    def has_learned(self, word: str) -> bool:
        """What looks like a typo takes two uses, and is dropped once the writer spells it right."""
        uses = self.memory.count(word)
        if not uses or self._tables.vocabulary.find(word) != UNKNOWN:
            return uses > 0
        meant = self.typo_of(word)
        return meant is None or uses > 1 + _USES_PER_CORRECTION * self.memory.count(meant)

    def typo_of(self, word: str) -> str | None:
        """The known word that one of the writer's own looks like a slip for."""
        is_name = self._own.get(word[0], {}).get(word)
        if is_name is None:
            return None
        doubt = _DOUBT if self.memory.count(word) == 1 and not is_name else 0
        if (word, doubt) not in self._meant:
            before = [RESERVED[START]] if is_name else []
            meant = self._misspellings.meant(word, before, is_name=is_name, doubt=doubt)
            is_slip = meant is not None and self._is_slip(word, meant, is_name)
            self._meant[word, doubt] = meant if is_slip else None
        return self._meant[word, doubt]

    def _is_slip(self, word: str, meant: str, is_name: bool) -> bool:
        """Names differ by a letter all the time: "Zofia" is no slip for "Sofia"."""
        from rapidfuzz.distance import DamerauLevenshtein

        edits = DamerauLevenshtein.distance(word, meant)
        if not is_name:
            return edits <= 2
        is_alike = has_capital(self._tables, meant) or word not in self.capitalised
        return edits == 1 and is_alike and self._misspellings.is_common(meant)

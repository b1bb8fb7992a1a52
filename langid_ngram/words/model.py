"""A word model, ready to be asked."""

import os
from typing import NamedTuple

from langid_ngram.errors import ModelError
from langid_ngram.modelfile import BundledPath
from langid_ngram.tags import parse_tag
from langid_ngram.words.assist.cursor import locate
from langid_ngram.words.assist.proofreading import Mend, Proofreader, mended
from langid_ngram.words.assist.session import Session
from langid_ngram.words.assist.suggestion import Suggester, check_places
from langid_ngram.words.followers import Follower, followers_of
from langid_ngram.words.languages import BUNDLED_LANGUAGES, bundled_path
from langid_ngram.words.opening import open_tables
from langid_ngram.words.scoring import document_perplexity, line_score, line_terms
from langid_ngram.words.symbols import END, RESERVED, UNKNOWN
from langid_ngram.words.tokenizer import split_words


class WordScore(NamedTuple):
    word: str
    score: float  # log10 of its probability.
    order: int  # Of the longest n-gram that the model has for it.
    known: bool


class WordModel:
    """Immutable, and safe to share between threads. The file is mapped, not read."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.tables = open_tables(path)
        self.order = self.tables.order
        self.smoothing = self.tables.smoothing
        self.language = self.tables.tokenizer.language
        self.suggester = Suggester(self.tables)
        self._line = self.tables.tokenizer.line

    @classmethod
    def load(cls, model: str | os.PathLike[str] = "en") -> "WordModel":
        """Open the bundled model of a language such as "en", or a model or ARPA file."""
        if isinstance(model, str):
            language = parse_tag(model)[0]
            if language in BUNDLED_LANGUAGES and (model == language or not os.path.isfile(model)):
                return cls(BundledPath(bundled_path(language)))
            if len(language) <= 3 and language.isalpha() and not os.path.exists(model):
                raise ModelError(
                    f"there is no word model {model!r}: give the path of one, "
                    f"or choose among {', '.join(BUNDLED_LANGUAGES)}"
                )
        return cls(model)

    def suggest(self, text: str, k: int = 3) -> list[str]:
        """After a space, the likeliest next words. Inside a word, completions and corrections."""
        check_places(k)
        cursor = locate(self.tables, text)
        chosen = self.suggester.choose(cursor, k)
        return [self.suggester.written(word, cursor, {}) for word in chosen]

    def correct(self, word: str, k: int = 3) -> list[str]:
        """What may have been meant, best first. Words before it are taken as its context."""
        check_places(k)
        return self.suggester.correct(word, k)

    def proofread(self, text: str) -> str:
        """The text with its misspellings mended, and nothing else changed."""
        return mended(text, self.mends(text))

    def mends(self, text: str) -> list[Mend]:
        """What `proofread` changes: where each misspelling starts, and what it was meant as."""
        return list(Proofreader(self.tables, self.suggester).mends(text))

    def score(self, sentence: str) -> float:
        """log10 of the probability of a sentence, its end included."""
        line = self._line(sentence)
        return line_score(self.tables, line, self.tables.vocabulary.encode(line))

    def perplexity(self, text: str, *, wrapped: bool | None = None) -> float:
        """Of a document, over its words and its sentences' ends. It is infinite if it has none.

        `wrapped` says whether sentences run on over the ends of lines. None looks at the text.
        """
        return document_perplexity(self.tables, text, wrapped)

    def word_scores(self, sentence: str) -> list[WordScore]:
        """The terms of `score`: one for each word, then one for the sentence's end."""
        line = self._line(sentence)
        encoded = self.tables.vocabulary.encode(line)
        words = zip(
            [*split_words(line), RESERVED[END]],
            [*memoryview(encoded).cast("I"), END],
            line_terms(self.tables, line, encoded),
            strict=True,
        )
        return [WordScore(word, *term, number != UNKNOWN) for word, number, term in words]

    def followers(self, word: str, k: int = 10) -> list[Follower]:
        """The words and marks that most often came after a word or a phrase in the corpus.

        A model of order n knows only what follows the last n - 1 words of a phrase.
        """
        check_places(k)
        return followers_of(self.tables, word, k)

    def session(self) -> Session:
        return Session(self.tables, self.suggester)

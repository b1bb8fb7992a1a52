"""Word n-gram models: they score, predict, complete and correct.

Asking a model needs no NumPy. Training is in `langid_ngram.words.training`.
"""

from langid_ngram.words.assist.cursor import typed_word
from langid_ngram.words.assist.edits import accept
from langid_ngram.words.assist.session import Session
from langid_ngram.words.followers import Follower
from langid_ngram.words.languages import BUNDLED_LANGUAGES, follow_language, pick_language
from langid_ngram.words.model import WordModel, WordScore
from langid_ngram.words.symbols import Smoothing
from langid_ngram.words.tokenizer import Tokenizer

__all__ = [
    "BUNDLED_LANGUAGES",
    "Follower",
    "Session",
    "Smoothing",
    "Tokenizer",
    "WordModel",
    "WordScore",
    "accept",
    "follow_language",
    "pick_language",
    "typed_word",
]

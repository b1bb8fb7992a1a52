"""What came after a word or a phrase in a model's corpus."""

from typing import NamedTuple

from langid_ngram.words.assist.cursor import words_of
from langid_ngram.words.symbols import FIRST_WORD, HIGHEST_ORDER, LONGEST_WORD, UNKNOWN
from langid_ngram.words.tables import Tables


class Follower(NamedTuple):
    word: str
    share: float  # Of the times that the words before it occurred.


def phrase_words(tables: Tables, phrase: str) -> list[str]:
    """The last words of a phrase, folded. An elision such as "l'" is one word."""
    tail = phrase[-HIGHEST_ORDER * (LONGEST_WORD + 1) :]
    return tables.tokenizer.with_elision(
        [tables.fold(word) for word in words_of(tables, tail)], tail
    )


def followers_of(tables: Tables, phrase: str, k: int) -> list[Follower]:
    words = phrase_words(tables, phrase)[1 - tables.order :]
    history = tables.encode(words)
    order, context, _ = tables.trie.contexts(history)[0]
    if not words or order <= len(words) or UNKNOWN in memoryview(history).cast("I"):
        return []
    ranked = sorted(
        (-tables.trie.share(order, ngram), word)
        for ngram, word, _, _ in tables.trie.extensions(order, context)
        if word >= FIRST_WORD
    )
    return [
        Follower(tables.written(tables.vocabulary.word(word), word), 10**-cost)
        for cost, word in ranked[:k]
    ]

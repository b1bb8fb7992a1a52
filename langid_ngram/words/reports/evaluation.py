"""Measures a model on text that it was not trained on."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from langid_ngram.errors import InputError
from langid_ngram.words.assist.cursor import words_of
from langid_ngram.words.model import WordModel
from langid_ngram.words.scoring import line_terms, perplexity
from langid_ngram.words.symbols import FIRST_WORD, START
from langid_ngram.words.tokenizer import is_word


class Evaluation(NamedTuple):
    words: int
    unknown: int
    perplexity: float  # Over the known words and the sentences' ends.
    perplexity_with_unknown: float
    top_1: float  # The share of words that were the model's first guess, with no letter typed.
    top_3: float
    keystrokes_saved: float
    keystrokes_saved_in_session: float


def evaluate(model: WordModel, sentences: Sequence[str], typed_words: int = 3000) -> Evaluation:
    """Keystrokes are counted on the first `typed_words` words, and the rest on all."""
    vocabulary, trie, tokenizer = model.tables.vocabulary, model.tables.trie, model.tables.tokenizer
    opening = START.to_bytes(4, "little")
    known_total = unknown_total = 0.0
    words = unknown = ends = first = among_three = 0
    for sentence in sentences:
        line = tokenizer.line(sentence)
        encoded = vocabulary.encode(line)
        if not encoded:
            continue
        terms = line_terms(model.tables, line, encoded)
        known_total += terms.pop()[0]
        ends += 1
        words += len(terms)
        history = opening + encoded
        for place, (word, (score, _)) in enumerate(
            zip(memoryview(encoded).cast("I"), terms, strict=True), 1
        ):
            if word < FIRST_WORD:
                unknown += 1
                unknown_total += score
                continue
            known_total += score
            before = history[4 * max(0, place - model.order) : 4 * place]
            guesses = [guess for _, guess in trie.best(before, FIRST_WORD, len(vocabulary), 3)]
            first += word in guesses[:1]
            among_three += word in guesses
    if not words:
        raise InputError("the test text has no words: give a file with some text in it")
    typed = words_to_type(model, sentences, typed_words)
    session = model.session()
    return Evaluation(
        words,
        unknown,
        perplexity(known_total, words - unknown + ends),
        perplexity(known_total + unknown_total, words + ends),
        first / words,
        among_three / words,
        keystrokes_saved(typed, model.suggest),
        keystrokes_saved(typed, session.suggest, session.learn),
    )


def words_to_type(model: WordModel, sentences: Iterable[str], limit: int) -> list[list[str]]:
    """The first `limit` words, in their sentences, with the punctuation among them."""
    typed = []
    for sentence in sentences:
        if limit <= 0:
            break
        tokens = []
        for token in words_of(model.tables, sentence):
            if limit > 0:
                tokens.append(token)
                limit -= is_word(token)
        typed.append(tokens)
    return typed


def keystrokes_saved(
    sentences: Iterable[Sequence[str]],
    suggest: Callable[[str], Sequence[str]],
    learn: Callable[[str], object] | None = None,
) -> float:
    """The share of keys spared. A word costs its letters and a space; one tap takes a suggestion
    with its space. Punctuation is context, and is not counted; nor is a difference of capitals.
    """
    pressed = total = 0
    for sentence in sentences:
        text = ""
        for word in sentence:
            space = "" if word.endswith("'") else " "
            if is_word(word):
                clitic = text[text.rfind(" ") + 1 :]
                total += len(word + space)
                pressed += min(_keys_for(word, text, clitic, suggest), len(word + space))
            text += word + space
        if learn:
            learn(text)
    return 1 - pressed / total if total else 0.0


def _keys_for(word: str, text: str, clitic: str, suggest: Callable[[str], Sequence[str]]) -> int:
    wanted = (clitic + word).lower()
    for letters in range(len(word)):
        if wanted in map(str.lower, suggest(text + word[:letters])):
            return letters + 1
    return len(word) + 1

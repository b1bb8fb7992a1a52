"""A corpus as an array of word numbers."""

from array import array
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from langid_ngram.errors import InputError
from langid_ngram.words.capitals import capitals_of
from langid_ngram.words.inputs.wordlist import running_text
from langid_ngram.words.kernels.counting import Numbering
from langid_ngram.words.languages import corpus_language
from langid_ngram.words.symbols import END, FIRST_WORD, LONGEST_WORD, RESERVED, START, UNKNOWN
from langid_ngram.words.tokenizer import Tokenizer, is_word

Numbers = NDArray[np.uint32]

MOST_TOKENS = 2_000_000_000
_BATCH_CHARACTERS = 1 << 18
_BLOCK = 1 << 20
_DROPPED = 0xFFFFFFFF


@dataclass
class Corpus:
    tokens: Numbers  # Each sentence is START, its words and END.
    words: list[str]  # The reserved words, then the others in sorted order.
    capitals: bytes  # For each word, how it is mostly written inside a sentence.
    tokenizer: Tokenizer


def number_corpus(
    passages: Iterable[str],
    tokenizer: Tokenizer,
    *,
    exclude: Collection[str] = (),
    vocabulary: Collection[str] | None = None,
    more_words: Callable[[Tokenizer], Collection[str]] = lambda tokenizer: (),
) -> Corpus:
    """Tokenize sentences, one a line. A `vocabulary` fixes the words: the rest become unknown.

    `more_words` is asked, once the passages are read, for words to have though they do not occur.
    """
    batches = _batches(map(running_text, passages))
    first = next(batches, "")
    if tokenizer.language is None:
        tokenizer = replace(tokenizer, language=corpus_language(first))
    tokens, written = _number(map(tokenizer.spaced, chain([first], batches)))
    if exclude:
        from langid_ngram.words.build.exclusion import blank_out  # `regex` is slow to import.

        blank_out(tokens, written, exclude, tokenizer)
    # All that depends on the word alone is done once for each distinct word.
    folded = written
    if not tokenizer.pretokenized:
        # Most words are unchanged, and share their string.
        folded = [word if (lower := tokenizer.fold(word)) == word else lower for word in written]
    dropped = {RESERVED[START], RESERVED[END]}
    if tokenizer.drops_words:
        dropped.update(word for word in folded if not tokenizer.keeps(word))
    words, numbers = _renumber(folded, dropped, vocabulary, more_words(tokenizer))
    capitals = bytes(len(words))
    if not tokenizer.pretokenized:
        capitals = _usual_capitals(tokens, written, numbers, len(words))
    for start in range(0, len(tokens), _BLOCK):
        tokens[start : start + _BLOCK] = numbers[tokens[start : start + _BLOCK]]
    if _DROPPED in numbers:
        tokens = _without_empty_sentences(tokens[tokens != _DROPPED])
    if len(words) == FIRST_WORD or not len(tokens):
        cause = " once it is cleaned" if written else ""
        raise InputError(f"the corpus has no words{cause}: give a file with some text in it")
    return Corpus(tokens, words, capitals, tokenizer)


def _batches(passages: Iterable[str]) -> Iterator[str]:
    batch: list[str] = []
    size = 0
    for passage in passages:
        batch.append(passage)
        size += len(passage)
        if size >= _BATCH_CHARACTERS:
            yield "\n".join(batch)
            batch, size = [], 0
    yield "\n".join(batch)


def _number(texts: Iterable[str]) -> tuple[Numbers, list[str]]:
    numbering = Numbering()
    tokens = bytearray()
    for text in texts:
        tokens += numbering.encode(text.encode("utf-8", "replace"))
        if len(tokens) > 4 * MOST_TOKENS:
            raise InputError(f"the corpus has over {MOST_TOKENS:,} words: take a --sample of it")
    return np.frombuffer(tokens, np.uint32), numbering.words()


def _renumber(
    folded: list[str], dropped: set[str], vocabulary: Collection[str] | None, more: Collection[str]
) -> tuple[list[str], Numbers]:
    """The sorted words, and the new number for each old one."""
    candidates = [*folded, *(vocabulary or ()), *more] if vocabulary or more else folded
    order = array("I", sorted(range(len(candidates)), key=candidates.__getitem__))
    words = list(RESERVED)
    numbers = np.empty(FIRST_WORD + len(candidates), np.uint32)
    numbers[:FIRST_WORD] = range(FIRST_WORD)
    new = numbers.data[FIRST_WORD:]
    for index in order:
        word = candidates[index]
        if word in dropped:
            new[index] = _DROPPED
        elif (
            word == RESERVED[UNKNOWN]
            or len(word) > LONGEST_WORD
            or (vocabulary is not None and word not in vocabulary)
        ):
            new[index] = UNKNOWN
        else:
            if word != words[-1]:
                words.append(word)
            new[index] = len(words) - 1
    return words, numbers[: FIRST_WORD + len(folded)]


def _usual_capitals(tokens: Numbers, written: list[str], numbers: Numbers, size: int) -> bytes:
    """A capital tells of the word only after a lower-case word or a comma, not in a Title."""
    is_plain = [False] * FIRST_WORD + [
        word == "," or (word.islower() and is_word(word)) for word in written
    ]
    plain = np.array(is_plain)
    counts = np.zeros(len(numbers), np.int64)
    for start in range(0, len(tokens), _BLOCK):
        block = tokens[start : start + _BLOCK + 1]
        counts += np.bincount(block[1:][plain[block[:-1]]], minlength=len(counts))
    # Doubt goes to lower case, which a writer can override by typing a capital.
    votes = np.where(plain, 2 * counts + 1, counts)
    voted = np.flatnonzero((votes > 0) & (numbers >= FIRST_WORD) & (numbers != _DROPPED))
    capitals = bytearray(size)
    ranked = voted[np.argsort(votes[voted], kind="stable")]
    for old, number in zip(ranked.data, numbers[ranked].data, strict=True):
        capitals[number] = capitals_of(written[old - FIRST_WORD])
    return bytes(capitals)


def _without_empty_sentences(tokens: Numbers) -> Numbers:
    empty = np.flatnonzero((tokens[:-1] == START) & (tokens[1:] == END))
    return np.delete(tokens, np.concatenate([empty, empty + 1]))

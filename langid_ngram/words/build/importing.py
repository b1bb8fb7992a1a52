"""Makes a model of an ARPA file, with the scores that KenLM gives it."""

import os
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from langid_ngram.errors import InputError
from langid_ngram.files.options import ReadOptions
from langid_ngram.files.places import Stream
from langid_ngram.files.text import PLAIN, read_passages
from langid_ngram.modelfile import WORDS, check_replaceable, write_model
from langid_ngram.words.build.corpus import Corpus
from langid_ngram.words.inputs.arpa import Rows, read_arpa
from langid_ngram.words.languages import corpus_language
from langid_ngram.words.storage import Sections, exact_column, integer_column, vocabulary_sections
from langid_ngram.words.symbols import END, FIRST_WORD, PEAK_BLOCK, RESERVED, START, UNKNOWN
from langid_ngram.words.tokenizer import Tokenizer

_MISSING_UNKNOWN = -100.0  # What KenLM takes for a file without <unk>.
_LOWEST = -200.0  # It stands for minus infinity too.
_MOST_WORD_BYTES = 1000  # A vocabulary holds no longer words.
_TELLING_WORDS = 200


def import_arpa(
    source: Stream,
    output: str | os.PathLike[str],
    *,
    language: str | None = None,
    options: ReadOptions = PLAIN,
) -> None:
    """The model takes pretokenized text, since the file does not say how its corpus was cut."""
    check_replaceable(output, WORDS)
    written, levels = read_arpa(read_passages(source, options), source.name)
    for needed in (RESERVED[START], RESERVED[END]):
        if needed not in written:
            raise InputError(f"{source} has no 1-gram {needed}, so it cannot score sentences")
    words, levels = _sorted(written, levels)
    if len(words) == FIRST_WORD:
        raise InputError(f"{source} has no words")
    if language is None:
        commonest = levels[0].words[np.argsort(-levels[0].probabilities)[:_TELLING_WORDS], 0]
        language = corpus_language(" ".join(words[at] for at in commonest if at >= FIRST_WORD))
    tokenizer = Tokenizer(language=language, pretokenized=True)
    corpus = Corpus(np.zeros(0, np.uint32), words, bytes(len(words)), tokenizer)
    sections = vocabulary_sections(corpus, len(levels), None)
    write_model(output, WORDS, sections | _ngram_sections(levels, len(words)))


def _sorted(written: list[str], levels: Sequence[Rows]) -> tuple[list[str], list[Rows]]:
    """The words in a model's order, and the n-grams with their new numbers."""
    if RESERVED[UNKNOWN] not in written:
        written = [RESERVED[UNKNOWN] if word == "<UNK>" else word for word in written]
    kept = {word for word in written if len(word.encode()) <= _MOST_WORD_BYTES}
    words = [*RESERVED, *sorted(kept.difference(RESERVED))]
    places = {word: place for place, word in enumerate(words)}
    numbers = np.array([places.get(word, len(words)) for word in written], np.uint32)
    levels = [rows._replace(words=numbers[rows.words]) for rows in levels]
    if len(kept) < len(written):
        levels = [rows.only(rows.words.max(axis=1) < len(words)) for rows in levels]
    return words, levels


def _ngram_sections(levels: Sequence[Rows], size: int) -> Sections:
    probabilities, backoffs = _filled(np.full(size, _MISSING_UNKNOWN), levels[0].words, levels[0])
    probabilities[START] = np.delete(probabilities, START).min()  # It is never predicted.
    peaks = np.maximum.reduceat(probabilities, np.arange(0, size, PEAK_BLOCK))
    sections: Sections = {
        "peaks": exact_column(peaks),
        "probabilities 1": exact_column(probabilities),
    }
    for order, (keys, suffixes, places) in enumerate(_trie_levels(levels), 2):
        contexts = keys >> 32
        bounds = np.searchsorted(contexts, np.arange(len(backoffs) + 1))
        sections[f"backoffs {order - 1}"] = exact_column(backoffs)
        sections[f"bounds {order}"] = integer_column(bounds.astype(np.uint32))
        sections[f"words {order}"] = integer_column(keys.astype(np.uint32))
        backed_off = backoffs[contexts] + probabilities[suffixes]
        probabilities, backoffs = _filled(backed_off, places, levels[order - 1])
        sections[f"probabilities {order}"] = exact_column(probabilities)
    return sections


def _filled(
    defaults: NDArray[np.float64], places: NDArray[np.uint32], rows: Rows
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """A level's probabilities and back-offs. The file has those at `places`."""
    backoffs = np.zeros(len(defaults))
    defaults[places[:, 0]], backoffs[places[:, 0]] = rows.probabilities, rows.backoffs
    return np.clip(defaults, _LOWEST, -_LOWEST), np.maximum(backoffs, _LOWEST)


def _trie_levels(
    levels: Sequence[Rows],
) -> Iterator[tuple[NDArray[np.int64], NDArray[np.uint32], NDArray[np.uint32]]]:
    """For each order from 2: its sorted keys, their suffixes, and the places of the file's rows.

    A key is a context's place, and then a word in the low 32 bits. The trie needs every run of
    words within an n-gram, and a pruned file may lack some: those are added.
    """
    # For each longer n-gram, the place of each of its runs of the order last done.
    runs = [rows.words for rows in levels[1:]]
    for order in range(2, len(levels) + 1):
        wanted = [
            own[:, :-1].astype(np.int64) << 32 | rows.words[:, order - 1 :]
            for own, rows in zip(runs, levels[order - 1 :], strict=True)
        ]
        keys, places = np.unique(np.concatenate(wanted, axis=None), return_inverse=True)
        suffixes = np.empty(len(keys), np.uint32)
        suffixes[places] = np.concatenate([own[:, 1:] for own in runs], axis=None)
        parts = np.split(
            places.astype(np.uint32), np.cumsum([own.size for own in wanted[:-1]], dtype=int)
        )
        done, *runs = (part.reshape(own.shape) for part, own in zip(parts, wanted, strict=True))
        yield keys, suffixes, done

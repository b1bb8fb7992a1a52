"""What is typed to the letter, and so is never corrected: numbers, links, handles and code."""

import re

from langid_ngram.words.symbols import LONGEST_WORD

_LITERAL = re.compile(
    r"""
    \d
    | [@#$\\=<>{}`_~]\w | \w[_@=\\]  # Handles, tags and identifiers.
    | \w(?:[.(]|::)\w                # Domains, file names and calls.
    | (?<![\w-])(?:/|--)\w | /.*/    # Paths, links and options.
    """,
    re.VERBOSE,
)


def is_literal(chunk: str) -> bool:
    """`chunk` is all that lies between two spaces."""
    return not chunk.isalpha() and _LITERAL.search(chunk) is not None


def last_chunk(text: str) -> str:
    tail = text[-2 * LONGEST_WORD :]
    return "" if not tail or tail[-1].isspace() else tail.rsplit(None, 1)[-1]

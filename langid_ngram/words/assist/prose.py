"""Tells a text's prose from the code, tags and entities of Markdown and HTML."""

import re
from collections.abc import Iterator

# All but prose is matched only so that it is passed over whole.
_CHUNK = re.compile(
    r"""
    (?P<opener> (?P<fence>```|^~~~) | <(?P<tag>script|style|pre|code)(?=[\s>]) )
        .*? (?: (?(fence)(?P=fence)|</(?P=tag)>) | (?P<unclosed>\Z) )
    | ^(?:[ ]{4}|\t) [^\r\n<={}]* [={}] [^\r\n`<]*  # Prose may be indented too.
    | `[^`\n]{1,200}` | <[a-z/][^<>\n]{0,200}> | &\w{1,30};
    | (?P<prose>[^\s`<&]+)
    """,
    re.DOTALL | re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_MAY_OPEN = re.compile("[`~<]")


def prose_chunks(text: str) -> Iterator[re.Match[str]]:
    """Each run of prose between two spaces."""
    return (chunk for chunk in _CHUNK.finditer(text) if chunk["prose"])


def open_block(text: str) -> str:
    """A line that opens a block of code like the one that `text` ends inside, if it does."""
    for chunk in _CHUNK.finditer(text) if _MAY_OPEN.search(text) else ():
        if chunk["unclosed"] is not None:
            return chunk["opener"] + "\n"
    return ""

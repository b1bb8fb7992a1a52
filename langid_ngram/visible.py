"""Users' text, made safe to show."""

# Controls, line separators, and the marks that reverse the text after them.
_HIDDEN = (
    *range(0x20),
    *range(0x7F, 0xA0),
    *range(0x2028, 0x202F),
    *range(0x2066, 0x206A),
)
_ESCAPES = {code: f"\\u{code:04x}" for code in _HIDDEN} | {ord("\t"): " "}
_FORMULA_STARTS = ("=", "+", "-", "@")


def visible(text: str) -> str:
    """One line that a terminal shows and does not obey. The escapes are also valid in JSON."""
    if text.isprintable():
        return text
    return text.translate(_ESCAPES).encode("utf-8", "backslashreplace").decode()


def spreadsheet_text(text: str) -> str:
    """A visible cell that a spreadsheet does not run as a formula."""
    return formula_guarded(visible(text))


def formula_guarded(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text

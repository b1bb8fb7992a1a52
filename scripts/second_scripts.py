"""Word lists for languages that have had a second official alphabet, in which we have no text."""

from collections.abc import Mapping
from pathlib import Path

import regex
from count_lists import write_counts
from romanising.native import frequencies, sources_of

_MOST_WORDS = 30_000


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in pairs.split())


_TURKIC_CYRILLIC = (
    "a:а b:б ç:ч d:д e:е f:ф g:г i:и k:к l:л m:м n:н o:о ö:ө p:п r:р s:с ş:ш t:т u:у ü:ү z:з"
)
# The longest match wins. ^ marks the start of a word.
ALPHABETS = {
    "az-Cyrl": _table(f"{_TURKIC_CYRILLIC} c:ҹ ə:ә g:ҝ ğ:ғ h:һ x:х ı:ы j:ж q:г v:в y:ј"),
    "tk-Cyrl": _table(
        f"{_TURKIC_CYRILLIC} ^e:э ä:ә h:х j:җ ž:ж ň:ң w:в y:ы ý:й ýa:я ýe:е ýo:ё ýu:ю"
    ),
    "ug-Latn": _table(
        "^ئ: ئ:' ا:a ە:e ب:b پ:p ت:t ج:j چ:ch خ:x د:d ر:r ز:z ژ:zh س:s ش:sh غ:gh ف:f ق:q ك:k گ:g "
        "ڭ:ng ل:l م:m ن:n ھ:h و:o ۇ:u ۆ:ö ۈ:ü ۋ:w ې:é ى:i ي:y"
    ),
}


def respelled(word: str, alphabet: Mapping[str, str]) -> str | None:
    """None if it has a letter that the alphabet lacks."""
    parts, at = [], 0
    while at < len(word):
        choices = [word[at : at + 2], *([f"^{word[0]}"] if at == 0 else []), word[at]]
        found = next(
            (choice for choice in choices if choice in alphabet and len(choice) > 1), word[at]
        )
        if found not in alphabet:
            return None
        parts.append(alphabet[found])
        at += len(found.lstrip("^"))
    return "".join(parts)


def write_second_scripts(folder: Path) -> None:
    """The folder must already hold the languages' sources in their usual scripts."""
    for tag, alphabet in ALPHABETS.items():
        words = frequencies(sources_of(folder, tag.partition("-")[0]), _MOST_WORDS, _words)
        rows = [(respelled(word, alphabet), round(share * 1e9)) for word, share in words.items()]
        write_counts(folder / tag, "respelled", [(word, count) for word, count in rows if word])


def _words(text: str) -> list[str]:
    return regex.findall(r"\p{L}+", text.replace("İ", "i").lower())

"""The scripts that a model can learn. A script's number is its place here, and is in the format."""

from langid_ngram.full.kernels import layout

# ISO 15924 codes. layout.pxd names some by their numbers. Hani includes the kana.
SCRIPTS = """
    Zzzz Latn Cyrl Grek Hani Arab Armn Beng Cans Cher Deva Ethi Geor Gujr Guru Hang Hebr Khmr Knda
    Laoo Mlym Mymr Olck Orya Sinh Syrc Taml Telu Thaa Thai Tibt Adlm Avst Bali Bamu Bass Batk Bopo
    Brah Bugi Buhd Cakm Cham Copt Dsrt Egyp Glag Gong Gonm Goth Hano Hmng Hmnp Java Kali Lana Lepc
    Limb Lisu Mand Medf Mend Mong Mroo Mtei Newa Nkoo Ogam Orkh Osge Osma Pauc Phnx Plrd Rjng Rohg
    Runr Samr Saur Shaw Sora Sund Sylo Tagb Tale Talu Tavt Tfng Tglg Tirh Vaii Wara Wcho Xsux Yezi
    Yiii
""".split()  # noqa: SIM905

_UNSPACED = {"Bali", "Java", "Khmr", "Lana", "Laoo", "Mymr", "Talu", "Tavt", "Thai", "Yiii"}
_LABELS = {("ja", "Hani"): "Jpan", ("ko", "Hang"): "Kore", ("zh", "Hani"): "Hans"} | {
    ("yue", "Hani"): "Hant"
}


def longest_word(script: int) -> int:
    """Scripts without spaces are cut into short runs, and each Han character is a word."""
    if script == layout.HAN:
        return 1
    return 6 if SCRIPTS[script] in _UNSPACED else layout.LONGEST_WORD


def label(language: str, script: int, named: str | None) -> str:
    """The script that answers report. Only a tag can tell Simplified from Traditional Han."""
    if script == layout.HAN and named:
        return named
    return _LABELS.get((language, SCRIPTS[script]), SCRIPTS[script])

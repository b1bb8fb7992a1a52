"""The letter keys of widely used keyboards, and what input methods make of them."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple


class Keyboard(NamedTuple):
    rows: str  # The top, home and bottom rows, between spaces.
    popularity: int = 1  # Among the script's keyboards.
    input_method: Callable[[str], str] = str


_INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
_VOWELS = "ㅏ ㅐ ㅑ ㅒ ㅓ ㅔ ㅕ ㅖ ㅗ ㅗㅏ ㅗㅐ ㅗㅣ ㅛ ㅜ ㅜㅓ ㅜㅔ ㅜㅣ ㅠ ㅡ ㅡㅣ ㅣ".split()  # noqa: SIM905
_FINALS = """
    ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ
    ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ
""".split()  # noqa: SIM905
# Reversed, so that two keys are tried before the first of them alone.
_SYLLABLE_KEYS = re.compile(
    f"([{_INITIALS}])({'|'.join(_VOWELS[::-1])})(?:({'|'.join(_FINALS[::-1])})(?![ㅏ-ㅣ]))?"
)


def compose_hangul(keys: str) -> str:
    """Join jamo into syllables as a Korean input method does. The rest stay as they are."""
    return _SYLLABLE_KEYS.sub(_syllable, keys)


def _syllable(keys: re.Match[str]) -> str:
    initial = chr(ord("\N{HANGUL CHOSEONG KIYEOK}") + _INITIALS.index(keys[1]))
    vowel = chr(ord("\N{HANGUL JUNGSEONG A}") + _VOWELS.index(keys[2]))
    final = chr(ord("\N{HANGUL JONGSEONG KIYEOK}") + _FINALS.index(keys[3])) if keys[3] else ""
    return unicodedata.normalize("NFC", initial + vowel + final)


def _inscript(script: str) -> list[Keyboard]:
    """India's standard keyboard has each sound on the same key in every script."""
    names = (
        unicodedata.name(key).replace("DEVANAGARI", script) for key in "ौैाीूबहगदजड ोे्िुपरकतचट ंमनवलसय"
    )
    return [Keyboard("".join(map(_character, names)))]


def _character(name: str) -> str:
    try:
        return unicodedata.lookup(name)
    except KeyError:  # The script lacks this sound.
        return ""


_KOREAN = "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ"

KEYBOARDS = {
    "Latn": [
        Keyboard("qwertyuiop asdfghjkl zxcvbnm", 24),
        Keyboard("azertyuiop qsdfghjklm wxcvbn", 3),
        Keyboard("qwertzuiopü asdfghjklöä yxcvbnm", 2),
        Keyboard("qwertyuiop asdfghjklñ zxcvbnm"),
        Keyboard("qwertyuiop asdfghjklç zxcvbnm"),
        Keyboard("qwertyuıopğü asdfghjklşi zxcvbnmöç"),
    ],
    "Cyrl": [
        Keyboard("йцукенгшщзхъ фывапролджэ ячсмитьбю", 12),
        Keyboard("йцукенгшщзхї фівапролджє ячсмитьбю", 2),
        Keyboard("явертъуиопшщ асдфгхйкл зьцжбнм"),
        Keyboard("љњертзуиопшђ асдфгхјклчћ ѕџцвбнм"),
    ],
    "Grek": [Keyboard("ςερτυθιοπ ασδφγηξκλ ζχψωβνμ")],
    "Arab": [
        Keyboard("ضصثقفغعهخحجد شسيبلاتنمكط ئءؤرىةوزظ", 4),
        Keyboard("ضصثقفغعهخحجچ شسیبلاتنمکگ ظطزرذدپو", 2),
        Keyboard("قوعرتےءیہپ اسدفگحجکل زشچطبنم"),
    ],
    "Hebr": [Keyboard("קראטוןםפ שדגכעיחלךף זסבהנמצתץ")],
    "Armn": [Keyboard("քոեռտըւիօպխծ ասդֆգհյկլ զղցվբնմ")],
    "Geor": [Keyboard("ქწერტყუიოპ ასდფგჰჯკლ ზხცვბნმ")],
    "Hang": [Keyboard(_KOREAN), Keyboard(_KOREAN, 3, compose_hangul)],
    "Hani": [Keyboard("たていすかんなにらせ ちとしはきくまのりれけむ つさそひこみもねるめろ")],
    "Bopo": [Keyboard("ㄆㄊㄍㄐㄔㄗㄧㄛㄟㄣ ㄇㄋㄎㄑㄕㄘㄨㄜㄠㄤ ㄈㄌㄏㄒㄖㄙㄩㄝㄡㄥ")],
    "Thai": [Keyboard("ๆไำพะัีรนยบล ฟหกดเ้่าสวง ผปแอิืทมใฝ")],
    "Laoo": [Keyboard("ົໄຳພະິີຮນຍບລ ັຫກດເ້່າສວງ ຜປແອຶືທມໃຝ")],
    "Khmr": [Keyboard("ឆឹេរតយុិោផៀ ាសដថងហ្កលើ ឋខចវបនម")],
    "Mymr": [Keyboard("ဆတနမအပကငသစဟ ေျိ်ါ့ြုူး ဖထခလဘညာ")],
    "Deva": _inscript("DEVANAGARI"),
    "Beng": _inscript("BENGALI"),
    "Gujr": _inscript("GUJARATI"),
    "Guru": _inscript("GURMUKHI"),
    "Knda": _inscript("KANNADA"),
    "Mlym": _inscript("MALAYALAM"),
    "Orya": _inscript("ORIYA"),
    "Taml": _inscript("TAMIL"),
    "Telu": _inscript("TELUGU"),
}

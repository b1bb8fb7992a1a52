"""Informal Latin spellings of Russian, Ukrainian, Bulgarian and Greek.

No attested spellings are to hand, so the weights are estimates. A language has a few styles,
because habits go together: whoever writes `ja` for я also writes `ju` for ю.
"""

import unicodedata

from romanising.rules import Rules, Spellings, likeliest, mixture, translated

_PLAIN_LETTERS = str.maketrans(
    "абвгдезиклмнопрстуфіэ" + "αγδεζικλμνοπρσςτ", "abvgdeziklmnoprstufie" + "agdeziklmnoprsst"
)

_RUSSIAN_WITH_Y = """
    ый$  iy:35 y:25 yy:12 yi:13 ij:5 ii:10
    ий$  iy:60 y:12 ii:18 i:10
    [ьъ](?=е)  y:50 _:25 ':15 i:10
    ^е  e:80 ye:20
    ё  e:55 yo:45
    я  ya:85 ia:12 a:3
    ю  yu:70 u:22 iu:8
    й  y:55 i:40 j:5
    ы  y:55 i:45
    х  h:68 kh:17 x:15
    ц  c:50 ts:45 tz:5
    ж  zh:70 j:25 g:5
    ч  ch:90 4:10
    щ  sch:40 sh:38 shch:22
    ш  sh:93 w:5 6:2
    ь  _:80 ':20
    ъ  _
"""
_RUSSIAN_WITH_J = """
    ё  e:60 jo:40
    я  ja
    ю  ju
    й  j:85 i:15
    ы  y:75 i:25
    х  h:70 x:30
    ц  c
    ж  zh:75 z:17 j:8
    ч  ch:85 4:10 c:5
    щ  sh:45 sch:30 shh:15 w:10
    ш  sh:88 w:6 s:6
    ь  _:60 ':32 j:8
    ъ  _
"""
_UKRAINIAN_WITH_Y = """
    г  h:55 g:45
    ґ  g
    и  y:65 i:35
    ^я  ya
    я  ya:65 ia:35
    ю  yu:60 iu:25 u:15
    є  ye:45 e:35 ie:20
    ї  yi:45 i:55
    й  y:50 i:40 j:10
    х  h:45 kh:42 x:13
    ц  ts:55 c:45
    ж  zh:82 j:18
    ч  ch:95 4:5
    щ  shch:35 sch:33 sh:32
    ш  sh
    ь  _:85 ':15
"""
_UKRAINIAN_WITH_J = """
    г  h:55 g:45
    ґ  g
    и  y:75 i:18 u:7
    я  ja
    ю  ju
    є  je:80 e:20
    ї  ji:65 i:35
    й  j
    х  h:55 x:25 ch:10 kh:10
    ц  c
    ж  zh:80 z:20
    ч  ch:88 4:7 c:5
    щ  sch:40 sh:35 shch:25
    ш  sh
    ь  _:70 ':30
"""
_BULGARIAN_WITH_LETTERS = """
    ъ  a:62 u:33 y:5
    я  ya:45 q:22 ia:25 ja:8
    ю  yu:50 u:25 iu:18 ju:7
    [йѝ]  i:65 y:25 j:10
    ь  y:40 i:60
    х  h:95 x:5
    ц  c:60 ts:35 tz:5
    ж  zh:45 j:55
    ч  ch
    щ  sht
    ш  sh
"""
_BULGARIAN_WITH_DIGITS = """
    ъ  a:50 u:40 y:10
    я  q:75 ia:17 ya:8
    ю  u:60 iu:40
    [йѝь]  i
    х  h:88 x:12
    ц  c
    ж  j
    в  v:90 w:10
    ч  4
    щ  6t:88 6:12
    ш  6
"""
_GREEK_BY_SOUND = """
    ου  ou:85 u:15
    (?<=[αε])υ(?=[θκξπσςτφχψ]|$)  f
    (?<=[αε])υ  v
    ει|οι  i:70 =:30
    αι  e:55 ai:45
    ^μπ  b:60 mp:40
    ^ντ  d:40 nt:60
    γγ|γκ  g:45 =:40 ng:15
    η  i
    υ  i:75 y:25
    ω  o
    β  v:85 b:15
    θ  th:92 8:8
    χ  x:55 h:27 ch:18
    ξ  ks:55 x:40 3:5
    φ  f
    ψ  ps
"""
_GREEK_BY_SHAPE = """
    ου  ou:88 oy:12
    (?<=[αε])υ  u:60 y:15 f:15 v:10
    η  h:62 i:35 n:3
    υ  u:45 y:45 i:10
    ω  w:75 o:25
    β  v:50 b:50
    θ  th:58 8:35 9:3 0:2 u:2
    χ  x:93 h:4 ch:3
    ξ  ks:58 3:25 x:10 j:7
    φ  f
    ψ  ps:95 4:3 y:2
    ν  n:96 v:4
"""

STYLES = {
    "ru": [(Rules(_RUSSIAN_WITH_Y), 0.7), (Rules(_RUSSIAN_WITH_J), 0.3)],
    "uk": [(Rules(_UKRAINIAN_WITH_Y), 0.7), (Rules(_UKRAINIAN_WITH_J), 0.3)],
    "bg": [(Rules(_BULGARIAN_WITH_LETTERS), 0.65), (Rules(_BULGARIAN_WITH_DIGITS), 0.35)],
    "el": [(Rules(_GREEK_BY_SOUND), 0.4), (Rules(_GREEK_BY_SHAPE), 0.6)],
}


def spell_alphabet(language: str, word: str, most: int) -> Spellings:
    if language == "el":
        word = "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))
    spellings = mixture((rules.spell(word, most), share) for rules, share in STYLES[language])
    return likeliest(translated(spellings, _PLAIN_LETTERS), most)

"""How chat departs from the careful spellings that were attested or learned."""

from romanising.rules import Rules

_LONG_VOWELS = """
    aa  =:55 a:45
    ee  =:60 i:40
    oo  =:60 u:40
"""
# As in nhi, kr, rha and bht.
_DROPPED_VOWEL = r"""
    ^([bcdghjklmnprstvy]h?)a(?=[bcdghjklmnprstz](?:[aeiou]|[hkrtn]?$|[tnk][aeio]))  =:82 \1:18
"""
_HINDUSTANI = r"""
    ^hai$  =:74 h:12 he:8 hy:3 hay:3
    ^mein$  =:90 mei:10
    ^hain$  =:60 hai:25 h:7 hn:8
    ^me[nm]$  me:45 mein:25 mai:15 m:7 main:8
    ^h(?:oo|u)n$  =:40 hu:50 hoon:10
    ^ham  hum:60 =:40
    ^y[ae]h$  ye:70 yeh:25 =:5
    ^[vw][ao]h$  wo:55 vo:20 woh:20 =:5
    ^to$  =:68 toh:22 tou:10
    ^aur$  =:75 or:25
    ^k[ei]$  =:88 k:12
    ^bhi$  =:82 b:10 bi:8
    ^kuchh$  kuch:85 =:15
    (?<=[hy][iu])n$  =:40 _:60
    ^v  =:50 w:50
    ^ph  =:65 f:35
    c?chh  =:45 ch:55
"""
_BENGALI = """
    c?chh  =:15 ch:55 s:30
    (?<=[aeiou])ch(?=[eio])  =:65 s:35
    bh  =:45 v:55
    ph  =:35 f:65
    sh  =:60 s:40
"""
_PERSIAN = """
    aa  a:85 =:15
    ou|oo|u  oo:45 u:35 ou:20
    (?<=..)eh$  e:80 =:20
    q  gh:90 =:10
    kh  =:93 x:7
"""
# Tamil is typed as it is spoken, which is far from how it is written.
_TAMIL = """
    (?<=..)k?kir(?=en$|aa?n$|om$|aa?r$)  =:35 r:40 kr:25
    (?<=..)k?kira(?:th|dh)u$  =:40 kuthu:35 kudhu:25
    aa?rgal  =:45 anga:55
    ee?rgal$  =:40 inga:35 eenga:25
    ngal$  =:40 nga:60
    ndr  =:55 nn:30 n:15
    (?<=...)ai$  =:60 a:40
    (?<=..)[vy]?il$  =:60 la:40
    ^vendum$  =:35 venum:65
    ^ye  =:40 e:60
    zh  =:60 l:40
    (?<=[aeioun])th  =:70 dh:30
"""
_MALAYALAM = """
    (?<=[^aeiou][dkt]|[aeiou][dt]|th)u$  =:60 _:40
    (?<=..)(?<=aa|.a)nu$  =:75 n:25
    ^ye  =:25 e:75
"""
_KANNADA = """
    (?<=..)alli$  =:80 li:20
    (?<=..)annu$  =:65 anna:35
    utt(?=[aei])  =:55 t:25 th:20
"""
_TELUGU = """
    th  =:80 t:20
    dh  =:70 d:30
"""


def _rules(*tables: str) -> Rules:
    return Rules("\n".join(table.strip() for table in tables))


CHAT = {
    "bn": _rules(_LONG_VOWELS, _BENGALI),
    "fa": _rules(_PERSIAN),
    "gu": _rules(_LONG_VOWELS, "chh  =:45 ch:55", _DROPPED_VOWEL),
    "hi": _rules(_HINDUSTANI, _LONG_VOWELS, _DROPPED_VOWEL),
    "kn": _rules(_LONG_VOWELS, _KANNADA),
    "ml": _rules(_LONG_VOWELS, _MALAYALAM),
    "mr": _rules(_LONG_VOWELS, "^ahe  =:85 ahai:3 ae:2 he:10", _DROPPED_VOWEL),
    "pa": _rules(_LONG_VOWELS, "(?<=..[aiu])n$  =:55 _:45", _DROPPED_VOWEL),
    "sd": _rules(_LONG_VOWELS),
    "si": _rules(_LONG_VOWELS, "v  =:35 w:65"),
    "ta": _rules(_LONG_VOWELS, _TAMIL),
    "te": _rules(_LONG_VOWELS, _TELUGU),
    "ur": _rules(_HINDUSTANI, "(?<=[^aeiou])e$  =:70 y:18 ay:12", _LONG_VOWELS, _DROPPED_VOWEL),
}

"""Arabic in Latin letters and digits, as the Maghreb, Egypt, the Levant and the Gulf type it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import groupby
from pathlib import Path

from romanising.learned import (
    Attested,
    LearnedSpeller,
    attested_first,
    read_attested,
    teaching_pairs,
)
from romanising.native import frequencies, sources_of
from romanising.rules import Rules, Speller, Spellings, likeliest, mixture

_MOST_WORDS = 14_000
# Standard Arabic's part in every region's words.
_STANDARD_SHARE = 0.1
_LENT_PAIRS = 3000
# Longer words are mostly stretched ones, such as laughter, whose shapes take too long to match.
_LONGEST_MATCH = 10
_LISTED_COUNT = 10

_MOROCCAN = """
    8  h:92 =:8
    ch  =:88 sh:12
    ou  =:55 o:45
    kh  =:88 5:12
    7  =:80 h:20
    9  =:82 q:12 k:6
"""
# Algerians and Tunisians spell more as French does, and many use no digits.
_FRENCH_STYLE = r"""
    8  h
    sh  ch
    (?<!o)u|o(?!u)  ou:75 o:25
    ^l(?=[^aeiou]..)  =:35 el:30 el\t:25 al:10
    ^([bcdfjkmnst]h?)(?=[bdfgjklmnrst379][^aeiou])  =:40 \1e:60
    (?<=[^aeiou])a(?=[^aeiou]{2}|[^aeiou]h?$)  =:65 e:35
    7  =:45 h:55
    a?3a?  =:60 a:30 aa:10
    [9q]  9:45 k:42 q:8 g:5
    kh  =:88 5:12
    2  _:80 =:20
    (?<=[aeiou])s(?=[aeiou])  =:60 ss:40
    (?<=..)ch$  =:78 che:22
    ^w(?=[ae])  =:85 ou:15
"""
_EASTERN = r"""
    8  h
    (?:[cs]h)+  sh
    ou  o:50 u:30 =:20
    ([^aeiou])\1  =:40 \1:60
    ^2  _:75 =:25
"""
_EGYPTIAN = r"""
    [9q]  2:70 k:18 q:12
    j  g
    th  s:50 t:50
    dh  z:60 d:40
    ^(?:[aei]l|l(?=[^aeiou]))(?=...)  el\t:60 el:32 al:8
    i(?=[^aeiou])  e:70 =:30
    u  o:75 =:25
    (?<=..)i$  y:55 =:45
    kh  =:65 5:35
    7  =:85 h:15
    gh  =:85 8:15
"""
_LEVANTINE = r"""
    [9q]  2:75 q:12 k:13
    ^(?:[aei]l|l(?=[^aeiou]))(?=...)  el\t:35 l\t:25 el:15 l:15 il\t:10
    i(?=[^aeiou])  e:55 =:45
    (?<=..)i$  =:70 e:30
    sh  =:75 ch:25
    kh  =:65 5:35
    7  =:82 h:18
    gh  =:78 8:22
"""
_GULF = r"""
    [9q]  g:60 q:28 8:12
    ^(?:[aei]l|l(?=[^aeiou]))(?=...)  al:30 el:25 il:20 al\t:15 el\t:10
    i(?=[^aeiou])  =:65 e:35
    kh  =:50 5:50
    7  =:85 h:15
"""
# The commonest words, where the script hides too much for the rules to do well.
_COMMON = """
    و=w,wa ان=an,en,in انا=ana الله=allah,alah والله=wallah,walla,wallahi شاء=sha,cha
    انشالله=inshallah انشاءالله=inchallah,inshallah هذا=hada,hadha هذه=hadi,hadihi هل=hal لم=lam
    لن=lan التي=lati,allati مع=m3a,ma3,ma3a هي=hiya,hia,heya هو=howa,houwa ذلك=dalik
    اللهم=allahoma الحمد=el7amd,alhamdu الحمدلله=hamdoulah,alhamdulillah,el7amdolelah
    حبيبي=habibi,7abibi حبيبتي=habibti,7abibti السلام=salam,essalam عليكم=3likom,alikoum,3alaykom
    شكرا=shukran,chokran مبروك=mabrouk,mabrook
"""
_WESTERN_COMMON = """
    و=w,o,ou انت=nta,enta,nti هاد=had الجزائر=dzair,eljazair مليح=mli7 راهي=rahi برشا=barcha
    باهي=behi توا=tawa شنوة=chnowa بش=bech كاش=kach نحن=na7no
"""
_EASTERN_COMMON = """
    و=w,we,wa مش=mish,msh,mush ده=da,dah دي=di كده=kida,kda كدا=kida ايه=eh,eih اللي=illi,eli,li
    الي=ili,ila بقي=baqa يبقي=yibqa كنت=kunt,kint عندي=3andi عندك=3andak,3andik لسه=lissa
    ليه=leh,leih كله=kullu معلش=ma3lish مثلا=masalan جدا=jiddan ايوه=aywa ازيك=izayak,izayik
    عامل=3amil عاوز=3awiz كتير=ktir,kitir فين=fen,fein انو=inno,enu بدي=baddi,biddi
    بدك=baddak,biddak متل=mitl هون=hon,houn هيك=hek,heik هيدا=hayda هلا=hala,halla2 هلق=halla2
    كيف=kif,keef كيفك=kifak,kifik شي=shi وين=wen,wein يلا=yalla يلي=yalli لانو=la2ano,laeno
    معك=ma3ak,ma3ik لك=lak,lik عليه=3aleh عليك=3alek,3aleik فيه=fih,fi قال=qal قلت=qult قبل=qabl
    قوي=qawi اوي=awi مره=marra حاجه=7aja وش=wish ايش=esh شلون=shlon زين=zain وايد=wayid مثل=mithl
    ابي=abi ابغي=abgha
"""
# Each region's dialects, whether it spells as the east does, its habits and its share.
_REGIONS = [
    (["ary"], False, _MOROCCAN, 0.2),
    (["arq", "aeb"], False, _FRENCH_STYLE, 0.27),
    (["arz"], True, _EGYPTIAN, 0.23),
    (["apc"], True, _LEVANTINE, 0.2),
    (["afb", "ars"], True, _GULF, 0.1),
]

# Consonants that are typed alike are one letter in a skeleton. Vowels and glides are none.
_NATIVE_SKELETON = str.maketrans(
    "بپتثطجحهخدذضظرزسصشعغفڤقكگڭلمن", "bbtttjhhxddddrzssc3gffkkkklmn", "اآءؤئةوي"
)
_LATIN_SKELETON = str.maketrans("79qp5v8", "hkkbxfh", "aeiouwy2")
_LATIN_DIGRAPHS = {"ch": "c", "sh": "c", "kh": "x", "gh": "g"}
_LATIN_WORD = re.compile(r"\b[a-z2-9]*[a-z][a-z2-9]*\b")
# What a letter may be typed as. Any other consonant is C, and a short vowel V.
_SHAPES = {
    "ا": "[ae]",
    "و": "[ouw]{1,2}",
    "ي": "(?:[iy]{1,2}|a$|e)",
    "ة": "[ae]t?",
    "ه": "[h8]{1,2}",
}


def arabic_regions(
    corpora: Path, folder: Path, foreign: Mapping[str, float]
) -> Iterator[tuple[Spellings, Speller]]:
    """Each region's words, with their shares of all Arabizi, and its way of spelling them."""

    def words_of(tags: list[str]) -> Spellings:
        sources = [source for tag in tags for source in sources_of(folder, tag)]
        return frequencies(sources, 3 * _MOST_WORDS)

    standard = words_of(["ar"])
    # Not the list that an earlier run left there.
    texts = [source for source in sources_of(folder, "ar-Latn") if source.kind == "text"]
    typed = frequencies(texts, 3 * _MOST_WORDS, _typed_words)
    typed = {latin: share for latin, share in typed.items() if share > 10 * foreign.get(latin, 0)}
    matched = match_spellings(mixture([(words_of(["ary", "arq"]), 1), (standard, 0.2)]), typed)
    matched_pairs = teaching_pairs(matched, [], {})
    western = read_attested(corpora, "ary")
    eastern = _with_q_for_qaf(read_attested(corpora, "acw", "afb", "apc", "arz"))
    western_rules = LearnedSpeller(teaching_pairs(western, [], {}) + matched_pairs)
    # A dictionary has no prefixes or endings, so the east learns those from the west.
    eastern_rules = LearnedSpeller(teaching_pairs(eastern, [], {}) + matched_pairs[:_LENT_PAIRS])
    west = attested_first(
        western | matched | _attested(_COMMON + _WESTERN_COMMON), western_rules.spell
    )
    east = Rules(_EASTERN).after(
        attested_first(eastern | _attested(_COMMON + _EASTERN_COMMON), eastern_rules.spell)
    )
    for tags, is_eastern, habits, share in _REGIONS:
        words = mixture([(words_of(tags), 1 - _STANDARD_SHARE), (standard, _STANDARD_SHARE)])
        speller = Rules(habits).after(east if is_eastern else west)
        yield mixture([(likeliest(words, _MOST_WORDS), share)]), speller


def match_spellings(native: Spellings, typed: Spellings) -> Attested:
    """Pair each typed word with the native word that has its consonants and long vowels."""
    by_skeleton = defaultdict(list)
    for word in native:
        if len(word) <= _LONGEST_MATCH:
            by_skeleton[_undoubled(word.translate(_NATIVE_SKELETON))].append(word)
    least = min(typed.values(), default=1)
    matched: Attested = defaultdict(dict)
    for latin, share in typed.items():
        plain = re.sub("|".join(_LATIN_DIGRAPHS), lambda found: _LATIN_DIGRAPHS[found[0]], latin)
        candidates = by_skeleton[_undoubled(plain.translate(_LATIN_SKELETON))]
        if fitting := [word for word in candidates if _fits(word, plain)]:
            # A vowel that the native word writes is better evidence than one that it omits.
            best = max(fitting, key=lambda word: native[word] * 5 ** len(word))
            matched[best][latin] = share / least
    return dict(matched)


def _attested(table: str) -> Attested:
    """Words with their spellings, commonest first."""
    entries = (entry.split("=") for entry in table.split())
    return {
        word: {latin: _LISTED_COUNT / rank for rank, latin in enumerate(spellings.split(","), 1)}
        for word, spellings in entries
    }


def _with_q_for_qaf(attested: Attested) -> Attested:
    """The Gulf's dictionaries write it g, which the other regions' habits could not undo."""
    to_q = Rules("g(?!h)  q")
    return {
        word: to_q.respell(seen, len(seen)) if "ق" in word else seen
        for word, seen in attested.items()
    }


def _typed_words(text: str) -> list[str]:
    return _LATIN_WORD.findall(text.lower())


def _undoubled(letters: str) -> str:
    return "".join(letter for letter, _ in groupby(letters))


def _fits(word: str, latin: str) -> bool:
    """Whether the spelling has the word's long vowels in their places, and no other glides."""
    # The first letter only carries a vowel, which the article may lose.
    letters = word.removeprefix("ا")
    shape = "".join(
        _SHAPES.get(letter, "C" if letter.translate(_NATIVE_SKELETON) else "[2y]?") + "V"
        for letter in letters
    )
    start = "" if letters == word else "V" if word.startswith("ال") else "2?[aeiou]V"
    end = "[ou]*" if word.endswith("ه") else "[eu]?"
    return bool(_compiled(start + shape.removesuffix("V") + end).fullmatch(latin))


@cache
def _compiled(shape: str) -> re.Pattern[str]:
    return re.compile(shape.replace("V", "[aeiou]{0,2}").replace("C", "[^aeiouwy]{1,2}"))

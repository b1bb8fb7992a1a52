"""Inputs that several test modules share."""

import json
import random
from pathlib import Path

from hypothesis import strategies as st


def _cases(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").split("\n")
    return [json.loads(line) for line in lines if line]


# Hard inputs by kind of failure, model-labelled. `among` names the candidates.
CASES = _cases("kinds.jsonl")
# Each passes if its answer is in `expect` or its confidence is at most `max_confidence`, and its
# confidence does not pass `never_above`. `languages` names the candidates.
CONFIDENCE_CASES = _cases("kinds-2.jsonl")
TEXTS = [case["text"] for case in (*CASES, *CONFIDENCE_CASES)]
WORDS = sorted({word for case in CASES for word in case["text"].split() if word.isalpha()})
# One story in each language, model-labelled. Its sentences end with ". ".
PAGES = {
    "en": (
        "The village lies at the end of a narrow valley, far from any railway. Most of the people "
        "who live there keep sheep or work in the forest. Every autumn they hold a market beside "
        "the old bridge, and visitors come from all over the country. Last year it rained so hard "
        "that the river carried two of the stalls away. Nobody was hurt, but the council has "
        "decided to move everything up the hill. The children are delighted, because their school "
        "will be closed for a whole week. Their parents have not yet said what they think about "
        "it. We shall find out when the next meeting takes place in early spring. "
    ),
    "de": (
        "Das Dorf liegt am Ende eines engen Tals, weit entfernt von jeder Eisenbahn. Die meisten "
        "Leute, die dort wohnen, halten Schafe oder arbeiten im Wald. Jeden Herbst gibt es neben "
        "der alten Brücke einen Markt, zu dem Besucher aus dem ganzen Land kommen. Im letzten "
        "Jahr hat es so stark geregnet, dass der Fluss zwei Stände mitgerissen hat. Niemand wurde "
        "verletzt, aber der Gemeinderat will nun alles auf den Hügel verlegen. Die Kinder freuen "
        "sich, weil ihre Schule eine ganze Woche geschlossen bleibt. "
    ),
    "fr": (
        "Le village se trouve au fond d'une vallée étroite, loin de toute voie ferrée. La plupart "
        "des habitants élèvent des moutons ou travaillent dans la forêt. Chaque automne, ils "
        "organisent un marché près du vieux pont, et les visiteurs viennent de tout le pays. "
        "L'année dernière, il a tellement plu que la rivière a emporté deux étals. Personne n'a "
        "été blessé, mais le conseil a décidé de tout déplacer sur la colline. Les enfants sont "
        "ravis, parce que leur école sera fermée pendant toute une semaine. "
    ),
    "es": (
        "El pueblo está al final de un valle estrecho, lejos de cualquier ferrocarril. La mayoría "
        "de los vecinos cría ovejas o trabaja en el bosque. Cada otoño celebran un mercado junto "
        "al puente viejo, y llegan visitantes de todo el país. El año pasado llovió tanto que el "
        "río se llevó dos de los puestos. Nadie resultó herido, pero el ayuntamiento ha decidido "
        "trasladarlo todo a la colina. Los niños están encantados, porque su escuela estará "
        "cerrada durante una semana entera. "
    ),
    "tr": (
        "Köy, demiryolundan çok uzakta, dar bir vadinin sonunda bulunuyor. Orada yaşayanların "
        "çoğu koyun yetiştiriyor ya da ormanda çalışıyor. Her sonbaharda eski köprünün yanında "
        "bir pazar kuruluyor ve ülkenin her yerinden ziyaretçiler geliyor. Geçen yıl o kadar çok "
        "yağmur yağdı ki nehir iki tezgahı alıp götürdü. Kimse yaralanmadı, ama belediye her şeyi "
        "tepeye taşımaya karar verdi. Çocuklar çok mutlu, çünkü okulları bir hafta boyunca kapalı "
        "kalacak. "
    ),
    "ru": (
        "Деревня стоит в конце узкой долины, вдали от железной дороги. Большинство жителей "
        "разводят овец или работают в лесу. Каждую осень возле старого моста устраивают ярмарку, "
        "на которую приезжают гости со всей страны. В прошлом году шли такие сильные дожди, что "
        "река унесла две палатки. Никто не пострадал, но совет решил перенести всё на холм. Дети "
        "очень рады, потому что их школа будет закрыта целую неделю. "
    ),
}
# Languages that are too small to be spelled with the rest. Model-labelled.
SMALL_LANGUAGES = {
    "tpi": "Mi laik go long maket na baim sampela kaikai bilong ol pikinini bilong mi",
    "fj": "Au na lako ki na makete ena mataka me'u volia eso na kakana vei ira na luvequ",
    "ch": "Malago' yu' humånao para i tenda sa' guaha nengkanno' para i famagu'on-hu",
    "tet": "Ha'u hakarak bá merkadu atu sosa hahán ba ha'u-nia oan sira",
    "bi": "Mi wantem go long maket blong pem sam kakae blong ol pikinini blong mi",
    "kl": "Aqagu pisiniarfimmut pisiniarniarpunga meeqqakka nerisassaqanngimmata",
}
# What the scanner and the rules for markup treat apart.
FRAGMENTS = [
    *" \n.!,<>&#;`@_/\\:=-{}()%$aAzZ019\0\xadéİßΣяі中のー한กकिبּ̣̀́ﬃﷺ™Ａ𝐀😀",
    *"\ud800\udfff\U000e0041\U00020000\U00100040\U0010ffff",
    *("&amp;", "&lt;", "&gt;", "&#x", "&#233;", "&#1114112;", "<a ", "</", "<style>", "```"),
    *("www.", "://", "aaa", "abcdefghijklmnopqrstuvwxyzabcde", " the ", " und ", " это ", " tata "),
]

any_hint = st.sampled_from([None, None, "fr", ["sr", "tpi"], "pt-BR,pt;q=0.9,ja;q=0.1", "?"])
any_text = st.one_of(
    st.text(st.characters(exclude_categories=())),
    st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join),
    st.lists(st.sampled_from(TEXTS), max_size=4).map(" ".join),
    # Around the kernel's stride, and past the lengths from which it reads samples.
    st.builds(
        lambda seed, count: " ".join(random.Random(seed).choices(WORDS, k=count)),
        st.integers(0, 1000),
        st.sampled_from([40, 256, 600, 2000]),
    ),
)

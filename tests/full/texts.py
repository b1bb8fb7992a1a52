"""Inputs that several test modules share."""

import json
import random
from pathlib import Path

from hypothesis import strategies as st

# Hard inputs by kind of failure, model-labelled. `among` names the candidates.
CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("kinds.jsonl").read_text(encoding="utf-8").splitlines()
]
WORDS = sorted({word for case in CASES for word in case["text"].split() if word.isalpha()})
# What the scanner and the rules for markup treat apart.
FRAGMENTS = [
    *" \n.!,<>&#;`@_/\\:=-{}()%$aAzZ019\0\xadéİßΣяі中のー한กकिبּ̣̀́ﬃﷺ™Ａ𝐀😀",
    *"\ud800\udfff\U000e0041\U00020000\U00100040\U0010ffff",
    *("&amp;", "&lt;", "&gt;", "&#x", "&#233;", "&#1114112;", "<a ", "</", "<style>", "```"),
    *("www.", "://", "aaa", "abcdefghijklmnopqrstuvwxyzabcde", " the ", " und ", " это ", " tata "),
]

any_text = st.one_of(
    st.text(st.characters(exclude_categories=())),
    st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join),
    st.lists(st.sampled_from([case["text"] for case in CASES]), max_size=4).map(" ".join),
    # Around and past the kernel's block of 256 words.
    st.builds(
        lambda seed, count: " ".join(random.Random(seed).choices(WORDS, k=count)),
        st.integers(0, 1000),
        st.sampled_from([255, 256, 257, 600, 2000]),
    ),
)

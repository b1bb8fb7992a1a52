"""Which lines are joined."""

import textwrap

import pytest

from langid_ngram.words.sources import sentences_of

PROSE = [
    "The rain went on all through the long night, and nobody in the house could get to sleep.",
    "In the morning Mr. Hale walked down to the river, which had risen over both of its banks.",
    "He stood there for an hour.",
    "When he came back, the others had packed what they could carry and were waiting in the yard.",
    "None of them asked him what he had seen, and he did not offer to tell them.",
]
CHATS = [
    [
        "hey are you coming to the party tonight",
        "yes! i think so, what time does it start",
        "around eight. bring something to drink",
        "ok cool, can i bring my sister along too",
        "sure thing! the more the merrier i guess",
        "great, see you there then.",
    ],
    [
        "Hey are you coming to the party tonight",
        "Yes! I think so, what time does it start",
        "Around eight. Bring something to drink",
        "Can I bring my sister along as well",
        "Sure thing! The more the merrier I guess",
        "Great, see you there then.",
    ],
    [
        "Running late, sorry. Be there in ten minutes or so",
        "no worries, we have not ordered yet",
        "did you get the tickets for tomorrow night",
        "Yes! Got them this morning",
        "can you send me the address again please",
        "it is the one by the station.",
    ],
]


@pytest.mark.parametrize("width", [32, 40, 60, 72, 80, 100, 120])
def test_wrapped_prose_is_joined(width):
    assert list(sentences_of(textwrap.fill(" ".join(PROSE), width))) == PROSE
    paragraphs = [textwrap.fill(" ".join(part), width) for part in (PROSE[:2], PROSE[2:])]
    assert list(sentences_of("\n\n".join(["A title", *paragraphs]))) == ["A title", *PROSE]


@pytest.mark.parametrize("chat", CHATS)
def test_messages_are_never_joined(chat):
    apart = [sentence for line in chat for sentence in sentences_of(line)]
    assert list(sentences_of("\n".join(chat))) == apart


def test_an_option_settles_it(cli):
    def sentences(text, option):
        rows = cli("words", "score", option, "-f", "jsonl", stdin=text).records
        return [row["sentence"] for row in rows]

    assert sentences("it was\nlate", "--wrapped") == ["it was late"]
    lines = textwrap.wrap(PROSE[0], 40)
    assert sentences("\n".join(lines), "--no-wrapped") == lines

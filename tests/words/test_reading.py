"""From files to words."""

import gzip
import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.errors import InputError
from langid_ngram.words import Tokenizer, accept, typed_word
from langid_ngram.words.sources import read_corpus, sample, split


@pytest.mark.parametrize(
    ("options", "text", "words"),
    [
        ({}, "Well-known, isn’t it? Yes...", "well-known , isn't it ? yes ..."),
        ({}, "It's 3.14--or 1,000 at 9:30.", "it's 3.14 -- or 1,000 at 9:30 ."),
        ({}, "'Tis the dogs' (day)", "' tis the dogs ' ( day )"),
        ({}, unicodedata.normalize("NFD", "Été\xa0co\xadop"), "été coop"),
        ({}, "नमस्ते दुनिया। ΟΔΟΣ", "नमस्ते दुनिया । οδος"),
        ({}, "hi👩‍👩‍👧👍🏽🇫🇷🇮🇹", "hi 👩‍👩‍👧 👍🏽 🇫🇷 🇮🇹"),
        ({}, "a " + "x" * 101 + " b", "a <unk> b"),
        ({"language": "fr"}, "L’homme qu'il voit aujourd'hui", "l' homme qu' il voit aujourd'hui"),
        ({"language": "tr"}, "IŞIK İstanbul'da", "ışık istanbul'da"),
        ({"pretokenized": True}, "Mr. X's hat,", "Mr. X's hat,"),
        ({"drop_punctuation": True}, "Oh, no! 5 😀", "oh no 5 😀"),
        ({"drop_numbers": True}, "3.5 mp3 files, 1️⃣", "mp3 files , 1️⃣"),
        ({"drop_emoji": True}, "so ❤️ good👍🏽 #1 🇫🇷", "so good # 1"),
        ({"drop_links": True}, "See https://a.b/c?d=1, www.x.org. Me@x.org!", "see , . !"),
        ({"drop_handles": True}, "@ann_b hi a@b", "hi a @ b"),
        ({"drop_stop_words": True, "language": "en"}, "The cat is on it", "cat"),
        (
            {"expand_contractions": True},
            "I won’t, can't, DON'T; it's Ann's, we're",
            "i will not , can not , do not ; it is ann's , we are",
        ),
    ],
)
def test_words(options, text, words):
    assert Tokenizer(**options).line(text).split() == words.split()


@given(st.text(st.characters(), max_size=60), st.sampled_from(["en", "fr"]))
def test_tokenizing_loses_no_letter(text, language):
    spaced = Tokenizer(language=language).spaced(text)
    assert list(filter(str.isalnum, spaced)) == list(filter(str.isalnum, text))
    assert text.endswith(typed_word(text))


@pytest.mark.parametrize(
    ("text", "suggestion", "result"),
    [
        ("it is a tru", "truth", "it is a truth "),
        ("thank you ", ",", "thank you, "),
        ("hello,", "you", "hello, you "),
        ('he said "don’', "don’t", 'he said "don’t '),
        ("voici l'ho", "l'homme", "voici l'homme "),
        ("voici ", "l'", "voici l'"),
        ('he said "no"', "and", 'he said "no" and '),
        ('he said "', "no", 'he said "no '),
        ("he said 'no'", "and", "he said 'no' and "),
        ("he said 'I don'", "don't", "he said 'I don't "),
        ("he said “no”", "and", "he said “no” and "),
        ("sie sagte „nein“", "und", "sie sagte „nein“ und "),
        ("up 5%", "on", "up 5% on "),
        ("for 5€", "or", "for 5€ or "),
        ("fine 🙂", "and", "fine 🙂 and "),
        ("a (", "big", "a (big "),
        ("¿", "Qué", "¿Qué "),
        ("a co\xado", "cook", "a cook "),
    ],
)
def test_accepting_a_suggestion(text, suggestion, result):
    assert accept(text, suggestion) == result


@pytest.mark.parametrize(
    ("text", "suggestion", "result"),
    [("ça va ", "?", "ça va ? "), ("ça va ", ",", "ça va, "), ("il dit «", "oui", "il dit « oui ")],
)
def test_french_has_its_own_spaces(text, suggestion, result):
    assert accept(text, suggestion, "fr") == result


def test_turkish_is_detected_for_its_casing(trained):
    text = "IŞIK çok güzel ve İstanbul bugün çok kalabalık. Bu akşam eve gidiyorum, çünkü yorgunum."
    model = trained(text, tokenizer=Tokenizer())
    assert model.suggest("IŞ", 1) == ["IŞIK"]
    assert model.suggest("GİD", 1) == ["GİDİYORUM"]


def sentences(path, content, **options):
    path.write_bytes(content.encode())
    return list(read_corpus([path], **options))


def test_a_line_ends_a_sentence_unless_the_prose_is_wrapped(tmp_path):
    assert sentences(tmp_path / "a", "\ufeffgood morning\r\n\r\nHi. Mr. X came\r\n") == [
        "good morning",
        "Hi.",
        "Mr. X came",
    ]
    wrapped = (
        "The rain went on all through the long\nnight. Nobody in the house could get\nto sleep.\n"
    )
    assert sentences(tmp_path / "b", wrapped) == [
        "The rain went on all through the long night.",
        "Nobody in the house could get to sleep.",
    ]


def test_a_book_loses_its_boilerplate(tmp_path):
    book = (
        "Title: X\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n\nIt was _very_\nlate.\n\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK X ***\nUpdated editions will replace\n"
        "this one. Write in to hear about new eBooks.\n"
    )
    assert sentences(tmp_path / "book.txt", book) == ["It was very late."]


def test_a_folder_of_json(tmp_path):
    (tmp_path / "a.json").write_text(
        json.dumps([{"a": {"b": "One."}}, {"a": {"b": None}}], indent=1)
    )
    (tmp_path / "b.json").write_text('{"a": {"b": "Two."}}\n{"a": [{"b": ["Three."]}]}\n')
    (tmp_path / "c.jsonl.gz").write_bytes(gzip.compress(b'\n{"a.b": "Four. Five."}\r\n'))
    (tmp_path / "notes.txt").write_text("Not a record.")
    assert list(read_corpus([tmp_path], field="a.b")) == [
        "One.",
        "Two.",
        "Three.",
        "Four.",
        "Five.",
    ]


@pytest.mark.parametrize(
    ("content", "field", "message"),
    [
        ('{"text": "a"}\n{"body": "b"}', "text", "line 2: the record has no field 'text'.* body"),
        ('{"text": "a"}\n{"text"', "text", "line 2: not a whole JSON object"),
        ('{"text": 5}', "text", "no text in the field"),
        ('{"text": "a"}', None, "--column"),
        ("[" * 100_000, "text", "nested too deeply"),
    ],
    ids=range(5),
)
def test_bad_json(tmp_path, content, field, message):
    with pytest.raises(InputError, match=message):
        sentences(tmp_path / "a.jsonl", content, field=field)


def test_samples_and_splits_follow_their_seed():
    lines = [str(number) for number in range(1000)]
    train, test = split(lines, seed=1)
    assert (len(train), sorted(train + test, key=int)) == (700, lines)
    assert split(lines, seed=1) == (train, test) != split(lines, seed=2)
    assert list(sample(lines, 0.2, 1)) == list(sample(lines, 0.2, 1)) != list(sample(lines, 0.2, 2))
    assert 150 < len(list(sample(lines, 0.2, 1))) < 250

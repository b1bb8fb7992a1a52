"""Which words are left once markup, code and other noise are blanked."""

import random
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram import Detector
from langid_ngram.full.model import BUNDLED
from langid_ngram.modelfile import IDENTIFIER, ModelFile, write_model
from langid_ngram.training.characters import alphabet_sections

from .test_fuzz import ROUNDS, judge_bytes

TOKENS = [
    ("see https://example.com/a-b?c=d now", "see now"),
    ("见https://example.com/a中文", "见 中 文"),
    ("ask ann@example.com or @bob #today", "ask or"),
    ("merci.beaucoup the end.Next and/or", "merci beaucoup the end next and or"),
    ("open notes.txt in /usr/bin", "open in"),
    ("call getName, max_size, f() or utf8", "call or"),
    ("na3ref 3lih ma33andouche 7abibi ga3 b3d", "na3ref 3lih ma33andouche 7abibi ga3 b3d"),
    ("8elw ka8e 8a ni6to 4ovek ima6 so2al anak2", "8elw ka8e 8a ni6to 4ovek ima6 so2al anak"),
    ("mp3 h2o 4th 3rd 2pcs 8gb 7am 5min iphone7 x86 sha256 a3f9c7e v2.3a G6PD k8s 4x4", ""),
    ("na hÉireann", "na héireann"),
    ("card de:ad:be:ef:fa:ce in EU:n", "card in eu n"),
    ("fun :D xD so I go", "fun so i go"),
    ('<p class="big red">one</p><style>a { top: auto }</style> two', "one two"),
    ("<Bonjour tout le monde>", "bonjour tout le monde"),
    ('&lt;p class="big red"&gt;one&lt;/p&gt; two', "one two"),
    ("&lt;Bonjour tout le monde&gt;", "bonjour tout le monde"),
    ("caf&eacute; caf&#233; caf&#xE9; this&that", "café café café this that"),
    ("run `make all` it`s Tom`s", "run it s tom s"),
    ("one\n```sql\nselect all\n```\ntwo\n```\nthree", "one two three"),
    ("C#を使う {name} and", "c を 使 う and"),
    ("{hello to all}", "hello to all"),
    ("\\textbf{hello all}", "hello all"),
    ("[b][size=2]hello all[/size][/b]", "b hello all"),
    ("why does table.get(x) fail", "why does x fail"),
    ("ka'a ka’a kaʼa kaʻa kaꞌa Aˬkaˇ", "ka a ka a ka a ka a ka a aˬkaˇ"),
]
TAGS = [
    ("<codeList>one</codeList> <scripture>two</scripture> <styled>three", "one two three"),
    ("<a><![CDATA[one <b>two</b>]]></a>", "one two"),
    ('<script src="a.js"/>one <script src="b.js"></script>two', "one two"),
    ("<script>if (a<b) write('</p>'); else stop</script>one", "one"),
    ("use <code> here </p> and <code>print it</code> there", "use here and there"),
    ("put <code> before it and </code> after it", "put before it and after it"),
    ("one <style> two", "one two"),
    ("&lt;style&gt;not this&lt;/style&gt;one", "one"),
    ("If x<y then half is 1/2 when n>0", "if x y then half is when n"),
    ("If x<y and then n=2 or else m>0", "if x y and then or else m"),
    ("one <!-- not <b>this</b> --> two <!-- three > four", "one two three four"),
    ('<a title="a > b" hidden>one</a> <br clear/>', "one"),
    ('<a title="big>one "two" three</a>', "one two three"),
    ('<img alt="big red" one two', "one two"),
    ("<!DOCTYPE html><?xml version='1.0'?>one </3 two > three", "one two three"),
    ("```python\none\n```sql\nselect all\n```\ntwo", "one two"),
    ("one `two\nthree` four", "one two three four"),
]
QUOTES = [
    ("merci\n\nOn Monday, Ann wrote:\n> thank you\n>> for all\n>\nBob", "merci bob"),
    ("да\r\n4 мая 2024, Анна:\r\n> thank you", "да"),
    ("merci\nOn 4 May 2024, Ann Lee\n<ann@example.com> wrote:\n\n> thank you", "merci"),
    ("Mira esto:\n> thank you", "mira esto"),
    ("&gt; thank you\n\nmerci", "merci"),
    ("Ann wrote:\n> thank you\n:)", "ann wrote thank you"),
    ("merci\n>50 personnes", "merci personnes"),
]
BESIDE_CODE = [
    ("Ça plante ici :\nfor (i = 0; i < n; i++) { sum += cost(i); }\nmerci", "ça plante ici merci"),
    ("{{box|name=Ulm}} Der Ort liegt hier", "der ort liegt hier"),
    ("Prueba esto: total = add(first, second);", "prueba esto"),
    ("hola\n\ndef area(box):\n    # the size\n    return width\n\ngracias", "hola gracias"),
    (
        '{"kind": "note", "body": "der Laden bleibt heute geschlossen"}',
        "der laden bleibt heute geschlossen",
    ),
    ('print("Привет, мир", end=done);', "привет мир"),
    ("my gene is GTAGGTGAACCTGCGGAAGGATCATTGTTGAGACAGTAGAATAT here", "my gene is here"),
    ("id,review,stars\n1,ok,3\n2,the room was clean,5", "the room was clean"),
    ("order by phone or online at shop24", "order by phone or online at"),
    ("LEFT JOIN geht bei mir nicht", "left join geht bei mir nicht"),
    ("Größe\tPreis\tAnzahl\n12\t4.50\t3", "größe"),
    ("TypeError: why does this happen?\n    at draw (view.js:14:22)", "why does this happen"),
    ("谢谢(^ω^)ノ да (・∀・)", "谢 谢 да"),
]
SPACED = [
    ("R e l a t ó r i o   a n u a l   d e   2 0 2 4", "relatório anual de"),
    ("О б щ и  у с л о в и я ,  и  ц е н и", "общи условия и цени"),
    ("Κ  α  λ  ή     μ  έ  ρ  α", "καλή μέρα"),
    ("t h e o l d m a n", "theoldman"),
    ("c a f e\u0301   n o i r\nand milk", "café noir and milk"),
    ("H o l a", "hola"),
    ("o o o o o o o", "o o o o o o o"),
]
NOISE = [
    "function area(box) { if (box.wide > 0) { return size; } else { throw new Error(); } }",
    'raise ValueError("the list of names is empty")',
    "import os\nfrom pathlib import Path\n\nfor name in os.listdir():\n    print(name)",
    ".menu { position: fixed; color: white; margin: auto; float: left; clear: both }",
    "a{margin:auto;font-weight:bold;text-align:center}",
    "font-family: Georgia, serif;",
    "SELECT name, age FROM people ORDER BY age",
    "select name from people where age = 30;",
    "SELECT name, city\nFROM people\nWHERE age = 30\nORDER BY name;",
    '{"name": "box", "open": true, "tags": ["red", "small"]}',
    "$ tar -xzf backup.tgz --directory /srv && echo done",
    "sudo cp -r ./site /var/www",
    "2024-05-04 12:00:31,204 ERROR could not reach the server after three tries",
    "2024-05-04T12:00:31Z [warn] the disk is nearly full",
    "May  4 12:00:31 gate sshd[412]: Connection closed by remote host",
    'Traceback (most recent call last):\n  File "app.py", line 3, in main\n    run(task)\n'
    "ValueError: the list of names is empty",
    'Exception in thread "main" java.lang.IllegalStateException: not ready\n'
    "\tat com.shop.Cart.total(Cart.java:41)\n\tat com.shop.Main.main(Main.java:9)",
    "EUR USD 1.0842 1.0851 GBP JPY 191.20 191.26 CHF CAD 1.5012 1.5020",
    "17\tnorth\t4.25\t1200\t0.8\n18\tsouth\t3.75\t1100\t0.6",
    "61 ttgacgcatg gcatcgatta cgcgatatcg gcta",
    "MKTAYIAKQRQISFVKSHFSRQLEERLGLIEVQAPILSRVGDG",
    "def __eq__(self, other):",
    "if self.owner is not None and not hidden_files:",
    "from pathlib import Path\nfrom typing import Any",
    "select name, age from people order by age",
    "select name, city\nfrom people\nwhere age > 30\ngroup by city",
    "FROM exam_marks\nINNER JOIN courses USING (course_code)",
    "where checked_by is not null",
    "create table boxes (\n  box_id int primary key,\n  label varchar(40) not null\n);",
    "TypeError: Cannot read properties of null (reading 'size')\n"
    "    at draw (/srv/app/view.js:14:22)\n    at async Promise.all (index 0)",
    "Unhandled exception. System.IO.IOException: The file is in use by another process.\n"
    "   at Shop.Cart.Save(String path) in C:\\shop\\Cart.cs:line 52\n"
    "   --- End of inner exception stack trace ---",
    "panic: runtime error: index out of range [3] with length 3\n\ngoroutine 1 [running]:\n"
    "main.main()\n\t/home/kim/main.go:8 +0x1d\nexit status 2",
    "thread 'main' panicked at src/main.rs:4:5:\nattempt to divide by zero\n"
    "note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace",
    '  File "a.py", line 3, in main\nre.error: nothing to repeat at position 0\n\n'
    "During handling of the above exception, another exception occurred:",
    "year,total\n1707,20\n1708,10",
    "Date,Open price,Close price\r\n2024-05-01,12.50,13.75\r\n2024-05-02,13.75,NA",
    "region;units;price\nnorth;12;4,50\nsouth;7;3,25",
    "| city | people | area |\n|---|---|---|\n| Leeds | 812000 | 551.7 |",
    "name     width   height\nsmall     12.5      4.0\nlarge     25.0      8.0",
    "year month day value\n2024 5 1 0.25\n2024 5 2 0.75",
    *("ψ(｀ω´)ψ", "(ノ°ロ°)ノ", "ಠ_ಠ", "¯\\_(ツ)_/¯", "ヽ(・ω・)ノ", "ʕ•ᴥ•ʔ"),
]
PROSE = [
    "The loop (see above) ends when x = 3; after that, nothing happens.",
    "si x = 2 alors y = 3 et tout va bien",
    "we know that f(x) = 2 for all x, so the curve is flat",
    "Bayern 3 - 1 Dortmund, Mainz 0 - 0 Bremen, Bochum 2 - 2 Kiel",
    "llámame al 06 12 34 56 78 90",
    "Preise: 12,50 € / 13,50 € / 14,50 € / 15,50 €",
    "bis morgen ;) freu mich =) und du (oder nicht);",
    "estimado(a) amigo(a)",
    "where is the table and when is it set",
    "select items from list",
    "from here import duties apply\nif not paid in time:",
    "at least 3 of them (or 4)",
    "my lucky numbers today\n4 8 15 16",
    "terror: the word of the year",
    "SELECT YOUR SEAT FROM THE MAP",
    "select a colour from the list;",
    "[04/05/24, 12:00:31] Ana: nos vemos luego",
    "the woods are dark and deep;\n    and miles to go;\nif only",
    "-Hola -dijo ella -y se fue",
    "а я и в школе был, и с ним",
    "ở ý à ừ thì đi",
    "그 집 앞 큰 길 옆 새 차",
    "我 是 一 个 学 生 啊",
    "It was 25 °C (or so) at 49°N",
    "GESCHWINDIGKEITSMESSER UND DATENSCHUTZGRUNDVERORDNUNG",
    "テンプロ・デ・サンディエゴ",
]


@pytest.fixture(scope="module")
def detector(tmp_path_factory):
    """The bundled model with the table of characters that training makes today."""
    path = tmp_path_factory.mktemp("markup") / "full.model"
    sections = ModelFile(BUNDLED, IDENTIFIER).sections()
    write_model(path, IDENTIFIER, {**sections, **alphabet_sections()})
    return Detector(model=path)


def words_of(detector, text):
    return [word.word for word in detector.explain(text).words]


@pytest.mark.parametrize(("text", "words"), TOKENS + TAGS + QUOTES + BESIDE_CODE + SPACED)
def test_words_left(detector, text, words):
    assert " ".join(words_of(detector, text)) == words


def test_prose_without_spaces_is_no_identifier(detector):
    text = "DieStadthatdenBaubeschlossen"
    assert "".join(words_of(detector, text)) == text.lower()


@pytest.mark.parametrize("text", NOISE)
def test_noise_has_no_words(detector, text):
    assert words_of(detector, text) == []


@pytest.mark.parametrize("text", PROSE)
def test_prose_keeps_its_words(detector, text):
    bare = ", ".join("".join(c if c.isalpha() else " " for c in text).split())
    assert words_of(detector, text) == words_of(detector, bare)


@given(st.lists(st.sampled_from(NOISE), min_size=1, max_size=3), st.integers(0, 3))
def test_a_sentence_among_noise_keeps_its_words(detector, lines, place):
    lines.insert(place, "Kann mir das bitte jemand zeigen?")
    assert "kann mir das bitte jemand zeigen" in " ".join(words_of(detector, "\n".join(lines)))


SENTENCES = [
    ("en", "The function returns null if the list is empty."),
    ("en", "why does this crash when i click it"),
    ("de", "Kann mir das bitte jemand zeigen?"),
    ("ru", "Почему программа падает?"),
    ("ja", "このエラーの意味が分かりません"),
]
SCRAPS = [
    "node.parent = null",
    "size_t length, const uint8_t *digest,",
    "name,sex,class,age,fare\nAllen,female,first,29,211.33\nBraund,male,third,22,7.25",
    "System.InvalidOperationException: Sequence contains no elements",
    "please help\n\nfor (i = 0; i < n; i++) { sum += cost(i); }",
]


@pytest.mark.parametrize(("language", "sentence"), SENTENCES)
def test_a_sentence_before_noise_keeps_its_confidence(detector, language, sentence):
    for noise in NOISE:
        result = detector.detect(f"{sentence}\n\n{noise}")
        assert (result.language, result.confidence >= 0.9) == (language, True), noise


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "You should call close() on the file before os.exit(code) runs."),
        ("en", "I get TypeError: x is not a function when I click the button"),
        ("de", "warum liefert table.get(x) immer null"),
        ("es", "ValueError: no entiendo por qué falla esto"),
        ("zh", "调用 os.path.join(a, b) 的时候报错了"),
    ],
)
def test_a_sentence_about_code_keeps_its_language(detector, language, text):
    assert detector.detect(text).language == language


@pytest.mark.parametrize("text", SCRAPS)
def test_scraps_of_code_get_no_high_confidence(detector, text):
    result = detector.detect(text)
    explanation = detector.explain(text)
    assert explanation.words
    assert result.confidence < 0.9
    assert explanation.doubts
    assert explanation.result == result
    assert [span.language for span in detector.spans(text)] == [result.language]


def test_a_table_of_sentences_is_prose(detector):
    table = "id\ttext\tstars\n1\tDas Zimmer war sauber\t5\n2\tWir kommen gerne wieder\t4"
    result = detector.detect(table)
    assert (result.language, result.confidence >= 0.9) == ("de", True)


@given(st.integers(0, 60), st.integers(0, 60), st.sampled_from(["", "é", "я", "😀"]))
def test_a_suspect_is_found_at_any_place(detector, before, after, widest):
    text = f"{'la ' * 20:.{before}} notes.txt {'la ' * 20:.{after}} {widest}"
    assert words_of(detector, text) == words_of(detector, text.replace("notes.txt", ","))


def test_scraps_are_read_alike_as_utf8(detector):
    chance = random.Random(1)
    texts = [*NOISE, *PROSE, "😀𠀀", *(text for text, _ in TOKENS + TAGS + QUOTES + SPACED)]
    for _ in range(10 * ROUNDS):
        scraps = chance.choices(texts, k=chance.randint(1, 5))
        cuts = [sorted(chance.choices(range(len(scrap) + 1), k=2)) for scrap in scraps]
        text = chance.choice(["", " ", "\n"]).join(
            s[a:b] for s, (a, b) in zip(scraps, cuts, strict=True)
        )
        assert judge_bytes(detector, text.encode()) == detector.detect(text)


def test_time_is_linear(detector):
    """In quadratic time, any of these would take minutes."""
    runs = ["<code>", "&#60;code>", "&#60;a ", "<a b='", '<a b=">" ', "<!--", "\n```a", "(^", "^ "]
    runs += ["a ", "\n> a", "a:\n>\n", "a;\n", "\n", " a\n", "f(x);\n\n a\n", '("', "a" * 10 + " "]
    runs += ["@&lt;a ", "#&#60;a b=c "]
    runs += ["1,2,3\n", "a,b\n\n1,2\n", "1  ", "select a ", "AS '", "if a_b:\n", "aError: "]
    pieces = [*"<>&;`'\"(){}=:_^ \n\ta1A", "&lt;", "code", "```", "-->"]
    chance = random.Random(1)
    runs += ["".join(chance.choices(pieces, k=chance.randint(2, 6))) for _ in range(60)]
    for run in runs:
        start = time.process_time()
        detector.detect("<a x=1 " + run * (300_000 // len(run)) + "\nf(x);")
        assert time.process_time() - start < 2, run

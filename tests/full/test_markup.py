"""Which words are left once links, tags and code are blanked."""

import pytest


@pytest.mark.parametrize(
    ("text", "words"),
    [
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
    ],
)
def test_words_left(detector, text, words):
    assert " ".join(word.word for word in detector.explain(text).words) == words

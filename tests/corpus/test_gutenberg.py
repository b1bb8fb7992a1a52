import hashlib
import lzma
import re
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.corpus import gutenberg
from langid_ngram.corpus.gutenberg import Passage, has_boilerplate, without_boilerplate
from langid_ngram.letters.counts import LetterCounts

STORY = "LE PHARE\n\nLe gardien dormait.\n"
STARTS = [
    "*** START OF THIS PROJECT GUTENBERG EBOOK LE PHARE ***",
    "***START OF THE PROJECT GUTENBERG EBOOK LE PHARE***",
    "*** START OF THE PROJECT GUTENBERG EBOOK, LE PHARE ***",
    "*** START OF THE PROJECT GUTENBERG EBOOK LE PHARE\nET SON GARDIEN ***",
    "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*",
]
ENDS = [
    "*** END OF THIS PROJECT GUTENBERG EBOOK LE PHARE ***",
    "***END OF THE PROJECT GUTENBERG EBOOK LE PHARE***",
    "End of the Project Gutenberg EBook of Le Phare\n\n*** END OF THIS PROJECT GUTENBERG EBOOK",
    "End of Project Gutenberg’s Le Phare",
]
HEADERS = [
    "",
    "Title: Le Phare\n       et son gardien\n\nLanguage: French\n\n",
    "The Project Gutenberg eBook of Le Phare\n\nThis ebook is for the use of anyone anywhere, by\n"
    "the Project Gutenberg License.\n\nTitle: Le Phare\n\nOther information: none\n\n",
    "Project Gutenberg's Le Phare,\nby Personne\n\nCopyright laws are changing, so take care.\n\n",
]
CUT_LICENCE = "\nUpdated editions will replace this one.\n\n1.A. Share Project Gutenberg-tm"
LICENCE = (
    f"{CUT_LICENCE} works.\n\nThis eBook is for the use of anyone anywhere.\n\n"
    "Write in to hear about\nnew eBooks.\n"
)
LICENCES = [
    "",
    LICENCE,
    f"{LICENCE}\n*** END: FULL LICENSE ***\n\n",
    f"{LICENCE}\nEBooks posted prior to 2003 are elsewhere:\n  example.org/GUTINDEX.ALL\n",
    "\nThis file should be named phare.txt\n\nBe kind.\n\n*END THE SMALL PRINT! Ver.1*END*\n",
]
MINE = "Produced by me.\nProject Gutenberg's books are at www.gutenberg.org\n\nNote: voilà tout.\n"


def book(body=STORY, start=STARTS[0], end=ENDS[0], header=HEADERS[2], licence=LICENCE):
    return f"{header}{start}\n{body}{end}\n{licence}"


def passages(text, lines=1000):
    """Those of a file with this text, when it is read so many lines at a time."""
    whole = [f"{line}\n" for line in text.removesuffix("\n").split("\n")]
    blocks = ("".join(whole[first : first + lines]) for first in range(0, len(whole), lines))
    return list(without_boilerplate(blocks))


def kept(text, lines=1000):
    """The books, and all the other text."""
    found = passages(text, lines)
    books = [passage.text for passage in found if passage.in_book]
    return books, "".join(passage.text for passage in found if not passage.in_book)


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("end", ENDS)
def test_every_form_of_marker(start, end):
    assert has_boilerplate(book(STORY, start, end))
    assert passages(book(STORY, start, end)) == [Passage(STORY, in_book=True)]


def test_credits_go_and_note_labels_go():
    body = "\n\nProduced by someone\nand a team\n\nAn Online Proofreading Team\n\n" + STORY
    notes = "[Footnote 12: Voir plus haut.] [Sidenote: La nuit]\n"
    (passage,) = passages(book(body + notes))
    assert passage.text.strip() == STORY + "[Voir plus haut.] [La nuit]"


@st.composite
def saved_books(draw):
    """A book in any form, perhaps with a byte order mark, CRLF or no final newline."""
    text = book(
        start=draw(st.sampled_from(STARTS[:3])),
        end=draw(st.sampled_from(ENDS[:2])),
        header=draw(st.sampled_from(HEADERS)),
        licence=draw(st.sampled_from(LICENCES)),
    )
    text = draw(st.sampled_from([text, text.rstrip()]))
    return draw(st.sampled_from([text, "\ufeff" + text.replace("\n", "\r\n")]))


@given(st.lists(saved_books() | st.just(MINE), min_size=1, max_size=6), st.integers(1, 40))
def test_joined_files_lose_only_their_boilerplate(files, lines):
    own = files.count(MINE)
    assert kept("".join(files), lines) == ([STORY] * (len(files) - own), MINE * own)


@pytest.mark.parametrize("header", [HEADERS[0], *HEADERS[2:]])
@pytest.mark.parametrize("copies", [1, 5000])
def test_text_of_any_length_before_a_book_with_no_newline_between(header, copies):
    assert kept((MINE * copies).rstrip() + book(header=header)) == ([STORY], MINE * copies)


@pytest.mark.parametrize("header", HEADERS)
def test_a_book_that_was_cut_off(header):
    following = book("Fin.\n", header=header)
    assert kept(book(licence=CUT_LICENCE) + MINE + following) == ([STORY, "Fin.\n"], MINE)
    assert kept(book(end="", licence="") + MINE + following) == ([f"{STORY}\n{MINE}", "Fin.\n"], "")
    assert kept(f"{STORY}{ENDS[0]}\n{LICENCE}{MINE}{following}") == (["Fin.\n"], STORY + MINE)


@pytest.mark.parametrize("end", [ENDS[3] + "\n", "End of Project Gutenberg's Phare, by\nPersonne."])
def test_text_after_a_plain_last_line(end):
    assert kept(book(end=end, licence="")[:-1] + MINE) == ([STORY], MINE)


def test_other_text_keeps_its_blocks():
    blocks = [MINE, "\n", f'marker = "{STARTS[0]}"\n', ENDS[3] + "\n", HEADERS[2], "**\n" * 50_000]
    assert not has_boilerplate("".join(blocks))
    assert list(without_boilerplate(blocks)) == [(block, False) for block in blocks]


@pytest.mark.parametrize("opening", ["\n", book(), book(end="", licence="")])
def test_endless_text_is_not_held(opening, monkeypatch):
    monkeypatch.setattr(gutenberg, "_LONGEST_BOOK", 200_000)
    numbers = count()
    blocks = (MINE * 1000 if number else opening for number in islice(numbers, 1000))
    assert list(islice(without_boilerplate(blocks), 5))[-1] == (MINE * 1000, False)
    assert next(numbers) < 12


@pytest.fixture(scope="module")
def real_books(shared):
    paths = sorted(shared.glob("corpora/gutenberg/*/*.txt.xz"), key=lambda path: path.as_posix())
    return [lzma.decompress(path.read_bytes()).decode() for path in paths]


def test_real_books_give_the_text_that_the_bundled_models_learnt(real_books):
    digest = hashlib.sha256()
    for published in real_books:
        ((text, in_book),) = passages(published)
        assert in_book and has_boilerplate(published)
        assert not re.search(r"Gutenberg-tm|PROJECT GUTENBERG|SMALL PRINT|\[Footnote", text)
        digest.update(text.encode())
    assert digest.hexdigest() == "a2032c66a4e90c924d21eab594f72bd1117935a853c498487080efae061a8126"


def test_text_between_real_books_is_kept(real_books):
    ends = [text[:20_000] + text[-30_000:].rstrip() for text in real_books]
    books, own = kept(MINE + MINE.join(ends) + MINE)
    assert (len(books), own) == (len(ends), MINE * (len(ends) + 1))


def test_the_commands_learn_the_text_around_a_book(cli, tmp_path):
    (path := tmp_path / "texts/qaa/joined.txt").parent.mkdir(parents=True)
    path.write_text("Zzz before.\n" + book() + "Zzz between.\n" + book() + "Zzz after.\n")
    counted = cli("words", "count", path, "--top", "0", "-f", "jsonl").records
    counts = {row["ngram"]: row["count"] for row in counted}
    assert (counts["zzz"], counts["gardien"], counts.get("gutenberg")) == (3, 2, None)
    (other := tmp_path / "texts/qab/other.txt").parent.mkdir()
    other.write_text("Kiki tuku papa.\n" * 20)
    assert cli("train", "texts", "-o", "joined.model").status == 0
    assert LetterCounts("joined.model")["qaa"].letters[-1] == 9

import re

import pytest

from langid_ngram.corpus.folder import is_book, text_blocks
from langid_ngram.corpus.gutenberg import has_boilerplate, strip_boilerplate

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


def book(body=STORY, start=STARTS[0], end=ENDS[0]):
    return f"Title: Le Phare\n\n{start}\n{body}{end}\nThe licence follows.\n"


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("end", ENDS)
def test_every_form_of_marker(start, end):
    assert has_boilerplate(book(STORY, start, end))
    assert strip_boilerplate(book(STORY, start, end)) == STORY


def test_credits_go_and_note_labels_go():
    body = "\n\nProduced by someone\nand a team\n\nAn Online Proofreading Team\n\n" + STORY
    notes = "[Footnote 12: Voir plus haut.] [Sidenote: La nuit]\n"
    expected = STORY + "[Voir plus haut.] [La nuit]"
    assert strip_boilerplate(book(body + notes)).strip() == expected


def test_books_joined_in_one_file_are_all_kept():
    assert strip_boilerplate(book() + book("Fin.\n")) == STORY + "Fin.\n"


def test_other_text_is_left_alone():
    text = "Produced by hand, the press of Gutenberg was slow.\n\nEnd of story.\n"
    assert not has_boilerplate(text)
    assert strip_boilerplate(text) == text


def test_real_books_lose_their_licence_and_keep_their_text(shared):
    books = sorted(shared.glob("corpora/gutenberg/*/*.txt.xz"))
    assert len(books) > 60
    for path in books:
        assert is_book(path), path
        text = "".join(text_blocks(path))
        assert not re.search(
            r"Gutenberg-tm|PROJECT GUTENBERG|SMALL PRINT|\[Footnote|\[Sidenote", text
        ), path
        assert "Produced by" not in text[:2000], path
        assert len(text) > 25_000, path

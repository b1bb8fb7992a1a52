"""A model with more languages in one script than can be major."""

import pytest

from langid_ngram import Detector
from langid_ngram.errors import InputError
from langid_ngram.full.kernels import layout
from langid_ngram.full.model import FullModel
from langid_ngram.full.results import Variety
from langid_ngram.training.hashtables import OpenTable
from langid_ngram.training.rows import WordRowFormat
from langid_ngram.training.sections import Class, Encoding, class_sections, read_classes
from langid_ngram.training.train import train

from .languages import CROWD, accuracy, invented, unseen, write_folder

TAGS, WORDS = CROWD[:270], 200
SHARED = "ok ta"  # In every language, so that these words' rows have tails.


def lines_of(tag):
    return [*invented(tag, 30, words=WORDS), *[SHARED] * 10]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = write_folder(tmp_path_factory.mktemp("crowd"), {tag: lines_of(tag) for tag in TAGS})
    train(folder, folder.with_suffix(".model"))
    return folder.with_suffix(".model")


def minors_of(model):
    classes = read_classes(FullModel(model).sections())
    return [class_.variety.language for class_ in classes if not class_.is_major]


def check_rows(model):
    """Major classes lie in the heads of rows, and some rows have tails."""
    sections = FullModel(model).sections()
    row_format = WordRowFormat(Encoding.of(sections))
    rows = OpenTable(sections["full.words"], sections["full.word-rows"], 0, row_format).rows
    classes = read_classes(sections)
    assert rows.counts.max() > layout.HEAD
    for start, count in zip(rows.starts, rows.counts, strict=True):
        row = rows.classes[start : start + count].tolist()
        assert len(set(row)) == count
        assert not any(classes[number].is_major for number in row[layout.HEAD :])


def test_major_and_minor_classes_are_both_recognised(model):
    minors = minors_of(model)
    assert 0 < len(minors) < len(TAGS)
    assert accuracy(model, unseen(*minors, lines=5, words=WORDS)) > 99
    assert accuracy(model, unseen(*{*TAGS} - {*minors}, lines=5, words=WORDS)) > 99
    check_rows(model)


def test_a_minor_class_is_named_by_the_spelling_of_unlisted_words(model):
    first, second = minors_of(model)[:2]
    detector = Detector(model=model, languages=[first, second])
    for tag in (first, second):
        compound = "".join(invented(tag, 1, words=WORDS)[0].split()[:2])
        assert detector.detect(compound).language == tag


def test_a_new_language_joins_the_minor_classes(model, trained):
    extended = trained({"qab": [*invented("qab", 400), *[SHARED] * 100]}, base=model)
    assert minors_of(extended) == [*minors_of(model), "qab"]
    assert accuracy(extended, unseen("qab")) > 99
    assert accuracy(extended, unseen(*TAGS, lines=5, words=WORDS)) > 99
    check_rows(extended)


def test_more_text_for_a_major_and_a_minor_class(model, trained):
    minors = minors_of(model)
    major = next(tag for tag in TAGS if tag not in minors)
    added = {major: "qaa", minors[0]: "qab"}
    texts = {tag: [*invented(like, 400), *[SHARED] * 100] for tag, like in added.items()}
    extended = trained(texts, base=model)
    assert minors_of(extended) == minors
    for tag, like in added.items():
        assert accuracy(extended, [each._replace(language=tag) for each in unseen(like)]) > 99
    assert accuracy(extended, unseen(*TAGS, lines=5, words=WORDS)) > 99
    check_rows(extended)


def test_too_many_languages_are_refused():
    classes = [Class(layout.LATIN, Variety(f"q{n}", "Latn"), 0, n < 128) for n in range(1901)]
    assert read_classes(class_sections(classes[:-1])) == classes[:-1]
    with pytest.raises(InputError, match="at most 1,900 languages"):
        class_sections(classes)

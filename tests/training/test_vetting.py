"""Text in the wrong folder is refused, and no other."""

import pytest
from common import read_test_set
from measures import FLORES, only, texts_of

from langid_ngram import Detector
from langid_ngram.errors import InputError

from .languages import corpus, invented


@pytest.fixture(scope="module")
def flores(shared):
    return read_test_set(shared, FLORES)


@pytest.mark.parametrize(
    ("tag", "held", "message"),
    [
        ("qaa", "en", r"folder qaa seems to hold English \(en\), not qaa"),
        ("sco", "en", r"folder sco seems to hold English \(en\), not Scots"),
        ("udm", "ru", r"folder udm seems to hold Russian \(ru\), not Udmurt"),
        ("wuu", "ja", r"folder wuu seems to hold Japanese \(ja\)"),
        ("fr", "de", r"folder fr seems to hold German \(de\), not French"),
        ("pt", "es", r"folder pt seems to hold Spanish \(es\), not Portuguese"),
        ("fr", "uk", r"folder fr seems to hold Ukrainian \(uk\), not French"),
    ],
)
def test_a_folder_with_the_wrong_language_is_refused(flores, trained, tmp_path, tag, held, message):
    with pytest.raises(InputError, match=message):
        trained({tag: texts_of(only(flores, [held]))})
    assert not list(tmp_path.glob("*.model"))


def test_a_language_that_the_model_lacks_is_not_named(shared, trained):
    with pytest.raises(InputError, match="folder fr does not seem to hold French"):
        trained({"fr": [*invented("qab", 400), *corpus(shared, "tatoeba", "de")[:400]]})


def test_one_wrong_file_among_right_ones_is_named(trained):
    base = trained({tag: invented(tag, 400) for tag in ("qaa", "qad")}, extend=False)
    texts = {"qab/right": invented("qab", 2000), "qab/stray": invented("qaa", 200, seed=3)}
    with pytest.raises(InputError, match=r"stray\.txt seems to hold qaa"):
        trained(texts, base=base)


def test_known_languages_pass_on_narrow_subjects(shared, trained):
    texts = {tag: corpus(shared, "android", tag) for tag in ("fi", "te", "tr")}
    udhr = read_test_set(shared, "udhr")  # The model knows these from other kinds of text.
    texts |= {tag: texts_of(only(udhr, [tag])) for tag in ("hlt", "ng", "pcd", "sco", "top")}
    assert Detector(model=trained(texts)).languages == Detector().languages


def test_new_languages_pass_beside_their_close_relatives(shared, trained):
    known = {tag: corpus(shared, "tatoeba", tag) for tag in ("en", "eo", "es", "fr", "nb", "zh")}
    known |= {"ary": corpus(shared, "afrisenti", "ary"), "bo": corpus(shared, "mediawiki", "bo")}
    texts = {tag: corpus(shared, "tatoeba", tag) for tag in ("cbk", "gcf", "io", "nn", "wuu")}
    texts |= {tag: corpus(shared, "afrisenti", tag) for tag in ("arq", "pcm")}
    texts["dz"] = corpus(shared, "mediawiki", "dz")
    model = trained(texts, base=trained(known, extend=False))
    assert set(Detector(model=model).languages) == {*known, *texts}

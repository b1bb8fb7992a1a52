"""The Detector as an object, and its model as a file."""

import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import langid_ngram
from langid_ngram import Detector, InputError, ModelError
from langid_ngram.full.model import FullModel
from langid_ngram.letters.counts import LetterCounts
from langid_ngram.letters.folding import fold
from langid_ngram.letters.model import letter_models
from langid_ngram.training.train import train
from langid_ngram.version import VERSION

from .texts import PAGES, TEXTS
from .tiny import FROZEN, SYLLABLES, made_up_text, thaw, write_texts


def test_the_function_is_the_default_detector(detector):
    assert list(map(langid_ngram.detect, TEXTS)) == list(map(detector.detect, TEXTS))


def test_candidates():
    assert Detector(languages="fr, EN").languages == ("en", "fr")
    assert Detector(languages=iter(["fr", "en", "fr"])).languages == ("en", "fr")
    assert Detector(languages="zh-Hant,en").detect("我们明天见").script != "Hans"


def test_named_candidates_are_equally_likely(detector):
    assert len(set(detector.explain("la casa", k=200).priors)) > 1
    assert Detector(languages="en,gl,it").explain("la casa").priors == (0, 0, 0)


def test_a_detector_cannot_be_changed():
    detector = Detector(languages="en,fr")
    for name in ("languages", "varieties", "detect", "anything"):
        with pytest.raises(AttributeError):
            setattr(detector, name, ())
    with pytest.raises(TypeError, match="cannot be changed"):
        detector.__init__(languages="de")
    detector.rank("bonjour").clear()
    assert [result.language for result in detector.rank("bonjour")] == ["fr", "en"]


def test_a_pickle_answers_alike(any_detector):
    copy = pickle.loads(pickle.dumps(any_detector))
    assert copy.detect_many(TEXTS) == any_detector.detect_many(TEXTS)


def test_a_pickle_keeps_every_option():
    options = {"languages": iter(["es", "pt", "it"]), "priors": {"pt": 9, "it": 1}}
    detector = Detector(**options, min_confidence=0.6)
    options["priors"]["it"] = 1000
    copy = pickle.loads(pickle.dumps(detector))
    assert repr(copy) == repr(detector) and "min_confidence=0.6" in repr(copy)
    assert [copy.rank(text) for text in TEXTS] == [detector.rank(text) for text in TEXTS]


def test_a_macrolanguage_covers_its_members(detector):
    egyptian, cantonese = "أنا عايز أروح البيت دلوقتي عشان تعبان أوي", "佢哋今日喺邊度食飯呀"
    for text, member, whole in ((egyptian, "arz", "ar"), (cantonese, "yue", "zh")):
        assert detector.detect(text).language == member
        named = Detector(languages=[whole, "en"])
        assert named.languages == tuple(sorted([whole, "en"]))
        assert named.detect(text).language == whole and named.detect(text).confidence > 0.9
        assert [result.language for result in named.rank(text, 5)] == [whole, "en"]
        assert named.shares(text) == {whole: 1}
        assert Detector(languages=[whole, member]).detect(text).language == member


def test_one_candidate_is_sure_only_of_its_own_text():
    for language in PAGES:
        alone = Detector(languages=language)
        for other, page in PAGES.items():
            confidence = alone.detect(page.partition(". ")[0]).confidence
            assert confidence > 0.9 if other == language else confidence < 0.1, (language, other)


def test_threads_share_a_detector(detector):
    texts = [text * copies for text in TEXTS[:40] for copies in (1, 3000)]

    def ask(text):  # A long text releases the GIL.
        return detector.detect(text), detector.spans(text[:500]), detector.rank(text)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, texts)) == list(map(ask, texts))


@pytest.mark.parametrize("call", ["detect", "rank", "shares", "spans", "explain"])
def test_only_a_str_is_a_text(detector, call):
    for mistake in (None, b"hello", ["hello"]):
        with pytest.raises(TypeError, match=f"must be a str, not {type(mistake).__name__}"):
            getattr(detector, call)(mistake)
    with pytest.raises(TypeError, match="no model"):
        getattr(Detector.__new__(Detector), call)("hello")


def test_mistakes_are_named(detector, tmp_path):
    for call in (detector.rank, detector.explain):
        with pytest.raises(ValueError, match="at least 1"):
            call("hello", 0)
    with pytest.raises(InputError, match="frenc"):
        Detector(languages="en,frenc")
    with pytest.raises(InputError, match="empty"):
        Detector(languages=[])
    (tmp_path / "empty").touch()
    with pytest.raises(ModelError, match="not a langid-ngram model"):
        Detector(model=tmp_path / "empty")
    for path in (tmp_path, tmp_path / "missing"):
        with pytest.raises(ModelError, match="cannot open"):
            Detector(model=path)


def test_retraining_does_not_disturb_a_reader(tiny_model, tmp_path):
    path = shutil.copy(tiny_model, tmp_path)
    reader = Detector(model=path)
    before = reader.explain("zorvez wyxgze")
    train(write_texts(tmp_path / "texts", ["qaa", "qac"]), path)
    assert Detector(model=path).languages == ("qaa", "qac")
    assert reader.explain("zorvez wyxgze") == before
    assert before.result.language == "qab"
    with pytest.raises(ModelError, match="not the one"):
        pickle.loads(pickle.dumps(reader))


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: path.name)
def test_a_frozen_model_knows_its_languages(frozen, tmp_path):
    detector = Detector(model=thaw(frozen, tmp_path))
    for tag in SYLLABLES:
        language, confidence, _ = detector.detect(made_up_text(tag, 2, seed=1))
        assert language == tag[:3] and confidence > 0.9


def test_a_model_of_format_1_still_opens(format_1_model):
    path = format_1_model
    model, detector = FullModel(path), Detector(model=path)
    model.file.verify()
    assert all(model.discriminative_ngrams()[tag] for tag in ("qaa", "qae-Cyrl"))
    assert detector.detect("чешо жуља")[::2] == ("qae", "Cyrl")
    assert detector.detect("λαμο").language == "qag"
    explanation = detector.explain("ta Lou&eacute;mi", k=2)
    assert [word.source for word in explanation.words] == ["listed", "spelled"]
    assert (explanation.languages, explanation.totals) == (("qac", "qab"), (22.5, 18.5))
    for letters in letter_models(LetterCounts(path)):
        assert letters.verdict(fold("zorvez wyxgze")).language == "qab"


def test_a_subclass_of_str_is_text(detector):
    class Cell(str):
        pass

    text = "Où est la gare ?"
    assert detector.detect_many([Cell(text)]) == [detector.detect(text)]
    for ask in (detector.detect, detector.rank, detector.spans, detector.explain):
        assert ask(Cell(text)) == ask(text)


def test_letters_that_are_emoji_count_only_inside_a_word(detector):
    assert detector.detect("🅰️ 🅱️🅾️ Ⓜ").language == "und"
    assert [word.word for word in detector.explain("🅿🅰🆁🅺 Ⓜⓔ").words] == ["park", "me"]


@pytest.mark.parametrize("text", ["happy birthday", "god bless", "congratulations dear"])
def test_english_that_other_languages_tweets_are_full_of_stays_english(detector, text):
    assert detector.detect(text).language == "en"


def test_the_plain_call_takes_languages_and_a_hint():
    assert langid_ngram.detect("casa", languages=["it", "de"]).language == "it"
    for hint in ("es", "pt"):
        assert langid_ngram.detect("casa", languages="es,pt", hint=hint).language == hint
    with pytest.raises(InputError, match="unknown language"):
        langid_ngram.detect("casa", languages="es,xxq")


def test_the_top_level_has_the_version_and_the_result_types():
    detector = Detector()
    explanation = detector.explain("hotel")
    assert isinstance(explanation, langid_ngram.Explanation)
    assert isinstance(explanation.words[0], langid_ngram.WordEvidence)
    assert isinstance(detector.detect_columns([]), langid_ngram.Columns)
    assert all(hasattr(langid_ngram, name) for name in langid_ngram.__all__)
    assert not hasattr(langid_ngram, "Missing")
    assert langid_ngram.__version__ == VERSION


def test_a_locale_names_its_language():
    assert Detector(languages="en_US.UTF-8,de_DE@euro,fr.utf8").languages == ("de", "en", "fr")
    with pytest.raises(InputError, match="unknown language"):
        Detector(languages="en.fr")

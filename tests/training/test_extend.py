import codecs
import lzma
from statistics import fmean

import pytest
from common import read_test_set
from extend import split
from measures import FLORES, LINGUA_SETS, Ours, accuracies, texts_of

from langid_ngram import Detector
from langid_ngram.corpus.labelled import Labelled
from langid_ngram.corpus.source import Source
from langid_ngram.full.model import FullModel
from langid_ngram.full.results import Variety
from langid_ngram.training.sections import Encoding, read_classes, read_profiles

from ..full.tiny import FORMAT_1, SYLLABLES, made_up_text
from .languages import ALPHABETS, CROWD, accuracy, corpus, invented, unseen

CORRECTIONS = [
    "no internet",
    "no signal",
    "internet no work",
    "no internet again",
    "wifi no good",
    "hay fever meds",
    "no refund",
    "zorbulo quintarejo",
]


@pytest.fixture
def small(trained):
    return trained({tag: invented(tag, 400) for tag in ("qaa", "qad")}, extend=False)


@pytest.fixture
def format_1(tmp_path):
    path = tmp_path / "format-1.model"
    path.write_bytes(lzma.decompress(FORMAT_1.read_bytes()))
    return path


@pytest.fixture(scope="module")
def sets(shared):
    return {name: read_test_set(shared, name) for name in (*LINGUA_SETS, FLORES)}


def losses(model, sets):
    """For each test set: each language's loss of accuracy, in points."""
    for examples in sets.values():
        old, new = (accuracies(examples, Ours(m).detect(texts_of(examples))) for m in (None, model))
        yield [old[language] - new[language] for language in old]


def languages(model, texts):
    return [answer[0] for answer in Ours(model).detect(texts)]


def described(model):
    """What a model records of each variety, whatever its class's number."""
    sections = FullModel(model).sections()
    classes = read_classes(sections)
    return {
        class_.variety: (
            class_,
            [(classes[donor].variety, discount) for donor, discount in profile["loans"].tolist()],
            {name: profile[name].tolist() for name in profile.dtype.names[3:]},
        )
        for class_, profile in zip(classes, read_profiles(sections), strict=True)
    }


@pytest.mark.parametrize(
    ("source", "tag", "disguise"),
    [
        ("storybooks", "lgg", lambda text: codecs.encode(text, "rot13")),
        ("tatoeba", "io", lambda text: text.translate(str.maketrans("aoiu", "oaui"))),
        ("tatoeba", "uk", lambda text: text.translate(str.maketrans("аоіи", "оаиі"))),
    ],
)
def test_a_new_language_is_recognised_and_the_others_keep_theirs(
    shared, sets, trained, source, tag, disguise
):
    # The bundled model knows every language of the corpora, but not with its letters swapped.
    path = shared / f"corpora/text/{source}/{tag}.txt.xz"
    text, sentences = split([Source(tag, "text", path, "text")], tag)
    model = trained({"qaa": [disguise(text)]})
    assert accuracy(model, [Labelled("qaa", disguise(each.text)) for each in sentences]) > 95
    words, *others, flores = losses(model, sets)
    assert fmean(words) < 0.2
    assert max(map(fmean, [*others, flores])) < 0.1
    assert max(flores) < 2  # Small languages are the first to lose their common words.


@pytest.mark.parametrize(("source", "tag"), [("afrisenti", "pcm"), ("mozilla-l10n", "sco")])
def test_a_close_relative_of_a_known_language(shared, trained, source, tag):
    lines = {code: corpus(shared, "tatoeba", code) for code in ("de", "en", "fr")}
    lines["en/posts"] = corpus(shared, "goemotions", "en")[:10_000]
    base = trained({name: each[300:] for name, each in lines.items()}, extend=False)
    path = shared / f"corpora/text/{source}/{tag}.txt.xz"
    text, sentences = split([Source(tag, "text", path, "text")], tag)
    model = trained({tag: [text]}, base=base)
    assert accuracy(model, sentences) > 95
    assert accuracy(model, [Labelled("en", line) for line in lines["en"][:300]]) > 95


def test_a_script_that_the_model_lacks(trained):
    assert accuracy(None, unseen("qae")) == 0
    model = trained({"qae": invented("qae", 400)})
    assert accuracy(model, unseen("qae")) == 100
    assert Detector(model=model).detect(invented("qae", 1)[0]).script == "Ogam"
    assert Detector(model=model).detect("Où est la gare ?") == Detector().detect("Où est la gare ?")


def test_a_new_language_of_a_few_lines_is_found_and_takes_little(sets, trained):
    model = trained({"qaa": [*CORRECTIONS, "kala mitu sorpa", "mitu velko dan"]})
    assert languages(model, ["kala mitu", "velko", "no tengo internet"]) == ["qaa", "qaa", "es"]
    assert max(map(fmean, losses(model, sets))) < 0.05


def test_a_few_lines_move_little_but_teach_their_own_words(sets, trained):
    texts = ["no hay internet", "no tengo internet", "zorbulo quintarejo"]
    assert languages(None, texts)[:2] == ["es", "es"]
    assert languages(None, texts)[2] != "en"
    model = trained({"en": CORRECTIONS})
    assert languages(model, texts) == ["es", "es", "en"]
    assert max(map(fmean, losses(model, sets))) < 0.01
    assert languages(trained({"en": CORRECTIONS * 1000}), texts[:1]) == ["en"]


def test_more_text_helps_a_known_language_by_its_amount(shared, sets, trained):
    # The bundled model has not seen the Norwegian books, whose old spelling is close to Danish.
    books = sorted(shared.glob("corpora/gutenberg/n[bo]/*.txt.xz"))
    text, sentences = split([Source("nb", "book", books[-1], "text")], "nb")
    models = [None, *(trained({"nb": [text[:size]]}) for size in (500, 20_000, 200_000))]
    before, little, more, much = (accuracy(model, sentences) for model in models)
    assert before <= little < before + 5 < more < much - 10
    assert Detector(model=models[-1]).languages == Detector().languages
    assert max(map(fmean, losses(models[-1], sets))) < 0.1


def test_several_languages_at_once_and_then_another(trained):
    first = trained({tag: invented(tag, 400) for tag in ("qaa", "qad", "qae")})
    second = trained({tag: invented(tag, 400, seed=2) for tag in ("qaa", "qab")}, base=first)
    added = ("qaa", "qab", "qad", "qae")
    assert set(Detector(model=second).languages) == {*Detector().languages, *added}
    assert accuracy(second, unseen(*added)) > 99
    assert all(FullModel(second).discriminative_ngrams()[tag] for tag in (*added, "fr"))
    known = ["Où est la gare ?", "где мои ключи", "امروز هوا سرد است", "오늘 날씨가 좋네요"]
    assert languages(second, known) == ["fr", "ru", "fa", "ko"]

    before, after = described(None), described(second)
    assert {variety: after[variety] for variety in before} == before
    assert Encoding.of(FullModel(second).sections()) == Encoding.of(FullModel().sections())
    latin, cyrillic = after[Variety("qaa", "Latn")][0], after[Variety("qad", "Cyrl")][0]
    assert (latin.is_major, cyrillic.is_major) == (False, True)
    assert (latin.running_words, cyrillic.running_words) == (6400, 3200)
    words = set(" ".join(invented("qaa", 400) + invented("qaa", 400, seed=2)).split())
    assert latin.distinct_words == pytest.approx(len(words), rel=0.05)


def test_a_small_model_as_the_base(trained, small):
    model = trained({tag: invented(tag, 400) for tag in ("qab", "qac", "qae")}, base=small)
    assert Detector(model=model).languages == tuple(ALPHABETS)
    assert accuracy(model, unseen(*ALPHABETS)) > 99


@pytest.mark.parametrize("known_lines", [0, 20])
def test_a_small_model_grows_by_a_much_larger_text(shared, trained, known_lines):
    lines = {tag: corpus(shared, "tatoeba", tag) for tag in ("de", "en", "fr")}
    sizes = {"de": known_lines, "en": 200, "fr": 200}
    base = trained({tag: lines[tag][:size] for tag, size in sizes.items() if size}, extend=False)
    model = trained({"de": lines["de"][:-300]}, base=base)
    assert accuracy(model, [Labelled(t, line) for t in lines for line in lines[t][-300:-1]]) > 95


def test_a_much_larger_text_teaches_a_known_language_its_spelling(trained):
    base = trained({"qaa": invented("qaa", 400), "qab": ["pita kumu"]}, extend=False)
    model = trained({"qab": invented("qab", 400)}, base=base)
    unlisted = ["vydegorysebo", "mupalinukita"]
    assert languages(model, unlisted) == ["qab", "qaa"]
    assert Detector(model=model).detect(unlisted[0]).confidence > 0.9


def test_the_same_input_gives_the_same_bytes(trained, small):
    first, second = (trained({"qab": invented("qab", 100)}, base=small) for _ in range(2))
    assert first.read_bytes() == second.read_bytes()


def test_one_word_is_enough_to_train_on(trained, small):
    model = trained({"qab": ["bedy"], "qaa": ["pata"]}, base=small)
    assert Detector(model=model).detect("bedy").language == "qab"
    assert accuracy(model, unseen("qaa", "qad")) > 99


@pytest.mark.parametrize(("count", "class_bits"), [(1, 8), (260, 11)])
def test_a_model_of_format_1_keeps_its_verdicts(trained, format_1, count, class_bits):
    texts = {tag: invented(tag, 30, words=200) for tag in CROWD[:count]}
    model = trained(texts | {"qaf": [made_up_text("qaf", 5, seed=2)]}, base=format_1)
    extended = FullModel(model)
    extended.file.verify()
    assert extended.file.version == 2
    assert Encoding.of(extended.sections()).class_bits == class_bits
    assert set(extended.languages) == {*FullModel(format_1).languages, *texts}
    assert set(extended.amounts()) == set(extended.varieties)
    assert extended.amounts()[Variety("qaa", "Latn")][1] > 50
    old = [line for tag in SYLLABLES for line in made_up_text(tag, 20, seed=1).splitlines()]
    assert languages(model, old) == languages(format_1, old)
    assert accuracy(model, unseen(*texts, lines=5, words=200)) > 99

import lzma
import random
from statistics import fmean

import pytest
from common import read_test_set
from extend import split
from measures import FLORES, LINGUA_SETS, Ours, accuracies, mean_accuracy, only, texts_of

from langid_ngram import Detector
from langid_ngram.corpus.labelled import Labelled
from langid_ngram.corpus.source import Source
from langid_ngram.errors import InputError
from langid_ngram.full.model import FullModel
from langid_ngram.training.train import train

CORPORA = {"pcm": "afrisenti", "sco": "mozilla-l10n", "lgg": "storybooks", "mnw": "storybooks"}
ALPHABETS = {
    "qaa": ("ptkmnl", "aiu"),
    "qab": ("bdgrsv", "eoy"),
    "qac": ("fhjwzk", "aeo"),
    "qad": ("бдгрсв", "аеу"),
    "qae": ("ⴱⴳⴷⴼⴽⵍ", "ⴰⵉⵓ"),  # Tifinagh, which the bundled model lacks.
}


def invented(tag, lines, seed=0):
    """Sentences of a made-up language, whose words follow Zipf's law."""
    consonants, vowels = ALPHABETS[tag]
    chance = random.Random(tag)
    syllables = [consonant + vowel for consonant in consonants for vowel in vowels]
    words = ["".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(3000)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    chance.seed(seed)
    return [" ".join(chance.choices(words, weights, k=8)) for _ in range(lines)]


def unseen(*tags):
    return [Labelled(tag, line) for tag in tags for line in invented(tag, 100, seed=1)]


def accuracy(model, examples):
    return mean_accuracy(examples, Ours(model).detect(texts_of(examples)))


def corpus(shared, source, tag):
    path = shared / f"corpora/text/{source}/{tag}.txt.xz"
    return lzma.decompress(path.read_bytes()).decode().split("\n")


@pytest.fixture
def trained(tmp_path):
    """`trained({"fr": lines, "de/more": lines})` extends a model, and returns the new one."""
    folders = (tmp_path / str(number) for number in range(100))

    def run(texts, *, base=None, extend=True):
        folder = next(folders)
        for name, lines in texts.items():
            path = folder / (f"{name}.txt" if "/" in name else f"{name}/text.txt")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(lines), encoding="utf-8")
        train(folder, folder.with_suffix(".model"), extend=extend, base=base)
        return folder.with_suffix(".model")

    yield run
    for model in tmp_path.glob("*.model"):
        model.unlink()  # Each is as large as the bundled one, and pytest would keep them all.


@pytest.fixture
def small(trained):
    return trained({tag: invented(tag, 400) for tag in ("qaa", "qad")}, extend=False)


@pytest.fixture(scope="module")
def sets(shared):
    return {name: read_test_set(shared, name) for name in (*LINGUA_SETS, FLORES)}


def losses(model, sets):
    """For each test set: each language's loss of accuracy, in points."""
    for examples in sets.values():
        old, new = (accuracies(examples, Ours(m).detect(texts_of(examples))) for m in (None, model))
        yield [old[language] - new[language] for language in old]


@pytest.mark.parametrize("tag", CORPORA)
def test_a_new_language_is_recognised_and_the_others_keep_theirs(shared, sets, trained, tag):
    assert tag not in Detector().languages
    path = shared / f"corpora/text/{CORPORA[tag]}/{tag}.txt.xz"
    text, sentences = split([Source(tag, "text", path, "text")], tag)
    model = trained({tag: [text]})
    assert accuracy(model, sentences) > 95
    *others, flores = losses(model, sets)
    assert max(map(fmean, [*others, flores])) < 0.1
    assert max(flores) < 2  # Thin languages are the first to lose their common words.


def test_a_script_that_the_model_lacks(trained):
    assert accuracy(None, unseen("qae")) == 0
    model = trained({"qae": invented("qae", 400)})
    assert accuracy(model, unseen("qae")) == 100
    assert Detector(model=model).detect(invented("qae", 1)[0]).script == "Tfng"
    assert Detector(model=model).detect("Où est la gare ?") == Detector().detect("Où est la gare ?")


def test_more_text_helps_a_known_language(shared, sets, trained):
    # The bundled model has not seen the Norwegian books, whose old spelling is close to Danish.
    books = sorted(shared.glob("corpora/gutenberg/n[bo]/*.txt.xz"))
    text, sentences = split([Source("nb", "book", books[-1], "text")], "nb")
    model = trained({"nb": [text]})
    assert accuracy(model, sentences) > accuracy(None, sentences) + 10
    assert Detector(model=model).languages == Detector().languages
    assert max(map(fmean, losses(model, sets))) < 0.1


def test_several_languages_at_once_and_then_another(trained):
    first = trained({tag: invented(tag, 400) for tag in ("qaa", "qad", "qae")})
    second = trained({tag: invented(tag, 400, seed=2) for tag in ("qaa", "qab")}, base=first)
    added = ("qaa", "qab", "qad", "qae")
    assert set(Detector(model=second).languages) == {*Detector().languages, *added}
    assert accuracy(second, unseen(*added)) > 99
    assert all(FullModel(second).discriminative_ngrams()[tag] for tag in (*added, "fr"))
    known = ["Où est la gare ?", "где мои ключи", "امروز هوا سرد است", "오늘 날씨가 좋네요"]
    assert [answer[0] for answer in Ours(second).detect(known)] == ["fr", "ru", "fa", "ko"]


def test_a_small_model_as_the_base(trained, small):
    model = trained({tag: invented(tag, 400) for tag in ("qab", "qac", "qae")}, base=small)
    assert Detector(model=model).languages == tuple(ALPHABETS)
    assert accuracy(model, unseen(*ALPHABETS)) > 99


def test_a_small_model_grows_by_a_much_larger_text(shared, trained):
    tags = ("de", "en", "fr")
    lines = {tag: corpus(shared, "tatoeba", tag) for tag in tags}
    base = trained({tag: lines[tag][:200] for tag in ("en", "fr")}, extend=False)
    model = trained({"de": lines["de"][:-300]}, base=base)
    assert accuracy(model, [Labelled(t, line) for t in tags for line in lines[t][-300:-1]]) > 95


def test_the_same_input_gives_the_same_bytes(trained, small):
    first, second = (trained({"qab": invented("qab", 100)}, base=small) for _ in range(2))
    assert first.read_bytes() == second.read_bytes()


def test_one_word_is_enough_to_train_on(trained, small):
    model = trained({"qab": ["bedy"], "qaa": ["pata"]}, base=small)
    assert Detector(model=model).detect("bedy").language == "qab"
    assert accuracy(model, unseen("qaa", "qad")) > 99


@pytest.mark.parametrize(
    ("tag", "held", "message"),
    [
        ("sco", "en", r"folder sco seems to hold English \(en\), not Scots"),
        ("udm", "ru", r"folder udm seems to hold Russian \(ru\), not Udmurt"),
        ("wuu", "ja", r"folder wuu seems to hold Japanese \(ja\)"),
        ("fr", "de", r"folder fr seems to hold German \(de\), not French"),
        ("pt", "es", r"folder pt seems to hold Spanish \(es\), not Portuguese"),
        ("fr", "uk", r"folder fr seems to hold Ukrainian \(uk\), not French"),
        ("fr", "tum", r"folder fr does not seem to hold French"),
    ],
)
def test_a_folder_with_the_wrong_language_is_refused(sets, trained, tmp_path, tag, held, message):
    with pytest.raises(InputError, match=message):
        trained({tag: texts_of(only(sets[FLORES], [held]))})
    assert not list(tmp_path.glob("*.model"))


def test_one_wrong_file_among_right_ones_is_named(trained, small):
    texts = {"qab/right": invented("qab", 2000), "qab/stray": invented("qaa", 200, seed=3)}
    with pytest.raises(InputError, match=r"stray\.txt seems to hold qaa"):
        trained(texts, base=small)


def test_close_relatives_and_narrow_subjects_pass(shared, trained):
    texts = {tag: corpus(shared, "tatoeba", tag) for tag in ("cbk", "gcf", "io", "nn", "wuu")}
    texts["arq"] = corpus(shared, "afrisenti", "arq")
    texts |= {tag: corpus(shared, "android", tag) for tag in ("fi", "te", "tr")}
    assert set(Detector(model=trained(texts)).languages) >= set(texts)

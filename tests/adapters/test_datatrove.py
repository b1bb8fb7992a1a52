import json
import pickle

import pytest

from langid_ngram import Detector, InputError, detect


@pytest.fixture
def language_filter(needs):
    return needs("langid_ngram.adapters.datatrove").LanguageFilter


@pytest.fixture
def kept(needs):
    def run(step, texts):
        documents = [needs("datatrove.data").Document(text, str(n)) for n, text in enumerate(texts)]
        return list(step.run(documents))

    return run


def test_dropped_documents_say_why(language_filter, kept, needs, sentences, tmp_path):
    writer = needs("datatrove.pipeline.writers").JsonlWriter(str(tmp_path), compression=None)
    mixed = f"{sentences['fr']} {sentences['ru']}"
    step = pickle.loads(pickle.dumps(language_filter("fra_Latn", 0.9, writer)))
    [document] = kept(step, [sentences["fr"], sentences["de"], mixed, "12345"])
    assert document.metadata == {
        "language": "fr",
        "language_script": "Latn",
        "language_score": detect(sentences["fr"]).confidence,
    }
    dropped = map(json.loads, (tmp_path / "00000.jsonl").read_text("utf-8").splitlines())
    reasons = [one["metadata"]["filter_reason"] for one in dropped]
    assert reasons == ["other_language", "low_confidence", "no_language"]


def test_text_in_no_language_is_kept_only_when_labelling(language_filter, kept):
    assert kept(language_filter(language_threshold=0), ["", None]) == []
    [document] = kept(language_filter(label_only=True), [""])
    assert document.metadata["language"] == "und"


def test_a_tag_s_script_counts(language_filter, kept):
    texts = ["मुझे कल सुबह जल्दी उठना है", "mujhe kal subah jaldi uthna hai"]
    assert [one.text for one in kept(language_filter("hi", 0), texts)] == texts
    assert [one.text for one in kept(language_filter("hi-Latn", 0), texts)] == texts[1:]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"languages": ["french"]}, "did you mean fr"),
        ({"languages": []}, "no language"),
        ({"language_threshold": 65}, "from 0 to 1"),
        ({"languages": "de", "detector": Detector(languages="en,fr")}, "choose among en, fr"),
    ],
)
def test_a_slip_is_refused_before_the_job_starts(language_filter, options, message):
    with pytest.raises(InputError, match=message):
        language_filter(**options)

import tomllib
from importlib.metadata import EntryPoint

from langid_ngram import Detector


def test_the_entry_point_s_component_is_saved_with_its_options(root, needs, tmp_path):
    spacy = needs("spacy")
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    [(name, target)] = project["entry-points"]["spacy_factories"].items()
    EntryPoint(name, target, "spacy_factories").load()
    options = {"languages": ["es", "pt"], "priors": {"pt": 9, "es": 1}}
    options["min_confidence"] = {"es": 0.9, "*": 0.1}
    nlp = spacy.blank("xx")
    nlp.add_pipe(name, config=options)
    nlp.to_disk(tmp_path)
    found = spacy.load(tmp_path)("casa")._
    expected = Detector(**options).detect("casa")
    assert (found.language, found.language_score, found.language_script) == expected

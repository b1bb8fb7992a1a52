"""Macrolanguages, names and amounts, on a model of made-up text under real tags."""

import struct

import pytest

from langid_ngram import Detector, InputError, ModelError
from langid_ngram.full.model import FullModel
from langid_ngram.modelfile import IDENTIFIER, write_model
from langid_ngram.training.train import train

from ..full.tiny import made_up_text

MADE_UP = {"ms": "qaa", "min": "qab", "id": "qac", "tw": "qad", "hr": "qae-Latn", "sr": "qae-Cyrl"}


def text(code):
    return made_up_text(MADE_UP[code], 1, seed=1).strip()


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("macrolanguages")
    for code, made_up in MADE_UP.items():
        (folder / f"{code}.txt").write_text(made_up_text(made_up, 20), encoding="utf-8")
    train(folder, path := tmp_path_factory.mktemp("model") / "a.model")
    return path


def with_amounts(model, path, amounts):
    sections = FullModel(model).file.sections()
    sections.pop("full.amounts", None)
    write_model(path, IDENTIFIER, sections | ({"full.amounts": amounts} if amounts else {}))
    return path


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("ms", {"ms": "ms", "min": "ms"}),
        ("min,msa", {"ms": "ms", "min": "min"}),
        ("ms,ms-min", {"ms": "ms", "min": "min"}),
        ("zsm_Latn", {"ms": "ms"}),
        ("ak", {"tw": "tw"}),
        ("sh", {"hr": "hr", "sr": "sr"}),
        ("hbs_Cyrl", {"sr": "sr"}),
    ],
)
def test_what_a_tag_selects(model, tags, expected):
    selected = FullModel(model).select(tags)
    assert {variety.language: answer for variety, answer in selected.items()} == expected


def test_the_bundled_model_s_groups():
    full = FullModel()
    assert set(full.select("no")) == {("nb", "Latn")}
    assert set(full.select("cmn_Hani")) == {("zh", "Hans"), ("zh", "Hant")}
    assert full.select("zh")["yue", "Hant"] == "zh"
    assert ("yue", "Hant") not in full.select("zh-Hans")
    with pytest.raises(InputError, match="unknown language 'en-Cyrl'"):
        full.select("en-Cyrl")


@pytest.mark.parametrize(
    ("keep", "kept"), [("ms", ["ms", "min"]), ("zsm", ["ms"]), ("sh,aka", ["tw", "hr", "sr"])]
)
def test_keep_covers_members(cli, model, keep, kept):
    run = cli("detect", "-m", model, "--keep", keep, stdin="\n".join(map(text, MADE_UP)) + "\n")
    assert run.stdout.splitlines() == list(map(text, kept))


def test_keep_needs_only_one_member_among_the_candidates(cli, model):
    arguments = "detect", "-m", model, "-t", text("hr"), "--keep", "sh", "-l"
    assert cli(*arguments, "hr,id").stdout == text("hr") + "\n"
    assert "not among --languages" in cli(*arguments, "ms,id").error


@pytest.mark.parametrize(
    ("rows", "accuracies"),
    [
        ("ms:min ms:ms ak:tw sh:hr sh:sr", {"ak": 1, "ms": 1, "sh": 1}),
        ("ms:min ms:ms min:min", {"min": 1, "ms": 0.5}),
        ("zsm_Latn:min ms:id min_Latn:ms", {"min": 0, "ms": 0}),
        ("zsm_Latn:min zsm_Latn:ms", {"ms": 0.5}),
    ],
)
def test_evaluate_counts_members_unless_the_labels_tell_them_apart(cli, model, rows, accuracies):
    pairs = [row.split(":") for row in rows.split()]
    lines = "".join(f"{label}\t{text(code)}\n" for label, code in pairs)
    records = cli("evaluate", "-", "-m", model, "-f", "jsonl", stdin=lines).records
    assert accuracies == {
        row["group"]: row["value"]
        for row in records
        if (row["model"], row["measure"]) == ("full", "accuracy_by_language")
    }


def test_names_are_fields(cli, model, tmp_path):
    fields = "-m", model, "-f", "jsonl", "--fields", "name,tag,label"
    expected = {"name": "Serbian", "tag": "sr", "label": "srp_Cyrl"}
    (tmp_path / "a.txt").write_text(text("sr"), "utf-8")
    assert cli("detect", "a.txt", *fields).records == [expected]
    assert cli("detect", "a.txt", "--per-file", *fields).records == [expected]
    (ranked,) = cli("detect", "a.txt", "--top", 2000, *fields).records
    assert expected.items() < ranked.items()
    assert (ranked["label_2000"], len(ranked)) == ("und_Zyyy", 6000)


def test_names_are_columns(model, needs):
    needs("pyarrow")
    columns = Detector(model=model).detect_columns([text("tw"), None])
    expected = {"name": ["Twi", "no language"], "label": ["twi_Latn", "und_Zyyy"]}
    assert columns.to_arrow(["name", "label"]).to_pydict() == expected
    assert list(columns.tag) == ["tw", "und"]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("MALÁY", ["ms"]),
        ("cyrillic", ["sr"]),
        ("cyrl", ["sr"]),
        ("sh", ["hr", "sr"]),
        ("ind_Latn", ["id"]),
        ("ms", ["ms", "min"]),
        ("latin kabau", ["min"]),
    ],
)
def test_languages_are_searched(cli, model, query, found):
    rows = cli("languages", *query.split(), "-m", model, "-f", "jsonl").records
    assert [row["language"] for row in rows] == found


def test_a_search_ignores_a_name_s_accents_and_may_find_nothing(cli):
    assert cli("languages", "bokmal", "-f", "jsonl").records[0]["language"] == "nb"
    assert "no language of this model fits '(qq'" in cli("languages", "(qq").error


def test_amounts_of_text(cli, model, tmp_path):
    classes = FullModel(model).classes
    amounts = b"".join(struct.pack("<qq", n << 32, n) for n in range(len(classes)))
    place = classes.index(("tw", "Latn"))
    for section, expected in [(amounts, (place << 32, place)), (None, (None, None))]:
        path = with_amounts(model, tmp_path / "b.model", section)
        (row,) = cli("languages", "twi", "-m", path, "-f", "jsonl").records
        assert (row["running_words"], row["distinct_words"]) == expected
    with pytest.raises(ModelError, match="amounts of text"):
        FullModel(with_amounts(model, tmp_path / "c.model", amounts[:-8])).amounts()

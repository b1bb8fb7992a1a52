from collections import Counter

import pytest

from langid_ngram.training.evaluation import calibrate

FRENCH = "Les enfants jouent dans le jardin."
LABELLED = f"""\
fr\t{FRENCH}
fr\tNous avons raté le dernier bus et nous sommes rentrés chez nous à pied.
fr\t12345
en\t{FRENCH}
qqq\t{FRENCH}
"""


def test_figures(cli):
    rows = cli("evaluate", "-", "-f", "jsonl", stdin=LABELLED).records
    figures = {(r["model"], r["measure"], r["group"]): (r["texts"], r["value"]) for r in rows}
    expected = {
        ("full", "accuracy", None): (5, 2 / 5),
        ("full", "mean_accuracy", None): (5, 2 / 9),
        ("full", "accuracy_by_language", "fr"): (3, 2 / 3),
        ("full", "accuracy_by_length", "1-10"): (1, 0),
        ("full", "accuracy_by_length", "21-50"): (3, 1 / 3),
        ("full", "confusion", "fr>und"): (1, 1 / 3),
        ("full", "bin_accuracy", "0.9-1.0"): (4, 1 / 2),
        ("bigram", "accuracy", None): (4, 2 / 4),
        ("unigram", "confusion", "en>fr"): (1, 1),
    }
    for key, value in expected.items():
        assert figures[key] == pytest.approx(value), key


def test_report(cli):
    output = cli("evaluate", "-", stdin=LABELLED).stdout
    for part in ["by language", "by length", "Worst confusions", "calibration", "wrong: qqq."]:
        assert part in output


def test_a_file_with_nothing_for_the_letter_models_or_the_calibration(cli):
    assert "They had none to score" in cli("evaluate", "-", stdin="und\t123").stdout


def test_calibration_error():
    answers = Counter({(0.8, True): 6, (0.8, False): 2, (0.3, True): 2})
    error, bins = calibrate(answers)
    assert [(bin.low, bin.texts, bin.accuracy) for bin in bins] == [(0.3, 2, 1), (0.8, 8, 0.75)]
    assert error == pytest.approx((8 * 0.05 + 2 * 0.7) / 10)

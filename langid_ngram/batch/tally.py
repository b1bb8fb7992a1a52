"""What a job, or a part of one, has done."""

from collections import Counter
from dataclasses import dataclass, field

from langid_ngram.files.options import Faults
from langid_ngram.full.results import Result


@dataclass
class Tally:
    """`languages` counts every text, kept or not."""

    languages: Counter[str] = field(default_factory=Counter)
    kept: int = 0
    faults: Faults = field(default_factory=Faults)
    finished_before: int = 0  # Files.
    # With --per-file: each file's name and verdict, and whether it is kept.
    verdicts: list[tuple[str, Result, bool]] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        for language, count in other.languages.items():
            self.languages[language] += count
        self.kept += other.kept
        self.faults.add(other.faults)
        self.finished_before += other.finished_before
        self.verdicts += other.verdicts

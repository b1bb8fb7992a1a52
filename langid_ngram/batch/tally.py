"""What a job, or a part of one, has done."""

from dataclasses import dataclass, field
from typing import NamedTuple

from langid_ngram.files.options import Faults
from langid_ngram.full.results import Result


class FileVerdict(NamedTuple):
    file: str
    result: Result
    shares: dict[str, float]  # May be empty unless the job writes them.
    is_kept: bool


@dataclass
class Tally:
    """`languages` counts every text, kept or not."""

    languages: dict[str, int] = field(default_factory=dict)
    kept: int = 0
    faults: Faults = field(default_factory=Faults)
    finished_before: int = 0  # Files.
    verdicts: list[FileVerdict] = field(default_factory=list)  # With --per-file.

    @property
    def texts(self) -> int:
        return sum(self.languages.values())

    def count(self, language: str, texts: int) -> None:
        self.languages[language] = self.languages.get(language, 0) + texts

    def add(self, other: "Tally") -> None:
        for language, texts in other.languages.items():
            self.count(language, texts)
        self.kept += other.kept
        self.faults.add(other.faults)
        self.finished_before += other.finished_before
        self.verdicts += other.verdicts

"""What a job has done."""

from collections import Counter
from dataclasses import dataclass, field

from langid_ngram.files.places import Stream


@dataclass
class Tally:
    """`languages` counts every text, kept or not. `replaced` counts lines with stray bytes."""

    languages: Counter[str] = field(default_factory=Counter)
    kept: int = 0
    replaced: int = 0
    skipped_files: int = 0
    written: list[Stream] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.languages.update(other.languages)
        self.kept += other.kept
        self.replaced += other.replaced
        self.skipped_files += other.skipped_files
        self.written += other.written

"""Rebuild the bundled models in langid_ngram/data/ from a training folder.

    python scripts/build_models.py FOLDER [--only letters|full|words]

training_texts/README.md says what FOLDER must hold.
"""

import argparse
from pathlib import Path

from langid_ngram.cli.progress import Report, progress
from langid_ngram.corpus.folder import find_sources
from langid_ngram.errors import LangidError
from langid_ngram.modelfile import DATA_FOLDER, IDENTIFIER, write_model


def build_letters(folder: Path, data: Path, report: Report) -> None:
    from langid_ngram.letters.bundled import bundled_letter_sections

    sections = bundled_letter_sections(find_sources(folder), report)
    write_model(data / "letters.model", IDENTIFIER, sections)


def build_full(folder: Path, data: Path, report: Report) -> None:
    from langid_ngram.training.bundled import bundled_sections

    write_model(data / "full.model", IDENTIFIER, bundled_sections(folder, report))


def build_words(folder: Path, data: Path, report: Report) -> None:
    from langid_ngram.words.bundled import build_bundled

    report("Training the word models", 0, 0)
    build_bundled(folder, data)


BUILDERS = {"letters": build_letters, "full": build_full, "words": build_words}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=BUILDERS)
    parser.add_argument("--output", type=Path, default=Path(DATA_FOLDER))
    arguments = parser.parse_args()
    try:
        with progress() as report:
            for name in [arguments.only] if arguments.only else BUILDERS:
                BUILDERS[name](arguments.folder, arguments.output, report)
    except LangidError as error:
        parser.exit(1, f"error: {error}\n")

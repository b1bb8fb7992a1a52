"""A full model's file, and what it says about itself."""

from __future__ import annotations

import os
import struct

from langid_ngram.errors import InputError
from langid_ngram.full.kernels.engine import read_varieties
from langid_ngram.full.kernels.layout import CLASSES
from langid_ngram.full.results import NO_VARIETY, Result, Variety
from langid_ngram.full.varieties import by_language, varieties_covered
from langid_ngram.modelfile import DATA_FOLDER, IDENTIFIER, BundledPath, ModelFile
from langid_ngram.tags import (
    UNDETERMINED,
    short_tag,
    split_tags,
    unknown_language,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

BUNDLED = BundledPath(os.path.join(DATA_FOLDER, "full.model"))
MOST_LANGUAGES = 2048  # A bound on what is asked for. No model has room for more.

# Released dumps name both scripts of these, as they do for any language in a model of format 1.
_ALWAYS_WITH_SCRIPT = ("sr", "uz", "zh")
_AMOUNTS = "full.amounts"
_AMOUNT = "<qq"


class FullModel:
    """The bundled model, or the one at `path`."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.file = model_file(path)
        try:
            self.classes = read_varieties(self.file.sections())
        except (KeyError, ValueError) as error:
            raise self.file.damaged("it has no valid list of languages") from error
        # Made when first needed. Importing `cached_property` would cost more than they do.
        self._varieties: tuple[Variety, ...] = ()
        self._by_language: dict[str, list[Variety]] = {}

    def sections(self) -> dict[str, memoryview]:
        """In today's format, whichever the file has. Raises KeyError or ValueError if damaged."""
        sections = self.file.sections()
        if self.file.version > 1:
            return sections
        from langid_ngram.full.migration import from_format_1

        return from_format_1(sections)

    @property
    def varieties(self) -> tuple[Variety, ...]:
        if not self._varieties:
            self._varieties = tuple(sorted({v for v in self.classes if v.language != UNDETERMINED}))
        return self._varieties

    @property
    def by_language(self) -> Mapping[str, Sequence[Variety]]:
        if not self._by_language:
            self._by_language = by_language(self.varieties)
        return self._by_language

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(self.by_language)

    def tag(self, variety: Variety) -> str:
        """With the script only where the model knows the language in several: `ru`, `ru-Latn`."""
        language, script = variety
        if len(self.by_language.get(language, ())) < 2:
            return language
        names_script = self.file.version == 1 or language in _ALWAYS_WITH_SCRIPT or script == "Hani"
        return f"{language}-{script}" if names_script else short_tag(language, script)

    def select(self, tags: str | Iterable[str]) -> dict[Variety, str]:
        """The varieties that these tags cover, each with the language that it is answered as."""
        selected: dict[Variety, str] = {}
        for tag in split_tags(tags):
            covered = varieties_covered(tag, self.by_language)
            if not covered:
                raise unknown_language(tag, self.languages)
            for variety, language in covered.items():
                if language == variety.language or variety not in selected:
                    selected[variety] = language
        if not selected:
            raise InputError("the list of languages is empty: name one or more, or leave it out")
        return selected

    def amounts(self) -> dict[Variety, tuple[int, int]]:
        """The running words and the distinct words that each variety was trained on.

        A word list adds no running words. A model of format 1 records neither, so this is empty.
        """
        if _AMOUNTS not in self.file:
            return {}
        section = self.file[_AMOUNTS]
        if len(section) != struct.calcsize(_AMOUNT) * len(self.classes):
            raise self.file.damaged("its amounts of text are malformed")
        amounts: dict[Variety, tuple[int, int]] = {}
        counts = struct.iter_unpack(_AMOUNT, section)
        for variety, (running, distinct) in zip(self.classes, counts, strict=True):
            if variety.language != UNDETERMINED:
                earlier = amounts.get(variety, (0, 0))
                amounts[variety] = earlier[0] + running, earlier[1] + distinct
        return amounts

    def discriminative_ngrams(self) -> dict[str, list[tuple[str, float]]]:
        """For each tag, the n-grams that most set it apart, and by how many nats each does."""
        tags = {variety: self.tag(variety) for variety in self.varieties}
        discriminative: dict[str, list[tuple[str, float]]] = {tag: [] for tag in tags.values()}
        try:
            for line in str(self.file["full.telling"], "utf-8").split("\n")[:-1]:
                language, script, ngram, nats = line.split("\t")
                discriminative[tags[Variety(language, script)]].append((ngram, float(nats)))
        except (KeyError, ValueError) as error:
            raise self.file.damaged("its discriminative n-grams are malformed") from error
        return discriminative


def model_file(path: str | os.PathLike[str] | None) -> ModelFile:
    return ModelFile(BUNDLED if path is None else path, IDENTIFIER)


def for_every_class(varieties: Sequence[Variety]) -> list[Variety]:
    """A variety for each class that a verdict may hold: `und` past the model's own."""
    return [*varieties, *[NO_VARIETY] * (CLASSES - len(varieties))]


def attribute_by_class(varieties: Sequence[Variety], name: str) -> list[str]:
    """That attribute of a `Result`, such as `tag`, for each class that a verdict may hold."""
    results = (Result(language, 0.0, script) for language, script in for_every_class(varieties))
    return [getattr(result, name) for result in results]

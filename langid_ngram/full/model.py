"""A full model's file, and what it says about itself."""

from __future__ import annotations

import os

from langid_ngram.errors import InputError
from langid_ngram.full.kernels.engine import read_varieties
from langid_ngram.full.kernels.layout import CLASSES
from langid_ngram.full.results import NO_VARIETY, Variety
from langid_ngram.modelfile import DATA_FOLDER, IDENTIFIER, BundledPath, ModelFile
from langid_ngram.tags import UNDETERMINED, parse_tag, split_tags, unknown_language

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

BUNDLED = BundledPath(os.path.join(DATA_FOLDER, "full.model"))


class FullModel:
    """The bundled model, or the one at `path`."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.file = ModelFile(BUNDLED if path is None else path, IDENTIFIER)
        try:
            self.classes = read_varieties(self.file.sections())
        except (KeyError, ValueError) as error:
            raise self.file.damaged("it has no valid list of languages") from error
        self.varieties = tuple(sorted({v for v in self.classes if v.language != UNDETERMINED}))
        self.languages = tuple(sorted({variety.language for variety in self.varieties}))

    def tag(self, variety: Variety) -> str:
        """With the script only where the model knows the language in several."""
        several = sum(known.language == variety.language for known in self.varieties) > 1
        return f"{variety.language}-{variety.script}" if several else variety.language

    def select(self, tags: str | Iterable[str]) -> set[Variety]:
        """The varieties that these tags name."""
        selected: set[Variety] = set()
        for tag in split_tags(tags):
            named = varieties_named(tag, self.varieties)
            if not named:
                raise unknown_language(tag, self.languages)
            selected |= named
        if not selected:
            raise InputError("the list of languages is empty: name one or more, or leave it out")
        return selected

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


def varieties_named(tag: str, varieties: Iterable[Variety]) -> set[Variety]:
    """A tag without a script names all its language's."""
    language, script = parse_tag(tag)
    return {v for v in varieties if v.language == language and script in (None, v.script)}


def for_every_class(varieties: Sequence[Variety]) -> list[Variety]:
    """A variety for each class that a verdict may hold: `und` past the model's own."""
    return [*varieties, *[NO_VARIETY] * (CLASSES - len(varieties))]

"""Write the word lists of the kinds of noise that the bundled model answers `und`.

    python scripts/noise_lists.py CORPORA FOLDER

Each list is FOLDER/.noise/<kind>.counts.tsv. CORPORA is as for link_corpora.py, with names/ too.
It needs the `corpora` extra, which has the packages of CODE_PACKAGES in those versions.
"""

import argparse
import base64
import lzma
import math
import random
import tomllib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path

import regex
from count_lists import write_counts
from pygments import lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String, Text

from langid_ngram.errors import InputError, LangidError

Weights = Mapping[str, float]

CODE_PACKAGES = {
    "distributed": "2026.11.0",  # BSD-3-Clause
    "pandas": "3.1.2",  # BSD-3-Clause
    "playwright": "1.66.1",  # Apache-2.0
    "pyarrow": "27.0.0",  # Apache-2.0
    "Pygments": "2.21.1",  # BSD-2-Clause
    "pyspark": "4.3.0",  # Apache-2.0
    "tornado": "6.6.2",  # Apache-2.0
}
# A Pygments lexer, the suffixes of its files, and its share of the code that people paste.
LEXED_LANGUAGES = [
    ("python", [".py"], 14),
    ("javascript", [".js"], 9),
    ("typescript", [".ts"], 2),
    ("java", [".java"], 7),
    ("scala", [".scala"], 1),
    ("cpp", [".h", ".cc"], 7),
    ("css", [".css"], 6),
    ("html", [".html"], 2),
    ("bash", [".sh"], 3),
    ("powershell", [".ps1"], 0.5),
    ("batch", [".cmd"], 0.3),
    ("r", [".R"], 0.7),
]
KEYWORD_LEXERS = """
    c cpp css go julia lua mysql objective-c perl postgresql python ruby rust sql swift tsql vb.net
""".split()  # noqa: SIM905
KEYWORD_SHARE = 3
CHARACTERS_OF_A_FILE = 30_000
FILES_OF_A_PACKAGE = 150  # In each language.
LONGEST_LINE = 400  # Past this, code is minified.

# A name loses half its weight if it has this probability as an ordinary word of some language.
ORDINARY = 5e-5
GREATEST_DISCOUNT = 100
CHARACTERS_OF_A_TEXT = 300_000
FEWEST_WORDS = 50_000  # One use in a short text does not make a word common.
FOLDED_SHARE = 0.95  # A text with more words in lower case does not mark its names.
MOST_TOWNS = 40_000
TOWNS_OF_NOTE = 2000
# In a script that one language has to itself, even a name tells the language.
NAMED_SCRIPTS = ("LATIN", "CYRILLIC", "ARABIC")
SHORTEST_NAME = 3

AMINO_ACIDS = (
    "LLLLLAAAAGGGGVVVEEESSSIIIKKKRRRDDDTTTPPNNQQFFYYMHCW"  # About as often as in proteins.
)
SEQUENCE_BYTES = 60_000  # Of each kind.

TOTAL = 100_000_000  # What the counts of a list add up to.
WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
VOCABULARIES = tomllib.loads(Path(__file__).with_name("noise_words.toml").read_text("utf-8"))


def write_noise_lists(corpora: Path, folder: Path) -> None:
    lists = {
        "names": name_words(corpora),
        "code": code_words(),
        "lorem": mix(written_words("lorem")),
        "sequences": sequence_words(),
    }
    for kind, probabilities in lists.items():
        counts = Counter({word: round(p * TOTAL) for word, p in sorted(probabilities.items())})
        write_counts(folder / ".noise", kind, (+counts).most_common())


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower())


def mix(parts: Iterable[tuple[Weights, float]]) -> dict[str, float]:
    """The probabilities of words, when each part has its share of the text."""
    parts = [(weights, share) for weights, share in parts if weights]
    all_shares = math.fsum(share for _, share in parts)
    mixed: defaultdict[str, float] = defaultdict(float)
    for weights, share in parts:
        scale = share / all_shares / math.fsum(weights.values())
        for word, weight in weights.items():
            mixed[word] += weight * scale
    return dict(mixed)


def written_words(kind: str) -> Iterator[tuple[Weights, float]]:
    """The vocabularies in noise_words.toml, each with its share."""
    for part in VOCABULARIES[kind].values():
        words = dict.fromkeys(part["words"].split())
        flatness = part.get("flatness", 8)
        yield {word: 1 / (rank + flatness) for rank, word in enumerate(words)}, part["share"]


def code_words() -> dict[str, float]:
    files = [package_files(name, version) for name, version in CODE_PACKAGES.items()]
    lexed = [
        (mix((identifiers(language, suffixes, paths), 1) for paths in files), share)
        for language, suffixes, share in LEXED_LANGUAGES
    ]
    keywords = mix((dict.fromkeys(keywords_of(language), 1), 1) for language in KEYWORD_LEXERS)
    return mix([*lexed, (keywords, KEYWORD_SHARE), *written_words("code")])


def package_files(name: str, version: str) -> list[Path]:
    for package in metadata.distributions(name=name):
        if package.version == version:
            inside = [path for path in package.files or [] if ".." not in path.parts]
            return [Path(path.locate()) for path in sorted(inside)]
    raise InputError(f"the list of code needs a package: pip install {name}=={version}")


def identifiers(language: str, suffixes: list[str], paths: list[Path]) -> Weights:
    """The words of the code in a sample of the files."""
    paths = [path for path in paths if path.suffix in suffixes]
    step = math.ceil(len(paths) / FILES_OF_A_PACKAGE) or 1
    counts: Counter[str] = Counter()
    for path in paths[::step]:
        code = path.read_text("utf-8", "replace")[:CHARACTERS_OF_A_FILE]
        if language == "css" or all(len(line) <= LONGEST_LINE for line in code.splitlines()):
            counts.update(words_of(without_prose(code, language)))
    return counts


def without_prose(code: str, language: str) -> str:
    """Drops comments, strings and the text of a page. `#include` is a comment to Pygments."""
    return " ".join(
        text
        for kind, text in get_lexer_by_name(language).get_tokens(code)
        if text.isascii()
        and (kind in Comment.Preproc or not (kind in Comment or kind in String or kind in Text))
    )


def keywords_of(language: str) -> list[str]:
    states = getattr(get_lexer_by_name(language), "tokens", {}).values()
    patterns = [rule[0] for state in states for rule in state if isinstance(rule, tuple)]
    tables = [pattern.words for pattern in patterns if isinstance(pattern, lexer.words)]
    return sorted({word for table in tables for entry in table for word in words_of(entry)})


def name_words(corpora: Path) -> dict[str, float]:
    people, popular, towns = (
        read_text(corpora / "names" / f"{source}.txt.xz").splitlines()
        for source in ("faker", "popular-names", "geonames")
    )
    by_size: defaultdict[str, float] = defaultdict(float)
    for rank, town in enumerate(towns[:MOST_TOWNS]):
        for word in words_of(town):
            by_size[word] += 1 / (rank + TOWNS_OF_NOTE)
    all_people, popular_people = (
        dict.fromkeys(words_of(" ".join(lines)), 1) for lines in (people + popular, popular)
    )
    use, fame = use_in_texts(corpora)
    famous_people = {name: fame[name] for name in all_people if name in fame}
    names = mix([(all_people, 35), (popular_people, 20), (famous_people, 25), (by_size, 20)])
    kept = {
        name: names[name] / min(1 + (use.get(name, 0) / ORDINARY) ** 2, GREATEST_DISCOUNT)
        for name in in_shared_scripts(names)
    }
    return mix([(kept, 1)])


def in_shared_scripts(names: Iterable[str]) -> Iterator[str]:
    """Without particles and initials."""
    for name in names:
        if len(name) >= SHORTEST_NAME and unicodedata.name(name[0], "").startswith(NAMED_SCRIPTS):
            yield name


def use_in_texts(corpora: Path) -> tuple[Weights, Weights]:
    """Each word's highest probability without a capital, and how many texts always give it one."""
    use: dict[str, float] = {}
    fame: Counter[str] = Counter()
    for path in sorted(corpora.glob("text/*/*.txt.xz")):
        counts = Counter(WORD.findall(read_text(path, CHARACTERS_OF_A_TEXT)))
        lower = sum(count for word, count in counts.items() if word.islower())
        if lower > FOLDED_SHARE * counts.total():
            continue
        total = max(counts.total(), FEWEST_WORDS)
        for word, count in counts.items():
            if word.istitle():
                fame[word.lower()] += word.lower() not in counts
            elif count > 1:  # Once may be a slip.
                use[word] = max(use.get(word, 0), count / total)
    return use, +fame


def read_text(path: Path, characters: int = -1) -> str:
    try:
        with lzma.open(path, "rt", encoding="utf-8") as stream:
            return stream.read(characters)
    except (OSError, EOFError, UnicodeError, lzma.LZMAError) as error:
        raise InputError(f"cannot read {path}: {error}") from error


def sequence_words() -> dict[str, float]:
    dice = random.Random(0)

    def blocks(letters: str, widths: list[int]) -> Weights:
        return Counter(
            "".join(letters[int(dice.random() * len(letters))] for _ in range(width)).lower()
            for width in widths * (SEQUENCE_BYTES // sum(widths))
        )

    data = bytes(int(dice.random() * 256) for _ in range(SEQUENCE_BYTES))
    return mix(
        [
            (blocks("ACGT", [10, 10, 10, 3, 20, 30]), 25),
            (blocks("ACGU", [10, 10, 3, 20]), 6),
            (blocks(AMINO_ACIDS, [10, 10, 10, 30]), 20),
            (Counter(words_of(data.hex())), 8),
            (Counter(words_of(base64.b64encode(data).decode())), 12),
            *written_words("sequences"),
        ]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    try:
        write_noise_lists(arguments.corpora, arguments.folder)
    except LangidError as error:
        parser.exit(1, f"error: {error}\n")

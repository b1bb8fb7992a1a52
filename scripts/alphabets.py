"""Word lists of single letters, for living scripts that tell their language without any corpus."""

from pathlib import Path

import regex
from count_lists import write_counts

from langid_ngram.full.kernels.layout import CHARACTERS
from langid_ngram.tags import canonical_tag

# Each script is written mainly in this one language.
TAGS = """
    ban-Bali bax-Bamu blt-Tavt bug-Bugi cjm-Cham eky-Kali ff-Adlm hmd-Plrd hmn-Hmng hmn-Hmnp
    hoc-Wara ii-Yiii jv-Java khb-Talu lep-Lepc lif-Limb mn-Mong mro-Mroo new-Newa nnp-Wcho
    rhg-Rohg saz-Saur srb-Sora su-Sund vai-Vaii
""".split()  # noqa: SIM905
# Too few for the model to learn mashing in the script, and so to look its words up.
MOST_LETTERS = 500


def write_alphabets(folder: Path) -> None:
    everything = "".join(map(chr, range(CHARACTERS)))
    for tag in TAGS:
        letters = regex.findall(rf"(?=\p{{L}})\p{{Script={tag.partition('-')[2]}}}", everything)
        rows = [(letter, 1) for letter in letters[:MOST_LETTERS]]
        write_counts(folder / canonical_tag(tag), "alphabet", rows)

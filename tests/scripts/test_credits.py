def rows(path):
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]


def test_the_notice_names_every_source_with_its_licence(root):
    named = {}
    for line in (root / "NOTICE.md").read_text("utf-8").splitlines():
        if line.startswith("| "):
            sources, _, *licence = line.strip("| ").split(" | ")
            named |= dict.fromkeys(sources.split(", "), licence[0] if licence else "CC-BY-SA-4.0")
    for source, _, licence, *_ in rows(root / "training_texts/sources.tsv"):
        assert named[source].startswith(licence.split()[0]), source


def test_every_source_of_the_corpora_is_listed(root, shared):
    listed = {row[0] for row in rows(root / "training_texts/sources.tsv")}
    assert {row[0] for row in rows(shared / "corpora/sources.tsv")} <= listed
    credited = {row[0] for row in rows(root / "training_texts/open-bibles.tsv")}
    bibles = shared.glob("corpora/text/open-bibles/*.txt.xz")
    assert {path.name.removesuffix(".txt.xz") for path in bibles} <= credited

"""The library starts light, and the package's imports run one way."""

import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest


def test_detecting_loads_nothing_heavy(root):
    program = "import sys, langid_ngram; langid_ngram.detect('hello'); print(*sys.modules)"
    # Without -S, whatever else is installed could load `typing` first.
    loaded = subprocess.check_output([sys.executable, "-S", "-c", program], cwd=root, text=True)
    assert "langid_ngram.full.kernels.engine" in loaded.split()
    assert not {"numpy", "typer", "rich", "typing", "regex"} & set(loaded.split())
    assert "langid_ngram.registry" not in loaded.split()


@pytest.fixture(scope="module")
def imports(root):
    """For each module of the package, the others that it imports anywhere in its source."""
    sources = {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (root / "langid_ngram").rglob("*.py")
    }
    graph = {module: set() for module in sources}
    for module, path in sources.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                graph[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{module} has a relative import"
                origin = node.module.removeprefix("cython.cimports.")
                names = [f"{origin}.{alias.name}" for alias in node.names]
                graph[module] |= {name if name in sources else origin for name in names}
    return {module: names & sources.keys() for module, names in graph.items()}


def test_modules_form_no_cycle(imports):
    TopologicalSorter(imports).prepare()  # Raises CycleError, with the cycle.


def test_sub_packages_form_no_cycle(imports):
    def part(module):
        return module.removeprefix("langid_ngram.").partition(".")[0]

    graph = defaultdict(set)
    for module, names in imports.items():
        graph[part(module)] |= set(map(part, names)) - {part(module)}
    TopologicalSorter(graph).prepare()
    assert "full" in graph["training"]
    assert not graph["full"] & {"training", "corpus", "cli", "batch", "web"}

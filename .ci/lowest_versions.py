"""Print each requirement of pyproject.toml, pinned to its lower bound, which must be a release."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

# These are the project's own tools, and users never install them.
TOOLS = {"benchmark", "corpora", "dev", "test", "test-stores"}


def pinned(requirement: Requirement) -> str:
    bounds = [each.version for each in requirement.specifier if each.operator in (">=", "==", "~=")]
    if not bounds:
        raise SystemExit(f"pyproject.toml gives {requirement.name} no lower bound: add one")
    requirement.specifier &= f"=={bounds[0]}"
    return str(requirement)


def main() -> None:
    settings = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))
    project = settings["project"]
    lines = [*settings["build-system"]["requires"], *project["dependencies"]]
    for extra, more in project["optional-dependencies"].items():
        lines += [] if extra in TOOLS else more
    for requirement in map(Requirement, lines):
        if requirement.name != project["name"]:
            print(pinned(requirement))


if __name__ == "__main__":
    main()

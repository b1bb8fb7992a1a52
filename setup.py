"""Compiles every module whose first line is a `# cython:` directive."""

import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

MSVC = sys.platform == "win32"
# No -march: a wheel must run on every processor of its architecture.
FLAGS = ["/O2"] if MSVC else ["-O3", "-g0", "-fno-wrapv", "-fno-strict-aliasing"]
DIRECTIVES = {
    "boundscheck": False,
    "cdivision": True,
    "initializedcheck": False,
    "language_level": 3,
    "wraparound": False,
}


def extension(source: Path) -> Extension:
    return Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        extra_compile_args=FLAGS,
        define_macros=[("LANGID_PREFETCH", "(void)" if MSVC else "__builtin_prefetch")],
    )


def compiled(sources: list[Path]) -> list[Extension]:
    kernels = [extension(path) for path in sources if path.read_bytes().startswith(b"# cython:")]
    return cythonize(kernels, build_dir="build/cython", compiler_directives=DIRECTIVES)


if __name__ == "__main__":
    setup(ext_modules=compiled(sorted(Path("langid_ngram").rglob("*.py"))))

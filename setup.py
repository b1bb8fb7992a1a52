"""Compiles every module whose first line is a `# cython:` directive, on all cores."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

DIRECTIVES = {
    "auto_pickle": False,
    "boundscheck": False,
    "cdivision": True,
    "initializedcheck": False,
    "language_level": 3,
    "wraparound": False,
}
# Cython's support code is compiled once, into this module, and not into every other.
SHARED = "langid_ngram._cython"
MOST_WORKERS = 8  # A container may see many more cores than it has memory for.


def flags(compiler: str) -> list[str]:
    """No -march, and no fused multiply-add: a wheel gives the same answers on every processor."""
    if compiler != "msvc":
        exact = ["-ffp-contract=off", "-fno-wrapv", "-fno-strict-aliasing"]
        return ["-O3", "-g0", *exact, *intrinsics("__builtin_prefetch", "0", "__builtin_ctzll")]
    if sysconfig.get_platform() == "win-arm64":
        names = "__prefetch2", "0", "_CountTrailingZeros64"
    else:
        names = "_mm_prefetch", "_MM_HINT_T0", "_tzcnt_u64"
    return ["/O2", "/fp:precise", "/FIintrin.h", *intrinsics(*names)]


def intrinsics(prefetch: str, hint: str, trailing_zeros: str) -> list[str]:
    return [
        f"-DLANGID_PREFETCH={prefetch}",
        f"-DLANGID_PREFETCH_HINT={hint}",
        f"-DLANGID_TRAILING_ZEROS={trailing_zeros}",
    ]


class BuildKernels(build_ext):
    """Translates only when it compiles, so that metadata and source packages need not wait."""

    def build_extensions(self) -> None:
        self.parallel = self.parallel or min(os.cpu_count() or 1, MOST_WORKERS)
        translated = cythonize(
            self.extensions,
            build_dir="build/cython",
            compiler_directives=DIRECTIVES,
            shared_utility_qualified_name=SHARED,
            shared_utility_features_disabled=["MemoryView"],
            nthreads=self.parallel,
        )
        sources = {extension.name: extension.sources for extension in translated}
        for extension in self.extensions:
            extension.sources = sources[extension.name]
            extension.extra_compile_args = flags(self.compiler.compiler_type)
        super().build_extensions()


def kernels() -> list[Extension]:
    return [
        Extension(".".join(path.with_suffix("").parts), [path.as_posix()])
        for path in sorted(Path("langid_ngram").rglob("*.py"))
        if path.read_bytes().startswith(b"# cython:")
    ]


if __name__ == "__main__":
    setup(ext_modules=[*kernels(), Extension(SHARED, [])], cmdclass={"build_ext": BuildKernels})

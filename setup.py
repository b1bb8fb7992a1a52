"""Compiles every module whose first line is a `# cython:` directive, on all cores."""

import os
import shutil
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
# These are built a second time on x86-64, and full/kernels/__init__.py chooses between the builds.
KERNELS = "langid_ngram.full.kernels"
BUSIEST = "fit leaders lookup passages samples scanner scorer speller text verdict"
AVX2 = ["avx2", "bmi", "bmi2"]
BUILDS_TWICE = sysconfig.get_platform().endswith("x86_64")


def flags(compiler: str) -> list[str]:
    """No fused multiply-add, so that a wheel gives the same answers on every processor."""
    if compiler != "msvc":
        exact = ["-ffp-contract=off", "-fno-wrapv", "-fno-strict-aliasing"]
        # GCC would unroll a loop of sixteen before it thought of vectors.
        quick = ["-O3", "-g0", "--param=max-completely-peel-times=8"]
        return [*quick, *exact, *intrinsics("__builtin_prefetch", "0", "__builtin_ctzll")]
    if sysconfig.get_platform() == "win-arm64":
        names = "__prefetch2", "0", "_CountTrailingZeros64"
    else:
        names = "_mm_prefetch", "_MM_HINT_T0", "_tzcnt_u64"
    return ["/O2", "/fp:precise", "/FIintrin.h", *intrinsics(*names)]


def intrinsics(prefetch: str, hint: str, trailing_zeros: str) -> list[str]:
    has_avx2 = "&&".join(f'__builtin_cpu_supports("{name}")' for name in AVX2)
    return [
        f"-DLANGID_HAS_AVX2=({has_avx2 if BUILDS_TWICE else 0})",
        f"-DLANGID_PREFETCH={prefetch}",
        f"-DLANGID_PREFETCH_HINT={hint}",
        f"-DLANGID_TRAILING_ZEROS={trailing_zeros}",
    ]


class BuildKernels(build_ext):
    """Translates only when it compiles, so that metadata and source packages need not wait."""

    def build_extensions(self) -> None:
        self.parallel = self.parallel or min(os.cpu_count() or 1, MOST_WORKERS)
        translated = cythonize(
            [extension for extension in self.extensions if not is_second_build(extension)],
            build_dir="build/cython",
            compiler_directives=DIRECTIVES,
            shared_utility_qualified_name=SHARED,
            shared_utility_features_disabled=["MemoryView"],
            nthreads=self.parallel,
        )
        sources = {extension.name: extension.sources for extension in translated}
        for extension in self.extensions:
            extension.sources = sources[extension.name.replace(".avx2.", ".")]
            extension.extra_compile_args = flags(self.compiler.compiler_type)
            if is_second_build(extension):
                # Under one name, the two builds would share an object file.
                source = Path(*extension.sources)
                extension.sources = [shutil.copy2(source, source.with_suffix(".avx2.c").as_posix())]
                extension.extra_compile_args += [f"-m{name}" for name in AVX2]
        super().build_extensions()


def is_second_build(extension: Extension) -> bool:
    return ".avx2." in extension.name


def second_builds() -> list[Extension]:
    return [Extension(f"{KERNELS}.avx2.{name}", []) for name in BUSIEST.split() if BUILDS_TWICE]


def kernels() -> list[Extension]:
    return [
        Extension(".".join(path.with_suffix("").parts), [path.as_posix()])
        for path in sorted(Path("langid_ngram").rglob("*.py"))
        if path.read_bytes().startswith(b"# cython:")
    ]


if __name__ == "__main__":
    extensions = [*kernels(), *second_builds(), Extension(SHARED, [])]
    setup(ext_modules=extensions, cmdclass={"build_ext": BuildKernels})

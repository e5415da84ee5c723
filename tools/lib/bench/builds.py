"""Compilers for each system, and a place where built programs are kept between runs."""

import hashlib
import os
import shutil
import subprocess
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

ROOT = Path(os.environ["root"])
SOURCES = ROOT / "testdata" / "bench"
BUILD = Path(os.environ.get("MYDYLD_BUILD", ROOT / "build"))
MYDYLD = BUILD / "mydyld"
CLANG = Path(os.environ["llvm"]) / "clang"
Word = str | Path
Item = TypeVar("Item")


def run(*words: Word, cwd: Path | None = None) -> str:
    return subprocess.run(words, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def darwin_cc(*words: Word, cwd: Path | None = None, arch: str = "x86_64") -> None:
    run("bash", "-c", 'darwin_cc "$@"', "-", arch, "lld", *words, cwd=cwd)


def in_parallel(job: Callable[[Item], None], items: Iterable[Item]) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(job, items))


def kept(recipe: str, build: Callable[[Path], object]) -> Path:
    """Return a folder that `build` has filled, now or for the same recipe before."""
    folder = Path(os.environ["toolchain"], "bench", hashlib.sha256(recipe.encode()).hexdigest()[:16])
    if not (folder / "complete").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        build(folder)
        (folder / "complete").touch()
    return folder


def both_ways(source: Path, *flags: str, native: tuple[Word, ...] = (CLANG,),
              darwin: tuple[str, ...] = ()) -> Path:
    """Build one source as `elf` and `macho`, in the folder returned."""
    flags += {".c": ("-std=gnu23",), ".cpp": ("-std=gnu++23",)}.get(source.suffix, ())

    def build(folder: Path) -> None:
        run(*native, "-O2", "-w", source, *flags, "-o", folder / "elf")
        darwin_cc("-O2", "-w", source, *flags, *darwin, "-o", folder / "macho")

    return kept(f"{source.read_text()}{flags}{native}{darwin}", build)

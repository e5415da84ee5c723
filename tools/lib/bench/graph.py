"""Generates a program with a graph of libraries, and builds the same C as ELF and as Mach-O."""

import os
import random
from dataclasses import dataclass
from pathlib import Path

from builds import CLANG, darwin_cc, in_parallel, kept, run

WORDS = """Buffer Cache Channel Config Context Decoder Element Encoder Engine Event Factory Filter Frame
Handler Index Layout Manager Matrix Message Node Parser Pool Queue Reader Record Request Scheduler Session
Socket Stream Table Texture Token Value Visitor Widget Writer""".split()
VERBS = """add apply begin clear close compute create decode find flush get insert load merge open parse read
remove reset resize run set start stop update visit write""".split()
PARAMETERS = "v i m PKc RKS0_ PvmS1_ RKNSt3__112basic_stringIcEE dd Pi b".split()
FORMATS = {"opcodes": "-Wl,-no_fixup_chains", "chained": "-Wl,-fixup_chains"}

LINUX_LINKERS = {"x86_64": {"glibc": "gcc", "musl": "musl-gcc"}, "arm64": {"glibc": os.environ["arm64_cc"]}}


@dataclass(frozen=True)
class Shape:
    libraries: int = 200
    exports: int = 1000  # per library, like the next three
    imports: int = 600  # half in data, half behind calls that are never made
    rebases: int = 1000
    weak: int = 0  # definitions that every library has and uses
    links: int = 6  # earlier libraries that each one imports from
    deep: bool = False  # one long chain, where otherwise the program links every library
    seed: int = 1


def exported_names(shape: Shape, library: int) -> list[str]:
    """Names like those of mangled C++ methods."""
    chance = random.Random(f"{shape.seed} {library}")
    space = f"lib{library}"
    names: set[str] = set()
    while len(names) < shape.exports:
        owner = chance.choice(WORDS) + chance.choice(WORDS)
        for _ in range(chance.randint(1, 24)):
            method = chance.choice(VERBS) + chance.choice(WORDS)
            names.add(f"_ZN{len(space)}{space}{len(owner)}{owner}{len(method)}{method}E"
                      + chance.choice(PARAMETERS))
    return chance.sample(sorted(names), shape.exports)


def links_of(shape: Shape, library: int) -> list[int]:
    if shape.deep:
        return list(range(max(0, library - shape.links), library))[::-1]
    return random.Random(f"{shape.seed} links {library}").sample(range(library), min(library, shape.links))


def source_of(shape: Shape, library: int, names: list[list[str]]) -> str:
    chance = random.Random(f"{shape.seed} imports {library}")
    offered = [name for link in links_of(shape, library) for name in names[link]]
    imports = chance.sample(offered, min(len(offered), shape.imports))
    weak = [f"_ZNSt3__16vectorI{i}ItemE9push_backERKS1_" for i in range(shape.weak)]
    pointers, called = imports[::2] + weak, imports[1::2]
    return "\n".join([
        "int puts(const char *);",
        *(f"int {name}(void);" for name in imports),
        *(f"int {name}(void) {{ return {i}; }}" for i, name in enumerate(names[library])),
        *(f"__attribute__((weak)) int {name}(void) {{ return 0; }}" for name in weak),
        f"static char bytes[{shape.rebases + 1}];",
        f"void *rebased{library}[] = {{0, {', '.join(f'bytes + {i}' for i in range(shape.rebases))}}};",
        f"void *bound{library}[] = {{0, {', '.join(pointers)}}};",
        f"int calls{library}(void) {{ return puts(bytes){''.join(f' + {name}()' for name in called)}; }}",
        f"int ready{library};",
        f"__attribute__((constructor)) static void start(void) {{ ready{library} = 1; }}",
    ])


def build_graph(shape: Shape, arch: str = "x86_64") -> Path:
    """The folder returned has a SYSTEM/main for each Linux loader and each fixup format."""
    linkers = LINUX_LINKERS[arch]
    names = [exported_names(shape, library) for library in range(shape.libraries)]
    roots = [shape.libraries - 1] if shape.deep else list(range(shape.libraries))

    def compile_both(folder: Path, name: str, text: str) -> None:
        (folder / f"{name}.c").write_text(text)
        run(CLANG, f"--target={arch}-linux-gnu", "-c", "-fPIC", f"{name}.c", "-o", f"{name}.elf.o", cwd=folder)
        darwin_cc("-c", f"{name}.c", "-o", f"{name}.macho.o", cwd=folder, arch=arch)

    def link(folder: Path, system: str, library: int | None) -> None:
        name = "main" if library is None else f"lib{library}"
        links = [f"-l{link}" for link in (roots if library is None else links_of(shape, library))]
        if system in FORMATS:
            kind = ["-dynamiclib", "-install_name", f"@rpath/{name}.dylib", "-o", f"{name}.dylib"]
            darwin_cc(f"../{name}.macho.o", "-L.", *links, FORMATS[system], "-Wl,-rpath,@loader_path",
                      *(["-o", name] if library is None else kind), cwd=folder / system, arch=arch)
        else:
            kind = ["-shared", f"-Wl,-soname,{name}.so", "-o", f"{name}.so"]
            run(linkers[system], f"../{name}.elf.o", "-L.", "-Wl,--no-as-needed",
                *links, "-Wl,-rpath,$ORIGIN,--allow-shlib-undefined", "-fuse-ld=lld", f"-B{CLANG.parent}",
                *(["-o", name] if library is None else kind), cwd=folder / system)

    def link_all(folder: Path, system: str) -> None:
        (folder / system).mkdir()
        for library in [*range(shape.libraries), None]:
            link(folder, system, library)

    def build(folder: Path) -> None:
        in_parallel(lambda library: compile_both(folder, f"lib{library}", source_of(shape, library, names)),
                    range(shape.libraries))
        compile_both(folder, "main", "".join(f"extern int ready{root};\n" for root in roots)
                     + f"int main(void) {{ return !({' & '.join(f'ready{root}' for root in roots)}); }}")
        in_parallel(lambda system: link_all(folder, system), [*linkers, *FORMATS])
        (folder / "names").write_text("".join(f"{name}\n" for name in names[-1]))
        for intermediate in [*folder.glob("*.o"), *folder.glob("*.c")]:
            intermediate.unlink()

    return kept(f"{shape}{arch}{Path(__file__).read_text()}", build)

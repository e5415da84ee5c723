"""Time mydyld beside glibc on the same sources, and print Markdown tables.

Built programs are kept in the toolchain folder. The first run of `shapes` or `scaling` builds for minutes.
"""

import argparse
import dataclasses
import os
import platform
import shutil
import sys
import tempfile
from pathlib import Path

from builds import BUILD, MYDYLD, SOURCES, both_ways, run
from graph import FORMATS, LINUX_LINKERS, Shape, build_graph
from measure import Command, count_emulated_calls, launches, print_table, self_timed

DEBIAN_GCC = f"{platform.machine()}-linux-gnu-gcc"  # the one that gobjc adds Objective-C to
QEMU: Command = [shutil.which("qemu-aarch64") or "qemu-aarch64", "-L", os.environ["arm64_glibc"]]
SHAPES = {
    "20 libraries": Shape(libraries=20),
    "200 in a chain": Shape(deep=True, links=2, seed=2),
    "200 that each link 40": Shape(links=40, seed=3),
    "5 huge libraries": Shape(libraries=5, exports=40000, imports=24000, rebases=40000, seed=4),
    "200 with 500 shared weak definitions": Shape(exports=500, imports=100, weak=500, seed=5),
}
LARGER_SHAPES = {
    "2,000 libraries": Shape(libraries=2000),
    "200, ten times the symbols": Shape(exports=10000, imports=6000, rebases=10000),
}


def graph_commands(shape: Shape, arch: str, caches: str) -> dict[str, Command]:
    """Each way to launch the graph, glibc's first. Their shared caches go in `caches`."""
    folder = build_graph(shape, arch)
    linux, mydyld = ([], [MYDYLD]) if arch == "x86_64" else (QEMU, [*QEMU, BUILD / "mydyld-arm64"])
    commands: dict[str, Command] = {name: [*linux, folder / name / "main"] for name in LINUX_LINKERS[arch]}
    for name in FORMATS:
        program = folder / name / "main"
        run(BUILD / "mydyld-cache", "build", "-o", Path(caches, name), program)
        commands[f"mydyld, {name}"] = ["DYLD_SHARED_REGION=avoid", *mydyld, program]
        commands[f"mydyld, {name}, cached"] = [f"DYLD_SHARED_CACHE_DIR={caches}/{name}", *mydyld, program]
    return commands


def graph_rows(title: str, shape: Shape, seconds: float) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as caches:
        commands = graph_commands(shape, "x86_64", caches)
        results = launches(list(commands.values()), seconds)
    return [[title, name, f"{result.milliseconds:.2f}", f"{results[0].milliseconds / result.milliseconds:.2f}x",
             f"{result.peak_megabytes:.1f}", str(result.page_faults)]
            for name, result in zip(commands, results)]


def print_graphs(shapes: dict[str, Shape], seconds: float) -> None:
    print_table(["Graph", "Loader", "ms", "Faster than glibc", "Peak MB", "Page faults"],
                [row for title, shape in shapes.items() for row in graph_rows(title, shape, seconds)])


def print_launches(programs: dict[str, Path], seconds: float) -> None:
    rows = []
    for title, folder in programs.items():
        native, ours = launches([[folder / "elf"], [MYDYLD, folder / "macho"]], seconds)
        rows.append([title, f"{native.milliseconds:.3f}", f"{ours.milliseconds:.3f}",
                     f"{native.milliseconds / ours.milliseconds:.2f}x"])
    print_table(["Program", "Native ms", "mydyld ms", "Faster by"], rows)


def call_rows(native: Command, ours: Command, label: str = "") -> list[list[str]]:
    theirs, mine = self_timed([native, ours])
    return [[name + label, f"{theirs[name]:.1f}", f"{mine[name]:.1f}", f"{mine[name] / theirs[name]:.2f}"]
            for name in theirs]


def print_calls(rows: list[list[str]]) -> None:
    print_table(["Call", "Native ns", "mydyld ns", "Time ratio"], rows)


def hello(args: argparse.Namespace) -> None:
    cxx = both_ways(SOURCES / "hello.cpp", native=("g++",), darwin=("-lc++",))
    print_launches({"Hello": both_ways(SOURCES / "hello.c"), "Hello with iostream": cxx}, args.seconds)


def graph(args: argparse.Namespace) -> None:
    shape = Shape(**{field.name: getattr(args, field.name) for field in dataclasses.fields(Shape)})
    print_graphs({f"{shape.libraries} libraries": shape}, args.seconds)


def shapes(args: argparse.Namespace) -> None:
    print_graphs(SHAPES, args.seconds)


def scaling(args: argparse.Namespace) -> None:
    print_graphs(LARGER_SHAPES, args.seconds)
    rows = []
    with tempfile.TemporaryDirectory() as caches:
        usual = graph_commands(Shape(), "x86_64", f"{caches}/usual")
        for title, shape in LARGER_SHAPES.items():
            for name, command in graph_commands(shape, "x86_64", f"{caches}/larger").items():
                if name.startswith("mydyld"):
                    small, large = launches([usual[name], command], args.seconds)
                    rows.append([title, name, f"{large.milliseconds / small.milliseconds:.1f}x",
                                 f"{large.peak_megabytes / small.peak_megabytes:.1f}x"])
    print_table(["Graph", "Loader", "Time over the usual graph's", "Memory"], rows)


def arm64(args: argparse.Namespace) -> None:
    """qemu's own faults and memory are taken out by subtracting those of a graph of one empty library."""
    rows, floor = [], None
    for title, shape in {"1 empty library": Shape(libraries=1, exports=1, rebases=1),
                         "20 libraries": Shape(libraries=20), "200 libraries": Shape()}.items():
        with tempfile.TemporaryDirectory() as caches:
            commands = graph_commands(shape, "arm64", caches)
            results = launches(list(commands.values()), args.seconds)
            floor = floor or results
            rows += [[title, name, str(count_emulated_calls(command)), str(result.page_faults - least.page_faults),
                      f"{result.peak_megabytes - least.peak_megabytes:.1f}"]
                     for (name, command), result, least in zip(commands.items(), results, floor)]
    print_table(["Graph", "Loader", "System calls", "More page faults", "More MB touched"], rows)


def api(_: argparse.Namespace) -> None:
    libraries = build_graph(Shape(libraries=1001, exports=100, imports=0, rebases=20, links=0))
    folder = both_ways(SOURCES / "dynamic_loading.c", "-D_GNU_SOURCE")
    print_calls([row for count in ("10", "1000") for row in call_rows(
        [folder / "elf", libraries / "glibc/lib%d.so", libraries / "names", count],
        [MYDYLD, folder / "macho", libraries / "chained/lib%d.dylib", libraries / "names", count],
        f", {count} images")])


def calls(_: argparse.Namespace) -> None:
    folder = both_ways(SOURCES / "hot_calls.c", "-fno-builtin", "-pthread")
    print_calls(call_rows([folder / "elf"], [MYDYLD, folder / "macho"]))


def objc(args: argparse.Namespace) -> None:
    sources = SOURCES / "objc"
    folder = both_ways(sources / "send.m", "-lobjc", native=(DEBIAN_GCC,))
    print_calls(call_rows([folder / "elf"], [MYDYLD, folder / "macho"]))
    with tempfile.NamedTemporaryFile("w", suffix=".m") as source:
        print(run(sys.executable, sources / "many_classes.py", "10000"), file=source, flush=True)
        many = both_ways(Path(source.name), f"-I{sources}", "-lobjc", native=(DEBIAN_GCC,))
    print_launches({"10,000 classes": many}, args.seconds)


def main() -> None:
    parts = {part.__name__: part for part in (hello, graph, api, calls, objc, shapes, scaling, arm64)}
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)} (default: the first two)")
    parser.add_argument("--seconds", type=float, default=5, help="how long to time each set of launches")
    for field in dataclasses.fields(Shape):
        parser.add_argument(f"--{field.name}", type=int, default=field.default, metavar="N",
                            help="for `graph` (default: %(default)d)")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for name in args.parts or ["hello", "graph"]:
        parts[name](args)


main()

"""Interleaved measurements. Every figure is a median."""

import statistics
import subprocess
from collections import defaultdict
from typing import NamedTuple

from builds import CLANG, SOURCES, Word, kept, run

Command = list[Word]


class Launch(NamedTuple):
    milliseconds: float
    peak_megabytes: float
    page_faults: int


def launches(commands: list[Command], seconds: float) -> list[Launch]:
    """Run whole processes in shuffled rounds for about that long. Leading NAME=VALUE words are variables."""
    source = SOURCES / "timer.c"
    folder = kept(source.read_text(), lambda to: run(CLANG, "-std=gnu23", "-O2", "-static", source, "-o", to / "timer"))
    lines = run(folder / "timer", str(seconds), *(word for words in commands for word in [*words, ";"]))
    rows = [line.split() for line in lines.splitlines()]
    return [Launch(int(time) / 1e6, int(memory) / 1024, int(faults)) for time, memory, faults in rows]


def count_emulated_calls(command: Command) -> int:
    """The system calls that a program makes under qemu, which prints a line for each."""
    done = subprocess.run(["env", "QEMU_STRACE=1", *command], check=True, capture_output=True)
    return len(done.stderr.splitlines())


def self_timed(commands: list[Command], rounds: int = 7) -> list[dict[str, float]]:
    """Run programs that print "NAME NANOSECONDS" lines."""
    samples: list[dict[str, list[float]]] = [defaultdict(list) for _ in commands]
    for _ in range(rounds):
        for command, figures in zip(commands, samples):
            for line in run(*command).splitlines():
                name, _, value = line.rpartition(" ")
                figures[name].append(float(value))
    return [{name: statistics.median(values) for name, values in figures.items()} for figures in samples]


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(row)} |")
    print(flush=True)

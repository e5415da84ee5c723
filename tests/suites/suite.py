"""What the outside test suites share: their options, the isolation of a test, and the verdict.

A suite runs each test natively and under mydyld. Only tests that pass natively are judged, and one
that skips itself under mydyld has not passed. Those known not to pass are listed in NAME.expected:

    TEST  [@x86_64|@arm64]  [@sometimes]  CAUSE

TEST may be a glob. A listed test that passes fails the run, unless it is marked @sometimes.
"""

import argparse
import os
import platform
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from fnmatch import fnmatchcase
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ARCHES = ("x86_64", "arm64")
HOST_ARCH = platform.machine().replace("aarch64", "arm64")
LOOPBACK_ONLY = ("unshare", "--map-root-user", "--net",
                 "sh", "-c", 'PATH=$PATH:/usr/sbin ip link set lo up && exec "$@"', "sh")

Word = str | Path


class Outcome(Enum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped itself"


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    output: str = ""


@dataclass(frozen=True)
class Options:
    arch: str
    jobs: int
    verbose: bool
    patterns: Sequence[str]

    @property
    def loader(self) -> list[str]:
        """The words that start mydyld."""
        build = Path(os.environ.get("MYDYLD_BUILD", ROOT / "build")).resolve()
        native = self.arch == HOST_ARCH
        program = build / ("mydyld" if native else f"mydyld-{self.arch}")
        if not program.exists():
            sys.exit(f"{program} is missing: run tools/build")
        return [str(program)] if native else ["qemu-aarch64", str(program)]

    def selects(self, test: str) -> bool:
        return not self.patterns or any(fnmatchcase(test, pattern) for pattern in self.patterns)


def parse_options(description: str | None) -> Options:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--arch", choices=ARCHES, default=HOST_ARCH)
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser.add_argument("-v", "--verbose", action="store_true", help="show expected failures too")
    parser.add_argument("patterns", nargs="*", metavar="TEST", help="run only these tests (globs)")
    return Options(**vars(parser.parse_args()))


def toolchain(script: str, *arguments: Word, cwd: Path | None = None) -> str:
    """Runs bash with tools/lib/toolchain.sh loaded, and returns its output. Exits if it fails."""
    prelude = 'set -euo pipefail; source "$0"; '
    done = subprocess.run(["bash", "-c", prelude + script, ROOT / "tools/lib/toolchain.sh", *arguments],
                          cwd=cwd, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"status {done.returncode} from: {script}")
    return done.stdout.strip()


def cache_folder(suite: str) -> Path:
    """Where a suite keeps its sources and programs."""
    folder = Path(toolchain('echo "$toolchain"')) / "suites" / suite
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def require_isolation() -> None:
    toolchain("install_debian iproute2 util-linux")
    if subprocess.run([*LOOPBACK_ONLY, "true"]).returncode:
        sys.exit("outside suites run only in a network namespace, and this host does not allow one")


def run_isolated(command: Sequence[Word], timeout: float, cwd: Path | None = None,
                 env: Mapping[str, str] | None = None) -> tuple[int, str]:
    """Runs a command in a network namespace of its own that has only loopback, with `env` added to
    the environment. Returns its status and all that it printed."""
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen([*LOOPBACK_ONLY, *command], cwd=cwd, env={**os.environ, **(env or {})},
                                   stdin=subprocess.DEVNULL, stdout=output, stderr=output,
                                   start_new_session=True)
        note = ""
        try:
            process.wait(timeout)
        except subprocess.TimeoutExpired:
            note = f"\nkilled after {timeout} s"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        status = process.wait()
        output.seek(0)
        return status, output.read().decode(errors="replace") + note


def run_each(tests: Iterable[str], run: Callable[[str], Result], options: Options) -> dict[str, Result]:
    """Runs the selected tests in parallel."""
    selected = [test for test in tests if options.selects(test)]
    with ThreadPoolExecutor(options.jobs) as pool:
        return dict(zip(selected, pool.map(run, selected)))


def passed(results: Mapping[str, Result]) -> list[str]:
    return [test for test, result in results.items() if result.outcome is Outcome.PASSED]


@dataclass(frozen=True)
class ExpectedFailure:
    pattern: str
    sometimes: bool
    cause: str


def read_expected_failures(suite: str, arch: str) -> list[ExpectedFailure]:
    path = Path(__file__).with_name(f"{suite}.expected")
    failures = []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        pattern, *words = line.split()
        marks = set()
        while words and words[0].startswith("@"):
            marks.add(words.pop(0)[1:])
        if not words or not marks <= {*ARCHES, "sometimes"}:
            sys.exit(f"{path}:{number}: wanted TEST [@ARCH] [@sometimes] CAUSE")
        if arch in marks or marks.isdisjoint(ARCHES):
            failures.append(ExpectedFailure(pattern, "sometimes" in marks, " ".join(words)))
    return failures


def surprise(result: Result, expected: ExpectedFailure | None) -> str | None:
    if result.outcome is not Outcome.PASSED:
        return None if expected else f"{result.outcome.value}\n{result.output[-4000:].rstrip()}"
    if expected and not expected.sometimes:
        return "passed, so take it off the list of expected failures"
    return None


def judge(suite: str, options: Options, native: Mapping[str, Result], ours: Mapping[str, Result],
          basis: str = "pass natively") -> int:
    """Prints each surprise and the totals, and returns the exit status. `basis` says what the tests
    that passed in `native` did."""
    expected_failures = read_expected_failures(suite, options.arch)
    judged = sorted(passed(native))
    passes = surprises = 0
    for test in judged:
        result = ours.get(test, Result(Outcome.FAILED, "it did not run"))
        expected = next((entry for entry in expected_failures if fnmatchcase(test, entry.pattern)), None)
        passes += result.outcome is Outcome.PASSED
        if message := surprise(result, expected):
            surprises += 1
            print(f"UNEXPECTED {test}: {message}")
        elif options.verbose and expected and result.outcome is not Outcome.PASSED:
            print(f"expected {test}: {result.outcome.value}: {expected.cause}\n{result.output[-4000:]}")
    print(f"{suite} on {options.arch}: {passes} of the {len(judged)} tests that {basis} pass under "
          f"mydyld ({passes / max(len(judged), 1):.1%}); {surprises} unexpected")
    return 1 if surprises or not judged else 0

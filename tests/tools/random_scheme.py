"""Compares what random Scheme programs print under Trefoil and under Guile."""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from scheme_programs import Generator

TIME_LIMIT_SECONDS = 120


def outcome(*command: str | Path, **environment: str) -> list[str]:
    """The lines that a command prints, and one more if it fails."""
    try:
        result = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True,
                                errors="replace", timeout=TIME_LIMIT_SECONDS)
    except subprocess.TimeoutExpired:
        return ["failed: out of time"]
    failure = [f"failed with status {result.returncode}: {result.stderr}"] if result.returncode else []
    return result.stdout.splitlines() + failure


def trefoil_outcomes(trefoil: list[str], source: Path) -> Iterator[tuple[str, list[str]]]:
    yield "-O0", outcome(*trefoil, "run", "-O0", source)
    loader = source.with_name("loader.scm")
    loader.write_text(f'(load "{source}")')
    yield "loaded", outcome(*trefoil, "run", loader)
    program = source.with_suffix("")
    if failure := outcome(*trefoil, "build", "-O2", source, "-o", program):
        yield "build -O2", failure
        return
    yield "-O2", outcome(program)
    yield "-O2, always collecting", outcome(program, TREFOIL_COLLECT="always")


def differences(trefoil: list[str], source: Path) -> Iterator[str]:
    expected = outcome("guile", "--r7rs", "--no-auto-compile", source)
    if not expected or not expected[-1].startswith("end "):
        yield f"Guile did not reach the end: {expected[-1:]}"
        return
    for way, lines in trefoil_outcomes(trefoil, source):
        for wanted, got in itertools.zip_longest(expected, lines):
            if wanted != got:
                yield f"{way}\n  Guile:   {wanted}\n  Trefoil: {got}"
                break


def compare(trefoil: list[str], seeds: range) -> bool:
    differing = []
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, f"seed-{seed}.scm")
            source.write_text(Generator(seed).program())
            found = list(differences(trefoil, source))
        for difference in found:
            print(f"seed {seed}: {difference}", flush=True)
        if found:
            differing.append(seed)
    print(f"{len(seeds) - len(differing)} of {len(seeds)} seeds agree")
    if differing:
        print("these differ:", *differing)
    return not differing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    modes = parser.add_subparsers(dest="mode", required=True)
    modes.add_parser("show", help="print the program of one seed").add_argument("seed", type=int)
    comparison = modes.add_parser("compare", help="run the programs of a range of seeds")
    comparison.add_argument("first", type=int)
    comparison.add_argument("last", type=int)
    comparison.add_argument("trefoil", nargs="+", help="the command that starts Trefoil")
    options = parser.parse_args()
    if options.mode == "show":
        print(Generator(options.seed).program(), end="")
    elif not compare(options.trefoil, range(options.first, options.last + 1)):
        sys.exit(1)


if __name__ == "__main__":
    main()

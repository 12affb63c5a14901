"""Compares the checksums that csmith's random C programs print under Trefoil and under clang."""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

FLAGS = ["-w", "-I/usr/include/csmith"]
# Some programs never end. Trefoil's get far longer than clang's, so that a busy machine fails none.
CLANG_SECONDS = 1
TREFOIL_SECONDS = 60


def outcome(compiler: list[str], source: Path, launcher: list[str], seconds: int) -> str | None:
    """None if the program does not end in time."""
    program = source.with_suffix("")
    if subprocess.run([*compiler, *FLAGS, source, "-o", program]).returncode != 0:
        return "no program"
    try:
        result = subprocess.run([*launcher, program], capture_output=True, text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        return None
    return f"status {result.returncode}, {result.stdout.strip()}"


def verdict(seed: int, folder: Path, cc: list[str], is_aarch64: bool) -> str:
    source = folder / "random.c"
    # csmith leaves a file in the folder that it runs in.
    subprocess.run(["csmith", "--seed", str(seed), "--max-funcs", "6", "-o", source], cwd=folder, check=True)
    target, launcher = (["--target=aarch64-linux-gnu"], ["qemu-aarch64"]) if is_aarch64 else ([], [])
    expected = outcome(["clang", *target], source, launcher, CLANG_SECONDS)
    if expected is None:
        return "too slow"
    for level in ("-O0", "-O2"):
        got = outcome([*cc, *target, level], source, launcher, TREFOIL_SECONDS)
        if got != expected or not expected.startswith("status 0, checksum"):
            print(f"seed {seed}: clang gives {expected}; Trefoil {level} gives {got}", flush=True)
            return "differ"
    return "agree"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aarch64", action="store_true", help="for that target, under qemu")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("last", type=int, help="the last seed")
    parser.add_argument("cc", nargs="+", help="the command that runs trefoil-cc")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counts = Counter(verdict(seed, Path(folder), options.cc, options.aarch64)
                         for seed in range(options.first, options.last + 1))
    print(", ".join(f"{counts[name]} {name}" for name in ("agree", "differ", "too slow")))
    return 0 if counts["agree"] and not counts["differ"] else 1


if __name__ == "__main__":
    sys.exit(main())

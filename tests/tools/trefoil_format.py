"""The test format: lit's RUN lines, which the programs in an `execution` folder are given without asking."""

import re
from pathlib import Path
from typing import Any

import lit.DiffUpdater
import lit.formats
import lit.Test
import lit.TestRunner

FLAGS_LINE = re.compile(r"(?://|;+) FLAGS:(.*)")


def source_with_flags(program: Path) -> str:
    first_line = program.read_bytes().partition(b"\n")[0].decode(errors="replace")
    flags = found[1].strip() if (found := FLAGS_LINE.match(first_line)) else ""
    return f"%s {flags} -lm" if program.suffix == ".c" else f"%s {flags}"


def execution_script(program: Path, is_under_valgrind: bool) -> list[str]:
    """Runs a program in every way; each must exit with 0 and print the sibling .expected file."""
    is_c = program.suffix == ".c"
    source = source_with_flags(program)
    # Clang goes first, so that --update-tests takes the expected output from it.
    ways = [f"%clang -w {source} -o %t.clang && %t.clang"] if is_c else []
    ways += [
        f"%trefoil run -O0 {source}",
        f"%trefoil run -O2 {source}",
        f"%trefoil build -O0 {source} -o %t.baseline && %t.baseline",
        f"%trefoil build -O0 --backend=llvm {source} -o %t.llvm && %t.llvm",
        f"%trefoil build -O0 -g {source} -o %t.O0 && %t.O0",
        f"%trefoil build -O2 {source} -o %t.O2 && %t.O2",
    ]
    if program.suffix == ".scm":
        ways += [f"env TREFOIL_COLLECT=always %t.{level}" for level in ("baseline", "O0", "O2")]
    compare = f"diff %S/{program.stem}.expected %t.out"
    script = []
    for way in ways:
        script.append(f"{way} > %t.out")
        # Under `run` the program is inside Valgrind too, which computes a long double as a double.
        if not (is_under_valgrind and is_c and way.startswith("%trefoil run")):
            script.append(compare)
    return script


def aarch64_script(program: Path) -> list[str]:
    """Runs a program under qemu. One in C must print what clang's build has printed there."""
    expected = "%t.expected" if program.suffix == ".c" else f"%S/{program.stem}.expected"
    runs = ["%qemu", "env TREFOIL_COLLECT=always %qemu"] if program.suffix == ".scm" else ["%qemu"]
    script = []
    for level in ("-O0", "-O2"):
        script.append(f"%trefoil build %aarch64 {level} {source_with_flags(program)} -o %t.aarch64")
        script += [f"{run} %t.aarch64 > %t.out && diff {expected} %t.out" for run in runs]
    return script


def update_compared_file(result: Any, test: Any, commands: list[str]) -> Any:
    """lit's --update-tests, taught that a relative path in a `diff` is in the test's own folder, %t."""
    folder = Path(lit.TestRunner.getTempPaths(test)[1] + ".tmp")
    name, *operands = result.command.args
    if name != "diff":
        return None
    result.command.args = [name, *(word if word.startswith("-") else str(folder / word) for word in operands)]
    splits = [command for command in commands if "split-file" in command]
    return lit.DiffUpdater.diff_test_updater(result, test, splits)


class TrefoilTest(lit.formats.ShTest):  # type: ignore[misc]
    def execute(self, test: Any, lit_config: Any) -> Any:
        path = Path(test.getSourcePath())

        def run(script: list[str]) -> Any:
            return lit.TestRunner.executeShTest(test, lit_config, False, preamble_commands=script)

        if "execution" not in test.path_in_suite:
            return run([])
        if "aarch64" not in lit_config.params:
            return run(execution_script(path, lit_config.params.get("instrumented") == "valgrind"))
        reference = [f"%clang %aarch64 -w {source_with_flags(path)} -o %t", "%qemu %t > %t.expected"]
        if path.suffix == ".c" and run(reference).code != lit.Test.PASS:
            return lit.Test.Result(lit.Test.UNSUPPORTED, "With clang it does not work on AArch64 either.")
        return run(aarch64_script(path))

"""Checks that Trefoil and gcc can call each other's functions, for random types and signatures.

A program is one file, of which each compiler builds one half. Both halves know every value, and print the
line of any that does not arrive."""

import argparse
import random
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from c_types import Assignment, Type, TypeMaker

PROMOTED = {"_Bool", "char", "signed char", "unsigned char", "short", "unsigned short", "float"}
SIDES = ("CALLER", "CALLEE")
QUIET = ["-w", "-Wno-psabi", "-Wno-packed-bitfield-compat"]
PRELUDE = """\
#include <stdarg.h>
int printf(const char *, ...);
#define EXPECT(condition) if (!(condition)) printf("line %d\\n", __LINE__)
"""


def stores(values: list[Assignment]) -> list[str]:
    return [f"  {place} = {value};" for place, value in values]


def checks(values: list[Assignment]) -> list[str]:
    return [f"  EXPECT({place} == {value});" for place, value in values]


def shape(of: Type) -> str:
    return f"(sizeof({of.name}) << 8 | __alignof__({of.name}))"


def random_call(name: str, types: TypeMaker, attribute: str) -> tuple[list[str], list[str]]:
    """The lines of the caller and of the callee."""
    chance = types.chance
    result = types.any()
    arguments = {f"a{index}": types.any() for index in range(chance.choice([1, 2, 3, 5, 9, 14]))}
    named_count = len(arguments) if attribute or chance.random() < 0.7 else chance.randint(1, len(arguments))
    arguments = {place: kind for index, (place, kind) in enumerate(arguments.items())
                 if named_count == len(arguments) or index < named_count - 1 or kind.name not in PROMOTED}
    named, extra = list(arguments)[:named_count], list(arguments)[named_count:]
    parameters = [f"{arguments[place].name} {place}" for place in named] + ["..."] * bool(extra)
    head = f"{attribute}{result.name} {name}({', '.join(parameters) or 'void'})"
    given = [value for place, kind in arguments.items() for value in kind.values(place, chance)]
    returned = list(result.values("result", chance))
    shapes = [shape(kind) for kind in (result, *arguments.values())]

    caller = [f"{head};", f"extern long {name}_shapes[];", f"static void call_{name}(void) {{",
              *(f"  EXPECT({name}_shapes[{index}] == {text});" for index, text in enumerate(shapes)),
              *(f"  {kind.name} {place};" for place, kind in arguments.items()), *stores(given),
              f"  {result.name} result = {name}({', '.join(arguments)});", *checks(returned), "}"]
    callee = [f"long {name}_shapes[] = {{{', '.join(shapes)}}};", f"{head} {{"]
    if extra:
        callee += ["  va_list list;", f"  va_start(list, {named[-1]});",
                   *(f"  {arguments[place].name} {place} = va_arg(list, {arguments[place].name});"
                     for place in extra), "  va_end(list);"]
    callee += [*checks(given), f"  {result.name} result;", *stores(returned), "  return result;", "}"]
    return caller, callee


def random_program(seed: int, call_count: int, is_aarch64: bool) -> str:
    types = TypeMaker(random.Random(seed), is_aarch64)
    attributes = ["__attribute__((ms_abi)) " if not is_aarch64 and types.chance.random() < 0.1 else ""
                  for _ in range(call_count)]
    calls = [random_call(f"f{index}", types, attribute) for index, attribute in enumerate(attributes)]
    lines = [PRELUDE, *types.declarations, "#ifdef CALLER", *(line for caller, _ in calls for line in caller),
             "int main(void) {", *(f"  call_f{index}();" for index in range(call_count)),
             '  printf("end\\n");', "}", "#else", *(line for _, callee in calls for line in callee),
             "#endif", ""]
    return "\n".join(lines)


@dataclass
class Tools:
    trefoil: list[str]
    gcc: list[str]
    launcher: list[str]
    ways: list[str]

    def compile(self, compiler: list[str], source: Path, side: str, output: str) -> Path:
        path = source.with_name(output)
        subprocess.run([*compiler, *QUIET, "-c", f"-D{side}", source, "-o", path], check=True)
        return path

    def failure(self, *objects: Path) -> str:
        """Empty if the program finds all as it should be."""
        program = objects[0].with_name("program")
        subprocess.run([*self.gcc, *objects, "-o", program], check=True)
        result = subprocess.run([*self.launcher, program], capture_output=True, text=True, timeout=60)
        is_right = result.returncode == 0 and result.stdout == "end\n"
        return "" if is_right else f"status {result.returncode}, {', '.join(result.stdout.splitlines()[:8])}"

    def differences(self, source: Path) -> Iterator[str]:
        of_gcc = [self.compile(self.gcc, source, side, f"{side}.o") for side in SIDES]
        for way in self.ways:
            for side, other in zip(SIDES, reversed(of_gcc)):
                own = self.compile(self.trefoil + way.split(), source, side, "own.o")
                if failure := self.failure(own, other):
                    blame = " (as when gcc builds both)" if failure == self.failure(*of_gcc) else ""
                    yield f"{side.lower()} built with {way}: {failure}{blame}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aarch64", action="store_true", help="for that target, under qemu")
    parser.add_argument("--calls", type=int, default=50, help="how many a program makes")
    parser.add_argument("--flags", default="", help="for both compilers, as in --flags=-mavx")
    parser.add_argument("--print", action="store_true", help="only print the programs")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("last", type=int, help="the last seed")
    parser.add_argument("cc", nargs="*", help="the command that runs trefoil-cc")
    options = parser.parse_args()
    flags = shlex.split(options.flags)
    if options.aarch64:
        tools = Tools([*options.cc, "--target=aarch64-linux-gnu", *flags],
                      ["aarch64-linux-gnu-gcc", *flags], ["qemu-aarch64"], ["-O0", "-O2"])
    else:
        tools = Tools(options.cc + flags, ["gcc", *flags], [], ["-O0", "-O0 --backend=llvm", "-O2"])

    seeds = range(options.first, options.last + 1)
    agreeing = 0
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "calls.c"
        for seed in seeds:
            source.write_text(random_program(seed, options.calls, options.aarch64))
            if options.print:
                print(source.read_text(), end="")
                continue
            differences = list(tools.differences(source))
            agreeing += not differences
            for difference in differences:
                print(f"seed {seed}: {difference}", flush=True)
    if not options.print:
        print(f"{agreeing} of {len(seeds)} programs agree")
    return 0 if options.print or agreeing == len(seeds) else 1


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""random_edits.py SEED COUNT COMPILER...: edits a program, and compares each cached build with a clean one.

It works in the current folder.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from random import Random

from large_program import HEADER, source, statement

FLAGS = ["-g", "-DSCALE=5", "-fwrapv", "-fPIC", "-ffunction-sections", "-march=x86-64-v2", "-O1", "-Ifirst",
         "-fno-omit-frame-pointer", "-fstack-protector-strong"]


class Project:
    def __init__(self, random: Random) -> None:
        self.random = random
        optional = '#if __has_include("optional.h")\nint has_optional;\n#endif\n'
        self.files = {"main.c": f"#include <shared.h>\n{optional}{source(random)}", "second/shared.h": HEADER}
        self.flags: set[str] = set()

    def replace_one(self, file: str, pattern: str, text: str) -> None:
        match = self.random.choice(list(re.finditer(pattern, self.files[file], re.MULTILINE)))
        self.files[file] = self.files[file][:match.start()] + text + self.files[file][match.end():]

    def add_statement(self) -> None:
        self.replace_one("main.c", r"^(?=  return helper)", f"  {statement(self.random)}\n")

    def remove_statement(self) -> None:
        self.replace_one("main.c", r"^  value \+= (scaled|puts|motto|countdown).*\n", "")

    def shift_lines(self) -> None:
        self.replace_one("main.c", r"^$", "\n/* A remark. */\n")

    def change_text(self) -> None:
        self.replace_one("main.c", r'"text \d', '"other')

    def change_header(self) -> None:
        self.replace_one("second/shared.h", r"SCALE \+ \d+", f"SCALE + {self.random.randrange(99)}")

    def shadow_header(self) -> None:
        self.files["first/shared.h"] = HEADER.replace("+ 1", f"- {self.random.randrange(99)}")
        self.flags.add("-Ifirst")

    def add_optional_header(self) -> None:
        self.files["optional.h"] = ""

    def change_flag(self) -> None:
        self.flags ^= {self.random.choice(FLAGS)}

    def save(self) -> None:
        for name, text in self.files.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text)


def main() -> int:
    seed, count, *compiler = sys.argv[1:]
    project = Project(Random(int(seed)))
    edits = [project.add_statement, project.remove_statement, project.shift_lines, project.change_text,
             project.change_header, project.shadow_header, project.add_optional_header, project.change_flag,
             project.change_flag, project.change_flag]
    reused = 0
    for step in range(int(count) + 1):
        if step % len(edits) == 1:
            project.random.shuffle(edits)
        if step:
            edits[step % len(edits)]()
        project.save()
        command = [*compiler, "-O2", *sorted(project.flags), "-Isecond", "-w", "-c", "main.c"]
        cached = subprocess.run([*command, "--cache", "--time", "--diagnostics=json", "-o", "cached.o"],
                                check=True, stderr=subprocess.PIPE)
        subprocess.run([*command, "--no-cache", "-o", "clean.o"], check=True)
        if Path("cached.o").read_bytes() != Path("clean.o").read_bytes():
            print(f"the objects differ after edit {step}, {edits[step % len(edits)].__name__}: {command}")
            return 1
        reused += json.loads(cached.stderr)["counts"].get("parts from the cache", 0)
    print(f"{reused} parts came from the cache")
    return 0 if reused else 1


if __name__ == "__main__":
    sys.exit(main())

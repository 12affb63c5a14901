"""replay.py FIRST DIFFS LAST: checks that what `show passes` printed turns one function into the other.

The diffs name values that LLVM only numbers, and leave out metadata, so lines are compared without those.
"""

import re
import sys
from pathlib import Path


def shape(line: str) -> str:
    line = re.sub(r" +; preds = .*|,? ![\w.]+ !\d+| #\d+", "", line)
    return re.sub(r"%[\w.]+|^[\w.]+(?=:)", "%", line)


def read_function(path: str) -> list[str]:
    return [shape(line) for line in Path(path).read_text().splitlines() if line]


def replay(lines: list[str], diffs: str) -> None:
    at = 0
    for line in diffs.splitlines():
        if header := re.fullmatch(r"@@ -\d+,\d+ \+(\d+),\d+ @@", line):
            at = int(header[1]) - 1
        elif line.startswith("+"):
            lines.insert(at, shape(line[1:]))
            at += 1
        elif line.startswith((" ", "-")):
            assert lines[at] == shape(line[1:]), f"{line!r} does not match {lines[at]!r}"
            if line.startswith("-"):
                del lines[at]
            else:
                at += 1


def main(first: str, diffs: str, last: str) -> None:
    lines = read_function(first)
    assert lines != read_function(last)
    replay(lines, Path(diffs).read_text())
    assert lines == read_function(last), "\n".join(lines)


if __name__ == "__main__":
    main(*sys.argv[1:])

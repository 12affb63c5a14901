"""marked_warnings.py [--names-only] FILE: compares the warnings on standard input with those marked in FILE.

A mark is a comment that ends the line which should be warned of, and holds the whole headline. With
--names-only just the name in brackets counts, so that another compiler can be held to the same marks.
"""

import re
import sys
from pathlib import Path

MARK = re.compile(r"// warning: (.*)$")
REPORT = re.compile(r"^\S+?:(\d+):\d+: (?:warning|error): (.*)$", re.MULTILINE)


def main(arguments: list[str]) -> int:
    def essence(headline: str) -> str:
        return headline[headline.rfind("["):] if "--names-only" in arguments else headline

    lines = enumerate(Path(arguments[-1]).read_text().splitlines(), start=1)
    marked = {(number, essence(mark[1])) for number, line in lines if (mark := MARK.search(line))}
    given = {(int(number), essence(headline)) for number, headline in REPORT.findall(sys.stdin.read())}
    for number, headline in sorted(marked ^ given):
        print(f"line {number}: {'missing' if (number, headline) in marked else 'unexpected'}: {headline}")
    return int(marked != given)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""unshown_messages.py SOURCES TESTS: lists the declared messages that no test expects, and fails if any."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

STRING = r'"(?:[^"\\]|\\.)*"'
DECLARATION = re.compile(
    rf"\bTREFOIL_(?:(?P<plain>ERROR|NOTE)|WARNING|WAIVABLE_ERROR)\(\s*(?P<name>\w+)\s*,"
    rf"\s*(?(plain)|{STRING}\s*,\s*)(?P<format>(?:{STRING}\s*)+)"
)
ANY_DECLARATION = re.compile(r"^\s*TREFOIL_(?:ERROR|NOTE|WARNING|WAIVABLE_ERROR)\(", re.MULTILINE)
SHOWN = re.compile(r"\b(?:error|warning|note): (.*)")


def declared_messages(header: Path) -> Iterator[tuple[str, str]]:
    """Yields the name and the format of each."""
    text = header.read_text()
    declarations = list(DECLARATION.finditer(text))
    if len(declarations) != len(ANY_DECLARATION.findall(text)):
        sys.exit(f"{header}: a message is declared in a way that this script cannot read")
    for declaration in declarations:
        pieces = re.findall(STRING, declaration["format"])
        yield declaration["name"], "".join(json.loads(piece.replace("\\'", "'")) for piece in pieces)


def expected_messages(tests: Path) -> set[str]:
    files = (path for path in tests.rglob("*") if path.is_file() and tests / "tools" not in path.parents)
    return {message for path in files for message in SHOWN.findall(path.read_text(errors="replace"))}


def main(sources: Path, tests: Path) -> int:
    expected = expected_messages(tests)
    unshown = 0
    for header in sorted(sources.rglob("messages.h")):
        for name, form in declared_messages(header):
            pattern = re.compile(".*".join(re.escape(words) for words in re.split(r"%\d", form)))
            if not any(pattern.match(message) for message in expected):
                print(f"{header}: no test shows {name}: {form}")
                unshown += 1
    return 1 if unshown else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()))

"""The sources in the tests, as material for fuzzing."""

import re
from collections.abc import Iterator
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
SUFFIXES = {"c": (".c", ".h"), "scheme": (".scm", ".sld"), "kaleidoscope": (".k",)}
PART = re.compile(rb"^(?:#|//|;+)--- (\S+)\n", re.MULTILINE)


def samples(language: str) -> Iterator[bytes]:
    """Yields each file in the language, and each such part of a file for split-file."""
    suffixes = SUFFIXES[language]
    for path in sorted(TESTS.rglob("*")):
        # Reaching a limit is slow on purpose.
        if path.suffix in (*suffixes, ".test") and path.stem != "limits":
            pieces = [path.name.encode(), *PART.split(path.read_bytes())]
            for name, text in zip(pieces[::2], pieces[1::2]):
                if name.decode().endswith(suffixes):
                    yield text

#!/usr/bin/env python3
"""seed.py TARGET FOLDER: writes the inputs that a fuzzer starts from."""

import hashlib
import re
import site
import sys
from collections.abc import Iterator
from pathlib import Path

site.addsitedir(str(Path(__file__).resolve().parent.parent / "tools"))
from source_samples import samples  # noqa: E402

PIECE_SIZE = 600
# Reading this header would take most of the time of each input.
STDIO = b"#include <stdio.h>", b"int printf(const char*, ...), puts(const char*), putchar(int);"


def pieces(text: bytes) -> Iterator[bytes]:
    """Short inputs run faster, so a sample is also cut at the blank lines between its definitions."""
    yield text
    piece = b""
    for paragraph in re.split(rb"(?<=\n\n)(?=\S)", text):
        if piece and len(piece + paragraph) > PIECE_SIZE:
            yield piece
            piece = b""
        piece += paragraph
    yield piece


def main(target: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for sample in samples("scheme" if target == "read" else target):
        for piece in pieces(sample.replace(*STDIO)):
            digest = hashlib.sha1(piece)
            # The last byte of an input is its options.
            (folder / digest.hexdigest()).write_bytes(piece + digest.digest()[:1])


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))

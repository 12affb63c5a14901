#!/usr/bin/env python3
"""mutated_sources.py LANGUAGE SEED COUNT TREFOIL...: compiles damaged copies of the tests' own sources.

Each must end with status 0, or with status 1 and an error that is about the source. It works in the current
folder, where it leaves the first one that does not.
"""

import re
import subprocess
import sys
from pathlib import Path
from random import Random

from source_samples import SUFFIXES, samples

TOKEN = re.compile(rb"\w+|[-+*/%<>=!&|^~]+|\S")
FLAGS = [["-O0"], ["-O0", "-g"], ["-O2", "-Wall"], ["-O2", "-g"]]


def mutate(text: bytes, random: Random) -> bytes:
    """Puts another token of the text in the place of one, mostly a word for a word, or drops one."""
    tokens = list(TOKEN.finditer(text))
    old = random.choice(tokens)
    alike = [token for token in tokens if token[0][:1].isalnum() == old[0][:1].isalnum()]
    new = random.choice([b"", random.choice(tokens)[0], *(token[0] for token in random.choices(alike, k=4))])
    return text[:old.start()] + new + text[old.end():]


def main() -> int:
    language, seed, count, *trefoil = sys.argv[1:]
    random = Random(int(seed))
    texts = [text for text in samples(language) if len(text) > 40 and b"/dev/" not in text]
    source = Path("mutant" + SUFFIXES[language][0])
    statuses = set()
    for _ in range(int(count)):
        source.write_bytes(mutate(random.choice(texts), random))
        command = [*trefoil, "show", "ir", *random.choice(FLAGS), str(source)]
        result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        blames_source = b"error: " in result.stderr and b"invalid IR" not in result.stderr
        if result.returncode != 0 and not (result.returncode == 1 and blames_source):
            print(f"status {result.returncode} from {command}:\n{result.stderr.decode(errors='replace')}")
            return 1
        statuses.add(result.returncode)
    if statuses != {0, 1}:
        print(f"every source gave the status {statuses}, so the mutations show nothing")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

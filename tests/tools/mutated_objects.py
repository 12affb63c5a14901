#!/usr/bin/env python3
"""mutated_objects.py FILE SEED COUNT COMMAND...: changes a few bytes of FILE before each run of a link.

Each must end with status 0 or 1. The first FILE for which one does not is left as it is.
"""

import subprocess
import sys
from pathlib import Path
from random import Random


def main() -> int:
    name, seed, count, *command = sys.argv[1:]
    random = Random(int(seed))
    original = Path(name).read_bytes()
    statuses = set()
    for _ in range(int(count)):
        damaged = bytearray(original)
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(damaged))
            damaged[at] = random.choice([0, 1, 0xFF, damaged[at] ^ 1 << random.randrange(8)])
        Path(name).write_bytes(damaged)
        result = subprocess.run(command, capture_output=True)
        if result.returncode not in (0, 1):
            print(f"status {result.returncode}:\n{result.stderr.decode(errors='replace')}")
            return 1
        statuses.add(result.returncode)
    Path(name).write_bytes(original)
    if statuses != {0, 1}:
        print(f"every link gave the status {statuses}, so the mutations show nothing")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

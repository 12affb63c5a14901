#!/usr/bin/env python3
"""Runs a command, and prints the most threads that it was seen to have."""

import os
import subprocess
import sys
import time

most = 0
with subprocess.Popen(sys.argv[1:], close_fds=False) as process:
    while process.poll() is None:
        most = max(most, len(os.listdir(f"/proc/{process.pid}/task")))
        time.sleep(0.001)
print(f"threads: {most}")
sys.exit(process.returncode)

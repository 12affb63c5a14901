#!/usr/bin/env python3
"""Runs a command on a pseudo-terminal, and prints what it shows, with each escape character as `ESC`."""

import os
import pty
import sys

shown = bytearray()
child, terminal = pty.fork()
if child == 0:
    os.execvp(sys.argv[1], sys.argv[1:])
try:
    while chunk := os.read(terminal, 4096):
        shown += chunk
except OSError:  # Linux's way to say that the other end has closed.
    pass
sys.stdout.buffer.write(shown.replace(b"\x1b", b"ESC").replace(b"\r\n", b"\n"))
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))

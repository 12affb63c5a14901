"""converse.py SCRIPT COMMAND...: runs the command on a pseudo-terminal and plays the user's part.

Each line of the script is one of these, where TEXT may hold Python's escapes, and {NAME} for a key:

  type TEXT     sends it
  see TEXT      waits until the terminal shows it, after what was last seen
  never TEXT    fails at the end if the terminal has ever shown it
  ends STATUS   waits for the end, with this exit status or minus the number of a signal
"""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import sys
import termios
from pathlib import Path

KEYS = {"enter": "\r", "tab": "\t", "up": "\x1b[A", "left": "\x1b[D", "backspace": "\x7f", "space": " ",
        "ctrl-c": "\x03", "ctrl-d": "\x04", "ctrl-r": "\x12"}
PATIENCE_SECONDS = 60  # Only a failing test waits this long.


def encode(text: str) -> bytes:
    text = re.sub(r"\{([a-z-]+)\}", lambda key: KEYS[key[1]], text)
    return text.encode().decode("unicode_escape").encode("latin-1")


class Terminal:
    def __init__(self, command: list[str]) -> None:
        self.shown = b""
        self.seen = 0
        self.child, self.file = pty.fork()
        if self.child == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
            os.execvpe(command[0], command, {**os.environ, "TERM": "vt100", "NO_COLOR": "1"})

    def fail(self, reason: str) -> None:
        if self.child:
            os.kill(self.child, signal.SIGKILL)
        sys.exit(f"{reason}\nThe terminal showed:\n{self.shown.decode(errors='replace')}")

    def read(self) -> bool:
        """False once the other end has closed."""
        if not select.select([self.file], [], [], PATIENCE_SECONDS)[0]:
            self.fail("nothing more is shown")
        try:
            chunk = os.read(self.file, 4096)
        except OSError:
            return False
        self.shown += chunk.replace(b"\r", b"")
        return bool(chunk)

    def see(self, text: bytes) -> None:
        while (found := self.shown.find(text, self.seen)) < 0:
            if not self.read():
                self.fail(f"the command ended without showing {text!r}")
        self.seen = found + len(text)

    def ends(self, expected: int) -> None:
        while self.read():
            pass
        status = os.waitstatus_to_exitcode(os.waitpid(self.child, 0)[1])
        self.child = 0
        if status != expected:
            self.fail(f"the status is {status}, not {expected}")


def main(script: Path, command: list[str]) -> None:
    terminal = Terminal(command)
    unwanted = []
    for line in filter(None, script.read_text(encoding="utf-8").splitlines()):
        verb, _, text = line.partition(" ")
        print(line, flush=True)
        if verb == "type":
            os.write(terminal.file, encode(text))
        elif verb == "see":
            terminal.see(encode(text))
        elif verb == "never":
            unwanted.append(encode(text))
        elif verb == "ends":
            terminal.ends(int(text))
        else:
            terminal.fail(f"unknown step: {line}")
    if terminal.child:
        terminal.fail("the script does not wait for the end")
    for text_shown in filter(terminal.shown.__contains__, unwanted):
        terminal.fail(f"{text_shown!r} was shown")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])

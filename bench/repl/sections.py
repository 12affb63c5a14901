"""How soon the REPL answers, and whether it stays as fast and as small in a long session."""

import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from measure import BenchmarkError
from report import Figures
from section import Context, Section

SESSION_LENGTH = 10_000
EARLY = 10
WINDOW = 5  # The time of the nth input is the median of those up to this far from it.


@dataclass(frozen=True)
class Language:
    name: str
    definition: Callable[[int], str]  # Defines f<n>, for which f<n>(1) is n + 2.
    answer: Callable[[int], str]


LANGUAGES = [
    Language("kaleidoscope", lambda n: f"def f{n}(x) x * 2 + {n};", lambda value: f"Evaluated to {value:f}"),
    Language("c", lambda n: f"int f{n}(int x) {{ return x * 2 + {n}; }}", lambda value: f"(int) {value}"),
]


class Repl:
    def __init__(self, process: "subprocess.Popen[str]", language: Language) -> None:
        self.process = process
        self.language = language

    def ask(self, text: str, value: int) -> float:
        """Returns the time to the answer, which must be right."""
        assert self.process.stdin and self.process.stdout
        start = time.perf_counter()
        self.process.stdin.write(text + "\n")
        answer = self.process.stdout.readline().rstrip()
        seconds = time.perf_counter() - start
        if answer != self.language.answer(value):
            raise BenchmarkError(f"the REPL answered {text!r} with {answer!r}")
        return seconds

    def define_and_call(self, number: int) -> float:
        return self.ask(f"{self.language.definition(number)}\nf{number}(1)", number + 2)

    def allocated_bytes(self) -> int:
        """Resident memory, without the pages of files."""
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) * 1024 for line in lines if line.startswith("RssAnon:"))


@contextmanager
def started(context: Context, language: Language) -> Iterator[Repl]:
    with subprocess.Popen([context.trefoil, "repl", language.name], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, bufsize=1) as process:
        yield Repl(process, language)


def first_answer(context: Context, language: Language) -> float:
    samples: list[float] = []
    deadline = time.perf_counter() + context.effort.seconds
    while len(samples) < context.effort.rounds or time.perf_counter() < deadline:
        start = time.perf_counter()
        with started(context, language) as repl:
            repl.ask("1 + 2", 3)
            samples.append(time.perf_counter() - start)
    return statistics.median(samples)


def early_and_late(context: Context, language: Language) -> tuple[float, float]:
    """A short and a long session take turns, so that a change in the machine's load falls on both."""
    with started(context, language) as short, started(context, language) as long:
        for repl, count in ((long, SESSION_LENGTH), (short, EARLY)):
            for number in range(1, count - WINDOW):
                repl.define_and_call(number)
        early, late = zip(*((short.define_and_call(EARLY + step), long.define_and_call(SESSION_LENGTH + step))
                            for step in range(-WINDOW, WINDOW + 1)))
    return statistics.median(early), statistics.median(late)


def bytes_kept_per_expression(context: Context, language: Language) -> float:
    """Memory comes in pages of up to 2 MiB, so this takes many expressions."""
    count = SESSION_LENGTH * context.effort.rounds
    with started(context, language) as repl:
        repl.define_and_call(1)
        for number in range(1000):
            repl.ask(f"f1({number})", 2 * number + 1)
        before = repl.allocated_bytes()
        for number in range(count):
            repl.ask(f"f1({number})", 2 * number + 1)
        return (repl.allocated_bytes() - before) / count


def figures_for(context: Context, language: Language) -> dict[str, str]:
    early, late = early_and_late(context, language)
    return {
        "from start to the first answer": f"{first_answer(context, language) * 1000:.1f} ms",
        f"{EARLY}th definition and call": f"{early * 1000:.2f} ms",
        f"{SESSION_LENGTH:,}th definition and call": f"{late * 1000:.2f} ms",
        f"{SESSION_LENGTH:,}th / {EARLY}th": f"{late / early:.2f}",
        "memory kept for each expression": f"{bytes_kept_per_expression(context, language):.0f} bytes",
    }


def tables(context: Context) -> Iterator[Figures]:
    yield Figures("REPL, through a pipe", {each.name: figures_for(context, each) for each in LANGUAGES})


SECTIONS = {"repl": Section(tables, peers=[])}

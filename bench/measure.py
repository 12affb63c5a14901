"""Runs commands and times them against each other."""

import os
import shlex
import shutil
import statistics
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

Command = Sequence[str | Path]


class BenchmarkError(Exception):
    """A command is missing, failed or gave a wrong answer, so its time would mean nothing."""


@dataclass(frozen=True)
class Effort:
    """A comparison is repeated until it has used both this many rounds and this much time."""

    rounds: int
    seconds: float


FULL = Effort(rounds=3, seconds=4.0)
QUICK = Effort(rounds=1, seconds=0.25)

EDIT_COUNT = 20


@dataclass(frozen=True)
class Outcome:
    seconds: float
    cpu_seconds: float  # Of all threads, in the program and in the system.
    output: str
    errors: str


def execute(command: Command) -> Outcome:
    """Runs a command that must succeed. Only its spawning and its running are on the clock."""
    arguments = [str(argument) for argument in command]
    program = shutil.which(arguments[0])
    if program is None:
        raise BenchmarkError(f"cannot find the program {arguments[0]}")
    environment = dict(os.environb)
    with TemporaryFile("w+", errors="replace") as output, TemporaryFile("w+", errors="replace") as errors:
        redirections = [(os.POSIX_SPAWN_DUP2, output.fileno(), 1), (os.POSIX_SPAWN_DUP2, errors.fileno(), 2)]
        start = time.perf_counter()
        process = os.posix_spawn(program, arguments, environment, file_actions=redirections)
        _, status, usage = os.wait4(process, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if status != 0:
            code = os.waitstatus_to_exitcode(status)
            raise BenchmarkError(f"{shlex.join(arguments)} ended with status {code}\n{errors.read()}")
        return Outcome(seconds, usage.ru_utime + usage.ru_stime, output.read(), errors.read())


def peak_megabytes(command: Command) -> float:
    """A child of Python would start with Python's own peak, so GNU time stands between."""
    return int(execute(["time", "--format=%M", *command]).errors.split()[-1]) / 1024


def require_agreement(outputs: Mapping[str, str]) -> None:
    if len(set(outputs.values())) > 1:
        listing = "".join(f"\n  {name}: {output!r}" for name, output in outputs.items())
        raise BenchmarkError(f"the outputs differ{listing}")


def take_turns(commands: Mapping[str, Command], effort: Effort) -> dict[str, list[Outcome]]:
    """Runs each command repeatedly. All of them must print the same.

    The commands take turns, and each round starts with the next one, so that a change in the machine's
    load or the state that a predecessor leaves falls on all alike.
    """
    names = list(commands)
    samples: dict[str, list[Outcome]] = {name: [] for name in names}
    deadline = time.perf_counter() + effort.seconds
    rounds = 0
    while rounds < effort.rounds or time.perf_counter() < deadline:
        first = rounds % len(names)
        outcomes = {name: execute(commands[name]) for name in names[first:] + names[:first]}
        require_agreement({f"{name} ({commands[name][0]})": outcomes[name].output for name in names})
        for name, outcome in outcomes.items():
            samples[name].append(outcome)
        rounds += 1
    return samples


def compare(commands: Mapping[str, Command], effort: Effort) -> dict[str, float]:
    """Returns the median time of each command."""
    return {name: statistics.median(outcome.seconds for outcome in outcomes)
            for name, outcomes in take_turns(commands, effort).items()}


def build_versions(source: Path, texts: Sequence[str], command: Command) -> list[float]:
    """The time of the command after each of the texts has been written to the source."""
    def build(text: str) -> float:
        source.write_text(text)
        return execute(command).seconds

    return [build(text) for text in texts]

"""The comparisons with Chez Scheme.

To add a program, put it in programs/ with a line `;; Size: N`, where N is the argument with which it takes
about half a second on Chez. What it needs of R7RS and Chez lacks goes in chez/shim.ss.
"""

import re
import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from measure import (EDIT_COUNT, BenchmarkError, Command, Outcome, build_versions, compare, execute,
                     require_agreement, take_turns)
from report import TREFOIL, Figures, Table, format_time
from scheme.generate import generate
from section import Context, Section

HERE = Path(__file__).resolve().parent
PROGRAMS = {path.stem: path for path in sorted((HERE / "programs").glob("*.scm"))}
HELLO = HERE.parent.parent / "examples" / "scheme" / "hello.scm"
GENERATED_LINES = (2500, 10000)

CHEZ = "Chez"


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def chez_script(name: str, *arguments: Path) -> Command:
    return ["scheme", "--script", HERE / "chez" / name, *arguments]


@dataclass(frozen=True)
class Build:
    """The commands that compile a program and then run it."""

    compile: Command
    run: Command


def trefoil_build(context: Context, source: Path, *flags: str) -> Build:
    executable = context.scratch / "".join(["scheme-", source.stem, *flags])
    return Build([context.trefoil, "build", *flags, source, "-o", executable], [executable])


def chez_build(context: Context, source: Path) -> Build:
    compiled = context.scratch / f"chez-{source.stem}.so"
    return Build(chez_script("compile.ss", HERE / "chez" / "shim.ss", source, compiled),
                 ["scheme", "--optimize-level", "2", "--program", compiled])


def compiled_by_both(context: Context, source: Path) -> dict[str, Command]:
    builds = {TREFOIL: trefoil_build(context, source), CHEZ: chez_build(context, source)}
    for build in builds.values():
        execute(build.compile)
    return {name: build.run for name, build in builds.items()}


def size_of(source: Path) -> str:
    match = re.search(r"^;; Size: (\d+)$", source.read_text(), re.MULTILINE)
    if match is None:
        raise BenchmarkError(f"{source} does not state its size")
    return match[1]


def reported_cost(outcome: Outcome) -> Cost:
    """Reads what inputs/harness.scm prints."""
    match = re.fullmatch(r"(\S+) s (\d+) kB\n", outcome.errors)
    if match is None:
        raise BenchmarkError(f"expected a time and a peak of memory, not {outcome.errors!r}")
    return Cost(float(match[1]), int(match[2]) / 1024)


def median_cost(outcomes: Sequence[Outcome]) -> Cost:
    costs = [reported_cost(outcome) for outcome in outcomes]
    return Cost(statistics.median(cost.seconds for cost in costs),
                statistics.median(cost.megabytes for cost in costs))


def measure_program(context: Context, source: Path) -> dict[str, Cost]:
    commands = {name: [*run, size_of(source)] for name, run in compiled_by_both(context, source).items()}
    return {name: median_cost(outcomes) for name, outcomes in take_turns(commands, context.effort).items()}


def mean_cost(costs: Sequence[Cost]) -> Cost:
    return Cost(statistics.geometric_mean(cost.seconds for cost in costs),
                statistics.geometric_mean(cost.megabytes for cost in costs))


def cost_figures(programs: Mapping[str, Mapping[str, Cost]]) -> Figures:
    mean = {name: mean_cost([costs[name] for costs in programs.values()]) for name in (TREFOIL, CHEZ)}
    rows: dict[str, Mapping[str, Cost]] = {**programs, "geometric mean": mean}
    ratios = {label: costs[CHEZ].seconds / costs[TREFOIL].seconds for label, costs in rows.items()}
    ratios["median"] = statistics.median(ratios[label] for label in programs)
    ratios["least"] = min(ratios[label] for label in programs)
    return Figures("Scheme: run time without start-up, and peak memory", {
        **{name: {label: format_time(rows[label][name].seconds) for label in rows} for name in mean},
        f"{CHEZ} / {TREFOIL}": {label: f"{ratio:.2f}" for label, ratio in ratios.items()},
        **{f"{name} memory": {label: f"{rows[label][name].megabytes:.1f} MiB" for label in rows}
           for name in mean},
    })


def run_time(context: Context) -> Iterator[Figures]:
    yield cost_figures({name: measure_program(context, PROGRAMS[name]) for name in context.scheme_programs})


def hello(context: Context) -> Iterator[Table | Figures]:
    built = compiled_by_both(context, HELLO)
    from_source: dict[str, Command] = {TREFOIL: [context.trefoil, "run", HELLO],
                                       CHEZ: chez_script("hello.ss")}
    yield Table("Scheme: start-up", {
        "hello, compiled ahead": compare(built, context.effort),
        "hello, `trefoil run` and `scheme --script`": compare(from_source, context.effort),
    })
    size = Path(built[TREFOIL][0]).stat().st_size
    yield Figures("Scheme: size of an executable", {TREFOIL: {"hello": f"{size / 1024:.0f} KiB"}})


def build_time(context: Context) -> Iterator[Figures]:
    columns: dict[str, dict[str, str]] = {}
    for lines in GENERATED_LINES:
        source = context.scratch / f"generated-{lines}.scm"
        source.write_text(generate(lines))
        builds = {f"{TREFOIL} {level}": trefoil_build(context, source, level) for level in ("-O2", "-O0")}
        builds[CHEZ] = chez_build(context, source)
        times = compare({name: build.compile for name, build in builds.items()}, context.effort)
        require_agreement({name: execute(build.run).output for name, build in builds.items()})
        for name, seconds in times.items():
            columns.setdefault(name, {})[f"{lines:,} lines"] = format_time(seconds)
    yield Figures("Scheme: build time of a generated program", columns)


def rebuild_time(context: Context) -> Iterator[Figures]:
    source = context.scratch / "edited.scm"
    text = generate(GENERATED_LINES[-1])
    command: Command = [context.trefoil, "build", "--cache", source, "-o", context.scratch / "edited"]
    places = [match.end() for match in re.finditer(r"^\(define \(step-\d+ seed\)\n", text, re.MULTILINE)]
    edits = [text[:place] + "  (when (eqv? seed -7) (newline))\n" + text[place:]
             for place in Random(1).sample(places, EDIT_COUNT)]
    cold, *edited = build_versions(source, [text, *edits], command)
    yield Figures(f"Scheme: `build` of {GENERATED_LINES[-1]:,} lines after an edit", {TREFOIL: {
        "cold": format_time(cold),
        "median edit": format_time(statistics.median(edited)),
        "worst edit": format_time(max(edited)),
    }})


def evaluation(context: Context) -> Iterator[Table]:
    """The program times itself. Only the REPL has a choice of generators for `eval`."""
    def seconds_each(expression: str, backend: str) -> float:
        call = f"(time-eval (lambda (n) {expression}))"
        script = (HERE / "inputs" / "time_eval.scm").read_text() + call
        (context.scratch / "eval.scm").write_text(script)
        output = execute(["sh", "-c", '"$0" repl scheme --backend="$1" < "$2"', context.trefoil, backend,
                          context.scratch / "eval.scm"]).output
        return float(output.split()[-1])

    expressions = {"arithmetic": "`(+ 1 (* 2 ,n))",
                   "with `let`": "`(let ((x (* 2 ,n))) (if (odd? x) 0 (+ x 1)))",
                   "with `lambda`": "`(apply (lambda (x) (+ x x 1)) (list ,n))",
                   "with a loop": "`(let loop ((i 0) (x 1)) (if (= i 2) x (loop (+ i 1) (+ x ,n))))",
                   "with a definition": "`(begin (define (twice x) (* 2 x)) (+ 1 (twice ,n)))",
                   "calling a hot procedure, 100,000 turns each": (
                       "(if (= n 0) '(begin (define (spin i x) (if (= i 0) x (spin (- i 1) x))) 1)"
                       " `(spin 100000 ,(+ 1 (* 2 n))))")}
    yield Table("Scheme: 1,000 calls of `eval` on a small expression", {
        label: {TREFOIL: seconds_each(expression, "baseline"),
                "through LLVM": seconds_each(expression, "llvm"),
                CHEZ: float(execute([*chez_script("time_eval.ss", HERE / "inputs" / "time_eval.scm"),
                                     expression]).output)}
        for label, expression in expressions.items()
    })


SECTIONS = {
    name: Section(tables, peers=[tuple(chez_script("version.ss"))])
    for name, tables in [("scheme-run-time", run_time), ("scheme-hello", hello), ("scheme-build", build_time),
                         ("scheme-rebuild", rebuild_time), ("scheme-eval", evaluation)]
}

"""The comparisons with other C compilers."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from c.generate import GENERATORS, small_sources
from measure import BenchmarkError, Command, compare, execute, peak_megabytes, require_agreement
from report import TREFOIL, Figures, Table
from section import Context, Section

INPUTS = Path(__file__).resolve().parent / "inputs"
PROGRAMS = INPUTS.parent.parent / "programs"
HELLO = INPUTS / "hello.c"
DUKTAPE = Path("/usr/share/duktape/duktape.c")

PEERS = {"clang-22": "--version", "gcc": "--version", "tcc": "-v"}


def compilers(context: Context) -> dict[str, str | Path]:
    return {TREFOIL: context.bin / "trefoil-cc", **{peer: peer for peer in PEERS}}


def optimising_compilers(context: Context) -> dict[str, str | Path]:
    return {name: program for name, program in compilers(context).items() if name != "tcc"}


def duktape() -> Path:
    if not DUKTAPE.exists():
        raise BenchmarkError(f"{DUKTAPE} is missing; install the package duktape-dev")
    return DUKTAPE


def build(context: Context, using: Mapping[str, str | Path], stem: str,
          arguments: Command) -> dict[str, Path]:
    """Builds one executable with each compiler."""
    executables = {name: context.scratch / f"{stem}-{name}" for name in using}
    for name, executable in executables.items():
        execute([using[name], *arguments, "-lm", "-o", executable])
    return executables


def require_same_behaviour(executables: Mapping[str, Path]) -> None:
    require_agreement({path.name: execute([path]).output for path in executables.values()})


@cache
def sources(context: Context) -> dict[str, Path]:
    """The inputs for compile times. Each generated one is first shown to mean the same to every compiler."""
    paths = {"hello": HELLO, "many_headers": INPUTS / "many_headers.c", "Duktape": duktape()}
    for name, generate in GENERATORS.items():
        paths[name] = context.scratch / f"{name}.c"
        paths[name].write_text(generate())
        require_same_behaviour(build(context, compilers(context), name, [paths[name]]))
    return paths


def compile_times(context: Context, title: str, commands: Mapping[str, Command]) -> Table:
    return Table(title, {
        label: compare({name: [*command, source] for name, command in commands.items()}, context.effort)
        for label, source in sources(context).items()
    })


def to_object(context: Context, using: Mapping[str, str | Path], *flags: str) -> dict[str, Command]:
    return {name: [using[name], *flags, "-c", "-o", context.scratch / f"{name}.o"] for name in using}


def syntax(context: Context) -> Iterator[Table]:
    commands: dict[str, Command] = {name: [cc, "-fsyntax-only"] for name, cc in compilers(context).items()}
    commands |= to_object(context, {"tcc": "tcc"})
    yield compile_times(context, "C: `-fsyntax-only` (tcc has only `-c`)", commands)


def debug(context: Context) -> Iterator[Table]:
    yield compile_times(context, "C: `-O0 -c`", to_object(context, compilers(context), "-O0"))
    yield compile_times(context, "C: `-O0 -g -c`", to_object(context, compilers(context), "-O0", "-g"))


def small_files(context: Context) -> Iterator[Table]:
    folder = context.scratch / "small"
    folder.mkdir()
    for name, text in small_sources().items():
        (folder / name).write_text(text)
    scripts = {"a command for each": 'for file in *.c; do "$0" -O0 -c "$file" || exit; done',
               "one command": '"$0" -O0 -c *.c'}
    yield Table(f"C: `-O0 -c` of {len(small_sources())} small files", {
        label: compare({name: ["env", "-C", folder, "sh", "-c", script, compiler]
                        for name, compiler in compilers(context).items()}, context.effort)
        for label, script in scripts.items()
    })


def memory(context: Context) -> Iterator[Figures]:
    peaks = {name: {label: peak_megabytes([*command, source]) for label, source in sources(context).items()}
             for name, command in to_object(context, compilers(context), "-O0").items()}
    yield Figures("C: peak memory of `-O0 -c`", {
        **{name: {label: f"{peak:.1f} MiB" for label, peak in peaks[name].items()} for name in peaks},
        f"{TREFOIL} / clang-22": {label: f"{peak / peaks['clang-22'][label]:.2f}"
                                  for label, peak in peaks[TREFOIL].items()},
    })


def run_times(context: Context, using: Mapping[str, str | Path], level: str) -> Table:
    def measure(stem: str, inputs: Command, *arguments: Path) -> dict[str, float]:
        executables = build(context, using, stem, [level, *inputs])
        return compare({name: [path, *arguments] for name, path in executables.items()}, context.effort)

    rows = {source.stem: measure(source.stem, [source]) for source in sorted(PROGRAMS.glob("*.c"))}
    host: Command = ["-I", DUKTAPE.parent, duktape(), INPUTS / "duktape_host.c"]
    rows["Duktape"] = measure("duktape", host, INPUTS / "workload.js")
    return Table(f"C: run time of `{level}` code", rows)


def debug_run_time(context: Context) -> Iterator[Table]:
    yield run_times(context, {name: compilers(context)[name] for name in (TREFOIL, "clang-22", "tcc")}, "-O0")


def run_time(context: Context) -> Iterator[Table]:
    yield run_times(context, optimising_compilers(context), "-O2")


def hello(context: Context) -> Iterator[Table]:
    runs = {}
    builds = {}
    executables = {name: context.scratch / f"hello-{name}" for name in compilers(context)}
    drivers: dict[str, Command] = {TREFOIL: [context.trefoil, "build"], **{peer: [peer] for peer in PEERS}}
    for level in ("-O0", "-O2"):
        label = f"hello {level}"
        runs[label] = compare({TREFOIL: [context.trefoil, "run", level, HELLO],
                               "tcc": ["tcc", level, "-run", HELLO]}, context.effort)
        builds[label] = compare({name: [*driver, level, HELLO, "-o", executables[name]]
                                 for name, driver in drivers.items()}, context.effort)
        require_same_behaviour(executables)
    yield Table("C: from source to output, `trefoil run` and `tcc -run`", runs)
    yield Table("C: from source to executable, `trefoil build`", builds)


VERSIONS = list(PEERS.items())
SECTIONS = {
    "c-syntax": Section(syntax, VERSIONS),
    "c-debug": Section(debug, VERSIONS),
    "c-small-files": Section(small_files, VERSIONS),
    "c-memory": Section(memory, VERSIONS),
    "c-debug-run-time": Section(debug_run_time, VERSIONS),
    "c-run-time": Section(run_time, VERSIONS),
    "c-hello": Section(hello, VERSIONS),
}

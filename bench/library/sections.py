"""libtrefoil beside libtcc and muparser, and whether it gives its memory back."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from measure import FULL, execute
from report import Figures
from section import Context, Section

Measurements = dict[str, dict[str, float]]  # By row, and then by contender.


def build_host(context: Context, name: str, libraries: Sequence[str] = ()) -> Path:
    host, prefix = context.scratch / name, context.bin.parent
    execute(["clang++-22", "-std=c++20", "-O2", Path(__file__).with_name(f"{name}.cpp"), "-o", host,
             f"-I{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-ltrefoil", *libraries])
    return host


def run_host(host: Path, *arguments: object) -> Measurements:
    rows: Measurements = defaultdict(dict)
    for line in execute([host, *map(str, arguments)]).output.splitlines():
        row, contender, figure = line.split("\t")
        rows[row][contender] = float(figure)
    return rows


def latency(context: Context) -> Iterator[Figures]:
    rows = run_host(build_host(context, "latency", ["-ltcc"]), context.effort.seconds)
    yield Figures("A 20-line C function: compile, call and free", {
        row: {**{name: f"{seconds * 1e6:,.0f} µs" for name, seconds in times.items()},
              "Trefoil -O0 / libtcc": f"{times['Trefoil -O0'] / times['libtcc']:.2f}"}
        for row, times in rows.items()})


def formulas(context: Context) -> Iterator[Figures]:
    rows = run_host(build_host(context, "formulas", ["-lmuparser"]), context.effort.seconds / 4)
    columns = {name: {row: f"{times[name] * 1e6:,.0f} µs" for row, times in rows.items()}
               for name in next(iter(rows.values()))}
    ratios = {row: min(seconds for name, seconds in times.items() if name != "Trefoil") / times["Trefoil"]
              for row, times in rows.items()}
    ratios["geometric mean, without -lmvec"] = statistics.geometric_mean(
        ratio for row, ratio in ratios.items() if "-lmvec" not in row)
    columns["the faster muparser / Trefoil"] = {row: f"{ratio:.2f}" for row, ratio in ratios.items()}
    yield Figures("Formulas over 100,000 elements", columns)


def memory(context: Context) -> Iterator[Figures]:
    host = build_host(context, "memory")
    rounds = [100, 1000, 10_000, 100_000] if context.effort == FULL else [100, 1000, 10_000]
    # A round takes many times as long with the optimiser.
    columns = run_host(host, "-O0", *rounds) | run_host(host, "-O2", *rounds[:-1])
    yield Figures("Resident memory over rounds of compile and free", {
        options: {f"after {int(count):,}": f"{size / 1024:,.0f} KiB" for count, size in sizes.items()}
        for options, sizes in columns.items()})


SECTIONS = {
    "library-latency": Section(latency, peers=[("tcc", "-v")]),
    "library-formulas": Section(formulas, peers=[("dpkg-query", "--show", "libmuparser-dev")]),
    "library-memory": Section(memory, peers=[]),
}

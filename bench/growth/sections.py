"""Each shape at its usual size and at ten times that."""

from collections.abc import Iterator

from growth.shapes import SHAPES
from measure import Command, compare, peak_megabytes
from report import TREFOIL, Figures, format_time
from section import Context, Section

FACTOR = 10


def growth(context: Context) -> Iterator[Figures]:
    columns: dict[str, dict[str, str]] = {"count": {}, "time": {}, "time / usual": {}, "memory / usual": {}}
    for label, shape in SHAPES.items():
        commands: dict[str, Command] = {}
        for name, count in ("usual", shape.usual_count), (TREFOIL, shape.usual_count * FACTOR):
            source = context.scratch / f"{name}{shape.extension}"
            source.write_text(shape.text(count))
            commands[name] = [context.trefoil, "build", "-O0", "-Wall", "-c", source, "-o", "/dev/null"]
        times = compare(commands, context.effort)
        peaks = {name: peak_megabytes(command) for name, command in commands.items()}
        columns["count"][label] = f"{shape.usual_count * FACTOR:,}"
        columns["time"][label] = format_time(times[TREFOIL])
        columns["time / usual"][label] = f"{times[TREFOIL] / times['usual']:.1f}"
        columns["memory / usual"][label] = f"{peaks[TREFOIL] / peaks['usual']:.1f}"
    yield Figures(f"`-O0 -c` of {FACTOR} times the usual size", columns)


SECTIONS = {"growth": Section(growth, [])}

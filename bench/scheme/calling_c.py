"""A loop of Scheme that calls a small function of C, beside Chez's foreign-procedure."""

from collections.abc import Iterator

from measure import Command, execute, take_turns
from report import TREFOIL, Figures
from scheme.sections import CHEZ, HERE, chez_build, chez_script, median_cost, trefoil_build
from section import Context, Section

FOLDER = HERE / "foreign"
CALL_COUNT = 50_000_000
FUNCTIONS = {"add": "`int add(int, int)`", "blend": "`double blend(double, double)`"}

IMPORTED = f"{TREFOIL}, source imported"
LINKED = f"{TREFOIL}, shared library"


def calls(context: Context) -> Iterator[Figures]:
    library = context.scratch / "libsmall.so"
    execute([context.trefoil, "build", "-shared", FOLDER / "small.c", "-o", library])
    builds = {IMPORTED: trefoil_build(context, FOLDER / "source.scm"),
              LINKED: trefoil_build(context, FOLDER / "library.scm"),
              CHEZ: chez_build(context, FOLDER / "chez.scm")}
    for name, build in builds.items():
        execute([*build.compile, library] if name == LINKED else build.compile)

    columns: dict[str, dict[str, str]] = {}
    for function, label in FUNCTIONS.items():
        commands: dict[str, Command] = {name: [*build.run, str(CALL_COUNT), function, library]
                                        for name, build in builds.items()}
        seconds = {name: median_cost(outcomes).seconds
                   for name, outcomes in take_turns(commands, context.effort).items()}
        for name, total in seconds.items():
            ratio = "" if name == CHEZ else f" ({seconds[CHEZ] / total:.1f}x)"
            columns.setdefault(name, {})[label] = f"{total / CALL_COUNT * 1e9:.2f} ns{ratio}"
    yield Figures("Scheme: one call of C from a loop", columns)


SECTIONS = {"scheme-calls-c": Section(calls, peers=[tuple(chez_script("version.ss"))])}

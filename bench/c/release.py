"""Optimised builds: cold, after an edit, and with nothing changed."""

import re
import shutil
import statistics
from collections.abc import Iterator
from random import Random

from c.sections import HELLO, INPUTS, VERSIONS, duktape, optimising_compilers, sources, to_object
from measure import EDIT_COUNT, Command, build_versions, compare, execute, take_turns
from report import TREFOIL, Figures, Table, format_time
from section import Context, Section

# The first line of a function's definition, as Duktape and the generated program write it.
DEFINITION = re.compile(r"^\w[^\n;=#]* \**(\w+)\([^\n;]*\) \{\n", re.MULTILINE)


def cold(context: Context) -> Iterator[Table]:
    commands = to_object(context, optimising_compilers(context), "-O2")
    samples = {
        label: take_turns({name: [*command, source] for name, command in commands.items()}, context.effort)
        for label, source in sources(context).items()
    }
    for title, field in ("C: `-O2 -c`", "seconds"), ("C: processor time of `-O2 -c`", "cpu_seconds"):
        yield Table(title, {
            label: {name: statistics.median(getattr(run, field) for run in runs)
                    for name, runs in row.items()}
            for label, row in samples.items()
        })


def edits_of(text: str, compiled_functions: set[str]) -> list[str]:
    """Each adds a line to one function, which so shifts all later ones."""
    places = [match.end() for match in DEFINITION.finditer(text) if match[1] in compiled_functions]
    return [text[:place] + "  extern void edited(void); edited();\n" + text[place:]
            for place in Random(1).sample(places, EDIT_COUNT)]


def rebuild(context: Context) -> Iterator[Figures]:
    columns = {}
    source, output = context.scratch / "edited.c", context.scratch / "edited.o"
    for title in "Duktape", "Duktape -g", "large_program":
        label, *flags = title.split()
        shutil.copy(sources(context)[label], source)
        text = source.read_text()
        arguments: Command = [*flags, "-c", "-I", duktape().parent, source, "-o", output]
        execute([context.trefoil, "cc", "-O0", *arguments])
        # The edit must not fall in code that the preprocessor or the compiler leaves out.
        compiled = set(execute(["nm", "--defined-only", "--format=just-symbols", output]).output.split())
        clang = execute(["clang-22", "-O2", *arguments]).seconds
        first, *edited = build_versions(source, [text, *edits_of(text, compiled)],
                                        [context.trefoil, "cc", "-O2", "--cache", *arguments])
        columns[title] = {
            "clang-22": format_time(clang),
            "cold": format_time(first),
            "median edit": format_time(statistics.median(edited)),
            "worst edit": format_time(max(edited)),
            "clang-22 / median": f"{clang / statistics.median(edited):.1f}",
            "clang-22 / worst": f"{clang / max(edited):.1f}",
        }
    yield Figures(f"C: `-O2 -c --cache` after an edit to one of {EDIT_COUNT} random functions", columns)


def second_run(context: Context) -> Iterator[Table]:
    script = context.scratch / "empty.js"
    script.write_text("1")
    programs: dict[str, Command] = {
        "hello": [HELLO],
        "large_program": [sources(context)["large_program"]],
        "Duktape": ["-I", duktape().parent, duktape(), INPUTS / "duktape_host.c", "--", script],
        "hello in Scheme": [INPUTS.parents[2] / "examples" / "scheme" / "hello.scm"],
    }
    rows = {}
    for label, arguments in programs.items():
        commands: dict[str, Command] = {TREFOIL: [context.trefoil, "run", "--cache", *arguments],
                                        "`run -O0`": [context.trefoil, "run", "-O0", *arguments]}
        execute(commands[TREFOIL])
        rows[label] = compare(commands, context.effort)
    yield Table("A second `run` of an unchanged program", rows)


SECTIONS = {
    "c-release": Section(cold, VERSIONS),
    "c-rebuild": Section(rebuild, VERSIONS),
    "second-run": Section(second_run, []),
}

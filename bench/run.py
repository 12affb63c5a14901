"""Measures Trefoil beside other compilers and prints the results as Markdown."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import c.release
import c.sections
import explorer.sections
import library.sections
import repl.sections
import scheme.calling_c
import scheme.sections
from measure import FULL, QUICK, BenchmarkError
from report import format_machine, format_table
from section import Context, Section

SECTIONS: dict[str, Section] = {**c.sections.SECTIONS, **c.release.SECTIONS, **repl.sections.SECTIONS,
                                **scheme.sections.SECTIONS, **scheme.calling_c.SECTIONS,
                                **explorer.sections.SECTIONS, **library.sections.SECTIONS}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True, help="the folder with trefoil and trefoil-cc")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS), metavar="SECTION",
                        help=f"the sections to run: {', '.join(SECTIONS)}")
    programs = list(scheme.sections.PROGRAMS)
    parser.add_argument("--scheme-programs", nargs="+", choices=programs, default=programs, metavar="NAME",
                        help=f"the programs that scheme-run-time runs: {', '.join(programs)}")
    parser.add_argument("--quick", action="store_true", help="repeat less, for rougher figures")
    return parser.parse_args()


def run(sections: list[Section], context: Context) -> None:
    peers = dict.fromkeys(peer for section in sections for peer in section.peers)
    print(format_machine([[context.trefoil, "--version"], *peers]), flush=True)
    for section in sections:
        for table in section.tables(context):
            print(format_table(table), flush=True)


def main() -> int:
    arguments = parse_arguments()
    try:
        with tempfile.TemporaryDirectory(prefix="trefoil-bench-") as scratch:
            # Builds are cold unless they say --cache.
            os.environ.update(XDG_CACHE_HOME=scratch, TREFOIL_CACHE="0")
            context = Context(arguments.bin.resolve(), Path(scratch), QUICK if arguments.quick else FULL,
                              tuple(arguments.scheme_programs))
            run([SECTIONS[name] for name in arguments.only], context)
    except BenchmarkError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

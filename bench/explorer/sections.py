"""How long the explorer takes to write the page of a large file, and a browser to open it."""

import statistics
from collections.abc import Iterator
from pathlib import Path

from c.generate import large_program
from measure import compare, execute
from report import TREFOIL, Figures, format_time
from section import Context, Section

OPEN_PAGE = Path(__file__).resolve().parent / "open_page.js"


def page_times(context: Context) -> Iterator[Figures]:
    source, page = context.scratch / "explored.c", context.scratch / "explored.html"
    text = large_program()
    source.write_text(text)
    writing = compare({TREFOIL: [context.trefoil, "explore", source, "-o", page]}, context.effort)[TREFOIL]
    opening = statistics.median(float(execute(["node", OPEN_PAGE, page]).output)
                                for _ in range(context.effort.rounds))
    yield Figures("The explorer's page", {f"{len(text.splitlines()):,} lines of C": {
        "writing it": format_time(writing),
        "its size": f"{page.stat().st_size / 1e6:.0f} MB",
        "opening it in Chromium": format_time(opening),
    }})


SECTIONS = {"explorer": Section(page_times, [("chromium", "--version")])}

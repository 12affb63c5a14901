"""Times each command on a small and a large program of each language, to show where one lags behind."""

from collections.abc import Iterator
from pathlib import Path

import scheme.generate
from c.generate import large_program
from growth.shapes import each
from measure import Command, compare
from report import TREFOIL, Figures, format_time
from section import Context, Section

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
LANGUAGES = {".c": "c", ".scm": "scheme", ".k": "kaleidoscope"}
TO_FILE = ["show ast", "show asm", "build -O0", "build", "explore"]


def programs(context: Context) -> dict[str, Path]:
    formulas = each(1000, "def f@(x y) var t = x * @ in if t < y then t + y else (t - y) / (x + @)")
    texts = {"large.c": large_program(), "large.scm": scheme.generate.generate(2000),
             "large.k": f"{formulas}\nf999(1, 2)\n"}
    for name, text in texts.items():
        (context.scratch / name).write_text(text)
    small = [EXAMPLES / "hello.c", EXAMPLES / "scheme" / "hello.scm", EXAMPLES / "operators.k"]
    return {f"{LANGUAGES[path.suffix]}, {len(path.read_text().splitlines()):,} lines": path
            for path in [*small, *(context.scratch / name for name in texts)]}


def commands_for(context: Context, source: Path) -> dict[str, Command]:
    output: Command = ["-o", context.scratch / "output"]
    return {
        "check": [context.trefoil, "check", source],
        **{words: [context.trefoil, *words.split(), source, *output] for words in TO_FILE},
        **{words: [context.trefoil, *words.split(), source] for words in ("run -O0", "run")},
        "repl, :load": ["sh", "-c", 'echo ":load $2" | "$0" repl "$1"', context.trefoil,
                        LANGUAGES[source.suffix], source],
    }


def command_times(context: Context) -> Iterator[Figures]:
    yield Figures("Each command, without the cache", {
        label: {f"`{words}`": format_time(compare({TREFOIL: command}, context.effort)[TREFOIL])
                for words, command in commands_for(context, source).items()}
        for label, source in programs(context).items()
    })


SECTIONS = {"commands": Section(command_times, [])}

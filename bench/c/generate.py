"""Generates large C programs, each of which strains another part of a compiler and prints a checksum.

The seeds are fixed, so every run measures the same text. All arithmetic is unsigned and calls stand in
statements of their own, so no behaviour is undefined or unspecified.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random


def program(declarations: Iterable[str], main: Iterable[str]) -> str:
    """`main` holds statements that update the variable `sum`."""
    return "\n".join(["#include <stdio.h>", *declarations, "int main(int argc, char** argv) {",
                      "  unsigned sum = argc;", *main, '  printf("%u\\n", sum);', "}", ""])


def expression(random: Random, operands: Sequence[str], depth: int) -> str:
    if depth == 0:
        return random.choice(operands)
    left = expression(random, operands, depth - 1)
    if random.random() < 0.3:
        return f"({left} {random.choice(['>>', '<<', '*', '%'])} {random.randrange(3, 20)}u)"
    return f"({left} {random.choice('+-^+|*')} {expression(random, operands, random.randrange(depth))})"


def statement(random: Random, variables: Sequence[str]) -> str:
    def update() -> str:
        return f"{random.choice(variables)} {random.choice('+-^')}= {expression(random, variables, 2)};"

    subject, other = random.sample(variables, 2)
    shape = random.randrange(10)
    if shape < 2:
        return f"  if ({subject} < {other} && ({subject} & 3))\n    {update()}\n  else\n    {update()}"
    if shape < 3:
        return f"  for (unsigned i = {subject} % 13; i > 0; i /= 2)\n    {update()}"
    if shape < 4:
        cases = "".join(f"  case {value}: {update()} break;\n" for value in range(3))
        return f"  switch ({subject} % 5) {{\n{cases}  }}"
    return f"  {update()}"


def module(random: Random, index: int) -> str:
    """A type with a helper and an entry point, as one file of an application might have."""
    fields = ["self->count", "self->limit", "self->history[1]", "input"]
    helper = "\n".join(statement(random, fields) for _ in range(3))
    body = "\n".join(statement(random, [*fields, "total", "previous"]) for _ in range(4))
    return f"""
/* The state of stage {index}, which folds each input into its history. */
typedef struct stage_{index} {{
  const char* name;
  unsigned count, limit;
  unsigned history[{random.randrange(4, 9)}];
}} stage_{index};

stage_{index} default_stage_{index} = {{.name = "stage {index}", .limit = {random.randrange(1000)}}};

static unsigned advance_{index}(stage_{index}* self, unsigned input) {{
{helper}
  return input + self->name[0];
}}

unsigned process_{index}(stage_{index}* self, unsigned input) {{
  unsigned previous = self->history[input % 4];
  unsigned total = advance_{index}(self, input);
{body}
  if (total == previous) fprintf(stderr, "%s is stuck at %u\\n", self->name, total);
  return total + self->count;
}}"""


def large_program() -> str:
    random = Random(1)
    modules = range(250)
    return program((module(random, index) for index in modules),
                   (f"  sum += process_{index}(&default_stage_{index}, sum);" for index in modules))


def huge_function() -> str:
    random = Random(2)
    variables = [f"value_{index}" for index in range(40)]
    return program([], [*(f"  unsigned {name} = sum * {random.randrange(1 << 30)};" for name in variables),
                        *(statement(random, variables) for _ in range(900)),
                        f"  sum = {' ^ '.join(variables)};"])


def heavy_macros() -> str:
    """A long list expanded several times, through nested calls, pasting, stringising and conditionals."""
    random = Random(3)
    entries = range(1500)
    declarations = [
        "#define GLUE_NOW(a, b) a##b",
        "#define GLUE(a, b) GLUE_NOW(a, b)",
        "#define FIRST(first, ...) first",
        "#define MIX_0(x, y) ((x) * 31u + FIRST(y, unused, arguments))",
        *(f"#define MIX_{n}(x, y) MIX_{n - 1}(MIX_{n - 1}(x, y), GLUE({n}, u))" for n in range(1, 4)),
        *(f"#if defined MIX_{index % 7} && {index} % 3\n#define WEIGHT_{index} {random.randrange(999)}u\n"
          f"#else\n#define WEIGHT_{index} {index}u\n#endif" for index in entries),
        "#define ENTRIES(X) \\",
        *(f"  X(entry_{index}, WEIGHT_{index}, {random.randrange(4)}) \\" for index in entries),
        "",
        "#define AS_ENUMERATOR(name, ...) GLUE(ID_, name),",
        "#define AS_NAME(name, ...) [GLUE(ID_, name)] = #name,",
        "#define AS_HASH(name, weight, depth) MIX_3(GLUE(MIX_, depth)(weight, ID_##name), weight),",
        "enum { ENTRIES(AS_ENUMERATOR) COUNT };",
        "const char* names[] = {ENTRIES(AS_NAME)};",
        "unsigned hashes[] = {ENTRIES(AS_HASH)};",
    ]
    return program(declarations, ["  for (int i = 0; i < COUNT; i++) sum += hashes[i] ^ names[i][6];"])


def big_tables() -> str:
    random = Random(4)
    rows = 10000
    declarations = [
        "const unsigned char bytes[] = {",
        *("".join(f"0x{byte:02x}, " for byte in random.randbytes(16)) for _ in range(rows)),
        "};",
        "const struct record { const char* name; const unsigned char* data; int id; double x; }",
        "records[] = {",
        *(f'{{"record {row}", bytes + {random.randrange(16 * rows)}, .id = {row}, {random.random():.6f}}},'
          for row in range(rows)),
        "};",
    ]
    return program(declarations, [
        f"  for (const struct record* r = records; r < records + {rows}; r++)",
        "    sum = sum * 31 + r->name[7] + *r->data + r->id + (unsigned)(r->x * 1024);",
    ])


def small_sources() -> dict[str, str]:
    """By file name. They are not a whole program."""
    random = Random(5)
    headers = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "string"))
    return {f"file_{file}.c": headers + "\n".join(module(random, index) for index in range(3))
            for file in range(50)}


GENERATORS: dict[str, Callable[[], str]] = {
    generate.__name__: generate for generate in (large_program, huge_function, heavy_macros, big_tables)
}

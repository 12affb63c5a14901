#!/usr/bin/env python3
"""Prints a C program that is large enough to be compiled in parts, which need much of each other."""

from random import Random

UNIT_COUNT = 60

HEADER = """\
#ifndef SCALE
#define SCALE 3
#endif
enum shade { dark, light };
struct item { unsigned weight; const char* name; enum shade shade; };
static inline unsigned scaled(unsigned value) { return value * SCALE + 1; }
"""

SHARED = """
int printf(const char*, ...);
static unsigned calls;
static _Thread_local unsigned depth = 2;
static const unsigned primes[] = {2, 3, 5, 7};
static unsigned puts(unsigned value) { return value % 7 + calls; }
static const char* motto(void) { return "one\\0address"; }
static const char* first_motto;
static unsigned count(unsigned value) { static unsigned total; return total += value % 5; }
__attribute__((noinline)) static unsigned slow(unsigned value) { return value ^ ++calls; }
__attribute__((weak)) unsigned replaceable(unsigned value) { return value + 1; }
unsigned original(unsigned value) { return value * 5; }
unsigned renamed(unsigned value) __attribute__((alias("original")));
static unsigned countdown(unsigned n) { return n < 2 ? 1 : countdown(n / 2) + countdown(n / 5); }
__attribute__((constructor)) static void start(void) { first_motto = motto(); }
extern const unsigned __start_marks[], __stop_marks[];
"""


def statement(random: Random) -> str:
    number = random.randrange(2, 99)
    return random.choice([
        f"value += scaled(value >> {number % 7});",
        f"value ^= primes[value % 4] * {number};",
        f"value += puts(value) + count({number});",
        f"if (value % {number} == 1) value = slow(value); else value += depth++;",
        "value += motto() == first_motto;",
        "value = renamed(value) + replaceable(value);",
        "value += countdown(value % 40);",
        f'value += "text {number % 9}"[value % 6];',
        f"for (unsigned step = value % {number}; step; step /= 3) value += step;",
    ])


def unit(random: Random, index: int) -> str:
    def body(length: int) -> str:
        return "".join(f"  {statement(random)}\n" for _ in range(length))

    earlier = f"(value & 64 ? value : unit_{random.randrange(index)}(value / 128))" if index else "value"
    return f"""
__attribute__((used, section("marks"))) static const unsigned mark_{index} = {index};
static struct item item_{index} = {{{random.randrange(99)}, "item {index}"}};
static unsigned helper_{index}(unsigned value) {{
{body(3)}  return value + item_{index}.weight++ + item_{index}.name[5];
}}
{"static " if index % 2 else ""}unsigned unit_{index}(unsigned value) {{
  static unsigned visits;
  value += ++visits;
{body(6)}  return helper_{index}({earlier});
}}
"""


def source(random: Random) -> str:
    """All but the header."""
    units = "".join(unit(random, index) for index in range(UNIT_COUNT))
    names = ", ".join(f"unit_{index}" for index in range(UNIT_COUNT))
    return f"""{SHARED}{units}
static unsigned (*const units[])(unsigned) = {{{names}}};
int main(int count, char** arguments) {{
  static void* const steps[] = {{&&again, &&done}};
  unsigned value = count, index = 0;
again:
  value = units[index](value) + __start_marks[index];
  goto *steps[++index == __stop_marks - __start_marks];
done:
  printf("%u %u\\n", value, calls);
  printf("done\\n");
}}
"""


if __name__ == "__main__":
    print(HEADER + source(Random(1)))

#!/usr/bin/env python3
"""random_flow.py SEED SIZE: prints a C function with many variables across tangled branches."""

import sys
from random import Random


class Writer:
    def __init__(self, seed: int, size: int) -> None:
        self.random = Random(seed)
        self.size = size

    def variable(self) -> str:
        return f"v{self.random.randrange(self.size)}"

    def statement(self, depth: int, is_in_loop: bool) -> str:
        test = f"({self.variable()} + fuel) % 3"
        kind = self.random.randrange(9 if depth else 3)
        if kind < 2:
            return f"{self.variable()} = {self.variable()} * 31 + {self.variable()} + 1;"
        if kind == 2:
            jumps = [f"goto at{self.random.randrange(self.size)};", *(["break;", "continue;"] * is_in_loop)]
            return f"if ({test} == 0 && --fuel > 0) {self.random.choice(jumps)}"
        first, second = (self.statement(depth - 1, is_in_loop or kind in (3, 4)) for _ in range(2))
        return [
            f"while ({test} && --fuel > 0) {{ {first} {second} }}",
            f"do {{ {first} {second} }} while ({test} && --fuel > 0);",
            f"if ({test}) {{ {first} }} else {{ {second} }}",
            f"if ({test} && {self.variable()} % 2) {{ {first} {second} }}",
            f"switch ({test}) {{ case 0: {first} case 1: {second} }}",
            f"{first} {second}",
        ][kind - 3]

    def program(self) -> str:
        indices = range(self.size)
        return "\n".join([
            "int printf(const char*, ...);",
            f"int main(void) {{ int fuel = {20 * self.size};",
            *(f"unsigned v{index} = {index};" for index in indices),
            *(f"at{index}: {self.statement(2, False)}" for index in indices),
            *(f'printf("%u\\n", v{index});' for index in indices),
            "}",
        ])


if __name__ == "__main__":
    print(Writer(int(sys.argv[1]), int(sys.argv[2])).program())

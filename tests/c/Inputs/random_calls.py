"""random_calls.py SEED COUNT: writes caller.c and callee.c, which pass and print random types."""

import random
import sys
from dataclasses import dataclass
from pathlib import Path

SCALARS = ["char", "short", "int", "long", "float", "float", "double", "double", "long double", "_Bool"]
UNPROMOTED = ["int", "long", "double", "long double"]


@dataclass
class Type:
    spelling: str
    leaves: list[str]  # What follows a variable's name to reach each scalar that holds a value.


def random_record(random_source: random.Random, known: list[Type], out: list[str]) -> Type:
    keyword = random_source.choice(["struct"] * 4 + ["union"])
    members = []
    leaves: list[list[str]] = []
    for index in range(random_source.randint(1, 4)):
        name = f"m{index}"
        form = random_source.random()
        inner = Type(random_source.choice(SCALARS), [""])
        if form < 0.2 and known:
            inner = random_source.choice([small for small in known if len(small.leaves) <= 3] or [inner])
        if form > 0.85:
            base, bits = random_source.choice([("char", 8), ("unsigned", 32), ("long", 64)])
            members.append(f"{base} {name} : {random_source.randint(2, bits)};")
            leaves.append([f".{name}"])
        else:
            indices = ["[0]", "[1]"] if form > 0.7 else [""]
            members.append(f"{inner.spelling} {name}{'[2]' if form > 0.7 else ''};")
            leaves.append([f".{name}{i}{leaf}" for i in indices for leaf in inner.leaves])
    attribute = random_source.choice([""] * 8 + ["__attribute__((packed))", "__attribute__((aligned(16)))"])
    spelling = f"{keyword} r{len(known)}"
    out.append(f"{spelling} {{ {' '.join(members)} }} {attribute};")
    return Type(spelling, max(leaves, key=len) if keyword == "union" else sum(leaves, []))


def filled(random_source: random.Random, kind: Type, name: str) -> str:
    stores = "".join(f" {name}{leaf} = {random_source.randint(1, 99)};" for leaf in kind.leaves)
    return f"{kind.spelling} {name};{stores}"


def printed(kind: Type, name: str) -> str:
    values = "".join(f' printf(" %g", (double){name}{leaf});' for leaf in kind.leaves)
    return f'printf(" size %zu", sizeof {name});{values}'


def main(seed: int, count: int) -> None:
    random_source = random.Random(seed)
    shared = ["#include <stdarg.h>", "#include <stdio.h>"]
    records: list[Type] = []
    for _ in range(count):
        records.append(random_record(random_source, records, shared))

    def pick(scalars: list[str]) -> Type:
        is_record = random_source.random() < 0.6
        return random_source.choice(records) if is_record else Type(random_source.choice(scalars), [""])

    caller, callee = [], []
    for number in range(count):
        result = pick(SCALARS)
        fixed = [pick(SCALARS) for _ in range(random_source.randint(0, 8))] + [Type("int", [""])]
        extra = [pick(UNPROMOTED) for _ in range(random_source.choice([0, 0, 2, 6]))]
        arguments = [(kind, f"a{i}") for i, kind in enumerate(fixed + extra)]
        parameters = [f"{kind.spelling} {name}" for kind, name in arguments[:len(fixed)]]
        head = f"{result.spelling} f{number}({', '.join(parameters + ['...'] * bool(extra))})"
        shared.append(head + ";")

        callee.append(head + " {")
        if extra:
            callee.append(f"va_list list; va_start(list, a{len(fixed) - 1});")
        for kind, name in arguments[len(fixed):]:
            callee.append(f"{kind.spelling} {name} = va_arg(list, {kind.spelling});")
        callee += [printed(kind, name) for kind, name in arguments]
        callee.append(filled(random_source, result, "result") + " return result; }")

        caller.append(f'{{ printf("\\ncall {number}");')
        caller += [filled(random_source, kind, name) for kind, name in arguments]
        caller.append(f"{result.spelling} result = f{number}({', '.join(name for _, name in arguments)});")
        caller.append(printed(result, "result") + " }")

    Path("callee.c").write_text("\n".join(shared + callee) + "\n")
    Path("caller.c").write_text("\n".join(shared + ["int main(void) {"] + caller + ["}"]) + "\n")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))

"""Random C types, and random values of them."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

# An lvalue of a scalar type, and the constant that belongs in it.
Assignment = tuple[str, str]

INTEGER_WIDTHS = {"_Bool": 1, "char": 8, "signed char": 8, "unsigned char": 8, "short": 16,
                  "unsigned short": 16, "int": 32, "unsigned": 32, "long": 64, "unsigned long": 64,
                  "__int128": 128}
LANE_SIZES = {"char": 1, "short": 2, "int": 4, "long": 8, "_Float16": 2, "float": 4, "double": 8}


@dataclass
class Type:
    name: str

    def values(self, place: str, chance: random.Random) -> Iterator[Assignment]:
        raise NotImplementedError


@dataclass
class Integer(Type):
    width: int

    def values(self, place: str, chance: random.Random) -> Iterator[Assignment]:
        bits = chance.getrandbits(self.width)
        if self.name == "char":  # Its sign is the target's.
            bits >>= 1
        elif not self.name.startswith(("unsigned", "_Bool", "void")):
            bits -= 1 << (self.width - 1)
        high, low = divmod(bits % (1 << 128), 1 << 64)
        wide = f"((unsigned __int128){high:#x} << 64 | {low:#x})"
        yield place, f"({self.name}){wide if self.name == '__int128' else hex(low)}"


@dataclass
class Floating(Type):
    def values(self, place: str, chance: random.Random) -> Iterator[Assignment]:
        # Both ends of the significand have bits set.
        yield place, f"({self.name})({chance.randint(-999, 999)}.0L / 7)"


@dataclass
class Complex(Type):
    part: Type

    def values(self, place: str, chance: random.Random) -> Iterator[Assignment]:
        for operator in ("__real__", "__imag__"):
            yield from self.part.values(f"{operator} {place}", chance)


@dataclass
class Sequence(Type):
    """An array or a vector."""
    element: Type
    length: int

    def values(self, place: str, chance: random.Random) -> Iterator[Assignment]:
        for index in range(self.length):
            yield from self.element.values(f"{place}[{index}]", chance)


@dataclass
class Record(Type):
    is_union: bool
    members: dict[str, Type]

    def values(self, place: str, chance: random.Random) -> Iterator[Assignment]:
        names = list(self.members)
        for name in chance.sample(names, 1) if self.is_union and names else names:
            yield from self.members[name].values(f"{place}.{name}", chance)


def number(name: str) -> Type:
    return Integer(name, INTEGER_WIDTHS[name]) if name in INTEGER_WIDTHS else Floating(name)


@dataclass
class TypeMaker:
    chance: random.Random
    is_aarch64: bool
    declarations: list[str] = field(default_factory=list)

    def any(self) -> Type:
        return self.record(depth=2) if self.chance.random() < 0.6 else self.value()

    def value(self) -> Type:
        makers = [self.integer, self.floating, self.pointer, self.complex, self.vector]
        return self.chance.choices(makers, [8, 8, 1, 2, 3])[0]()

    def integer(self) -> Integer:
        return Integer(*self.chance.choice(list(INTEGER_WIDTHS.items())))

    def pointer(self) -> Type:
        return Integer("void *", 64)

    def floating(self) -> Type:
        quad = "long double" if self.is_aarch64 else "__float128"
        return Floating(self.chance.choices(["float", "double", "long double", "_Float16", quad],
                                            [6, 5, 1, 2, 1])[0])

    def complex(self) -> Type:
        # Not _Float16: gcc 12 loses parts of an array of those, even between its own functions.
        part = self.chance.choices(["float", "double", "long double", "short", "long"], [3, 3, 1, 1, 1])[0]
        return Complex(f"_Complex {part}", number(part))

    def vector(self) -> Type:
        lane, lane_size = self.chance.choice(list(LANE_SIZES.items()))
        size = max(lane_size, self.chance.choice([2, 4, 8, 8, 8, 16, 16, 16, 16, 32, 64]))
        if self.is_aarch64 and lane not in INTEGER_WIDTHS:
            size = max(size, 8)  # AAPCS64 has no smaller ones, and Trefoil passes them as clang does.
        name = self.define(f"{lane} {{}} __attribute__((vector_size({size})))")
        return Sequence(name, number(lane), size // lane_size)

    def record(self, depth: int, uniform: Type | None = None) -> Type:
        """Many are made of one type throughout, since the conventions have rules for those."""
        if uniform is None and self.chance.random() < 0.35:
            uniform = self.chance.choice([self.floating, self.floating, self.vector, self.complex])()
        members: dict[str, Type] = {}
        count = self.chance.choices(range(6), [1, 8, 10, 6, 3, 1])[0]
        body = " ".join(self.member(f"m{index}", members, depth, uniform) for index in range(count))
        is_union = self.chance.random() < 0.2
        # C leaves a record of nothing but padding undefined.
        if re.search(": [1-9]", body) and not any(isinstance(kind, Integer) for kind in members.values()):
            members["last"] = number("char")
            body += " char last;"
        attributes = self.sometimes(0.1, " __attribute__((packed))") + self.alignment(0.08)
        packing = self.sometimes(0.06, f"#pragma pack({self.chance.choice([1, 2, 4, 8])})")
        self.declarations += [packing] if packing else []
        name = self.define(f"{'union' if is_union else 'struct'}{attributes} {{{{ {body} }}}} {{}}")
        self.declarations += ["#pragma pack()"] if packing else []
        return Record(name, is_union, members)

    def member(self, name: str, members: dict[str, Type], depth: int, uniform: Type | None) -> str:
        """Returns its declaration, and adds it to `members` if it has a name."""
        if self.chance.random() < (0.04 if uniform else 0.25):
            return self.bit_field(name, members)
        if depth > 0 and self.chance.random() < 0.2:
            chosen = self.record(depth - 1, uniform)
        else:
            chosen = uniform or self.value()
        members[name] = chosen
        attributes = self.sometimes(0.04, " __attribute__((packed))") + self.alignment(0.05)
        if self.chance.random() < 0.2:
            # On AArch64, gcc overlooks an empty array beside a lone vector or complex number. Clang does not.
            follows_float = any(isinstance(kind, Floating) for kind in list(members.values())[:-1])
            may_be_empty = follows_float or not self.is_aarch64
            length = self.chance.choices(range(5), [may_be_empty, 4, 6, 4, 2])[0]
            members[name] = Sequence("", chosen, length)
            return f"{chosen.name} {name}[{length}]{attributes};"
        return f"{chosen.name} {name}{attributes};"

    def bit_field(self, name: str, members: dict[str, Type]) -> str:
        unit = self.integer()
        if self.is_aarch64 and unit.width == 128:  # Where it is packed, gcc 12 disagrees with itself.
            unit = Integer("long", 64)
        width = self.chance.randint(1, self.chance.choice([unit.width, min(unit.width, 9)]))
        if self.chance.random() < 0.3:
            return f"{unit.name} : {self.chance.choice([0, width])};"
        members[name] = Integer(unit.name, width)
        return f"{unit.name} {name} : {width};"

    def alignment(self, share: float) -> str:
        size = self.chance.choice([2, 4, 8, 16, 16, 32])
        return self.sometimes(share, f" __attribute__((aligned({size})))")

    def sometimes(self, share: float, text: str) -> str:
        return text if self.chance.random() < share else ""

    def define(self, declaration: str) -> str:
        """Makes a typedef name, for which the declaration has a {}."""
        name = f"T{len(self.declarations)}"
        self.declarations.append(f"typedef {declaration.format(name)};")
        return name

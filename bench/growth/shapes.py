"""Programs that are large in one way each. A shape takes the count of what it repeats."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    extension: str
    usual_count: int
    text: Callable[[int], str]


def each(count: int, pattern: str, separator: str = "\n") -> str:
    """In the pattern, @ stands for the index."""
    return separator.join(pattern.replace("@", str(index)) for index in range(count))


def in_c(usual_count: int, text: Callable[[int], str]) -> Shape:
    return Shape(".c", usual_count, lambda count: "int g(int);\n" + text(count))


def in_scheme(usual_count: int, text: Callable[[int], str]) -> Shape:
    prelude = "(import (scheme base) (scheme read) (scheme write))\n(define x (read))\n"
    return Shape(".scm", usual_count, lambda count: prelude + text(count))


def in_kaleidoscope(usual_count: int, text: Callable[[int], str]) -> Shape:
    return Shape(".k", usual_count, lambda count: "extern g(x);\n" + text(count))


def c_function(body: str) -> str:
    return f"int f(int x) {{\n{body}\nreturn x;\n}}\n"


def scheme_procedure(body: str) -> str:
    return f"(define (f x)\n{body})\n(write f)\n"


SHAPES = {
    "C functions": in_c(500, lambda n: each(n, "int f@(int x) { return x > @ ? g(x) + @ : x * 3; }")),
    "C statements": in_c(1000, lambda n: c_function(each(n, "x = g(x) + @;"))),
    "C branches": in_c(1000, lambda n: c_function(each(n, "if (g(@)) x += g(x);"))),
    "C else-if arms": in_c(1000, lambda n: c_function(each(n, "if (g(x) == @) x = g(@);", "\nelse "))),
    "C loops": in_c(200, lambda n: c_function(each(n, "for (int i = 0; i < x; i++) g(i + @);"))),
    "C nested loops": in_c(100, lambda n: c_function(each(n, "for (int i@ = 0; i@ < x; i@++)") + " g(x);")),
    "C variables": in_c(1000, lambda n: c_function(each(n, "int v@ = g(@);") + each(n, "x = g(x + v@);"))),
    "C variables and branches": in_c(300, lambda n: c_function(
        each(n, "int v@ = 0; if (g(@)) v@ = g(x);") + each(n, "x = g(x + v@);"))),
    "C cases": in_c(1000, lambda n: c_function(
        f"switch (x) {{ {each(n, 'case @: x = g(@) + @; break;')} }}")),
    "C terms": in_c(10000, lambda n: c_function(f"x = {each(n, 'g(@)', ' + ')};")),
    "C macros": in_c(10000, lambda n: each(n, "#define M@(a) (a + @)\nenum { e@ = M@(1) };")),
    "C members": in_c(5000, lambda n: (
        f"struct s {{ {each(n, 'int m@;')} }} s = {{ {each(n, '.m@ = @,')} }};")),
    "C initialisers": in_c(50000, lambda n: (
        f"struct {{ int a; char *b; }} t[] = {{ {each(n, '{@, __FILE__},')} }};")),
    "Scheme procedures": in_scheme(200, lambda n: each(
        n, "(define (f@ y) (if (pair? y) (car y) (+ x @))) (write f@)")),
    "Scheme statements": in_scheme(500, lambda n: scheme_procedure(each(n, "(write (+ x @))"))),
    "Scheme variables": in_scheme(300, lambda n: scheme_procedure(
        f"(let* ({each(n, '(v@ (read))')}) {each(n, '(write v@)')})")),
    "Scheme cases": in_scheme(500, lambda n: scheme_procedure(f"(case x {each(n, '((s@) (write @))')})")),
    "Scheme macros": in_scheme(1000, lambda n: each(
        n, "(define-syntax m@ (syntax-rules () ((_ a) (let ((t a)) (if t t @))))) (m@ #f)")),
    "Scheme quoted data": in_scheme(10000, lambda n: f"(write '({each(n, '(s@ @ #(@.5))')}))"),
    "Kaleidoscope functions": in_kaleidoscope(500, lambda n: each(
        n, "def f@(x) if x < @ then g(x) else x * 3")),
    "Kaleidoscope terms": in_kaleidoscope(5000, lambda n: f"def f(x) {each(n, 'g(@)', ' + ')}"),
    "Kaleidoscope variables": in_kaleidoscope(500, lambda n: (
        f"def f(x) var {each(n, 'v@ = g(@)', ', ')} in {each(n, 'g(v@)', ' + ')}")),
}

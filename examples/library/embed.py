"""Uses libtrefoil from Python. Its argument is the library's path, if the system does not know that."""

import ctypes
import sys
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_double, c_int, c_size_t, c_uint, c_void_p


class Diagnostic(ctypes.Structure):
    _fields_ = [("severity", c_int), ("line", c_uint), ("column", c_uint), ("file", c_char_p),
                ("message", c_char_p), ("option", c_char_p), ("text", c_char_p)]


Doubles = POINTER(c_double)

library = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libtrefoil.so.0")
new = CFUNCTYPE(c_void_p)(("trefoil_new", library))
free = CFUNCTYPE(None, c_void_p)(("trefoil_free", library))
grant = CFUNCTYPE(None, c_void_p, c_char_p, c_void_p)(("trefoil_grant", library))
compile_source = CFUNCTYPE(c_void_p, c_void_p, c_char_p, c_char_p)(("trefoil_compile", library))
compile_map = CFUNCTYPE(c_void_p, c_void_p, c_char_p, c_char_p, c_char_p)(("trefoil_compile_map", library))
find = CFUNCTYPE(c_void_p, c_void_p, c_char_p)(("trefoil_find", library))
run = CFUNCTYPE(c_bool, c_void_p, c_void_p, c_void_p, POINTER(c_int))(("trefoil_run", library))
apply = CFUNCTYPE(c_bool, c_void_p, POINTER(Doubles), c_size_t, Doubles, c_size_t)(("trefoil_map", library))
release = CFUNCTYPE(None, c_void_p)(("trefoil_release", library))
diagnostic_at = CFUNCTYPE(POINTER(Diagnostic), c_void_p, c_size_t)(("trefoil_diagnostic_at", library))


def checked(context: int, code: int | None) -> int:
    if code is None:
        first = diagnostic_at(context, 0).contents
        raise SyntaxError(f"line {first.line}, column {first.column}: {first.message.decode()}")
    return code


def call_c(context: int) -> None:
    # The callback must live as long as the code that calls it.
    weight = CFUNCTYPE(c_int, c_int)(lambda number: number % 3)
    grant(context, b"weight", weight)
    code = checked(context, compile_source(context, b"total.c", b"""
        int weight(int);
        int total(int n) { return n == 0 ? 0 : n * weight(n) + total(n - 1); }"""))
    print("total(10) is", CFUNCTYPE(c_int, c_int)(find(code, b"total"))(10))
    release(code)
    grant(context, b"weight", None)


def map_kaleidoscope(context: int) -> None:
    code = checked(context, compile_map(context, b"heat.k", b"def fahrenheit(c) c * 1.8 + 32", b"fahrenheit"))
    degrees = (c_double * 3)(-40, 0, 100)
    if apply(code, (Doubles * 1)(ctypes.cast(degrees, Doubles)), 1, degrees, len(degrees)):
        print("in Fahrenheit:", list(degrees))
    release(code)


def run_scheme(context: int) -> None:
    code = checked(context, compile_source(context, b"script.scm", b"(exit (apply + (map square '(1 2 3))))"))
    status = c_int()
    if run(context, code, None, status):
        print("the script's status is", status.value)
    release(code)


def main() -> None:
    context = new()
    call_c(context)
    map_kaleidoscope(context)
    run_scheme(context)
    try:
        checked(context, compile_source(context, b"typo.k", b"def twice(x) y * 2"))
    except SyntaxError as error:
        print(error)
    free(context)


if __name__ == "__main__":
    main()

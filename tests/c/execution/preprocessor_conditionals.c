// #if computes in the widest integer types, and skipped groups are read only for their nesting.
#include <stdio.h>

#define EMPTY
#define ZERO 0
#define ADD(a, b) ((a) + (b))

static const char* const taken[] = {
#if 0x7fffffff + 1 > 0 && 1 << 40 == 1099511627776 && -0x80000000 < 0
    "64-bit arithmetic",
#endif
#if -1 > 0u && (1 ? -1 : 0u) > 0 && 0xffffffffffffffff > 0 && ~0u == 18446744073709551615u
    "unsigned operands convert",
#endif
#if -8 >> 1u < 0 && (1u > 0) - 2 < 0 && !0u - 2 < 0
    "shifts and truth values stay signed",
#endif
#if -7 / 2 == -3 && -7 % 2 == -1 && 2 + 3 * 4 == 14 && (6 & 3 ^ 8 | 1) == 11 && 010 == 0b1000
    "operators",
#endif
#if (0 && 1 / 0) || (1 ? 1 : 1 % 0) || 1 / 0
    "unevaluated division",
#endif
#if 'a' == 97 && '\n' == 10 && '\377' < 0 && L'\x100' == 256
    "characters",
#endif
#if !unknown && !int && !true && ADD + 1 == 1 && ADD(ZERO, 2) EMPTY == 2
    "other names are zero",
#endif
#if defined ZERO && defined(EMPTY) && defined ADD && !defined unknown && defined __LINE__
    "defined",
#endif
#if __has_include(<stdio.h>) && !__has_include("no/such/header.h") && defined __has_include
    "__has_include",
#endif
#if __has_attribute(packed) && !__has_attribute(made_up) && __has_builtin(__builtin_clz)
    "feature tests",
#endif
#if 0
#  error skipped
#  unknown directive
#  if malformed (
#  else
    "nested else",
#  endif
    /*
#else
    */
    "/*"
#elif ZERO
    "zero",
#elifdef unknown
    "unknown",
#elifndef unknown
    "#elifndef",
#elif 1 / 0
    "after the taken group",
#else
    "else",
#endif
#
  /* comment */ # /* comment */ ifndef /* over
  two lines */ unknown
    "comments in directives",
#endif
};

int main(void) {
  for (size_t i = 0; i < sizeof taken / sizeof *taken; i++) puts(taken[i]);
}

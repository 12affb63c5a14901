// Structs of every System V class survive calls and returns, with registers free, nearly gone and exhausted.
#include <stdio.h>

// Calls go through volatile pointers, so that no optimiser can remove them.
#define CHECK(name, first, last, ...)                                                                     \
  typedef __VA_ARGS__ name;                                                                               \
  static name add_##name(name x, name y) {                                                                \
    x.first += y.first;                                                                                   \
    x.last += y.last;                                                                                     \
    return x;                                                                                             \
  }                                                                                                       \
  static name crowded_##name(int a, int b, int c, int d, int e, double f, double g, double h, double i,   \
                             double j, double k, double l, name x, int m, double n, name y) {             \
    x.first += a + b + c + d + e + m;                                                                     \
    x.last += f + g + h + i + j + k + l + n;                                                              \
    return add_##name(x, y);                                                                              \
  }                                                                                                       \
  static void check_##name(void) {                                                                        \
    __typeof__(add_##name)* volatile add = add_##name;                                                    \
    __typeof__(crowded_##name)* volatile crowded = crowded_##name;                                        \
    name x = {.first = 1, .last = 2}, y = {.first = 10, .last = 20};                                      \
    name sum = add(x, y), busy = crowded(1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 6, 7, x, 6, 8, y);                 \
    printf("%s (%zu bytes): %g %g, %g %g, %g\n", #name, sizeof x, (double)sum.first, (double)sum.last,    \
           (double)busy.first, (double)busy.last, (double)x.first);                                       \
  }

#define CASES(X)                                                                  \
  X(three_bytes, a[0], a[2], struct { char a[3]; })                               \
  X(seven_bytes, a[0], a[6], struct { char a[7]; })                               \
  X(eleven_bytes, a[0], a[10], struct { char a[11]; })                            \
  X(seventeen_bytes, a[0], a[16], struct { char a[17]; })                         \
  X(two_longs, a, b, struct { long a, b; })                                       \
  X(two_floats, a, b, struct { float a, b; })                                     \
  X(three_floats, a[0], a[2], struct { float a[3]; })                             \
  X(float_then_double, a, b, struct { float a; double b; })                       \
  X(shared_eightbyte, a, b, struct { float a; short b; })                         \
  X(integer_then_sse, a, b, struct { char a; double b; })                         \
  X(sse_then_integer, a[1], b, struct { float a[2]; int b; })                     \
  X(split_member, a, inner.c, struct { int a; struct { float b, c; } inner; })    \
  X(bit_fields, a, b, struct { int a : 7; float middle; long b : 40; })           \
  X(mixed_union, a[0], a[1], union { double a[2]; int b; })                       \
  X(padding_eightbyte, a, b, struct { _Alignas(16) float a; float b; })           \
  X(misaligned, a, b, struct __attribute__((packed)) { char a; double b; })       \
  X(x87_alone, a, a, struct { long double a; })                                   \
  X(x87_in_union, b[0], b[1], union { long double a; long b[2]; })                \
  X(x87_pair, a, b, struct { long double a, b; })                                 \
  X(over_aligned, a, b, struct { _Alignas(64) int a; int b; })                    \
  X(large, a[0], a[99], struct { double a[100]; })

CASES(CHECK)

struct empty {};
static int around_empty(int a, struct empty nothing, int b) { return a * 10 + b + sizeof nothing; }

int main(void) {
#define RUN(name, ...) check_##name();
  CASES(RUN)
  printf("%d\n", around_empty(1, (struct empty){}, 2));
}

// va_arg rebuilds structs of every class from the register save area, and finds them once registers run out.
#include <stdarg.h>
#include <stdio.h>

// Eleven arguments of one type exhaust both register files; the int and double after them take what is left.
#define CHECK(name, ...)                                                                        \
  typedef __VA_ARGS__ name;                                                                     \
  static void read_##name(int count, ...) {                                                     \
    va_list arguments;                                                                          \
    va_start(arguments, count);                                                                 \
    printf("%s:", #name);                                                                       \
    while (count--) {                                                                           \
      name value = va_arg(arguments, name);                                                     \
      printf(" %g,%g", (double)value.a, (double)value.b);                                       \
    }                                                                                           \
    printf(" then %d", va_arg(arguments, int));                                                 \
    printf(" %g\n", va_arg(arguments, double));                                                 \
    va_end(arguments);                                                                          \
  }                                                                                             \
  static void check_##name(void) {                                                              \
    name v[11];                                                                                 \
    for (int i = 0; i < 11; i++) v[i] = (name){.a = i, .b = 20 + i};                            \
    read_##name(11, v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], v[9], v[10], -1, 0.5); \
  }

CHECK(three_bytes, struct { char a, middle, b; })
CHECK(two_longs, struct { long a, b; })
CHECK(two_floats, struct { float a, b; })
CHECK(three_floats, struct { float a, middle, b; })
CHECK(two_doubles, struct { double a, b; })
CHECK(integer_then_sse, struct { int a; double b; })
CHECK(sse_then_integer, struct { double a; char b; })
CHECK(shared_eightbyte, struct { float a; int b; })
CHECK(in_memory, struct { long a, middle; int b; })
CHECK(with_long_double, struct { char a; long double b; })
CHECK(misaligned, struct __attribute__((packed)) { char a; int b; })
CHECK(aligned_pair, struct { _Alignas(16) long a; long b; })
CHECK(over_aligned, struct { _Alignas(32) int a; int b; })

int main(void) {
  check_three_bytes();
  check_two_longs();
  check_two_floats();
  check_three_floats();
  check_two_doubles();
  check_integer_then_sse();
  check_sse_then_integer();
  check_shared_eightbyte();
  check_in_memory();
  check_with_long_double();
  check_misaligned();
  check_aligned_pair();
  check_over_aligned();
}

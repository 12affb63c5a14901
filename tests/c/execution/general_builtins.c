// Builtins that ask about the source, types, objects and the stack, and library functions under their names.
#include <complex.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct record {
  char name[10];
  int number;
  char last[4];
} record, records[3];
char grid[4][5];

#define SIZES(pointer)                                                                                    \
  printf("%s: %ld %ld %ld %ld\n", #pointer, __builtin_object_size(pointer, 0),                            \
         __builtin_object_size(pointer, 1), __builtin_object_size(pointer, 2), __builtin_object_size(pointer, 3))

__attribute__((noinline)) void sizesThrough(struct record *volatile opaque) {
  struct record *unknown = opaque;
  SIZES(unknown->name + 3);
  printf("%ld\n", __builtin_object_size(unknown->last, 1));
  SIZES(unknown++);
  printf("%d\n", unknown == opaque);
}

static int sum(int count, ...) {
  va_list list, copy;
  __builtin_va_start(list, count);
  __builtin_va_copy(copy, list);
  int total = 0;
  while (count--) total += va_arg(list, int) * va_arg(copy, int);
  __builtin_va_end(copy);
  __builtin_va_end(list);
  return total;
}

_Static_assert(__builtin_strcmp("abc", "abd") < 0 && __builtin_strncmp("abc", "abd", 2) == 0, "");
_Static_assert(__builtin_fpclassify(1, 2, 3, 4, 5, 1e-320) == 4 && __builtin_isless(1.0f, 2), "");
_Static_assert(__has_builtin(__builtin_clzg) && __has_builtin(__sync_swap) && __has_builtin(__builtin_bit_cast), "");
_Static_assert(!__has_builtin(__builtin_va_arg_pack) && !__has_builtin(__builtin___atomic_load_n), "");

int main(void) {
  printf("%s %s %u\n", __builtin_FILE_NAME(), __builtin_FUNCTION(), __builtin_LINE());
  printf("%d %d %d %d %d\n", __builtin_classify_type('a'), __builtin_classify_type(1.0f),
         __builtin_classify_type(grid), __builtin_classify_type(record), __builtin_classify_type(I));
  SIZES(record.name);
  SIZES(&record.name[7]);
  SIZES(&records[1].number);
  SIZES(record.last);
  SIZES(&grid[1][2]);
  SIZES("text" + 1);
  sizesThrough(&record);

  int calls = 0;
  __builtin_assume(++calls);
  printf("%d %d %d\n", __builtin_constant_p(calls++), calls, sum(2, 3, 4));
  printf("%ld %ld\n", __builtin_expect_with_probability(calls + 2, 1, 0.25), __builtin_unpredictable(calls - 1));

  char *aligned = __builtin_alloca_with_align(100, 128 * 8);
  __builtin_memset_inline(aligned, 'x', 8);
  __builtin_memcpy_inline(__builtin_assume_aligned(aligned + 4, 128, 4), "yz", 3);
  __builtin_prefetch(aligned, 1);
  __builtin_nontemporal_store('w', aligned);
  printf("%s %c %d\n", aligned, __builtin_nontemporal_load(aligned + 4), __builtin_is_aligned(aligned, 128));

  volatile double tiny = 1e-320, half = 0.5;
  int exponent;
  const double fraction = __builtin_frexp(half * 48, &exponent);
  printf("%d %d %d\n", __builtin_issubnormal(tiny), __builtin_iszero(tiny), __builtin_isfpclass(-half, 8));
  printf("%g %d %g %g %g\n", fraction, exponent, __builtin_powi(half, -3), __builtin_fmax(half, __builtin_nan("")),
         __builtin_fmaf(half, 4, 1));
  volatile double complex point = 3 + 4 * I;
  printf("%g %g %g\n", __builtin_creal(point), cimag(conj(point)), __builtin_cabs(point));

  struct halves { unsigned low, high; } halves = __builtin_bit_cast(struct halves, 1.0);
  printf("%x %g %x\n", halves.high, __builtin_bit_cast(double, halves), __builtin_bit_cast(unsigned, -2.0f));
}

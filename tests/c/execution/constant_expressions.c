// The constant folder gives the same value as generated code, and skips operands that are not evaluated.
#include <limits.h>
#include <stdio.h>

// V marks the operands, so that each expression can be folded once and computed once.
#define BOTH(expression)                                                                   \
  do {                                                                                     \
    static const long double folded = expression(CONSTANT);                                \
    printf("%s: %.20Lg %.20Lg\n", #expression, folded, (long double)(expression(OPAQUE))); \
  } while (0)
#define CONSTANT(x) (x)
#define OPAQUE(x) ((volatile __typeof__(x)){x})

#define UNSIGNED_WRAP(V) V(UINT_MAX) + V(2)
#define MIXED_COMPARISON(V) (V(-1) < V(1u)) * 10 + (V(-1L) < V(1u))
#define TRUNCATED_DIVISION(V) V(-17) / V(5) * 10 + V(-17) % V(5)
#define UNSIGNED_DIVISION(V) V(-17) / V(5ul)
#define SHIFTS(V) (V(-64) >> V(3ul)) + (V(0xf0000000) >> V(28)) + (V(1L) << V(40))
#define NARROWING(V) (signed char)V(0x1ff) + (unsigned short)V(-2) + (_Bool)V(256)
#define FLOAT_PRECISION(V) V(0.1f) + V(0.2f)
#define DOUBLE_PRECISION(V) V(0.1) + V(0.2f)
#define FLOAT_TO_INTEGER(V) (int)V(-3.99) + (unsigned long)V(1e19) + (_Bool)V(0.1)
#define CONDITIONAL_TYPE(V) V(1) ? V(-1) : V(0u)
#define FLOATING_TRUTH(V) !V(0.5) + (V(0.5) && V(2)) * 2 + (V(-0.0) ? 4 : 8)

enum { SKIPPED_AND = 0 && 1 / 0, SKIPPED_OR = 2 || 1 / 0, SKIPPED_ARM = 1 ? 7 : 1 / 0 };
static char sized[(int)2.9 + sizeof(long[3]) + 'b' - 'a' + _Alignof(short)];
struct widths {
  unsigned field : sizeof(int) - 1;
};
_Static_assert(sizeof sized == 29, "casts, sizeof and characters are constants");
_Static_assert(SKIPPED_OR);

int main(void) {
  BOTH(UNSIGNED_WRAP);
  BOTH(MIXED_COMPARISON);
  BOTH(TRUNCATED_DIVISION);
  BOTH(UNSIGNED_DIVISION);
  BOTH(SHIFTS);
  BOTH(NARROWING);
  BOTH(FLOAT_PRECISION);
  BOTH(DOUBLE_PRECISION);
  BOTH(FLOAT_TO_INTEGER);
  BOTH(CONDITIONAL_TYPE);
  BOTH(FLOATING_TRUTH);
  printf("%d %d %d\n", SKIPPED_AND, SKIPPED_OR, SKIPPED_ARM);
  struct widths widths = {UINT_MAX};
  printf("%zu %d\n", sizeof sized, widths.field);
}

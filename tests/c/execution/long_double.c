// long double keeps all 64 bits of its significand through arithmetic, conversions, calls and static data.
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static long double constants[] = {1.0L / 3, 0.1, -0.0L, LDBL_MAX, LDBL_TRUE_MIN, UINT64_MAX};

static struct {
  char before;
  long double value;
  char after;
} padded = {1, 2.5L, 3};

static long double blend(int a, long double b, float c, long double d, double e) { return a + b * c - d / e; }
static long double harmonic(int terms) { return terms ? 1.0L / terms + harmonic(terms - 1) : 0; }

int main(void) {
  printf("%zu %zu %d %La\n", sizeof(long double), _Alignof(long double), LDBL_MANT_DIG, LDBL_EPSILON);
  for (size_t i = 0; i < sizeof constants / sizeof *constants; i++) printf("%La\n", constants[i]);
  printf("%d %Lg %d\n", padded.before, padded.value, padded.after);

  volatile long double one = 1, nearly = 1 + LDBL_EPSILON, top = UINT64_MAX, negative = -7.9L;
  printf("%d %d %d %d\n", nearly > one, (double)nearly > 1, nearly == 1.0, !(nearly - one));
  printf("%lu %lu %ld %d %d\n", (uint64_t)top, (uint64_t)(top - 2), (long)negative, (short)negative,
         (_Bool)constants[4]);
  volatile int64_t odd = INT64_MAX;
  printf("%.0Lf %a %a\n", (long double)odd, (float)constants[0], (double)constants[0]);
  printf("%La %La\n", -one * 0, one ? negative : 1);

  long double (*volatile call)(int, long double, float, long double, double) = blend;
  // Results that are ignored must still leave the x87 stack, which holds only eight.
  for (int i = 0; i < 20; i++) call(i, 1, 2, 3, 4);
  printf("%.19Lg %.19Lg\n", call(1, 0.1L, 3, 1, 7), harmonic(30));

  int exponent;
  long double fraction = frexpl(strtold("1e1000", NULL), &exponent);
  printf("%La %d %La %Lg\n", fraction, exponent, sqrtl(one + one), fabsl(negative));
  long double not_a_number = NAN;
  printf("%d %d\n", not_a_number != not_a_number, not_a_number >= one);
}

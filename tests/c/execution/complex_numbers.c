// Complex numbers: arithmetic with Annex G's infinities, parts, conversions, constants and calls.
#include <stdarg.h>
#include <stdio.h>

#define SHOW(x) printf("%s = %Lg %Lg (%zu)\n", #x, (long double)__real__(x), (long double)__imag__(x), sizeof(x))
#define INFINITE(z) (__builtin_isinf(__real__(z)) || __builtin_isinf(__imag__(z)))

static const double _Complex quotient = (1 + 2.0i) / (3 - 4.0i), mixed = 2 / (1 + 1.0i) - 1.5 * ~1.0i;
static float _Complex listed[] = {{1, 2}, 3, 4.0fi, {}};
static _Complex int whole = (7 + 9i) * (2 - 1i) / (1 + 1i);
static double part = __imag__(3 + 4.0i);
static int truths[] = {1.0i == 1.0i, 1.0i != 0, !0.0i, (_Bool)1.0i, 2 + 0.0i == 2};
static double _Complex recovered = __builtin_complex(__builtin_inf(), __builtin_nan("")) * (2 + 1.0i);

struct mixture {
  char tag;
  float _Complex value;
};

static float _Complex twice(float _Complex z) { return z + z; }
static long double _Complex square(long double _Complex z) { return z * z; }
static _Complex char conjugate(_Complex char z) { return ~z; }
static struct mixture turn(struct mixture m) { return m.value *= 1.0fi, m; }
static double _Complex sum(int count, ...) {
  va_list list;
  va_start(list, count);
  double _Complex total = va_arg(list, float _Complex);
  while (count--) total += va_arg(list, double _Complex);
  va_end(list);
  return total;
}

int main(int argc, char** argv) {
  double _Complex a = argc + 2.0i, b = 3 - 4.0i;
  _Complex long n = 7 + 9i * argc;
  SHOW(quotient);
  SHOW(mixed);
  for (int i = 0; i < 4; ++i) SHOW(listed[i]);
  SHOW(whole);
  printf("%g %d %d %d %d %d\n", part, truths[0], truths[1], truths[2], truths[3], truths[4]);
  SHOW(a * b);
  SHOW(a / b);
  SHOW(2 - a);
  SHOW(5 / a);
  SHOW(-a / 2);
  SHOW(n * n / (2 - 1i));
  SHOW(n + 0.5f);
  SHOW(argc ? 1 : a);
  SHOW((float _Complex)n);
  SHOW(twice(a));
  SHOW(square(b));
  SHOW(conjugate(n));
  SHOW(turn((struct mixture){'a', a}).value);
  SHOW(sum(5, 1.0fi, a, b, a, b, a));
  printf("%d %d %d %d %g\n", a == b, a != 1, !a, a && n, (double)b);

  __real__ a = 10;
  __imag__ a += 5;
  a++;
  SHOW(a);
  double real = 2;
  real *= a;
  SHOW(real);

  // A real operand brings no zero with it.
  double _Complex negative_zero = __builtin_complex(1.0, -0.0 * argc);
  SHOW(negative_zero + 1);
  double _Complex infinite = __builtin_complex(__builtin_inf() * argc, __builtin_nan(""));
  printf("%d %d %d\n", INFINITE(infinite * b), INFINITE(b / (a - a)), INFINITE(recovered));
  SHOW(1e300 * a / (1e300 * b));
}

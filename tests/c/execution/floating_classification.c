// The classification and comparison macros of math.h, in each floating type.
#include <float.h>
#include <math.h>
#include <stdio.h>

static const char* class_name(int class) {
  switch (class) {
  case FP_NAN: return "nan";
  case FP_INFINITE: return "infinite";
  case FP_ZERO: return "zero";
  case FP_SUBNORMAL: return "subnormal";
  case FP_NORMAL: return "normal";
  default: return "unknown";
  }
}

#define CLASSIFY(type, smallest_normal, largest)                                                         \
  do {                                                                                                   \
    static volatile type values[] = {0.0, -0.0, smallest_normal / 2, -smallest_normal, largest,          \
                                     INFINITY, -HUGE_VAL, NAN, -NAN};                                    \
    puts(#type);                                                                                         \
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {                                        \
      type x = values[i];                                                                                \
      printf("  %-9s nan %d inf %d finite %d normal %d sign %d compared %d%d%d%d%d%d\n",                 \
             class_name(fpclassify(x)), !!isnan(x), !!isinf(x), !!isfinite(x), !!isnormal(x),            \
             !!signbit(x), isless(x, 0), islessequal(x, 0.0f), isgreater(x, 0.0), isgreaterequal(x, 0),  \
             islessgreater(x, 0.0L), isunordered(1.0, x));                                               \
    }                                                                                                    \
  } while (0)

int main(void) {
  CLASSIFY(float, FLT_MIN, FLT_MAX);
  CLASSIFY(double, DBL_MIN, DBL_MAX);
  CLASSIFY(long double, LDBL_MIN, LDBL_MAX);

  double once = 1;
  int class = fpclassify(once++);
  int finite = !!isfinite(once++);
  printf("%s %d %g\n", class_name(class), finite, once);

  volatile double negative = -2.5;
  printf("%d %d\n", __builtin_isinf_sign(negative * HUGE_VAL), __builtin_isinf_sign(HUGE_VALF));
  printf("%g %g %g\n", __builtin_fabs(negative), __builtin_copysignf(3, negative), __builtin_sqrt(once * 3));
  printf("%g %g %g %g %g\n", floor(negative), round(negative), rint(negative), fmod(negative, 2),
         fmax(negative, NAN));
}

// Conversions among floating and integer types round once, and NaN and signed zero survive every operator.
#include <stdint.h>
#include <stdio.h>

static void integers_to_floating(void) {
  volatile uint64_t top = UINT64_MAX;
  // Going through double first would round this one down.
  volatile uint64_t past_half = 0x8000008000000001;
  volatile uint32_t word = 0xffffffff;
  volatile int odd = 16777217;
  volatile signed char small = -128;
  printf("%a %a %La\n", (float)top, (double)top, (long double)top);
  printf("%a %a\n", (float)past_half, (float)0x8000008000000001u);
  printf("%.1f %.1f %.1f\n", (double)word, (float)odd, (float)small);
  printf("%d %d\n", odd == 16777216.0f, odd == 16777216.0);
}

static void floating_to_integers(void) {
  volatile double huge = 1.8e19, negative = -2.99, fraction = -0.9;
  volatile float large = 4e9f;
  printf("%lu %u %ld\n", (uint64_t)huge, (unsigned)large, (long)large);
  printf("%d %d %u %d\n", (int)negative, (signed char)negative, (unsigned)fraction, (_Bool)fraction);
}

static void special_values(void) {
  volatile double zero = 0.0;
  double nan = __builtin_nan(""), minus_zero = -zero;
  printf("%d %d %d %d %d %d\n", nan == nan, nan != nan, nan < 1, nan <= 1, nan > 1, nan >= 1);
  printf("%d %d %d %d %d\n", !nan, (_Bool)nan, nan ? 1 : 0, nan && 1, !(nan < 1));
  printf("%g %g %g %g\n", minus_zero, 0 - zero, minus_zero + 0, minus_zero * 3);
  printf("%d %d %d\n", !minus_zero, (_Bool)minus_zero, minus_zero == 0);
}

static void precision(void) {
  volatile float tenth = 0.1f;
  volatile double third = 1.0 / 3;
  printf("%a %a %a\n", tenth * 3, tenth * 3.0, (float)third);
  printf("%d %d\n", tenth == 0.1, tenth == (float)0.1);
  printf("%zu %zu %zu\n", sizeof(tenth + 1L), sizeof(tenth + 1.0), sizeof(1 ? tenth : 1.0L));
}

int main(void) {
  integers_to_floating();
  floating_to_integers();
  special_values();
  precision();
}

// _Float16, __bf16 and __float128.
#include <stdio.h>
#include <string.h>

#ifdef __aarch64__
typedef long double quad;
#else
typedef __float128 quad;
#endif

static _Float16 halves[] = {1.5f16, 65504, 0.1};
static __bf16 brains[] = {3.140625f, -2};
static quad third = (quad)1 / 3;

static _Float16 mean(_Float16 a, _Float16 b) { return (a + b) / 2; }
static quad cube(quad x) { return x * x * x; }

static void show(quad value) {
  unsigned long words[2];
  memcpy(words, &value, sizeof words);
  printf("%016lx%016lx\n", words[1], words[0]);
}

int main(int argc, char** argv) {
  _Float16 h = halves[2] * argc;
  h += halves[0];
  h++;
  printf("%g %g %d\n", (double)h, (double)mean(halves[1], halves[1]), h > 2);
  printf("%g %g\n", (float)brains[0], (float)brains[argc]);
  printf("%zu %zu %zu\n", sizeof(h + 1), sizeof(h + 1.0f), sizeof(third + 1.0));
  _Float16 _Complex z = h + 2.0f16i;
  z *= z;
  printf("%g %g\n", (double)__real__ z, (double)__imag__ z);
  show(third);
  show(cube(third + argc));
  show(-third * 1.0L);
  printf("%d %ld %.17g\n", third < 0.34, (long)(third * 3e18), (double)third);
}

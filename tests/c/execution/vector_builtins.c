// Shuffles, conversions, and the elementwise and reducing builtins.
#include <stdio.h>

typedef int Ints __attribute__((vector_size(16)));
typedef unsigned char Bytes __attribute__((vector_size(4)));
typedef float Floats __attribute__((vector_size(16)));
typedef double Doubles __attribute__((vector_size(32)));

#define LANES(call)                                                                             \
  do {                                                                                          \
    const __auto_type lanes = __builtin_##call;                                                 \
    printf("%s:", #call);                                                                       \
    for (unsigned i = 0; i < sizeof lanes / sizeof lanes[0]; ++i) printf(" %g", (double)lanes[i]); \
    puts("");                                                                                   \
  } while (0)
#define ONE(call) printf("%s: %g\n", #call, (double)__builtin_##call)

Ints a = {1, -2, 300, 2147483647}, b = {5, 6, -7, 8};
Bytes c = {1, 200, 0, 255}, d = {100, 100, 9, 3};
Floats e = {2.5, -1.5, 16, 0.25};

int main(void) {
  LANES(shufflevector(a, b, 7, 0));
  LANES(shufflevector(c, d, 0, 4, 1, 5, 2, 6, 3, 7));
  LANES(shufflevector(e, b));
  LANES(convertvector(a, Bytes));
  LANES(convertvector(c, Floats));
  LANES(convertvector(e, Ints));
  LANES(convertvector(e, Doubles));
  LANES(elementwise_abs(a));
  LANES(elementwise_max(a, b));
  LANES(elementwise_min(c, d));
  LANES(elementwise_add_sat(a, b));
  LANES(elementwise_sub_sat(c, d));
  LANES(elementwise_popcount(a));
  LANES(elementwise_clzg(c, d));
  LANES(elementwise_fshl(c, d, d));
  LANES(elementwise_roundeven(e));
  LANES(elementwise_sqrt(__builtin_elementwise_abs(e)));
  LANES(elementwise_fma(e, e, e));
  ONE(elementwise_max(e[0], e[1]));
  ONE(reduce_add(c));
  ONE(reduce_mul(b));
  ONE(reduce_xor(b));
  ONE(reduce_max(c));
  ONE(reduce_min(a));
  ONE(reduce_minimum(e));
}

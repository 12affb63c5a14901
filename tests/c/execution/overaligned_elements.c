// A typedef's alignment holds for what a pointer points to, but not for the elements after that.
#include <stdio.h>

typedef float __attribute__((aligned(16))) aligned_float;

__attribute__((noinline)) void scale(aligned_float* values) {
  for (int i = 1; i < 65; i++) values[i] = values[i] * 2 + 1;
}

int main(void) {
  static float values[80] __attribute__((aligned(16))) = {5, 6, 7};
  scale((aligned_float*)values);
  printf("%g %g %g %g\n", values[0], values[1], values[64], values[65]);
}

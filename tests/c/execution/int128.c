// 128-bit integers in arithmetic, conversions, static data, bit-fields, switches and calls.
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

typedef unsigned __int128 u128;
#define SHOW(x) show(#x, x)

static void show(const char* text, u128 value) {
  printf("%s = %016lx %016lx\n", text, (uint64_t)(value >> 64), (uint64_t)value);
}

static const __int128_t folded = ((__int128)1 << 100) / -7;
static struct {
  char before;
  __uint128_t value;
  __int128 bits : 70;
} record = {1, ~(u128)0 / 3, -5};

// One register is left for `value`, which must not be split between it and the stack.
static __int128 crowded(int a, int b, int c, int d, int e, __int128 value, int f) {
  return value + a + b + c + d + e + f;
}

static __int128 sum(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  __int128 total = 0;
  while (count--) total += va_arg(arguments, __int128);
  va_end(arguments);
  return total;
}

static int classify(__int128 value) {
  switch (value) {
  case 1: return 1;
  case ((__int128)1 << 64) + 1: return 2;
  default: return 0;
  }
}

int main(void) {
  volatile uint64_t top = UINT64_MAX;
  volatile int shift = 70;
  volatile __int128 big = (__int128)0x123456789abcdef << 64 | 0xfedcba9876543210, minus = -3;
  SHOW((u128)top * top);
  SHOW((u128)top + 1);
  SHOW(minus * top);
  SHOW(big / minus);
  SHOW(-big % 1000000007);
  SHOW((u128)minus / big);
  SHOW((u128)minus % big);
  SHOW(-big >> shift);
  SHOW((u128)big << shift);
  SHOW(-shift);
  SHOW(folded);
  SHOW(record.value++);
  SHOW(record.bits *= (__int128)1 << 65);
  volatile double real = -1e30;
  SHOW((__int128)real);
  SHOW((u128)(float)-real);
  printf("%a %a %La\n", (double)big, (float)(u128)minus, (long double)-big);
  printf("%d %d %d %d\n", minus < top, (u128)minus < top, (_Bool)((u128)1 << shift), (short)big);
  printf("%zu %zu %d %d\n", sizeof record, _Alignof(u128), classify((u128)top + 2), classify(1));
  __typeof__(crowded)* volatile call = crowded;
  SHOW(call(1, 2, 3, 4, 5, big, 6));
  SHOW(sum(4, big, minus, big, minus));
}

// Bit counts, byte swaps and overflow checks, both folded and at run time.
#include <limits.h>
#include <stdio.h>

#define BITS(builtin, argument)                                                       \
  do {                                                                                \
    static const unsigned long folded = __builtin_##builtin(argument);                \
    volatile __typeof__(argument) opaque = argument;                                  \
    printf("%s(%s) = %lx %lx\n", #builtin, #argument, folded,                         \
           (unsigned long)__builtin_##builtin(opaque));                               \
  } while (0)

#define OVERFLOW(operation, a, b, type)                                               \
  do {                                                                                \
    volatile __typeof__(a) left = a;                                                  \
    type result;                                                                      \
    int overflowed = __builtin_##operation##_overflow(left, b, &result);              \
    printf("%s(%s, %s) as %s = %lld, overflow %d\n", #operation, #a, #b, #type,       \
           (long long)result, overflowed);                                            \
  } while (0)

int main(void) {
  BITS(clz, 1);
  BITS(clz, (char)1);
  BITS(clzl, 0x100000000);
  BITS(clzll, -1);
  BITS(ctz, 0x80000000);
  BITS(ctzll, 1LL << 50);
  BITS(popcount, -1L);
  BITS(popcountl, -1);
  BITS(parity, 7);
  BITS(parityll, 0x100000001);
  BITS(ffs, 0);
  BITS(ffsl, 1L << 40);
  BITS(clrsb, -1);
  BITS(clrsbl, 255);
  BITS(bswap16, 0x12345);
  BITS(bswap32, 0x010203f4);
  BITS(bswap64, 0x0102030405060708);

  OVERFLOW(add, INT_MAX, 1, int);
  OVERFLOW(add, INT_MAX, 1, unsigned);
  OVERFLOW(add, -1, 1u, unsigned);
  OVERFLOW(add, 100, 28, signed char);
  OVERFLOW(add, ULONG_MAX, LONG_MIN, long);
  OVERFLOW(sub, 0u, 1u, unsigned);
  OVERFLOW(sub, 0u, 1u, int);
  OVERFLOW(sub, 0, LONG_MIN, unsigned long);
  OVERFLOW(mul, -1, LONG_MIN, long);
  OVERFLOW(mul, -2, 3ul, long);
  OVERFLOW(mul, 1ul << 32, 1ul << 32, unsigned long);
  OVERFLOW(mul, (short)300, (short)200, unsigned short);
  OVERFLOW(sadd, INT_MIN, -1, int);
  OVERFLOW(usubl, 1, 2, unsigned long);
  OVERFLOW(smulll, 3037000499, 3037000499, long long);
}

// Rotations, generic bit counts, carries and alignment, both folded and at run time.
#include <limits.h>
#include <stdckdint.h>
#include <stdio.h>

#define SHOW(builtin, type, first, ...)                                                  \
  do {                                                                                   \
    static const unsigned long folded = __builtin_##builtin((type)first, ##__VA_ARGS__); \
    volatile type opaque = first;                                                        \
    printf("%s(%s) = %lx %lx\n", #builtin, #first, folded,                               \
           (unsigned long)__builtin_##builtin(opaque, ##__VA_ARGS__));                   \
  } while (0)

int main(void) {
  SHOW(rotateleft8, unsigned char, 0x96, 11);
  SHOW(rotateright16, unsigned short, 0x1234, 4);
  SHOW(rotateleft32, unsigned, 0x80000001, 0);
  SHOW(rotateright64, unsigned long, 0x0123456789abcdef, 68);
  SHOW(bitreverse8, unsigned char, 0x13);
  SHOW(bitreverse64, unsigned long, 0xf1);
  SHOW(bswapg, unsigned char, 0x12);
  SHOW(bswapg, int, 0x12345680);
  SHOW(clzs, unsigned short, 0x100);
  SHOW(clzg, unsigned char, 3);
  SHOW(clzg, unsigned __int128, 1, -1);
  SHOW(clzg, unsigned, 0, -7);
  SHOW(ctzg, unsigned _BitInt(7), 0, 7);
  SHOW(ctzg, unsigned long, 1ul << 40, 64);
  SHOW(popcountg, unsigned _BitInt(3), 7);
  SHOW(popcountg, unsigned __int128, -1);
  SHOW(align_up, int, 33, 16);
  SHOW(align_up, long, -33, 16);
  SHOW(align_down, unsigned char, 255, 8);
  SHOW(is_aligned, long, 96, 32);
  SHOW(is_aligned, long, 96, 64);

  _Alignas(64) char block[128];
  printf("%td %td\n", __builtin_align_up(block + 1, 32) - block, __builtin_align_down(block + 70, 64) - block);

  unsigned long carry;
  unsigned long low = __builtin_addcl(ULONG_MAX, 0, 1, &carry);
  printf("%lx %lx\n", low, carry);
  unsigned char borrow;
  unsigned char difference = __builtin_subcb(5, 5, 1, &borrow);
  printf("%x %x\n", difference, borrow);

  short narrow;
  int overflowed = ckd_mul(&narrow, 300, 300ul);
  printf("%d %d\n", overflowed, narrow);
  _BitInt(100) wide;
  overflowed = __builtin_mul_overflow(LONG_MIN, 1l << 35, &wide);
  printf("%d %ld\n", overflowed, (long)(wide >> 64));
}

// Queens on bit masks, a bit sieve, a bitwise CRC and packed bit-fields.
#include "random.h"

#include <stdio.h>

enum { QUEENS = 13, SIEVE_LIMIT = 60000000, BLENDS = 10000000 };

struct pixel {
  unsigned red : 5, green : 6, blue : 5;
};

static long place_queens(unsigned columns, unsigned rising, unsigned falling) {
  const unsigned board = (1u << QUEENS) - 1;
  long solutions = columns == board;
  for (unsigned open = board & ~(columns | rising | falling); open; open &= open - 1) {
    unsigned queen = open & -open;
    solutions += place_queens(columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
  }
  return solutions;
}

static int count_primes(void) {
  static uint64_t composite[SIEVE_LIMIT / 128 + 1];
  int count = 1;
  for (long odd = 3; odd < SIEVE_LIMIT; odd += 2) {
    if (composite[odd / 128] >> (odd / 2 % 64) & 1) continue;
    count++;
    for (long multiple = odd * odd; multiple < SIEVE_LIMIT; multiple += 2 * odd)
      composite[multiple / 128] |= 1ul << (multiple / 2 % 64);
  }
  return count;
}

static uint32_t add_to_crc(uint32_t crc, struct pixel pixel) {
  crc ^= pixel.blue << 11 | pixel.green << 5 | pixel.red;
  for (int bit = 0; bit < 16; bit++) crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
  return crc;
}

static uint32_t blend_pixels(void) {
  static struct pixel canvas[4096];
  uint32_t crc = ~0u;
  for (int i = 0; i < BLENDS; i++) {
    uint32_t noise = next_random();
    struct pixel* pixel = &canvas[noise >> 20];
    pixel->red += noise & 7;
    pixel->green ^= pixel->red << 1;
    pixel->blue = (pixel->blue + pixel->green) / 2;
    crc = add_to_crc(crc, *pixel);
  }
  return crc;
}

int main(void) { printf("%ld %d %x\n", place_queens(0, 0, 0), count_primes(), blend_pixels()); }

// A seeded xorshift generator, so that every compiler's build of a program does the same work.
#pragma once

#include <stdint.h>

static inline uint32_t next_random(void) {
  static uint64_t state = 0x2545f4914f6cdd1d;
  state ^= state << 13;
  state ^= state >> 7;
  state ^= state << 17;
  return (uint32_t)(state >> 32);
}

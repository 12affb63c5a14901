// LZ77 with hash chains, there and back: byte loops and unpredictable branches.
#include "random.h"

#include <stdio.h>
#include <string.h>

enum { SIZE = 1 << 20, ROUNDS = 14, WINDOW = 1 << 16, BUCKETS = 1 << 14, ATTEMPTS = 16 };
// A byte below MATCH is a literal; any other holds a length and is followed by a 16-bit distance.
enum { MATCH = 128, SHORTEST = 4, LONGEST = 127 };

struct match {
  int length, distance;
};

static uint8_t text[SIZE + LONGEST], packed[SIZE], unpacked[SIZE + LONGEST];
static int newest[BUCKETS], older[WINDOW];

static void invent_text(void) {
  for (int at = 0; at < SIZE; text[at++] = ' ') {
    uint32_t vocabulary = next_random() % 3000 + 1;
    for (uint32_t word = (next_random() % vocabulary + 1) * 2654435761u; word; word /= 26)
      text[at++] = 'a' + word % 26;
  }
}

static int* bucket(int at) {
  uint32_t prefix;
  memcpy(&prefix, text + at, sizeof prefix);
  return &newest[(prefix * 2654435761u >> 16) % BUCKETS];
}

static struct match longest_match(int at) {
  struct match best = {0, 0};
  int candidate = *bucket(at);
  for (int attempt = 0; attempt < ATTEMPTS && candidate && at - candidate < WINDOW; attempt++) {
    int length = 0;
    while (length < LONGEST && text[candidate + length] == text[at + length]) length++;
    if (length > best.length) best = (struct match){length, at - candidate};
    candidate = older[candidate % WINDOW];
  }
  return best;
}

static int compress(void) {
  uint8_t* out = packed;
  memset(newest, 0, sizeof newest);
  for (int at = 0; at < SIZE;) {
    struct match match = longest_match(at);
    if (match.length < SHORTEST) {
      match.length = 1;
      *out++ = text[at];
    } else {
      *out++ = MATCH + match.length;
      *out++ = match.distance & 255;
      *out++ = match.distance >> 8;
    }
    for (; match.length-- && at < SIZE; at++) {
      older[at % WINDOW] = *bucket(at);
      *bucket(at) = at;
    }
  }
  return out - packed;
}

static void decompress(int size) {
  uint8_t* out = unpacked;
  for (const uint8_t* in = packed; in < packed + size;) {
    if (*in < MATCH) {
      *out++ = *in++;
      continue;
    }
    const uint8_t* from = out - (in[1] | in[2] << 8);
    for (int length = in[0] - MATCH; length; length--) *out++ = *from++;
    in += 3;
  }
}

int main(void) {
  uint64_t checksum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    invent_text();
    int size = compress();
    decompress(size);
    if (memcmp(text, unpacked, SIZE)) return 1;
    for (int i = 0; i < size; i++) checksum = checksum * 33 + packed[i];
  }
  printf("%lx\n", checksum);
}

// Compound assignment and increments compute in the common type, narrow back and evaluate the target once.
#include <stdio.h>

#define APPLY(type, start, operation)                                                       \
  do {                                                                                      \
    type x = start;                                                                         \
    long double result = (operation);                                                       \
    printf("%s x = %s; %s gives %.20Lg, leaves %.20Lg\n", #type, #start, #operation, result, \
           (long double)x);                                                                 \
  } while (0)

static int cells[3] = {10, 20, 30};
static int calls;

static int* next_cell(void) { return &cells[calls++]; }

int main(void) {
  APPLY(unsigned char, 200, x += 100);
  APPLY(unsigned char, 200, x /= -2);
  APPLY(unsigned char, 200, x %= 300);
  APPLY(unsigned char, 129, x <<= 9);
  APPLY(signed char, -100, x /= 3u);
  APPLY(signed char, -100, x >>= 2u);
  APPLY(signed char, 127, ++x);
  APPLY(signed char, -128, x--);
  APPLY(short, 30000, x *= 3);
  APPLY(short, 1, x = 0x18000);
  APPLY(unsigned short, 0, --x);
  APPLY(int, 7, x *= 1.5);
  APPLY(int, -1, x += 0.5f);
  APPLY(int, 16777217, x += 0.0f);
  APPLY(int, -8, x /= 2u);
  APPLY(int, 5, x += 1L << 32);
  APPLY(int, -8, x >>= 1ul);
  APPLY(unsigned, 8, x /= -2L);
  APPLY(unsigned, 3, x -= 4);
  APPLY(long, -1, x &= ~1u);
  APPLY(long, 0, x |= -2);
  APPLY(unsigned long, 1, x ^= (char)0x80);
  APPLY(unsigned long, -1, x /= 2.0L);
  APPLY(_Bool, 0, x += 2);
  APPLY(_Bool, 1, x &= 2);
  APPLY(_Bool, 1, x *= 0.25);
  APPLY(_Bool, 1, x++);
  APPLY(_Bool, 0, --x);
  APPLY(_Bool, 1, --x);
  APPLY(float, 1, x /= 3);
  APPLY(float, 16777216, x += 1.0000001);
  APPLY(float, 16777216, ++x);
  APPLY(double, 0.5, x--);
  APPLY(long double, 0.25, ++x);

  *next_cell() += 1;
  (*next_cell())++;
  --*next_cell();
  printf("%d %d %d after %d calls\n", cells[0], cells[1], cells[2], calls);
}

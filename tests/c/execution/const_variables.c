// A const variable stands in for a constant where one is needed, and changes nothing where none is.
#include <stdio.h>

#pragma weak absent
void absent(void);

const int table[4] = {3, 1};
const struct { int first, second; signed narrow : 3; char text[4]; } settings = {7, .narrow = -3, "ab"};
int omitted = table[3] + settings.second, narrow = settings.narrow, letter = settings.text[1];
int place;

#define STEP(x) table[(x) & 3]
#define EIGHT(x) STEP(STEP(STEP(STEP(STEP(STEP(STEP(STEP(x))))))))

static int abs(int n) { return 100 + n; }

int main(void) {
  printf("%d %d %c\n", omitted, narrow, letter);

  const int size = 3;
  int varying[size][size], index = 0;
  int bytes = sizeof varying[index++];
  static int lasting[size];
  int filled[size] = {1, 2};
  struct { char name[size]; } member;
  printf("%d %d %zu %d %zu\n", bytes, index, sizeof lasting, filled[1] + filled[2], sizeof member);

  const int hashed = EIGHT(EIGHT(EIGHT(EIGHT(EIGHT(EIGHT(index))))));
  const double address = (double)(long)&place * 2;
  const _Bool is_present = absent != 0;
  printf("%d %d %d %d\n", hashed, address > 1, is_present, __builtin_abs(-index) + abs(0));
}

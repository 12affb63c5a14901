// Case labels convert to the promoted operand, may cover ranges and may sit anywhere inside the body.
#include <limits.h>
#include <stdio.h>

static void interleaved_with_loop(int count) {
  int rounds = (count + 2) / 3;
  switch (count % 3) {
    do {
    case 0: putchar('a');
    case 2: putchar('b');
    case 1: putchar('c');
    } while (--rounds);
  }
  putchar('\n');
}

static int wide(long value) {
  switch (value) {
  case 1: return 1;
  case 0x100000001: return 2;
  case LONG_MIN: return 3;
  case -1: return 4;
  case 0xffffffff: return 5;
  case 1L << 40 ... 1L << 50: return 6;
  }
  return 0;
}

static int ranges(unsigned value) {
  switch (value) {
  case '0' ... '9': return 1;
  default: return 0;
  case 0x7ffffff0 ... 0x80000010: return 2;
  case -1: return 3;
  case 5 ... 5: return 4;
  }
}

static int promoted(signed char value) {
  switch (value) {
  case 200: return 1;
  case -56: return 2;
  case -5 ... 5: return 3;
  }
  return 0;
}

static int buried(int value) {
  int result = 0;
  switch (value) {
    int skipped = 99;
  case 0:
    if (result) {
    case 1: result += 1;
    } else {
    default: result += 10;
    }
    switch (value) case 1: result += 100;
    while (0) {
    case 2:
      skipped = 1000;
      result += skipped;
      break;
    }
    result += 10000;
  case 3:
  }
  return result;
}

int main(void) {
  for (int count = 4; count <= 6; count++) interleaved_with_loop(count);
  long longs[] = {1, 0x100000001, LONG_MIN, -1, 0xffffffff, 1L << 45, (1L << 50) + 1, 0};
  for (int i = 0; i < 8; i++) printf("%d%c", wide(longs[i]), i < 7 ? ' ' : '\n');
  unsigned words[] = {'/', '0', '9', ':', 0x80000000, 0x80000011, UINT_MAX, 5};
  for (int i = 0; i < 8; i++) printf("%d%c", ranges(words[i]), i < 7 ? ' ' : '\n');
  printf("%d %d %d\n", promoted(200), promoted(-5), promoted(6));
  for (int i = 0; i < 5; i++) printf("%d\n", buried(i));

  int evaluated = 0;
  switch (evaluated++) {}
  for (int i = 0; i < 4; i++) {
    switch (i) {
    case 1: continue;
    case 2: break;
    default: evaluated += 10;
    }
    evaluated += 100;
  }
  switch (2) {
  case 1: evaluated = 0;
  case 2: evaluated += 1000;
  }
  printf("%d\n", evaluated);
}

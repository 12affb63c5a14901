// Bit-fields wrap, extend and promote by their width, and a store leaves the neighbours alone.
#include <stdio.h>

enum mode { OFF, SLOW, FAST, TURBO };

struct fields {
  int plain : 3;
  signed single : 1;
  unsigned small : 5;
  _Bool flag : 1;
  enum mode mode : 2;
  unsigned full : 32;
  long wide : 40;
  unsigned long narrow_long : 7;
  char neighbour;
};

struct __attribute__((packed)) straddling {
  unsigned char head : 3;
  long body : 63;
  unsigned char tail : 6;
};

static void print(struct fields f) {
  printf("%d %d %d %d %d %u %ld %d %c\n", f.plain, f.single, f.small, f.flag, f.mode, f.full, (long)f.wide,
         (int)f.narrow_long, f.neighbour);
}

int main(void) {
  volatile int thirteen = 13;
  static struct fields fixed = {-4, -1, 31, 2, TURBO, -1, -(1L << 39), 127, 'n'};
  struct fields f = {thirteen, thirteen, thirteen, thirteen - 1, FAST, thirteen, -thirteen, thirteen, 'm'};
  print(fixed);
  print(f);

  printf("%d %d %d %d\n", f.small - 14 < 0, f.full - 14 < 0, f.narrow_long - 14 < 0, -f.flag);
  printf("%d %d %zu\n", ~f.small, f.small / -2, sizeof(+f.narrow_long));

  // The value of an assignment is what the field holds afterwards.
  printf("%d\n", f.plain = 12);
  printf("%d\n", f.small = 100);
  printf("%d\n", f.small -= 5);
  printf("%d\n", f.small++);
  printf("%d\n", --f.plain);
  printf("%d\n", f.flag = 0.5);
  printf("%ld\n", (long)(f.wide = 0xff80000000L));
  f.small = 20;
  printf("%d\n", f.small /= -3);
  printf("%d\n", f.plain *= 0.7);
  f.narrow_long <<= 4;
  f.mode ^= SLOW;
  f.full = f.plain = -2;
  print(f);

  struct straddling s = {5, -thirteen, 42};
  s.body *= 1L << 57;
  s.head++;
  printf("%zu %d %ld %d\n", sizeof s, s.head, (long)s.body, s.tail);
}

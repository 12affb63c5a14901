// FLAGS: -std=c23
// _BitInt: sizes, conversions without promotion, constants, bit-fields, and widths beyond any register.
#include <stdarg.h>
#include <stdio.h>

typedef unsigned _BitInt(200) huge;
#define KIND(x) _Generic(x, _BitInt(2): "2", _BitInt(7): "7", unsigned _BitInt(7): "u7", _BitInt(40): "40", \
                         int: "int", unsigned: "unsigned", long: "long", default: "other")

static void show(huge value) {
  for (int shift = 192; shift >= 0; shift -= 64) printf("%016lx", (unsigned long)(value >> shift));
  puts("");
}

static huge table[] = {0x123456789abcdef0fedcba9876543210ffeeddccbbaa99uwb, -1, 3wb};
static _BitInt(7) smalls[] = {-3, 63, -64};
static struct {
  char tag;
  _BitInt(65) wide;
  _BitInt(9) bits : 5;
  unsigned _BitInt(100) many : 70;
} record = {1, -2, -7, -1};

static _BitInt(100) cube(int pad, _BitInt(100) x) { return x * x * x + pad; }
static huge sum(int count, ...) {
  va_list list;
  va_start(list);
  huge total = va_arg(list, _BitInt(7));
  while (count--) total += va_arg(list, huge);
  va_end(list);
  return total;
}

int main(int argc, char** argv) {
  _BitInt(7) s = -argc;
  unsigned _BitInt(7) u = 127;
  unsigned _BitInt(1) bit = 3;
  printf("%zu %zu %zu %zu %zu\n", sizeof s, sizeof(_BitInt(17)), sizeof(huge), alignof(_BitInt(64)), sizeof table / sizeof *table);
  printf("%s %s %s %s %s %s %s %s\n", KIND(1wb), KIND(63wb), KIND(s + u), KIND(-s), KIND(s + 1), KIND((_BitInt(40))1 + 1u),
         KIND((unsigned _BitInt(32))1 + 1), KIND((_BitInt(64))1 + 1L));
  u += 2uwb;
  printf("%d %d %d %d\n", (int)u, (int)(s >> 3), (int)bit, (int)(smalls[argc] + smalls[2]));
  printf("%ld %d\n", (long)record.wide, (int)++record.bits);
  show(record.many);
  for (int i = 0; i < 3; ++i) show(table[i]);
  show(table[0] * table[argc - 1]);
  show(table[1] / table[0]);
  show(table[1] % 1000000007);
  show(cube(1, -1000000000));
  show(sum(2, s, table[0], table[2]));
  printf("%g\n", (double)table[0]);
  show((huge)(1e50 * argc));
  switch (s) {
  case -1: puts("minus one"); break;
  default: puts("other");
  }
}

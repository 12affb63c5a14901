#include <stdio.h>

typedef unsigned _BitInt(1000) wide;
typedef _BitInt(640) signed_wide;

static void show(wide value) {
  for (int shift = 960; shift >= 0; shift -= 64) printf("%lx ", (unsigned long)(value >> shift));
  puts("");
}

int main(int argc, char** argv) {
  wide power = argc, ones = -(wide)argc;
  for (int i = 0; i < 12; i++) power = power * power * 3 + i;
  show(power);
  show(ones * ones);
  show(argc ? power * ones : power * power);
  signed_wide product = -argc;
  for (int i = 0; i < 9; i++) product *= -1000000000000000003;
  show(product * -7);
}

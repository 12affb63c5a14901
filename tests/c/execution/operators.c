// Precedence, associativity, short circuits and the signed and unsigned form of each operator.
#include <stdio.h>

#define SHOW(...) printf("%s = %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__))

static int note(int value) {
  printf("<%d>", value);
  return value;
}

int main(void) {
  volatile int one = 1, two = 2, seven = 7, minus_seven = -7;
  volatile unsigned high = 0xfffffff9;
  volatile long wide = -0x123456789a;

  SHOW(minus_seven / two);
  SHOW(minus_seven % two);
  SHOW(seven % -two);
  SHOW(minus_seven >> one);
  SHOW(high / two);
  SHOW(high % seven);
  SHOW(high >> one);
  SHOW(high << seven);
  SHOW(high * high);
  SHOW(wide / seven);
  SHOW(wide % 1000);
  SHOW(wide >> 33);
  SHOW(wide & high);
  SHOW(wide & minus_seven);
  SHOW(seven - two - one);
  SHOW(seven * 9 / two % 5);
  SHOW(one << two + one);
  SHOW(seven & two == two);
  SHOW(one | seven ^ two & 3);
  SHOW(seven > two == one);
  SHOW(one < two == two < seven);
  SHOW(one || one && 0);
  SHOW(- -seven - ~two + !!two);
  SHOW(one ? 0 : two ? 5 : 6);
  SHOW(one ? one, two : seven);
  SHOW(sizeof one + one);
  SHOW(sizeof(char) - two);
  SHOW((char)high + one);

  int a = 1, b = 2, c;
  c = a+++b;
  printf("%d %d %d\n", a, b, c);
  a = b += c *= 2;
  printf("%d %d %d\n", a, b, c);

  SHOW(note(0) && note(1));
  SHOW(note(2) && note(3));
  SHOW(note(4) || note(5));
  SHOW(!(note(0) || note(6) && !note(7)) ? note(8) : note(9));
  SHOW((note(1), note(2), note(3)));
  SHOW(note(1) && 0);
  SHOW(0 * note(5));
  SHOW(sizeof note(1));
  one ? (void)note(10) : (void)note(11);
  putchar('\n');
}

// va_arg follows scalars through both register files and onto the stack, with copies and forwarding.
#include <stdarg.h>
#include <stdio.h>

static void print_one(char kind, va_list* arguments) {
  switch (kind) {
  case 'i': printf(" %d", va_arg(*arguments, int)); break;
  case 'l': printf(" %ld", va_arg(*arguments, long)); break;
  case 'd': printf(" %g", va_arg(*arguments, double)); break;
  case 'L': printf(" %Lg", va_arg(*arguments, long double)); break;
  case 's': printf(" %s", va_arg(*arguments, char*)); break;
  }
}

static void print(const char* kinds, ...) {
  va_list arguments;
  va_start(arguments, kinds);
  while (*kinds) print_one(*kinds++, &arguments);
  va_end(arguments);
  putchar('\n');
}

static void after_many_named(int a, int b, int c, int d, int e, int f, int g, double h, long double i, ...) {
  va_list arguments;
  va_start(arguments, i);
  printf("%Lg", a + b + c + d + e + f + g + h + i);
  vprintf(" %d %g %s\n", arguments);
  va_end(arguments);
}

static int next_of_copy(va_list original) {
  struct {
    va_list list;
  } copy;
  va_copy(copy.list, original);
  int value = va_arg(copy.list, int);
  va_end(copy.list);
  return value;
}

static void copy_and_restart(int count, ...) {
  for (int pass = 0; pass < 2; pass++) {
    va_list arguments;
    va_start(arguments, count);
    for (int i = 0; i < count; i += 2) {
      va_arg(arguments, int);
      printf(" %d", next_of_copy(arguments));
      printf("=%d", va_arg(arguments, int));
    }
    va_end(arguments);
    putchar('\n');
  }
}

int main(void) {
  struct {
    int bits : 3;
  } field = {-2};
  print("");
  print("iiiiids", (char)-1, (unsigned char)255, (short)-3, (_Bool)7, field.bits, 1.5f, "array");
  print("iliiiiili", 1, 1L << 40, 3, 4, 5, 6, 7, -(1L << 41), 9);
  print("ddddddddddd", 1., 2., 3., 4., 5., 6., 7., 8., 9., 10.f, 11.);
  print("LidLiiiiiLdL", 1.5L, 2, 3., 4.5L, 5, 6, 7, 8, 9, 10.5L, 11., 12.5L);
  void (*volatile indirect)(const char*, ...) = print;
  indirect("dis", 0.25, 2, "indirect");
  after_many_named(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11.5, "twelve");
  copy_and_restart(8, 1, 2, 3, 4, 5, 6, 7, 8);
}

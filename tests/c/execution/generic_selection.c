// _Generic sees the operand after lvalue conversion, evaluates only the chosen arm and may yield an lvalue.
#include <stddef.h>
#include <stdio.h>

struct left { int value; };
struct right { int value; };
typedef unsigned char byte;

#define KIND(x)                                                                                           \
  printf("%s: %s\n", #x,                                                                                  \
         _Generic((x), default: "other", char: "char", signed char: "signed char", byte: "byte",          \
                  int: "int", long: "long", long long: "long long", unsigned long: "unsigned long",       \
                  char*: "char*", const char*: "const char*", int*: "int*", void*: "void*",               \
                  const void*: "const void*", const volatile int*: "const volatile int*",                 \
                  int(*)[3]: "int(*)[3]", int(*)[4]: "int(*)[4]", int (*)(void): "function pointer",      \
                  struct left: "struct left", struct right: "struct right"))

static int halve_int(int value) { return value / 2; }
static double halve_double(double value) { return value / 2; }
#define HALVE(x) _Generic(x, int: halve_int, double: halve_double)(x)

int main(void) {
  const volatile int qualified = 0;
  const struct { char text[2]; } constant = {"c"};
  int array[3] = {0}, count = 0;
  char letter = 'a';

  KIND(qualified);
  KIND(&qualified);
  KIND((const long)1);
  KIND('a');
  KIND(letter);
  KIND(letter++);
  KIND(+letter);
  KIND((count, letter));
  KIND(letter = 1L);
  KIND((signed char)1);
  KIND((byte)1);
  KIND("text");
  KIND(constant.text);
  KIND(array);
  KIND(&array);
  KIND(main);
  KIND(array - array);
  KIND(sizeof 1);
  KIND(1.0 < 2);
  KIND(1L + 1LL);
  KIND((struct right){1});
  KIND(count ? array : NULL);
  KIND(count ? array : (void*)array);
  KIND(count ? (const char*)0 : (void*)array);
  KIND(count ? (const int*)0 : (volatile int*)0);
  KIND(count ? (int(*)[])0 : (int(*)[4])0);

  _Generic(count++, int: array[1], default: array[count++]) = 5;
  enum { CHOSEN = _Generic(1.0f, float: 3, default: 4) };
  printf("%d %d %c %d %zu\n", count, array[1], letter, CHOSEN, sizeof _Generic(0, int: array));
  printf("%d %g\n", HALVE(7), HALVE(7.0));
}

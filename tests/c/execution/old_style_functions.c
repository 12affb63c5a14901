// Old-style definitions narrow their promoted arguments, and calls without a prototype promote them.
#include <stdio.h>

struct pair {
  int first;
  double second;
};

static double defined_later();
static long prototyped_later();

static int narrowed(letter, count, flag)
  unsigned short count;
  char letter;
  _Bool flag;
{
  return letter + count + flag + sizeof letter;
}

static double single(value) float value; { return value + sizeof value; }

static int adjusted(length, array, function)
  register int length;
  int array[], function();
{
  return function(array[length - 1]);
}

static int negate(int value) { return -value; }
static double aggregate(pair, scale) struct pair pair; short scale; {
  return pair.first * scale + pair.second;
}

// A prototype with the promoted types is compatible with the definition, and converts the arguments.
static double with_prototype(int, double);
static double with_prototype(a, b) char a; float b; { return a * b; }

static int no_parameters() { return 17; }

int main() {
  int numbers[] = {1, 2, 3};
  float quarter = 0.25f;
  char three = 3;
  printf("%d\n", narrowed(0x141, 0x10002, 1));
  printf("%.10f %g\n", single(0.1), single(quarter));
  printf("%d %d\n", adjusted(3, numbers, negate), no_parameters());
  printf("%g %g\n", aggregate((struct pair){4, 0.5}, three), with_prototype(2.9, 5));
  printf("%g %ld\n", defined_later(quarter, three, "text"), prototyped_later(1L << 40, three));

  double (*volatile unprototyped)() = defined_later;
  printf("%g\n", unprototyped(1.5f, (short)2, "A"));
}

static double defined_later(a, b, c) float a; char b, *c; { return a * b + *c; }
static long prototyped_later(long a, int b) { return a + b; }

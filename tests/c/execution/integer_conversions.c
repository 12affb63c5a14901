// Integer promotions, the usual arithmetic conversions and narrowing, on values known only at run time.
#include <limits.h>
#include <stdio.h>

#define TYPE(x)                                                                                  \
  _Generic((x), char: "char", short: "short", int: "int", unsigned: "unsigned", long: "long",    \
           unsigned long: "unsigned long", long long: "long long",                               \
           unsigned long long: "unsigned long long", _Bool: "_Bool", default: "other")
#define SHOW(x) printf("%s = %lld (%s)\n", #x, (long long)(x), TYPE(x))

static signed char narrow_result(int value) { return value; }
static unsigned short narrow_parameter(unsigned short value) { return value; }
static _Bool truth(long value) { return value; }

int main(void) {
  volatile signed char sc = -3;
  volatile unsigned char uc = 250;
  volatile unsigned short us = 65535;
  volatile int i = -1;
  volatile unsigned u = 1;
  volatile long l = -1;
  volatile unsigned long ul = 1;
  volatile long long ll = -2;
  volatile _Bool b = 4;

  SHOW(+sc);
  SHOW(-uc);
  SHOW(~us);
  SHOW(uc + uc);
  SHOW(b + b);
  SHOW(~b);
  SHOW(us > i);
  SHOW(u > i);
  SHOW(u > l);
  SHOW(ul > ll);
  SHOW(i * u);
  SHOW(l * u);
  SHOW(ll + ul);
  SHOW(ll + l);
  SHOW(sc / (u + 1));
  SHOW(uc << ul);
  SHOW(i >> ul);
  SHOW(-u);
  SHOW(b ? i : u);
  SHOW(b ? sc : uc);
  SHOW((long)(unsigned)sc);
  SHOW((unsigned long)(int)(u + INT_MAX));
  SHOW((char)uc);
  SHOW((short)us);
  SHOW((_Bool)(u << 8));
  SHOW(!ul);
  SHOW(narrow_result(0x1280));
  SHOW(narrow_parameter(i));
  SHOW(truth(1L << 40));
}

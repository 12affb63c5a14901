// A number's type follows from its base, suffix and size, and floating literals are rounded correctly.
#include <stdio.h>

#define TYPE(x)                                                                                         \
  _Generic((x), int: "int", unsigned: "unsigned", long: "long", unsigned long: "unsigned long",         \
           long long: "long long", unsigned long long: "unsigned long long", float: "float",            \
           double: "double", long double: "long double")
#define INTEGER(x) printf("%s = %llu (%s)\n", #x, (unsigned long long)(x), TYPE(x))
#define FLOATING(x) printf("%s = %La (%s)\n", #x, (long double)(x), TYPE(x))

int main(void) {
  INTEGER(0);
  INTEGER(2147483647);
  INTEGER(2147483648);
  INTEGER(-2147483648);
  INTEGER(0x7fffffff);
  INTEGER(0x80000000);
  INTEGER(-0x80000000);
  INTEGER(037777777777);
  INTEGER(0X100000000);
  INTEGER(0xFFFFffffFFFFffff);
  INTEGER(0x8000000000000000ll);
  INTEGER(4294967295u);
  INTEGER(4294967296U);
  INTEGER(7lu);
  INTEGER(7uLL);
  INTEGER(7LLu);
  INTEGER(0b101101);
  INTEGER(0B10000000000000000000000000000000);
  INTEGER(0x1e5f);
  INTEGER(000000000000000000000000000017);

  FLOATING(1.);
  FLOATING(.5e+1f);
  FLOATING(09.5);
  FLOATING(08e1);
  FLOATING(0.1F);
  FLOATING(0.1);
  FLOATING(0.1l);
  FLOATING(0x.8p1);
  FLOATING(0xA.Bp-3f);
  FLOATING(0x1P+1023);
  FLOATING(4.9406564584124654e-324);
  FLOATING(1e-45f);
  FLOATING(1e4000L);
  FLOATING(9007199254740993.0);
  FLOATING(9007199254740993.00000000000000000001);
  FLOATING(1.00000005960464477539062500001f);
  FLOATING((float)1.00000005960464477539062500001);
}

// The attributes `overloadable` and `pass_object_size`, and <tgmath.h>, which is built on the first.
#include <stdio.h>
#include <tgmath.h>

#define OVERLOAD __attribute__((overloadable))

const char* name(short) { return "plain"; }
OVERLOAD const char* name(int x);
OVERLOAD const char* name(double x) { return "double"; }
OVERLOAD const char* name(char* x) { return "char*"; }
OVERLOAD const char* name(const char* x) { return "const char*"; }
OVERLOAD const char* name(void* x) { return "void*"; }
OVERLOAD const char* name(int x) { return "int"; }
OVERLOAD static const char* pair(...) { return "any"; }
OVERLOAD static const char* pair(long x, float y) { return "long, float"; }

static size_t room(int before, void* const p __attribute__((pass_object_size(0))), int after) {
  return __builtin_object_size(p, 0) + before + after;
}
static size_t forwarded(char* const p __attribute__((pass_object_size(0)))) { return room(100, p, 0); }

int main(int argc, char** argv) {
  char buffer[12];
  const char* (*plain)(short) = name;
  printf("%s, %s, %s, %s, %s, %s\n", name((short)1), name(1.0f), name(buffer), name((const char*)buffer), name(&argc), plain(1));
  printf("%s, %s\n", pair(1, 2), pair("a"));
  printf("%zu %zu\n", room(0, buffer + 2, 1000), forwarded(buffer));

  printf("%zu %zu %zu %zu %zu\n", sizeof sqrt(1.0f), sizeof sqrt(argc), sizeof pow(2.0f, 1.0L), sizeof exp(I), sizeof fabs(1.0 + I));
  double complex root = sqrt(__builtin_complex(-4.0 * argc, 0.0));
  printf("%g %g %g %g %ld\n", creal(root), cimag(conj(root)), fabs(3 * argc + 4 * I), pow(2, argc + 2), lround(2.5f));
}

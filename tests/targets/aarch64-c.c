// What differs in C on AArch64. `--param aarch64` runs all execution tests there.
// RUN: %clang %aarch64 %s -lm -o %t && %qemu %t | FileCheck %s --match-full-lines
// RUN: %trefoil build %aarch64 -O0 -g %s -lm -o %t && %qemu %t | FileCheck %s --match-full-lines
// RUN: %trefoil build %aarch64 -O2 -static %s -lm -o %t && %qemu %t | FileCheck %s --match-full-lines
// RUN: %trefoil build %aarch64 -fsigned-char %s -lm -o %t && %qemu %t | FileCheck %s --check-prefix=SIGNED

#include <float.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <wchar.h>

#if L'\0' - 1 < 0
#error "wchar_t is unsigned in conditions too"
#endif

struct Gap { char before; int : 0; char after; };
struct Padded { char only; long : 3; };

static _Thread_local int perThread = 7;
static jmp_buf exitPoint;

// The list is a struct, so a callee steps through its own copy.
static int firstOf(va_list list) { return va_arg(list, int); }

static void report(const char *format, ...) {
  va_list list, copy;
  va_start(list, format);
  va_copy(copy, list);
  printf("%d %d: ", firstOf(copy), firstOf(copy));
  vprintf(format, list);
  va_end(copy);
  va_end(list);
}

int main(void) {
  printf("%d %d %d\n", (char)-1, '\377', CHAR_MIN);
  // CHECK: 255 255 0
  // SIGNED: -1 -1 -128
  printf("%d %d %ls\n", (wchar_t)-1 > 0, _Generic(L'x', unsigned: 1, default: 0), L"wide");
  // CHECK-NEXT: 1 1 wide
  volatile long double three = 3;
  printf("%d %.33Lf %.33Lf %.30Lf\n", LDBL_MANT_DIG, 1 / 3.0L, 1 / three, sqrtl(three));
  // CHECK-NEXT: 113 0.333333333333333333333333333333333 0.333333333333333333333333333333333 1.732050807568877293527446341506
  printf("%zu %zu %zu %zu\n", sizeof(struct Gap), sizeof(struct Padded), sizeof(va_list), sizeof(struct stat));
  // CHECK-NEXT: 8 8 32 128
  report("%d %g %Lg %s\n", 1, 2.5, 3.5L, "four");
  // CHECK-NEXT: 1 1: 1 2.5 3.5 four
  if (!setjmp(exitPoint)) longjmp(exitPoint, 1);
  printf("%d\n", perThread);
  // CHECK-NEXT: 7
}

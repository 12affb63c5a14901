// The types that gcc 12 lacks, passed between Trefoil's code and clang's on both targets.
// RUN: %empty
// DEFINE: %{target} =
// DEFINE: %{run} =
// DEFINE: %{both-ways} = \
// DEFINE:   %clang %{target} -O1 -c -DCALLER %s -o caller.o && %clang %{target} -O1 -c %s -o callee.o && \
// DEFINE:   %cc %{target} -DCALLER %s callee.o -o program && %{run} ./program | FileCheck %s && \
// DEFINE:   %cc %{target} -O2 %s caller.o -o program && %{run} ./program | FileCheck %s
// RUN: %{both-ways}
// REDEFINE: %{target} = %aarch64
// REDEFINE: %{run} = %qemu
// RUN: %{both-ways}

#include <stdarg.h>
#include <stdio.h>

typedef _BitInt(7) Tiny;
typedef unsigned _BitInt(37) Odd;
typedef _BitInt(100) Wide;
typedef struct { char tag; Wide wide; } Tagged;
typedef struct { Odd odd; float real; } Mixed;
typedef float Triple __attribute__((ext_vector_type(3)));
typedef struct { __bf16 x, y, z; } Brains;

// The integers before each wide one use up registers, so that it comes to lie on the stack.
Wide addWide(int, Wide, Tiny, Odd, int, Wide, Wide);
Tagged mix(Mixed, Tagged);
Triple scale(Triple, Brains);
Wide addAll(int count, ...);
#ifdef __x86_64__
typedef _BitInt(200) Huge;
Huge negate(int, Huge, int);
#endif

#ifdef CALLER
static void show(Wide value) { printf("%ld %ld\n", (long)(value >> 64), (long)value); }

int main(void) {
  const Wide big = (Wide)-3 * ((Wide)1 << 64) + 5;
  show(addWide(1, big, -60, (Odd)1 << 36, 2, big, 100));
  // CHECK: -6 68719476789
  show(mix((Mixed){9, 2.0f}, (Tagged){1, big}).wide);
  // CHECK-NEXT: -3 17
  const Triple triple = scale((Triple){1, 2, 3}, (Brains){2, 3, 4});
  printf("%g %g %g\n", triple[0], triple[1], triple[2]);
  // CHECK-NEXT: 2 6 12
  show(addAll(5, big, big, big, big, big));
  // CHECK-NEXT: -15 25
#ifdef __x86_64__
  if (negate(1, (Huge)1 << 190, 2) != 3 - ((Huge)1 << 190)) puts("wrong");
#endif
  puts("end");
  // CHECK-NEXT: end
}
#else
Wide addWide(int a, Wide b, Tiny c, Odd d, int e, Wide f, Wide g) { return a + b + c + d + e + f + g; }
Tagged mix(Mixed mixed, Tagged tagged) {
  tagged.wide += mixed.odd + (int)mixed.real + tagged.tag;
  return tagged;
}
Triple scale(Triple triple, Brains by) { return triple * (Triple){by.x, by.y, by.z}; }
Wide addAll(int count, ...) {
  va_list list;
  va_start(list, count);
  Wide sum = 0;
  while (count-- > 0) sum += va_arg(list, Wide);
  va_end(list);
  return sum;
}
#ifdef __x86_64__
Huge negate(int a, Huge b, int c) { return a - b + c; }
#endif
#endif

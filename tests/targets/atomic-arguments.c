// An _Atomic parameter or member travels as the plain type does, which is what gcc does.
// RUN: %empty
// RUN: gcc -c -DCALLER %s -o caller.o && %cc %s caller.o -o program && ./program | FileCheck %s
// RUN: gcc -c %s -o callee.o && %cc -DCALLER %s callee.o -o program && ./program | FileCheck %s
// RUN: aarch64-linux-gnu-gcc -c -DCALLER %s -o caller.o
// RUN: %cc %aarch64 %s caller.o -o program && %qemu ./program | FileCheck %s
// CHECK: 4321

typedef struct { float x, y; } Point;
typedef struct { _Atomic Point point; } Shared;

float digits(_Atomic Point first, Shared second);

#ifdef CALLER
int printf(const char *, ...);

int main(void) {
  Shared shared;
  shared.point = (Point){3, 4};
  printf("%g\n", digits((Point){1, 2}, shared));
}
#else
float digits(_Atomic Point first, Shared second) {
  const Point low = first, high = second.point;
  return low.x + 10 * low.y + 100 * high.x + 1000 * high.y;
}
#endif

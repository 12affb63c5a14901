// FLAGS: -latomic
// The operators on _Atomic objects, and that no update is lost between threads.
#include <pthread.h>
#include <stdio.h>

struct odd {
  char bytes[3];
};
struct large {
  long words[5];
};

static _Atomic int counter = 5;
static _Atomic(double) total;
static _Atomic unsigned long product = 1;
static int cells[100001];
static int* _Atomic cursor = cells;
static _Atomic struct odd odds[2] = {(struct odd){{1, 2, 3}}, (struct odd){{4, 5, 6}}};

static void* work(void* unused) {
  for (int i = 0; i < 50000; ++i) {
    ++counter;
    total += 0.5;
    product *= 3;
    ++(++cursor)[-1]; // Not `cursor++`, which under clang can give both threads one old value.
  }
  return unused;
}

static int bump(_Atomic int value) { return ++value; }

int main(void) {
  pthread_t other;
  pthread_create(&other, 0, work, 0);
  work(0);
  pthread_join(other, 0);
  int visited = 0;
  for (int i = 0; i <= 100000; ++i) visited += cells[i] == 1;
  printf("%d %g %lu %d\n", counter, total, product, visited);

  _Atomic signed char small = 127;
  _Atomic _Bool flag = 0;
  _Atomic float _Complex z = 1;
  _Atomic long double wide = 1.5;
  int before = small++;
  printf("%d %d\n", before, small);
  small = 100;
  printf("%d\n", small >>= 2);
  printf("%d\n", small ^= 5);
  printf("%d\n", small *= 1.5);
  printf("%d\n", flag |= 1);
  z *= 2.0fi;
  wide -= 4;
  float _Complex plain = z;
  printf("%g %Lg %d\n", __imag__ plain, wide, bump(3));

  struct odd second = odds[1];
  odds[0] = second;
  struct odd first = odds[0];
  _Atomic struct large large;
  large = (struct large){{1, 2, 3, 4, 5}};
  struct large read = large;
  printf("%d %ld\n", first.bytes[2], read.words[4]);
  printf("%zu %zu %zu %d\n", sizeof odds, _Alignof(_Atomic struct odd), _Alignof(_Atomic float _Complex),
         _Generic(counter, int: 1, default: 0) + _Generic(&counter, int*: 10, _Atomic int*: 20));
}

// Storage classes in compound literals, which clang does not have yet.
// RUN: %trefoil run -std=c23 -O0 %s | FileCheck %s
// RUN: %trefoil run -std=c23 -O2 %s | FileCheck %s
#include <pthread.h>
#include <stdio.h>

static int count(void) { return ++*&(static int){10}; }
static void* count_here(void*) { return (void*)++*&(static thread_local long){20}; }

int main() {
  count();
  printf("%d\n", count()); // CHECK: 12

  pthread_t other;
  void* theirs;
  count_here(0);
  pthread_create(&other, 0, count_here, 0);
  pthread_join(other, &theirs);
  printf("%ld %ld\n", (long)count_here(0), (long)theirs); // CHECK-NEXT: 22 21

  static int* lasting = (static int[]){1, 2, 3};
  int fixed[(constexpr int){4}] = {(register int){5}};
  printf("%d %zu %d\n", lasting[2], sizeof fixed, fixed[0]); // CHECK-NEXT: 3 16 5
  printf("%lu\n", (unsigned long)&(alignas(256) char){1} % 256); // CHECK-NEXT: {{^0$}}
}

// The ECE467 subset computes in `float`, wraps, reads 010 as ten, and gives `bool` for comparisons.
// RUN: %trefoil run -std=ece467 %s | FileCheck %s
// RUN: %trefoil build -std=ece467 -O0 %s -o %t && %t | FileCheck %s
#include <fcntl.h>
#include <stdio.h>

bool noisy(bool value) {
  printf("evaluated\n");
  return value;
}

bool grows(int n) { return n + 1 > n; }

int main() {
  float y = 0.7;
  printf("%d\n", (int)(y * 10.0)); // CHECK: 7
  printf("%d %d\n", 010, 089);     // CHECK-NEXT: 10 89
  printf("%d\n", O_CREAT);         // CHECK-NEXT: 64
  printf("%d\n", (int)grows(2147483647)); // CHECK-NEXT: 0
  bool either = 1 < 2 || noisy(true);
  bool neither = !either && noisy(true);
  printf("%d %d\n", (int)(either ? neither : true), (int)sizeof(1 < 2)); // CHECK-NEXT: 0 1
  return 0;
}

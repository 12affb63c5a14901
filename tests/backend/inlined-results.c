// A struct that an always_inline function returns in two registers keeps its caller in the baseline generator.
// RUN: %trefoil build -O0 --time %s -o %t 2>&1 | grep 'functions left to LLVM *0$'
// RUN: %t | FileCheck %s
// RUN: %trefoil build -O0 -g %s -o %t && %t | FileCheck %s
#include <stdio.h>

struct value { double number; long tag; };

static inline __attribute__((always_inline)) struct value make(double number) {
  if (number < 0) return (struct value){-number, 1};
  return (struct value){number, 2};
}

static inline __attribute__((always_inline)) struct value add(struct value a, struct value b) {
  if (a.tag == b.tag) return a;
  return make(a.number - 3 * b.number);
}

int main(void) {
  struct value total = make(1);
  for (int i = -2; i < 3; ++i) {
    total = add(total, make(i));
    printf("%g:%ld ", total.number, total.tag);
  }
}
// CHECK: 5:1 5:1 5:2 5:2 5:2

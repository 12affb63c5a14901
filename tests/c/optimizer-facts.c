// The IR carries what C promises, and the options take those promises back.
// RUN: %trefoil show ir -O2 %s | FileCheck %s --check-prefix=IR --implicit-check-not=@unused
// RUN: %trefoil show opt %s | FileCheck %s
// RUN: %trefoil show opt -fno-strict-aliasing -fwrapv -fno-builtin %s | FileCheck %s --check-prefix=OFF
#include <string.h>

static int unused(void) { return 0; }

// IR-LABEL: @types_differ(
// IR: store float {{.*}} !tbaa
// CHECK-LABEL: @types_differ(
// CHECK: ret i32 1
// OFF-LABEL: @types_differ(
// OFF: load i32
int types_differ(int *number, float *real) {
  *number = 1;
  *real = 2;
  return *number;
}

struct pair { int first, second; };
// CHECK-LABEL: @members_differ(
// CHECK: ret i32 1
int members_differ(struct pair *a, struct pair *b) {
  a->first = 1;
  b->second = 2;
  return a->first;
}

// IR-LABEL: @restricted(ptr noalias
// CHECK-LABEL: @restricted(
// CHECK: ret i32 1
int restricted(int *restrict a, int *restrict b, long i) {
  a[i] = 1; // IR: getelementptr inbounds i32
  b[i] = 2;
  return a[i];
}

// IR-LABEL: @grows(
// IR: add nsw
// CHECK-LABEL: @grows(
// CHECK: ret i32 1
// OFF-LABEL: @grows(
// OFF: icmp
int grows(int n) { return n + 1 > n; }

// CHECK-LABEL: @known_length(
// CHECK: ret i64 4
// OFF-LABEL: @known_length(
// OFF: call i64 @strlen
size_t known_length(void) { return strlen("four"); }

// IR-LABEL: @lifetimes(
// IR: lifetime.start.p0(ptr %first)
// IR: lifetime.end.p0(ptr %first)
// IR-NOT: lifetime.start.p0(ptr %skipped)
void use(char *);
void lifetimes(int n) {
  { char first[100]; use(first); }
  switch (n) { char skipped[100]; case 1: use(skipped); }
}

static inline int is_known(int n) { return __builtin_constant_p(n); }
// CHECK-LABEL: @known_after_inlining(
// CHECK: ret i32 10
int known_after_inlining(int n) { return is_known(7) * 10 + is_known(n); }

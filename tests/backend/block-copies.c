// Long copies go to the C library, under every generator.
// RUN: %cc -O2 -c %s -o %t.o && llvm-nm %t.o | FileCheck %s
// RUN: %cc -O0 -c %s -o %t.o && llvm-nm %t.o | FileCheck %s
// RUN: %cc -O0 --backend=llvm -c %s -o %t.o && llvm-nm %t.o | FileCheck %s
// RUN: %cc -O2 --target=aarch64-linux-gnu -c %s -o %t.o && llvm-nm %t.o | FileCheck %s
// CHECK: U memcpy
// CHECK: U memmove
// CHECK: U memset

void copy(char* to, const char* from, unsigned long size) { __builtin_memcpy(to, from, size); }
void move(char* to, const char* from, unsigned long size) { __builtin_memmove(to, from, size); }
void clear(char* to, unsigned long size) { __builtin_memset(to, 0, size); }

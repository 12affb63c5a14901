// The bits that each bit-field occupies, with mixed base types, zero widths, unnamed fields and packing.
#include <stdio.h>

static void print_bytes(const void* object, size_t size) {
  for (size_t i = 0; i < size; i++) printf(" %02x", ((const unsigned char*)object)[i]);
}

// Fills the field named "probe" with ones, both in static data and by a store.
#define LAYOUT(...)                                                                          \
  do {                                                                                       \
    static __VA_ARGS__ initialised = {.probe = -1}, stored;                                  \
    stored.probe = -1;                                                                       \
    printf("%s\n  size %zu, alignment %zu:", #__VA_ARGS__, sizeof stored, __alignof__(stored)); \
    print_bytes(&initialised, sizeof initialised);                                           \
    printf(" /");                                                                            \
    print_bytes(&stored, sizeof stored);                                                     \
    putchar('\n');                                                                           \
  } while (0)
#define PACKED __attribute__((packed))

int main(void) {
  LAYOUT(struct { int a : 3, probe : 7; });
  LAYOUT(struct { int a : 30, probe : 3; });
  LAYOUT(struct { char a : 5, probe : 5; });
  LAYOUT(struct { char a; int probe : 24; });
  LAYOUT(struct { char a; int probe : 25; });
  LAYOUT(struct { int a : 9; char probe; });
  LAYOUT(struct { char a : 3; short b : 9; long probe : 50; });
  LAYOUT(struct { long a : 33; int probe : 31; });
  LAYOUT(struct { char a : 1; unsigned long probe : 64; });
  LAYOUT(struct { _Bool a : 1, probe : 1; });
  LAYOUT(struct { char a : 1; int : 0; char probe : 1; });
  LAYOUT(struct { char a : 1; char : 0; char : 0; char probe : 1; });
  LAYOUT(struct { char probe; long : 0; });
  LAYOUT(struct { char a; long : 12; char probe : 2; });
  LAYOUT(struct { char a; int probe : 4 __attribute__((aligned(8))); });
  LAYOUT(union { char a; int probe : 12; });
  LAYOUT(union { char probe; int : 20; });
  LAYOUT(struct PACKED { char a : 5, probe : 5; });
  LAYOUT(struct PACKED { char a : 7; int probe : 32; });
  LAYOUT(struct PACKED { char a : 3; long probe : 64; });
  LAYOUT(struct PACKED { char a : 1; int : 0; char probe : 1; });
  LAYOUT(struct { char a; int probe : 30 PACKED; });
  LAYOUT(union PACKED { int probe : 17; });
}

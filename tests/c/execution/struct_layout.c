// Padding, _Alignas, and the packed and aligned attributes, in types and in the addresses of real objects.
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define LAYOUT(...)                                                                                 \
  do {                                                                                              \
    typedef __VA_ARGS__ type;                                                                       \
    printf("%s\n  size %zu, alignment %zu, probe at %zu\n", #__VA_ARGS__, sizeof(type), _Alignof(type), \
           offsetof(type, probe));                                                                  \
  } while (0)
#define PACKED __attribute__((packed))
#define ALIGNED(n) __attribute__((aligned(n)))

typedef int loose_int ALIGNED(1);
typedef short strict_short ALIGNED(16);
struct empty {};
struct ALIGNED(64) line {
  char byte;
};

static _Alignas(256) char aligned_global = 1;

// The volatile keeps the optimiser from answering with the declared alignment.
static int misalignment(const void* object, int alignment) {
  volatile uintptr_t address = (uintptr_t)object;
  return address % alignment;
}

int main(void) {
  LAYOUT(struct { char a; double probe; char b; });
  LAYOUT(struct { char a; long double probe; });
  LAYOUT(struct { struct { int a; char b; } inner; char probe; });
  LAYOUT(struct { char a; struct empty b; char probe; });
  LAYOUT(union { char probe[5]; short b; });
  LAYOUT(struct { char a; _Alignas(8) char b, probe; });
  LAYOUT(struct { char a; _Alignas(long) _Alignas(2) _Alignas(0) char probe; });
  LAYOUT(struct { char a; char b ALIGNED(4), probe; });
  LAYOUT(struct { char a; int probe ALIGNED(1); });
  LAYOUT(struct { char a; loose_int probe; });
  LAYOUT(struct { char a; strict_short probe; char b; });
  LAYOUT(struct { char probe; } __attribute__((aligned)));
  LAYOUT(struct { char a; long probe PACKED; short b; });
  LAYOUT(struct PACKED { char a; struct { char b; int c; } probe; });
  LAYOUT(struct PACKED { char a; int probe ALIGNED(2); });
  LAYOUT(struct PACKED { char a; strict_short probe; });
  LAYOUT(struct { char a; long probe; } PACKED ALIGNED(4));

  char before = 0;
  _Alignas(128) char local[3] = {before};
  struct line lines[2] = {{1}, {2}};
  printf("%d %d %d %d\n", misalignment(&aligned_global, 256), misalignment(local, 128),
         misalignment(&lines[1], 64), misalignment(&(struct line){3}, 64));

  // Vector moves that assumed the members' natural alignment would fault here.
  static struct PACKED {
    char tag;
    struct wide { long double a, b; } wide;
    long counts[8];
  } packed;
  packed.wide = (struct wide){1.5, 2.5};
  for (int i = 0; i < 8; i++) packed.counts[i] += i * i;
  struct wide copy = packed.wide;
  printf("%Lg %ld\n", copy.a + copy.b, packed.counts[7]);
}

// Alias information never separates accesses that may overlap: characters, unions, signedness and members.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// Writes through one path, then another, and reads the first again. The call cannot be inlined.
#define OVERLAP(name, first_type, first, second_type, second)               \
  static long name##_body(first_type* a, second_type* b) {                  \
    first = 1;                                                              \
    second = 2;                                                             \
    return first;                                                           \
  }                                                                         \
  static long (*volatile name)(first_type*, second_type*) = name##_body

struct inner { int x, y; };
struct outer { long head; struct inner inner; int array[3]; };
union pun { uint32_t bits; float real; uint16_t halves[2]; struct { short low, high; } parts; };
enum colour { RED, GREEN, BLUE };
typedef short __attribute__((may_alias)) aliasing_short;

OVERLAP(by_char, int, *a, char, b[1]);
OVERLAP(by_signed_char, long, *a, signed char, *b);
OVERLAP(by_uint8, struct inner, a->y, uint8_t, b[4]);
OVERLAP(by_signedness, int, *a, unsigned, *b);
OVERLAP(by_qualifier, int, *a, volatile int, *b);
OVERLAP(by_enum, enum colour, *a, unsigned, *b);
OVERLAP(by_member, struct outer, a->inner.y, int, *b);
OVERLAP(by_inner_struct, struct outer, a->inner.y, struct inner, b->y);
OVERLAP(by_element, struct outer, a->array[2], int, b[1]);
OVERLAP(by_union, union pun, a->bits, union pun, b->real);
OVERLAP(by_union_array, union pun, a->bits, union pun, b->halves[1]);
OVERLAP(by_union_struct, union pun, a->bits, union pun, b->parts.high);
OVERLAP(by_attribute, int, *a, aliasing_short, b[1]);

__attribute__((noinline)) static int by_struct_copy(int* member, struct inner* whole, struct inner source) {
  *member = 1;
  *whole = source;
  return *member;
}

__attribute__((noinline)) static uint64_t by_memcpy(uint64_t* bits, void* same, double real) {
  *bits = 1;
  memcpy(same, &real, sizeof real);
  return *bits;
}

__attribute__((noinline)) static int by_pointer_qualifier(int** a, int* volatile* b, int* old, int* new) {
  *a = old;
  *b = new;
  return **a;
}

int main(void) {
  int number, *pointer;
  long wide;
  struct outer outer;
  union pun pun;
  enum colour colour;
  uint64_t bits;
  printf("%lx\n", by_char(&number, (char*)&number));
  printf("%lx\n", by_signed_char(&wide, (signed char*)&wide));
  printf("%lx\n", by_uint8(&outer.inner, (uint8_t*)&outer.inner));
  printf("%lx\n", by_signedness(&number, (unsigned*)&number));
  printf("%lx\n", by_qualifier(&number, &number));
  printf("%lx\n", by_enum(&colour, &colour));
  printf("%lx\n", by_member(&outer, &outer.inner.y));
  printf("%lx\n", by_inner_struct(&outer, &outer.inner));
  printf("%lx\n", by_element(&outer, outer.array + 1));
  printf("%lx\n", by_union(&pun, &pun));
  printf("%lx\n", by_union_array(&pun, &pun));
  printf("%lx\n", by_union_struct(&pun, &pun));
  printf("%lx\n", by_attribute(&number, (aliasing_short*)&number));
  printf("%d\n", by_struct_copy(&outer.inner.y, &outer.inner, (struct inner){3, 4}));
  printf("%lx\n", by_memcpy(&bits, &bits, 1.0));
  printf("%d\n", by_pointer_qualifier(&pointer, &pointer, &(int){5}, &(int){6}));
}

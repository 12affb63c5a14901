// Taking an address and following it at once loses neither packing nor the right to pun.
#include <stdio.h>

struct wide { __int128 value; };
struct __attribute__((packed)) record { char tag; __int128 own; struct wide inner; __int128 list[3]; };

__attribute__((noinline)) void copy(struct record *to, struct record *from) {
  *&to->own = *&from->own;
  (&to->inner)->value = (&from->inner)->value;
  *(to->list + 1 + 1) = *(from->list + 1 + 1);
}

union overlay { int number; struct { float real; } part; };
__attribute__((noinline)) int through_union(int *number, union overlay *overlay) {
  *number = 1;
  (&overlay->part)->real = 0;
  return *number;
}

typedef float punning_pair[2] __attribute__((may_alias));
__attribute__((noinline)) int through_array(int *number, punning_pair *pair) {
  *number = 1;
  (*pair)[0] = 0;
  return *number;
}

typedef struct { char bytes[24]; } block __attribute__((aligned(64)));
__attribute__((noinline)) void parameters(int number __attribute__((aligned(64))), block whole) {
  void *volatile addresses[] = {&number, &whole};
  printf("%d %d\n", (int)((long)addresses[0] % 64), (int)((long)addresses[1] % 64));
}

int main(void) {
  _Alignas(16) struct record from = {'f', 1, {2}, {0, 0, 3}}, to = {0};
  copy(&to, &from);
  printf("%d %d %d\n", (int)to.own, (int)to.inner.value, (int)to.list[2]);
  union overlay overlay;
  int numbers[2];
  printf("%d %d\n", through_union(&overlay.number, &overlay), through_array(numbers, (punning_pair *)numbers));
  parameters(1, (block){{0}});
}

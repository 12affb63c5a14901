// A function may store its result with aligned vector moves, even when that result initializes a packed member.
#include <stdio.h>

struct wide {
  _Alignas(16) float lanes[8];
};
struct __attribute__((packed)) holder {
  char tag;
  struct wide value;
};

static struct wide original = {{1, 2, 3, 4, 5, 6, 7, 8}};
static struct wide copy(void) { return original; }
static struct wide (*volatile fetch)(void) = copy;

int main(void) {
  _Alignas(16) struct holder holder = {'h', fetch()};
  printf("%c %g %g\n", holder.tag, holder.value.lanes[0], holder.value.lanes[7]);
}

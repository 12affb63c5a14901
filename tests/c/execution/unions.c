// A union is initialised through any one member, inside any aggregate, and read back through the others.
#include <stdio.h>

union value {
  char letter;
  int number;
  double real;
  const char* text;
  struct {
    short low, high;
  } halves;
  unsigned char bytes[12];
  unsigned nibble : 4;
};

struct tagged {
  char kind;
  union value value;
  char after;
};

// The elements have different shapes but must keep the same stride.
static union value mixed[] = {'a', {.real = 2.5}, {.text = "text"}, [3].halves.high = 7, {.nibble = 9}};
static struct tagged tagged[] = {{1, 'b', 2}, {3, .value.halves = {4, 5}, 6}, {.value.bytes[11] = 7, 8}};
static union value last_wins = {.real = 1.5, .number = 3};
static union value merged = {.halves.low = 1, .halves.high = 2};
static union value switched = {.halves.low = 1, .number = -1, .halves.high = 2};
static union value untouched;

static union value from_real(double real) { return (union value){.real = real}; }

int main(void) {
  printf("%zu %zu %zu %zu\n", sizeof(union value), _Alignof(union value), sizeof mixed, sizeof tagged);
  printf("%c %g %s %d %d %d\n", mixed[0].letter, mixed[1].real, mixed[2].text, mixed[3].halves.low,
         mixed[3].halves.high, mixed[4].nibble);
  printf("%c %d %d %d %d %d\n", tagged[0].value.letter, tagged[0].after, tagged[1].value.halves.high,
         tagged[1].after, tagged[2].value.bytes[11], tagged[2].after);
  printf("%d %x %x %d\n", last_wins.number, merged.number, switched.number, untouched.letter);

  union value local = {.real = 1, .bytes = {[1] = 1}};
  printf("%d %d %d\n", local.number, local.bytes[7], local.bytes[11]);

  // A copy must carry the bytes that lie beyond the most aligned member.
  local.bytes[11] = 77;
  struct tagged copy = {0, local, 1};
  printf("%d %d\n", copy.value.bytes[11], copy.after);
  printf("%x %x\n", from_real(-2).bytes[7], from_real(1).bytes[6]);
  printf("%d %g\n", ((union value)42).number, ((union value)0.5).real);
}

// Flexible and zero-length array members add no size, keep their alignment and may be initialised statically.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

struct samples {
  char count;
  double values[];
};

// The array begins inside the tail padding.
struct message {
  int length;
  char kind;
  char text[];
};

struct marker {
  char before;
  int here[0];
  char after;
};

struct table {
  short rows;
  struct {
    const char* key;
    int value;
  } entries[];
};

static struct samples fixed = {3, {0.5, 1.5, 2.5}};
static struct message greeting = {11, 'g', "hello there"};
static struct table table = {3, {{"one", 1}, [2] = {"three", 3}}};
static struct samples none = {0};

int main(void) {
  printf("%zu %zu %zu\n", sizeof(struct samples), offsetof(struct samples, values), sizeof fixed);
  printf("%zu %zu\n", sizeof(struct message), offsetof(struct message, text));
  printf("%zu %zu %zu\n", sizeof(struct marker), offsetof(struct marker, after), sizeof(int[0]));
  printf("%g %s %d\n", fixed.values[fixed.count - 1], greeting.text, none.count);
  for (int i = 0; i < table.rows; i++)
    printf("%s=%d\n", table.entries[i].key ? table.entries[i].key : "none", table.entries[i].value);

  int count = 50;
  struct samples* grown = malloc(offsetof(struct samples, values[count]));
  for (int i = 0; i < count; i++) grown->values[i] = i / 4.0;
  *grown = fixed;
  printf("%d %g %g\n", grown->count, grown->values[1], grown->values[49]);
  free(grown);
}

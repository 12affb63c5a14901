// Builtins that the front end answers itself, hints that must keep their operand's value, and alloca.
#include <alloca.h>
#include <stdint.h>
#include <stdio.h>

#define SHOW(x) printf("%s = %ld\n", #x, (long)(x))
#define SAME(a, b) printf("%s ~ %s: %d\n", #a, #b, __builtin_types_compatible_p(a, b))

struct nested {
  char tag;
  struct {
    short cells[4][3];
  } inner[2];
};
enum unsigned_values { ONLY };

static int sign(int value) {
  if (value > 0) return 1;
  if (value <= 0) return -1;
  __builtin_unreachable();
}

// Unlike a variable-length array, each block outlives the loop body that made it.
static int alloca_in_loop(int count) {
  struct node { struct node* next; int value; }* list = NULL;
  for (int i = 1; i <= count; i++) {
    struct node* node = alloca(sizeof *node + i);
    *node = (struct node){list, i + (uintptr_t)node % 16};
    list = node;
  }
  int digits = 0;
  for (; list; list = list->next) digits = digits * 10 + list->value;
  return digits;
}

int main(void) {
  volatile int opaque = 2;
  int effects = 0;
  SAME(int, const int);
  SAME(long, long long);
  SAME(char, signed char);
  SAME(int*, const int*);
  SAME(int[], int[3]);
  SAME(int[2], int[3]);
  SAME(int[2], int*);
  SAME(enum unsigned_values, unsigned);
  SAME(int (*)(), int (*)(int));
  SAME(int (*)(), int (*)(char));
  SAME(void (*)(const int, int[]), void (*)(int, int*));

  SHOW(__builtin_constant_p(3 * sizeof(int)));
  SHOW(__builtin_constant_p(opaque));
  SHOW(__builtin_constant_p(effects++));
  SHOW(sizeof __builtin_choose_expr(1, (char)0, 0.0));
  __builtin_choose_expr(0, opaque, effects) += 10;
  SHOW(__builtin_offsetof(struct nested, inner[1].cells[2][1]));
  SHOW(__builtin_offsetof(struct nested, inner[0].cells[opaque]));
  SHOW(__builtin_expect(opaque + 40, 0));
  SHOW(sizeof __builtin_expect(1, 1));
  if (__builtin_expect(effects++ > 0, 1)) __builtin_prefetch(&effects, 0, 3);
  SHOW(*(int*)__builtin_assume_aligned(&effects, 4));
  SHOW(sign(opaque));
  SHOW(alloca_in_loop(opaque + 3));

  char buffer[8];
  __builtin_memset(buffer, 0, sizeof buffer);
  SHOW(__builtin_strlen(__builtin_memcpy(buffer, "abc", opaque)));
  SHOW(__builtin_strcmp(buffer, "ab"));
  SHOW(__builtin_object_size(buffer, 0));
  SHOW(__builtin_labs(-opaque));
}

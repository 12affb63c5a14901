// Structs as values: copies are taken at the right moment, and temporaries have usable array members.
#include <stdio.h>

struct row {
  int cells[6];
};

static struct row global = {{1, 2, 3, 4, 5, 6}};

static void print(struct row row) {
  for (int i = 0; i < 6; i++) printf("%d%c", row.cells[i], i < 5 ? ' ' : '\n');
}

static struct row counting(int start) {
  struct row row;
  for (int i = 0; i < 6; i++) row.cells[i] = start + i;
  return row;
}

// Wrong if the result is built directly in the object that `source` points at.
static struct row reversed(const struct row* source) {
  struct row result;
  for (int i = 0; i < 6; i++) result.cells[i] = source->cells[5 - i];
  return result;
}

static int argument_is_a_copy(struct row copy) {
  global.cells[0] = 100;
  copy.cells[1] = 200;
  return copy.cells[0];
}

static int dot(const int* a, const int* b) { return a[0] * b[0] + a[5] * b[5]; }

int main(void) {
  global = reversed(&global);
  print(global);
  printf("%d\n", argument_is_a_copy(global));
  print(global);

  struct row a = counting(10), b, c;
  a = reversed(&a);
  c = b = a;
  struct row* volatile same = &c;
  c = *same;
  print(c);

  volatile int yes = 1;
  print(yes ? counting(20) : a);
  print(!yes ? counting(20) : yes ? b : global);
  print((b.cells[0] = 0, b));
  printf("%d %d %d\n", (yes ? a : b).cells[2], (c = counting(30)).cells[1], (yes++, global).cells[5]);
  printf("%d %zu\n", counting(40).cells[yes], sizeof counting(0).cells);
  printf("%d\n", dot(counting(1).cells, counting(100).cells));

  struct link {
    struct link* next;
    int value;
  } third = {0, 3}, second = {&third, 2}, first = {&second, 1};
  first = *first.next;
  printf("%d %d\n", first.value, first.next->value);

  struct empty {} nothing = {}, also_nothing = nothing;
  printf("%zu\n", sizeof(nothing = also_nothing));
}

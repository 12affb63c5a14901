// A compound literal is an lvalue that lives as long as its block and is filled anew on each evaluation.
#include <stdio.h>

struct point {
  int x, y;
};

struct list {
  int value;
  const struct list* next;
};

static int* primes = (int[]){2, 3, 5, 7};
static struct point* corner = &(struct point){.y = 4};
static const struct list* chain = &(struct list){1, &(struct list){2, &(struct list){3}}};
static struct point copied = (struct point){8, 9};
static const char** words = (const char*[]){"file", (char[]){"scope"}};

static int sum(const struct list* list) { return list ? list->value + sum(list->next) : 0; }

static int each_call_has_its_own(int depth) {
  int* mine = &(int){depth};
  int below = depth ? each_call_has_its_own(depth - 1) : 0;
  return below * 10 + *mine;
}

int main(void) {
  primes[0] += corner->y++;
  printf("%d %d %d %d %s %s\n", primes[0], corner->y, sum(chain), copied.y, words[0], words[1]);
  printf("%zu %zu\n", sizeof(int[]){1, 2, 3}, sizeof(struct point){0}.x);
  printf("%d %d %d\n", (int[]){4, 5, 6}[1], ++(int){41}, (struct point){1, 2}.y = 7);
  printf("%d %d\n", each_call_has_its_own(4), sum(&(struct list){10, chain}));

  for (int i = 0; i < 3; i++) {
    int* fresh = (int[3]){1, i};
    printf("%d %d %d\n", fresh[0], fresh[1], fresh[2]);
    fresh[0] = fresh[2] = 99;
  }

  // Building the literal in place would read a member that is already overwritten.
  struct point point = {1, 2};
  point = (struct point){point.y, point.x};
  printf("%d %d\n", point.x, point.y);
  point = (struct point){.y = point.x};
  printf("%d %d\n", point.x, point.y);

  int *first, *second;
  first = point.y ? (int[]){11, 12} : (int[]){21, 22};
  second = (int[]){31, 32};
  char* text = (char[]){"writable"};
  text[0] = 'W';
  printf("%d %d %s\n", first[1], second[1], text);
}

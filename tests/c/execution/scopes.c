// Where each scope begins and ends, and how ordinary names and typedef names hide each other.
#include <stdio.h>

typedef char name;
int shared = 1;

struct holder {
  name name;
  name after;
  unsigned other : 3;
};

static int hidden_by_parameter(name first, long name) { return sizeof(name) + first; }
static int prototype_only(int name);
static name visible_again = 5;
static int prototype_only(int value) { return value + sizeof(name); }

// A typedef name in parentheses makes the parameter a function, not a redundantly bracketed name.
static int takes_function(int(name));
static int takes_function(int (*function)(name)) { return function(3); }
static int square(name value) { return value * value; }

static void hiding_typedefs(void) {
  {
    name before = 2, name = 3, after = name * before;
    printf("%d\n", after);
  }
  {
    short name = sizeof(name);
    printf("%d\n", (name) - 1);
  }
  {
    typedef name name[sizeof(name) + 6];
    printf("%zu\n", sizeof(name));
  }
  {
    enum { name = sizeof(name) + 10 };
    printf("%d\n", name);
  }
  for (long name = 0; name < 1; name++)
    if (name) puts("unreachable");
  name restored = (name) - 1;
  goto name;
name:
  printf("%d %zu\n", restored, sizeof(name));
}

static void statement_scopes(void) {
  enum { level = 1 };
  if (sizeof(enum {level = 2})) printf("%d ", level);
  while (!sizeof(enum {level = 3})) {}
  printf("%d\n", level);

  int shared = 2;
  for (int shared = 3; shared == 3; shared++) {
    int shared = 4;
    printf("%d ", shared);
    {
      extern int shared;
      printf("%d ", shared);
    }
  }
  printf("%d\n", shared);
}

int main(void) {
  struct holder holder = {.name = 7, .after = 8};
  printf("%d %d %d\n", holder.name + holder.after, hidden_by_parameter(1, 0), prototype_only(visible_again));
  printf("%d\n", takes_function(square));
  hiding_typedefs();
  statement_scopes();
}

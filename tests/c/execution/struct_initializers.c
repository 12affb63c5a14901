// Initialisers of nested structs: where filling resumes after a designator and what overriding keeps.
#include <stdio.h>

struct point {
  int x, y;
};

struct shape {
  char name[4];
  struct point corners[2];
  int : 5;
  unsigned sides : 4;
  double weight;
};

static void print(const struct shape* shape) {
  printf("  '%.4s' (%d,%d) (%d,%d) %d %g\n", shape->name, shape->corners[0].x, shape->corners[0].y,
         shape->corners[1].x, shape->corners[1].y, shape->sides, shape->weight);
}

#define CHECK(...)                           \
  do {                                       \
    static struct shape fixed = __VA_ARGS__; \
    struct shape automatic = __VA_ARGS__;    \
    puts(#__VA_ARGS__);                      \
    print(&fixed);                           \
    print(&automatic);                       \
  } while (0)

static struct point diagonal(int distance) { return (struct point){distance, -distance}; }

int main(void) {
  CHECK({0});
  CHECK({});
  CHECK({"full", {{1, 2}, {3, 4}}, 5, 6});
  CHECK({"ab", 1, 2, 3, 4, 5, 6});
  CHECK({'a', 'b', 'c', 'd', {1, 2, {3}}, 4});
  CHECK({.weight = 1, .name = "z", 2, 3});
  CHECK({.corners[0].y = 1, 2, 3, 4, 5});
  CHECK({.corners[1] = 1, 2, 3});
  CHECK({.corners = {[1].y = 1}, 2});
  CHECK({.corners = {{1, 2}, {3, 4}}, .corners[1].x = 9});
  CHECK({.corners[0].x = 1, .corners[1].x = 2, .corners[0] = {.y = 3}});
  CHECK({.name = "abc", .name[1] = 'X', 'Y'});
  CHECK({.name[3] = 'q', .name = "r"});
  CHECK({.sides = 15, .sides = 2});
  CHECK({.corners[0 ... 1].y = 8});
  CHECK({sides: 3, weight: 2});

  // A struct value initialises a whole member, even where braces are left out.
  struct point origin = {7, 8};
  struct shape from_values = {"val", origin, diagonal(2), origin.x};
  print(&from_values);
  struct shape several[] = {from_values, "two", 1, 2, origin, [2].corners[1] = diagonal(4), 9};
  for (size_t i = 0; i < sizeof several / sizeof *several; i++) print(&several[i]);

  struct cursor {
    char* position;
    char text[4];
  } cursor = {cursor.text + 1, "own"};
  puts(cursor.position);
}

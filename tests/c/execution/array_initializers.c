// Designators, ranges, elided braces and strings fill static and automatic arrays alike.
#include <stdio.h>

// The element count covers every dimension, so an inferred size is pinned down too.
#define CHECK(type, dimensions, ...)                                            \
  do {                                                                          \
    static type fixed dimensions = __VA_ARGS__;                                 \
    type automatic dimensions = __VA_ARGS__;                                    \
    printf("%s%s = %s\n", #type, #dimensions, #__VA_ARGS__);                    \
    print_##type(&fixed, sizeof fixed);                                         \
    print_##type(&automatic, sizeof automatic);                                 \
  } while (0)

#define DEFINE_PRINTER(type)                                                    \
  static void print_##type(const void* elements, size_t size) {                 \
    for (size_t i = 0; i < size / sizeof(type); i++)                            \
      printf(" %d", ((const type*)elements)[i]);                                \
    putchar('\n');                                                              \
  }
DEFINE_PRINTER(int)
DEFINE_PRINTER(char)

static int next(void) {
  static int count;
  return ++count;
}

int main(void) {
  CHECK(int, [4], {});
  CHECK(int, [], {1, {2}, 3.9, 'a',});
  CHECK(int, [], {[4] = 1, 2, [1] = 3, 4});
  CHECK(int, [4], {1, 2, 3, [1] = 9});
  CHECK(int, [], {[1 ... 4] = 7, 8, [2 ... 3] = 0});
  CHECK(int, [][3], {1, 2, 3, 4});
  CHECK(int, [][3], {{1}, 2, 3, 4, {5, 6}});
  CHECK(int, [3][2], {[1][1] = 1, 2, 3, [0] = 4, 5});
  CHECK(int, [2][3], {{1, 2, 3}, [0][1] = 9});
  CHECK(int, [2][3], {{1, 2, 3}, [0] = {9}});
  CHECK(int, [3][3], {[0 ... 2][1 ... 2] = 5, [1][2] = 6});
  CHECK(int, [3][2], {[0 ... 2] = {1, 2}, [1][0] = 3});
  CHECK(int, [][2][2], {1, {2}, {3}, {4, 5, 6}, 7});
  CHECK(int, [], L"hi");
  CHECK(char, [], "ab");
  CHECK(char, [], {"ab"});
  CHECK(char, [2], "ab");
  CHECK(char, [6], "a\0b");
  CHECK(char, [], {"ab"[1], 300 - 256});
  CHECK(char, [][3], {"abc", {"d"}, 'e', 'f', 'g', [4] = "h"});
  CHECK(char, [2][4], {"abc", "def", [0][1] = 'X'});

  for (int round = 0; round < 2; round++) {
    int refilled[40] = {[38] = next()};
    printf("%d %d %d\n", refilled[0], refilled[38], refilled[39]);
    refilled[0] = refilled[39] = 99;
  }
  const char* words[] = {"one", [2] = "three"};
  int scalar = {6};
  printf("%s %d %s %d\n", words[0], !words[1], words[2], scalar);
}

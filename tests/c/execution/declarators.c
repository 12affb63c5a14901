// Nested, abstract and parenthesised declarators, adjusted parameters and specifiers in any order.
#include <stdio.h>

static int add(int a, int b) { return a + b; }
static int subtract(int a, int b) { return a - b; }

static int (*operations[2])(int, int) = {add, subtract};
static int (*pick(int index))(int, int) { return operations[index]; }
static int (*(*table(void))[2])(int, int) { return &operations; }

static short matrix[2][3] = {{1, 2, 3}, {4, 5, 6}};
static short (*row(int index))[3] { return matrix + index; }
static int((parenthesised))(int(value), int(*(pointer))) { return value + *pointer; }

typedef int binary(int, int);
static binary multiply, *current = multiply;
static int multiply(int a, int b) { return a * b; }

static int call_adjusted(int function(int, int), binary other) { return function(8, other(5, 3)); }
static int call_abstract(int(int, int), int(*)[2], int[], int* const*);
static int call_abstract(int f(int, int), int (*a)[2], int b[], int* const* c) {
  return f(a[0][1], *b) + **c;
}
static size_t array_parameters(int a[static const 2], char b[restrict][7]) { return sizeof &*a + sizeof *b; }
static int second(int, int value) { return value; }

long static unsigned const int long shuffled = -1;
int typedef pair[2], *handle;
static const pair pairs[] = {{1, 2}, {3, 4}, {5, 6}};
char signed tiny = -1, *tiny_pointer = &tiny, tiny_array[3], tiny_function(void);

// Each declaration adds what it knows to the composite type.
extern int (*completed)[];
extern int (*completed)[5];
int (*completed)[];

int main(void) {
  int ten = 10, two[2] = {3, 4};
  handle pointer = &ten;
  printf("%d %d %d\n", pick(1)(9, 4), (*table())[0](9, 4), (*row(1))[2]);
  printf("%d %d %d\n", parenthesised(1, pointer), current(6, 7), call_adjusted(add, subtract));
  printf("%d %zu %d\n", call_abstract(multiply, &two, two, &pointer), array_parameters(two, 0), second(1, 2));
  printf("%llu %zu %d %d\n", shuffled, sizeof pairs, pairs[2][0], *tiny_pointer);
  printf("%zu %zu %zu\n", sizeof(int* [3]), sizeof(int(*)[3]), sizeof(int(*[4][2])(void)));
  printf("%zu %zu %zu\n", sizeof(char([3])[5]), sizeof *completed, sizeof tiny_function());
  printf("%d\n", ((int (*(*)(int))(int, int))pick)(0)(20, 22));
}

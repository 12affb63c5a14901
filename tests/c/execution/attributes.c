// Attributes with an effect: start-up and exit order, weak symbols, aliases, modes and transparent unions.
#include <stdio.h>
#include <stdlib.h>

static int startup;

__attribute__((constructor)) static void unprioritised(void) { startup = startup * 10 + 3; }
static void __attribute__((constructor(300))) later(void) { startup = startup * 10 + 2; }
static void earlier(void) __attribute__((__constructor__(200)));
static void earlier(void) { startup = startup * 10 + 1; }
__attribute__((destructor(200))) static void last(void) { puts("destructor 200"); }
__attribute__((destructor(300))) static void before_last(void) { puts("destructor 300"); }
static void at_exit(void) { puts("atexit"); }

extern int absent_object __attribute__((weak));
void absent_function(void) __attribute__((weak));
__attribute__((weak)) int weak_default(void) { return 5; }

int original_object = 6;
extern int object_alias __attribute__((alias("original_object")));
int function_alias(int) __attribute__((weak, alias("only_named_by_alias")));
static int only_named_by_alias(int value) { return value * 7; }

typedef int byte __attribute__((mode(QI)));
typedef unsigned half __attribute__((__mode__(__HI__)));
typedef int word __attribute__((mode(word)));
typedef float widened __attribute__((mode(DF)));

typedef union {
  const int* number;
  const unsigned* bits;
} either __attribute__((transparent_union));
static int read_either(either pointer) { return pointer.number ? *pointer.number : -1; }

[[gnu::noinline, maybe_unused]] static int standard_syntax(int value [[maybe_unused]]) {
  enum __attribute__((unused)) { ONE __attribute__((unused)) = 1 };
  int* __attribute__((unused)) const pointer = &value;
  switch (value) {
  case 0: value += ONE; [[fallthrough]];
  case 1: value += 10; __attribute__((fallthrough));
  default: unused_label: __attribute__((unused)) return value;
  }
}

__attribute__((noreturn, cold, , format(printf, 1, 0))) static void finish(const char* message) {
  puts(message);
  exit(0);
}

int main(void) {
  atexit(at_exit);
  printf("%d\n", startup);
  if (absent_function) absent_function();
  printf("%d %d %d\n", &absent_object != NULL, !absent_function, weak_default());
  *(volatile int*)&object_alias += 1;
  printf("%d %d\n", *(volatile int*)&original_object, function_alias(3));
  printf("%d %d %zu %zu\n", (byte)200, (half)-1, sizeof(word), sizeof(widened));
  printf("%d %d %d\n", read_either(&(const int){8}), read_either(&(const unsigned){9}), read_either(NULL));
  printf("%d %d\n", standard_syntax(0), standard_syntax(1));
  finish("finishing");
}

// An attribute inside a declarator is about the type there, and an alias may name another alias.
#include <stdio.h>
#include <stdlib.h>

static __attribute__((noreturn)) void leave(int status) {
  puts("leaving");
  exit(status);
}
void(__attribute__((noreturn)) * choose(void))(int) { return leave; }

int original(void) { return 7; }
int first(void) __attribute__((alias("original")));
int second(void) __attribute__((alias("first")));

int main(void) {
  void (*chosen)(int) = choose();
  printf("%d\n", second());
  chosen(0);
}

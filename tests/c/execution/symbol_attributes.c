// Attributes and pragmas that name symbols, or choose how a function is compiled.
#include <stdio.h>

static int missing(void) __attribute__((weakref("nobody_defines_this")));
static int print(const char*) __attribute__((weakref, alias("puts")));
static int own(void) __attribute__((weakref("defined_later")));
static int defined_later(void) { return 7; }

#pragma weak second_name = original
int original(void) { return 8; }
int second_name(void);
#pragma redefine_extname length strlen
unsigned long length(const char*);

static __thread int counter __attribute__((tls_model("global-dynamic"))) = 3;

static int add(int a, int b) { return a + b; }
__attribute__((flatten, nodebug, minsize)) static int flat(int a) { return add(a, a); }
__attribute__((optnone, no_builtin, no_stack_protector, no_sanitize("address"))) static int plain(int a) { return flat(a) + 1; }
__attribute__((retain, used)) static const char banner[] = "kept";

int main(void) {
  print(missing ? "found" : "missing");
  printf("%d %d %lu %d %d\n", own(), second_name(), length("four"), counter++, plain(2));
}

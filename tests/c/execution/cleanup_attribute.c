// Cleanups run in reverse order on every way out of a scope, after the returned value has been computed.
#include <stdio.h>

#define GUARD(name) __attribute__((cleanup(announce))) const char* name = #name

static void announce(const char** name) { printf(" ~%s", *name); }
static void spoil(int* value) { *value = -1; }

static int returning(int early) {
  GUARD(outer);
  int result __attribute__((cleanup(spoil))) = 10;
  {
    GUARD(first);
    if (early) return result + 1;
    GUARD(second);
  }
  return result;
}

static void looping(void) {
  int i = 0;
  for (GUARD(clause); i < 4; i++) {
    GUARD(body);
    printf(" %d", i);
    if (i == 0) continue;
    switch (i) {
    case 1: {
      GUARD(in_case);
      break;
    }
    }
    if (i == 2) break;
  }
}

static void jumping(void) {
  int rounds = 0;
  GUARD(kept);
again:;
  GUARD(renewed);
  if (++rounds < 3) goto again;
  {
    GUARD(left);
    goto within;
  within:
    printf(" within");
    {
      GUARD(deep);
      goto out;
    }
  }
out:
  printf(" %d", ({ int inner __attribute__((cleanup(spoil))) = rounds; inner; }));
}

int main(void) {
  printf(" = %d\n", returning(0));
  printf(" = %d\n", returning(1));
  looping();
  putchar('\n');
  jumping();
  putchar('\n');
}

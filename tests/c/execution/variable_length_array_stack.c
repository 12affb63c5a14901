// Every way out of a variable-length array's scope gives its stack back; a leak overflows the stack.
#include <stdio.h>

enum { ROUNDS = 4000 };
static volatile int length = 100000;
static long total;

static void use(volatile char* bytes, int round) {
  bytes[0] = 1;
  bytes[length - 1] = round % 7;
  total += bytes[0] + bytes[length - 1];
}

static void falling_out_and_continuing(void) {
  for (int round = 0; round < ROUNDS; round++) {
    char outer[length];
    use(outer, round);
    if (round % 2) continue;
    char inner[length];
    use(inner, round);
  }
}

static void breaking(void) {
  for (int round = 0; round < ROUNDS; round++) {
    for (char in_clause[length];;) {
      use(in_clause, round);
      break;
    }
    switch (round % 2) {
    case 0: {
      char in_case[length];
      use(in_case, round);
      break;
    }
    }
  }
}

static void jumping_back_over_the_declaration(void) {
  int round = 0;
  char kept[length];
  kept[0] = 42;
  {
  again:;
    char renewed[length];
    use(renewed, round);
    if (++round < ROUNDS) goto again;
  }
  total += kept[0];
}

static void jumping_out_of_two_scopes(void) {
  for (int round = 0; round < ROUNDS; round++) {
    {
      char outer[length];
      use(outer, round);
      {
        char inner[length];
        use(inner, round);
        goto next;
      }
    }
  next:;
    char first = ({
      char in_expression[length];
      use(in_expression, 3);
      in_expression[0];
    });
    total += first;
  }
}

int main(void) {
  void (*const cases[])(void) = {falling_out_and_continuing, breaking, jumping_back_over_the_declaration,
                                 jumping_out_of_two_scopes};
  for (int i = 0; i < 4; i++) {
    total = 0;
    cases[i]();
    printf("%ld\n", total);
  }
}

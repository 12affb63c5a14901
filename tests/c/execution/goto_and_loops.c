// Values stay right along jumps into and out of blocks, through dead code and around irreducible loops.
#include <stdio.h>

static int into_loop(int skip) {
  int i = 7, total = 0;
  if (skip) goto inside;
  for (i = 0; i < 10; i++) {
    total += 100;
  inside:
    total += i;
  }
  return total;
}

static int into_dead_code(int which) {
  int result = 1;
  if (which == 0) goto in_false_branch;
  if (which == 1) goto after_return;
  if (which == 2) goto in_false_loop;
  if (0) {
    result = 50;
  in_false_branch:
    result += 2;
  } else {
    result += 4;
  }
  return result;
  result = 60;
after_return:
  result += 8;
  while (0) {
  in_false_loop:
    result += 16;
  }
  return result;
}

static int two_entries(int start, int steps) {
  int a = 1, b = 2;
  if (start) goto second;
first:
  a += b;
  if (--steps <= 0) return a * 1000 + b;
second:
  b += a;
  if (--steps > 0) goto first;
  return a * 1000 + b;
}

// Each variable's new value is another's old one, so the phis must act at the same time.
static int rotate(int turns) {
  int a = 1, b = 2, c = 3, previous = 0;
  do {
    previous = a;
    a = b, b = c, c = previous;
    if (turns == 2) continue;
    previous = 9;
  } while (--turns);
  return a * 1000 + b * 100 + c * 10 + previous;
}

static int past_declarations(void) {
  int rounds = 0, *address = 0;
  goto bypass;
  {
    int array[4];
    static int initialised = 30;
  bypass:
    array[3] = initialised;
    rounds += array[3];
  }
again:
  if (address) rounds += *address;
  int kept = 5;
  address = &kept;
  if (rounds < 40) goto again;
  {
    goto at_end;
  at_end:
  }
before_declaration:
  int result = rounds++;
  if (result < 42) goto before_declaration;
  return result;
}

int main(void) {
  printf("%d %d\n", into_loop(0), into_loop(1));
  for (int which = 0; which < 4; which++) printf("%d\n", into_dead_code(which));
  printf("%d %d\n", two_entries(0, 5), two_entries(1, 5));
  printf("%d %d %d\n", rotate(1), rotate(2), rotate(6));
  printf("%d\n", past_declarations());
}

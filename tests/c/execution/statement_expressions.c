// A statement expression yields a copy of its last value, has its own scope and may be left by any jump.
#include <stdio.h>

#define LARGER(a, b) ({ __auto_type left = (a); __auto_type right = (b); left > right ? left : right; })
#define INDEX_OF(array, wanted)                              \
  ({                                                         \
    __label__ found;                                         \
    int index;                                               \
    for (index = 0; index < 4; index++)                      \
      if ((array)[index] == (wanted)) goto found;            \
    index = -1;                                              \
  found:                                                     \
    index;                                                   \
  })

struct triple {
  long a, b, c;
};

static struct triple make(long start) {
  return ({ struct triple made = {start, start + 1, start + 2}; made; });
}

static long combine(struct triple x, struct triple y) { return x.a * 100 + y.c; }

static int checked_half(int value) { return 1000 + ({ if (value % 2) return -1; value / 2; }); }

static int jumps(void) {
  int total = 0;
  for (int i = 0;; i++) {
    total += ({
      if (i == 1) continue;
      if (i == 4) break;
      i * 10;
    });
  }
  total = total > 0 && ({ goto out; 1; });
  total = -1;
out:
  return total;
}

int main(void) {
  int calls = 0, numbers[] = {5, 6, 7, 8};
  int larger = LARGER(++calls, -3);
  printf("%d %d %g\n", larger, calls, LARGER(1, 2.5));
  printf("%d %d\n", INDEX_OF(numbers, 7), INDEX_OF(numbers, 9));
  printf("%ld %ld\n", combine(({ make(1); }), ({ struct triple local = make(5); local; })), ({ make(8); }).b);
  printf("%d %d %d\n", checked_half(8), checked_half(7), jumps());
  printf("%zu %zu %d\n", sizeof({ numbers; }), sizeof({ calls++; 1.0f; }), ({ numbers; })[3]);
  ({});
  ({ if (calls) calls += 10; });
  int chosen = calls ? ({ int sum = 0; while (sum < 5) sum += 2; sum; }) : ({ calls = 0; });
  printf("%d %d\n", calls, chosen);
  for (int i = 0; i < 2; i++) printf("%d\n", ({ static int persistent = 3; persistent *= 2; }));
}

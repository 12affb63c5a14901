// longjmp returns to each kind of setjmp site with volatile and unchanged locals intact.
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static jmp_buf* handler;
static sigjmp_buf signal_target;

static _Noreturn void fail(int code) { longjmp(*handler, code); }

static int descend(int depth, int code) {
  char scratch[depth + 1];
  memset(scratch, depth, sizeof scratch);
  if (!depth) fail(code);
  return descend(depth - 1, code) + scratch[depth];
}

static void retry(long unchanged, double also_unchanged) {
  jmp_buf here;
  handler = &here;
  volatile int attempts = 0;
  long derived = unchanged * 3 + 1;
  switch (setjmp(here)) {
  case 0: attempts++; descend(10, 0); break;
  case 1: attempts += 10; descend(20, 7); break;
  case 7: attempts += 100; break;
  }
  printf("%d %ld %ld %g\n", attempts, unchanged, derived, also_unchanged);
}

static void rethrow(int level) {
  jmp_buf here, *outer = handler;
  handler = &here;
  if (!setjmp(here)) {
    if (level < 3) rethrow(level + 1);
    fail(1);
  }
  printf("unwinding %d\n", level);
  handler = outer;
  if (level) fail(2);
}

static void on_signal(int number) { siglongjmp(signal_target, number); }

int main(void) {
  volatile long seed = 14;
  retry(seed, seed / 4.0);
  rethrow(0);

  volatile int signals = 0;
  signal(SIGUSR1, on_signal);
  if (sigsetjmp(signal_target, 1) == SIGUSR1) signals++;
  if (signals < 3) raise(SIGUSR1);
  printf("%d signals\n", signals);
}

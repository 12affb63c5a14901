// RUN: %trefoil check %s -Wall -Wimplicit-fallthrough 2>&1 | python3 %S/../../tools/marked_warnings.py %s
// RUN: %clang -fsyntax-only %s -Wall -Wimplicit-fallthrough 2>&1 | python3 %S/../../tools/marked_warnings.py --names-only %s
void abort(void);
int test(void);
void use(int), fill(int *);
enum side { LEFT, RIGHT };
typedef __attribute__((noreturn)) void (*handler)(void);

int open_end(int n) {
  if (n) return 1;
}                                // warning: function 'open_end' can end without returning a value [-Wreturn-type]
int leaves_loop(int n) {
  while (1)
    if (n--) break;
}                                // warning: function 'leaves_loop' can end without returning a value [-Wreturn-type]
int stops(int n) { if (n) return 1; abort(); }
int stops_by_pointer(handler stop) { stop(); }
int stops_in_operand(void) { sizeof(int) > 1 ? abort() : (void)0; }
int spins(void) { for (;;) test(); }
int spins_after_work(void) { while (test(), 1) {} }
#pragma GCC diagnostic ignored "-Wtautological-compare"
int overlaps(int n) { if (n < 7 || n >= 5) return 1; }
int has_gap(int n) {
  if (n < 5 || n > 5) return 1;
}                                // warning: function 'has_gap' can end without returning a value [-Wreturn-type]
int goes_back(void) { again: if (test()) return 1; goto again; }
int covers(enum side side) { switch (side) { case LEFT: return 0; case RIGHT: return 1; } }
int main(void) {}

_Noreturn void comes_back(int n) {
  if (n) abort();
}                                // warning: function 'comes_back' is declared 'noreturn', but can return here [-Winvalid-noreturn]
int bottomless(int n) {          // warning: every path through 'bottomless' calls it again [-Winfinite-recursion]
  return n * bottomless(n - 1);
}
int factorial(int n) { return n ? n * factorial(n - 1) : 1; }

void cases(int n) {
  switch (n) {
  case 0:
  case 1: use(1);
  case 2: use(2);                // warning: the code above falls through to this label without a '[[fallthrough]];' [-Wimplicit-fallthrough]
    __attribute__((fallthrough));
  case 3:
    if (test()) break; else { use(3); [[fallthrough]]; }
  case 4: abort();
  default: break;
  }
}

int never_set(void) {
  int sum;
  sum += 2;                      // warning: variable 'sum' is read before it is given a value [-Wuninitialized]
  return sum;
}
void declared_again(void) {
  while (test()) {
    int fresh;
    use(fresh);                  // warning: variable 'fresh' is read before it is given a value [-Wuninitialized]
    fresh = 1;
  }
}
int set_on_one_side(int n) {
  int value;
  if (n > 0)                     // warning: variable 'value' is read without a value whenever this is false [-Wsometimes-uninitialized]
    value = 1;
  return value;
}
int set_in_most_cases(int n) {
  int value;
  switch (n) {
  case 0: value = 1; break;
  case 1: break;                 // warning: variable 'value' is read without a value whenever this case is taken [-Wsometimes-uninitialized]
  default: value = 2;
  }
  return value;
}
void set_in_time(int n, enum side side) {
  int filled, paired, chosen, looped, unread;
  struct { int x; } record;
  fill(&filled);
  if (n) paired = 1;
  if (n) use(paired);
  switch (side) { case LEFT: chosen = 0; break; case RIGHT: chosen = 1; }
  do looped = test(); while (0);
  record.x = sizeof unread;
  if (0) use(unread);
  use(filled + chosen + looped + record.x);
}

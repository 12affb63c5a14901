// Calls with `musttail` reuse the frame at every level of optimisation, so these chains fit the stack.
#include <stdio.h>

#define ROUNDS 3000000

static int is_odd(unsigned n);
static int is_even(unsigned n) {
  if (n == 0) return 1;
  __attribute__((musttail)) return is_odd(n - 1);
}
static int is_odd(unsigned n) {
  volatile char scratch[64] = {0};
  if (n == 0) return scratch[3];
  [[clang::musttail]] return is_even(n - 1);
}

struct pair { long count; double sum; };
typedef struct pair step(struct pair state, const unsigned char *code);
static step add, repeat, stop;
static step *const steps[] = {add, repeat, stop};

static struct pair add(struct pair state, const unsigned char *code) {
  state.sum += 0.5;
  __attribute__((musttail)) return steps[code[1]](state, code + 1);
}
static struct pair repeat(struct pair state, const unsigned char *code) {
  code += ++state.count < ROUNDS ? -1 : 1;
  __attribute__((musttail)) return steps[*code](state, code);
}
static struct pair stop(struct pair state, const unsigned char *code) { return state; }

// Some of these arguments are on the stack.
static void rotate(int n, int a, int b, int c, int d, int e, int f, int g, int h, int i, int j) {
  if (n > 0) __attribute__((musttail)) return rotate(n - 1, b, c, d, e, f, g, h, i, j, a);
  printf("%d %d %d %d\n", a, h, i, j);
}

int main(void) {
  printf("%d\n", is_even(ROUNDS + 1));
  const struct pair result = add((struct pair){0}, (const unsigned char[]){0, 1, 2});
  printf("%ld %.1f\n", result.count, result.sum);
  rotate(ROUNDS + 3, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
}

// GNU vectors: operators, comparisons, lanes, casts, initializers, constants and calls.
#include <stdarg.h>
#include <stdio.h>

typedef int ints __attribute__((vector_size(16)));
typedef unsigned unsigneds __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef double doubles __attribute__((vector_size(32)));
typedef signed char bytes __attribute__((vector_size(8)));
typedef short pair __attribute__((vector_size(4)));
typedef float triple __attribute__((ext_vector_type(3)));
typedef int by_mode __attribute__((mode(V2DI)));
typedef int loose __attribute__((vector_size(16), aligned(1), may_alias));

#define SHOW(x)                                                                                    \
  do {                                                                                             \
    __typeof__(x) shown = (x);                                                                     \
    printf("%s =", #x);                                                                            \
    for (unsigned i = 0; i < sizeof shown / sizeof shown[0]; ++i) printf(" %g", (double)shown[i]); \
    puts("");                                                                                      \
  } while (0)

static const ints primes = {2, 3, 5, 7};
static ints folded = (ints){1, 2, 3, 4} * 3 - (ints){1}, mask = (ints){1, 2, 3, 4} > 2;
static unsigneds punned = (unsigneds)(floats){1, -2};
static struct holder {
  char tag;
  floats both[2];
} elided = {'a', 1, 2, 3, 4, {5, 6}};

static doubles scale(doubles v, double by) { return v * by; }
static bytes negated(bytes v) { return -v; }
static pair swapped(pair v) { return (pair){v[1], v[0]}; }
static struct holder copy(struct holder h) { return h; }
static ints last(int count, ...) {
  va_list list;
  va_start(list, count);
  ints result = {};
  while (count--) result = va_arg(list, ints);
  va_end(list);
  return result;
}

int main(int argc, char** argv) {
  ints a = {argc, -20, 30, -40}, b = primes;
  floats f = {0.5f, 1.5f};
  SHOW(a + b);
  SHOW(a / b);
  SHOW(a % b);
  SHOW(100 - a);
  SHOW(a >> 2);
  SHOW((unsigneds)a >> 28);
  SHOW(1 << b);
  SHOW(~a & b);
  SHOW(a < b);
  SHOW((unsigneds)a < (unsigneds)b);
  SHOW(f * 2 + f / 0.5);
  SHOW(f != 0);
  SHOW(argc ? a : b);
  SHOW(folded);
  SHOW(mask);
  SHOW(punned);
  SHOW(copy(elided).both[0]);
  SHOW(elided.both[1]);
  a += b;
  a *= 2;
  a[argc] = 9;
  a[3]++;
  SHOW(a);
  SHOW(scale((doubles){1, 2, 3, 4}, 1.5));
  SHOW(negated((bytes)0x0102030405060780));
  SHOW(swapped((pair){1, 2}));
  SHOW(last(9, a, a, a, a, a, a, a, a, b));
  printf("%d %llx\n", (a + b)[argc + 1], (long long)(bytes){1, 2, 3});

  printf("%d\n", _Generic((negated((bytes){}) < 0)[0], char: 1, default: 0));

  char buffer[20] = {0, 1, 0, 0, 0, 2};
  SHOW(*(loose*)(buffer + argc));
  triple t = 2;
  t.y = 5;
  t = t * t + 1;
  printf("%g %g %g\n", t.x, t.y, t.s2);
  printf("%zu %zu %zu %zu\n", sizeof(triple), sizeof(by_mode), _Alignof(loose), sizeof(struct holder));
}

// Tentative definitions, redeclarations, inline definitions and assembler names all resolve to one entity.
#include <stdio.h>

int tentative;
int tentative;
int defined_between;
int defined_between = 5;
int defined_between;
static int internal;
extern int internal;
static int internal = 6;
int one_element[];
int sized_later[];
int sized_later[4];
struct completed_later late_struct;
struct completed_later { long a, b; };
extern int defined_with_extern = 7;
extern int never_defined;
int never_defined_either(void);

static int stays_internal(void);
int stays_internal(void) { return 8; }

// One declaration that is extern, or lacks inline, makes the definition external wherever it stands.
inline int extern_after(int x) { return x + 1; }
extern int extern_after(int);
int plain_before(int);
inline int plain_before(int x) { return x + 2; }
extern inline int extern_inline(int x) { return x + 3; }
inline __attribute__((gnu_inline)) int gnu_external(int x) { return x + 4; }

// These bodies serve inlining only: the address is that of the C library's function.
extern inline __attribute__((gnu_inline)) int toascii(int c) { return c & 0x7f; }
inline __attribute__((always_inline)) int never_emitted(int x) { return x * 2; }

static inline int reached_only_by_table(int x) { return x + 5; }
static inline int reached_indirectly(int x);
static inline int calls_another(int x) { return reached_indirectly(x); }
static inline int unused(void) { return never_defined_either(); }
static int (*volatile functions[])(int) = {extern_after, plain_before,          extern_inline, gnu_external,
                                           toascii,      reached_only_by_table, calls_another};
static inline int reached_indirectly(int x) { return x + 6; }

int magnitude(int) __asm__("abs");

static int first_counter(void) { static int count = 10; return ++count; }
static int second_counter(void) { static int count = 20; { static int count = 30; ++count; } return ++count; }

int main(void) {
  extern int declared_in_block;
  int also_in_block(void);
  one_element[0] = sized_later[3] + 1;
  printf("%d %d %d %d\n", tentative, defined_between, internal, defined_with_extern);
  printf("%d %zu %ld %zu\n", one_element[0], sizeof sized_later, late_struct.b, sizeof never_defined);
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) printf("%d\n", functions[i](200));
  printf("%d %d %d\n", stays_internal(), never_emitted(4), magnitude(-9));
  printf("%d %d %d %d\n", first_counter(), second_counter(), declared_in_block, also_in_block());
}

int declared_in_block = 12;
int also_in_block(void) { return 13; }

// push_macro, _Pragma, computed includes, #line and the macros whose value depends on where they stand.
#define HEADER(name) <name.h>
#include HEADER(stdio)
#define QUOTED "string.h"
#include QUOTED

#define PRAGMA(text) _Pragma(#text)
#define HERE __LINE__
#define GLUE(a, b) a##b
#define UNIQUE(counter) GLUE(unique_, counter)
#define BOTH(x) x, x

#pragma STDC FP_CONTRACT OFF
#pragma GCC diagnostic push
#pragma nobody knows this one
#pragma GCC diagnostic pop

static void saved_macros(void) {
  int LEVEL = 0;
#pragma push_macro("LEVEL")
#define LEVEL 1
#define LEVEL /* the same again */ 1
  PRAGMA(push_macro("LEVEL"))
#undef LEVEL
#define LEVEL 2
  printf("%d ", LEVEL);
  _Pragma("pop_macro(\"LEVEL\")") printf("%d ", LEVEL);
#pragma pop_macro("LEVEL")
  printf("%d\n", LEVEL);
}

int main(void) {
  saved_macros();
  int UNIQUE(__COUNTER__) = 5, UNIQUE(__COUNTER__) = 6;
  printf("%d %d %d %d\n", unique_0, unique_1, BOTH(__COUNTER__));
  printf("%ld %d %d\n", __STDC_VERSION__, __STDC_HOSTED__, __INCLUDE_LEVEL__);
  printf("%zu %zu %s\n", sizeof __DATE__, sizeof __TIME__, strrchr(__FILE__, '.'));
  printf("%d\n", HERE);
#line 500
  printf("%d\n", __LINE__);
  /* A comment
     of two lines. */
  printf("%d\n", HERE);
#define PLACE 0100 "dir\\renamed.c"
#line PLACE
  printf("%s:%d\n", __FILE__, __LINE__);
# 7 "marker.c"
  printf("%s:%d\n", __FILE__, __LINE__);
}

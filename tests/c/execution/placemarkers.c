// FLAGS: -std=c23
// Empty operands of ##, pragmas in arguments, and digit separators in text that is only skipped.
#include <stdio.h>

#define TEXT(...) #__VA_ARGS__
#define SHOW(...) puts(TEXT(__VA_ARGS__))
#define TAIL(x, ...) __VA_OPT__(left x##x)##right
#define THOUSAND 1'000 /* a comment
                          over two lines */
#if 0
1'000'000 /*
#else
*/
#endif

int main(void) {
  SHOW(TAIL(, 1), TAIL(x, 1), TAIL(x));
  SHOW(_Pragma("anything") after);
  printf("%d\n", THOUSAND);
}

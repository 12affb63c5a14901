// Stringising, pasting, empty arguments, __VA_OPT__ and the GNU comma.
#include <stdio.h>

#define TEXT(...) #__VA_ARGS__
#define SHOW(...) printf("%s -> %s\n", #__VA_ARGS__, TEXT(__VA_ARGS__))

#define NOTHING
#define NUMBER 42
#define GLUE(a, b) a ## b
#define GLUE3(a, b, c) a ## b ## c
#define EXPAND_THEN_GLUE(a, b) GLUE(a, b)
#define ALL_WAYS(x) #x x x##_suffix
#define WIDE(x) GLUE(L, #x)
#define OBJECT_PASTE left ## right
#define OPTIONAL(first, ...) f(first __VA_OPT__(,) __VA_ARGS__)
#define OPTIONAL_PASTE(a, ...) a ## __VA_OPT__(middle a) ## end
#define OPTIONAL_TEXT(...) #__VA_OPT__(got (__VA_ARGS__))
#define GNU_COMMA(format, ...) f(format, ## __VA_ARGS__)
#define NAMED(format, rest...) f(format, ## rest)
#define FIFTH(a, b, c, d, e, ...) e
#define COUNT(...) FIFTH(__VA_ARGS__ __VA_OPT__(,) 4, 3, 2, 1, 0)
#define NEGATE(x) -x

int main(void) {
  puts(TEXT(   spaces   collapse	/* and comments */to+one   ));
  puts(TEXT("quoted \"\n" '\'' '"' L"wide\\"));
  puts(TEXT(line
            break));
  printf("[%s] [%s] [%s]\n", TEXT(), TEXT(, ,), TEXT(\x41 @ 1.e+x 0x1p-));

  SHOW(GLUE(NUMBER, NUMBER) EXPAND_THEN_GLUE(NUMBER, NUMBER));
  SHOW(GLUE(a b, c d));
  SHOW([GLUE(,)] [GLUE(, NUMBER)] [GLUE(x,)]);
  SHOW(GLUE3(1, , 3) GLUE3(, , z) GLUE3(<, <, =));
  SHOW(ALL_WAYS(NUMBER));
  SHOW(OBJECT_PASTE);
  SHOW(OPTIONAL(1) OPTIONAL(1,) OPTIONAL(1, NOTHING) OPTIONAL(1, 2, 3));
  SHOW(OPTIONAL_PASTE(x) OPTIONAL_PASTE(x, 1));
  SHOW(OPTIONAL_TEXT() OPTIONAL_TEXT(NUMBER, 2));
  SHOW(GNU_COMMA(1) GNU_COMMA(1,) GNU_COMMA(1, NUMBER, 3));
  SHOW(NAMED(1) NAMED(1, 2, 3));
  SHOW(COUNT() COUNT(a) COUNT((a, b), c) COUNT(, ,));

  int value = 1;
  value GLUE3(<, <, =) GLUE(0x, 4);
  GLUE(+, +) value;
  // The two minus signs are neighbours but remain two tokens.
  printf("%d %g %zu\n", -NEGATE(value), GLUE3(1e, -, 2), sizeof WIDE(abc));
}

// Which names are expanded again after substitution, and which are painted and left alone for good.
#include <stdio.h>

#define TEXT(...) #__VA_ARGS__
#define SHOW(...) printf("%s -> %s\n", #__VA_ARGS__, TEXT(__VA_ARGS__))

#define SELF 1 + SELF
#define PING pong PONG
#define PONG ping PING
#define SAME(x) x
#define TWICE(x) x x
#define NOTHING
#define CALL(f, x) f(x)
#define BOX(x) [x]
#define NAMES_BOX BOX
#define COMMA ,
#define SECOND(a, b, ...) b
#define SPLIT(x) SECOND(x, none, )
#define DELAY(f) f NOTHING
#define CHAIN_A(x) x CHAIN_B
#define CHAIN_B(x) x CHAIN_A
#define RECURSE(x) x RECURSE(x)
#define GLUE(a, b) a##b
#define NO_PARAMETERS() called
#define NOT_A_FUNCTION (x) x

int main(void) {
  SHOW(SELF);
  SHOW(SAME(SAME(SELF)));
  SHOW(PING PONG);
  SHOW(TWICE(TWICE(a)));
  SHOW(SAME(SAME)(1));
  SHOW(CALL(BOX, 1));
  SHOW(CALL(CALL, 1 COMMA 2) end);
  SHOW(NAMES_BOX(2));
  SHOW(SAME(BOX)(3));
  SHOW(BOX + BOX (4));
  SHOW(BOX NOTHING (5));
  SHOW(DELAY(BOX)(6));
  SHOW(SAME(DELAY(BOX)(7)));
  SHOW(BOX((a, b)) BOX());
  SHOW(SPLIT(a) SPLIT(a COMMA b));
  SHOW(CHAIN_A(1)(2));
  SHOW(SAME(RECURSE(r)));
  SHOW(GLUE(BO, X)(8));
  SHOW(GLUE(SE, LF));
  SHOW(GLUE(GL, UE)(a, b));
  SHOW(NO_PARAMETERS NO_PARAMETERS( ));
  SHOW(NOT_A_FUNCTION);

  int across_lines = SAME
      // A comment may come between the name and its arguments.
      (40 +
       2);
  int BOX = 3;
  printf("%d %d\n", across_lines, BOX);
}

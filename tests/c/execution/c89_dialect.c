// FLAGS: -std=c89
/* C89 has implicit int and implicit declarations, reads trigraphs, and leaves later keywords as names. */
#include <stdio.h>

static counter = 3;
const limit = 4;
typedef *pointer;

static product(a, b) { return a * b; }

static weigh(text, factor)
  char* text;
{
  register total = 0;
  auto index;
  for (index = 0; text[index]; index++) total += text[index] * factor;
  return total;
}

static void free_names() {
  int inline = 1, restrict = 2, typeof = 3, asm = 4;
  printf("%d\n", inline + restrict + typeof + asm);
}

??=define JOIN(a, b) a ??=??= b

static void trigraphs() ??<
  int JOIN(ar, ray)??(2??) = ??<5, 3??>;
  printf("%d %d %d??/n", array??(0??) ??' array[1], array[0] ??! 2, ??-array[1]);
??>

main() {
  pointer address = &counter;
  printf("%d %d %d\n", product(*address, limit), weigh("ab", 2), not_declared_yet(20, 'a'));
  free_names();
  trigraphs();
#if defined __STDC_VERSION__ || !defined __STRICT_ANSI__
  puts("a later dialect");
#else
  printf("__STDC__ is %d\n", __STDC__);
#endif
  return 0;
}

not_declared_yet(number, letter) char letter; { return number + letter; }

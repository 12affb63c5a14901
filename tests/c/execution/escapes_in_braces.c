#include <stdio.h>

int main(void) {
  puts("\N{LATIN SMALL LETTER E WITH ACUTE} \N{GREEK CAPITAL LETTER OMEGA} \N{DOLLAR SIGN} \u{20AC}1");
  puts("\x{41}B \o{101}1 \x{00000041}");
  printf("%x %x %x\n", U'\N{GRINNING FACE}', u"\N{GRINNING FACE}"[1], L'\x{12345}');
  printf("%zu\n", sizeof "\N{HANGUL SYLLABLE GA}");
}

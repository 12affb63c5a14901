// Escapes, concatenation and the code units of character and string literals in every encoding.
#include <stdio.h>
#include <uchar.h>
#include <wchar.h>

#define UNITS(text)                                                                      \
  do {                                                                                   \
    printf("%zu-byte units:", sizeof(text)[0]);                                          \
    for (size_t i = 0; i < sizeof(text) / sizeof(text)[0]; i++)                          \
      printf(" %llx", (text)[i] & ((1ull << 8 * sizeof(text)[0]) - 1));                  \
    putchar('\n');                                                                       \
  } while (0)

static const char16_t padded[5] = u"😀";
static const wchar_t* const tail = L"wide" + 2;

int main(void) {
  printf("%d %d %d %d %d %d %d %d\n", '\a', '\b', '\f', '\n', '\r', '\t', '\v', '\e');
  printf("%d %d %d %d %d\n", '\'', '"', '\"', '\?', '\\');
  printf("%d %d %d %d %d\n", '\0', '\177', '\377', '\x80', '\x00000041');
  printf("%x %x\n", 'ab', 'wxyz');
  printf("%d %d %d %u\n", L'\377', L'é', u'€', U'😀');
  printf("%d %d %d\n", L'\xffffffff' < 0, u'\xffff' < 0, U'\xffffffff' > 0);
  printf("%zu %zu %zu %zu\n", sizeof 'a', sizeof L'a', sizeof u'a', sizeof U'a');

  UNITS("");
  UNITS("a\0b");
  UNITS("\1234\18");
  UNITS("\x4" "1");
  UNITS("é\u00e9\xe9");
  UNITS(u8"€\U0001F600");
  UNITS(u"é😀\xd800");
  UNITS(U"é😀\u20ac");
  UNITS(L"é\x12345\777");
  UNITS("é" L"x" "\xff");
  UNITS(u"a" "😀");
  UNITS("a" u8"b");
  UNITS("/* kept */ // too ??/");
  UNITS(padded);
  UNITS(__func__);

  int größe = 3, \u03c0 = 4;
  printf("%ls %c %c %d\n", tail, "index"[2], 3["index"], gr\u00f6\u00dfe * π);
}

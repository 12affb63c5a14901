// RUN: %trefoil check %s -Wall -Wextra 2>&1 | python3 %S/../../tools/marked_warnings.py %s
// RUN: %clang -fsyntax-only %s -Wall -Wextra 2>&1 | python3 %S/../../tools/marked_warnings.py --names-only %s
#include <string.h>

void use(long);
#define BOTH(a, b, c) (a && b || c)

void grouping(int a, int b, int c) {
  if (a = b) use(0);             // warning: this condition is an assignment; if that is meant, put it in parentheses [-Wparentheses]
  use(a & b == c);               // warning: this '&' is applied to the result of the '==', which binds more tightly [-Wparentheses]
  use(a << b + c);               // warning: this '+' binds more tightly than the '<<' beside it [-Wshift-op-parentheses]
  use(a && b || c);              // warning: '&&' inside '||' would be clearer in parentheses [-Wlogical-op-parentheses]
  use(a & b | c);                // warning: '&' inside '|' would be clearer in parentheses [-Wbitwise-op-parentheses]
  use(!a == b);                  // warning: this '!' applies only to the left side of the '==' [-Wlogical-not-parentheses]
  a = a;                         // warning: variable 'a' is assigned to itself [-Wself-assign]
  while ((a = b)) use((a & b) == c);
  use(BOTH(a, b, c) + (!a == !b) + (a || b && "remark"));
}

struct packet { int size; char data[1]; };
void constants(int n, char letter, int *pointer, struct packet *packet) {
  int four[4] = {0};
  use(n / 0);                    // warning: division by zero [-Wdivision-by-zero]
  use(n << 32);                  // warning: this shift count is too large for the 32 bits of 'int' [-Wshift-count-overflow]
  use(n >> -1);                  // warning: this shift count is negative [-Wshift-count-negative]
  use(four[4]);                  // warning: index 4 is outside an array of type 'int[4]' [-Warray-bounds]
  use(four[letter]);             // warning: this subscript is a 'char', which may be negative [-Wchar-subscripts]
  use(sizeof pointer / sizeof *pointer); // warning: this is the size of the pointer 'int *', so dividing it gives no array's length [-Wsizeof-pointer-div]
  memset(pointer, 0, sizeof pointer);    // warning: this is the size of the pointer 'pointer', not of what it points to [-Wsizeof-pointer-memaccess]
  use(strlen(0));                // warning: 'strlen' does not take a null pointer here [-Wnonnull]
  use(&four[4] - four + packet->data[9]);
  if (sizeof n > 4) use(n >> 32);
  use(sizeof n == 4 ? 0 : n / (sizeof n - 4));
}

void comparisons(int i, unsigned u, unsigned char byte, long l, const char *text) {
  char buffer[8] = "";
  use(i < u);                    // warning: comparing 'int' with 'unsigned int' makes a negative value a large one [-Wsign-compare]
  use(u == -1);                  // warning: comparing 'unsigned int' with 'int' makes a negative value a large one [-Wsign-compare]
  use(byte == -1);               // warning: 'unsigned char' cannot hold -1, so this comparison is always false [-Wtautological-constant-out-of-range-compare]
  use(byte < 256);               // warning: 'unsigned char' cannot hold 256, so this comparison is always true [-Wtautological-constant-out-of-range-compare]
  use(i == i);                   // warning: variable 'i' is compared with itself [-Wtautological-compare]
  use(text == "yes");            // warning: this compares the address of a string literal; 'strcmp' compares the text [-Wstring-compare]
  if (use) use(0);               // warning: the address of 'use' is always true [-Wpointer-bool-conversion]
  use(buffer == NULL);           // warning: the address of 'buffer' is never null [-Wtautological-pointer-compare]
  use((u < 5) + (byte + 1 < u) + ((i & 7) < u) + (l < u) + (i == sizeof l) + (1 << i > u) + (byte == 255));
}

void conversions(int n, char *text, void *any) {
  char small = 300;              // warning: converting to 'char' changes 300 to 44 [-Wconstant-conversion]
  int whole = 2.5;               // warning: converting to 'int' drops the fraction of this number [-Wliteral-conversion]
  use((int)text);                // warning: 'int' is too small to hold the pointer 'char *' [-Wpointer-to-int-cast]
  use((int)any);                 // warning: 'int' is too small to hold the pointer 'void *' [-Wvoid-pointer-to-int-cast]
  text = (char *)n;              // warning: 'char *' is made from the smaller integer 'int' [-Wint-to-pointer-cast]
  any = (void *)n;               // warning: 'void *' is made from the smaller integer 'int' [-Wint-to-void-pointer-cast]
  struct { unsigned two : 2; } bits;
  bits.two = 5;                  // warning: a bit-field of width 2 changes 5 to 1 [-Wbitfield-constant-conversion]
  text = "count: " + n;          // warning: adding to a string skips its first characters; it does not append [-Wstring-plus-int]
  bits.two = -1, use(bits.two + "abc"[n]);
  unsigned char mask = -1, high = 0xff, cut = (unsigned char)300;
  use(small + whole + mask + high + cut + (long)text + (long)(void *)1);
}

struct point { int x, y; };
struct line { struct point from, to; };
struct point half = {1};         // warning: this list has no value for member 'y' [-Wmissing-field-initializers]
struct line flat = {{0, 0}, 1, 1}; // warning: the values for this 'struct point' have no braces of their own [-Wmissing-braces]
struct line zero = {0}, named = {.to.x = 1};

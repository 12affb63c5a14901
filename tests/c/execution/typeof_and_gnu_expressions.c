// typeof, __auto_type, ?: without a middle operand and the alternate keyword spellings.
#include <stdio.h>

#define POINTEE(pointer)                                                                              \
  _Generic(pointer, int*: "int", const int*: "const int", int**: "int*", int(*)[3]: "int[3]",         \
           const int(*)[3]: "const int[3]", double*: "double", char*: "char",                         \
           int (**)(int): "function pointer")

static int calls;

static int counted(int value) {
  calls++;
  return value;
}

static typeof(counted) declared_by_typeof;
static int declared_by_typeof(int value) { return value + 1; }

static void types(void) {
  const int constant = 1;
  int array[3] = {0};
  char letter = 'a';

  typeof(constant) same = 2;
  typeof(constant + 0) value;
  __typeof__(array) copy;
  const __typeof(array) constant_copy = {0};
  typeof(int*) first, second;
  typeof(typeof(letter)[2]) letters;
  __typeof_unqual__(constant) unqualified;
  typeof(counted(1)) not_called;
  printf("%s, %s, %s, %s\n", POINTEE(&same), POINTEE(&value), POINTEE(&copy), POINTEE(&constant_copy));
  printf("%s, %s, %s, %s\n", POINTEE(&first), POINTEE(&second), POINTEE(letters), POINTEE(&unqualified));

  __auto_type dropped_const = constant;
  __auto_type decayed = array;
  __auto_type function = counted;
  __auto_type small = letter;
  const __auto_type added_const = 1;
  printf("%s, %s, %s, %s, %s\n", POINTEE(&dropped_const), POINTEE(&decayed), POINTEE(&function),
         POINTEE(&small), POINTEE(&added_const));
  printf("%s after %d calls\n", POINTEE(&not_called), calls);
}

static void omitted_middle(void) {
  int kept = counted(5) ?: counted(6);
  int replaced = counted(0) ?: counted(0) ?: counted(7);
  printf("%d %d after %d calls\n", kept, replaced, calls);
  const char* missing = NULL;
  signed char negative = -1;
  static int folded = 0 ?: 3 ?: 4;
  printf("%s %g %u %g %d\n", missing ?: "fallback", kept ?: 0.5, negative ?: 1u, 0.25 ?: 1, folded);
}

int main(void) {
  types();
  omitted_middle();
  __extension__ __const __signed__ char with$dollar = __extension__ -2;
  __volatile__ int* __restrict__ pointer = &calls;
  printf("%d %d %zu %s\n", declared_by_typeof(with$dollar), *pointer, __alignof__ *pointer, __FUNCTION__);
}

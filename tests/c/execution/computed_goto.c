// Label addresses work in static tables, as differences and as ordinary values, with locals live across them.
#include <stdio.h>

enum { PUSH, ADD, DUPLICATE, MULTIPLY, LOOP, HALT };

static long interpret(const signed char* code, int repeats) {
  static const void* const handlers[] = {
      [PUSH] = &&push, [ADD] = &&add, [DUPLICATE] = &&duplicate, [MULTIPLY] = &&multiply, &&loop, &&halt};
  long stack[8], *top = stack;
  int executed = 0;
#define DISPATCH goto* handlers[executed++, *code++]
  DISPATCH;
push:
  *top++ = *code++;
  DISPATCH;
add:
  top--, top[-1] += *top;
  DISPATCH;
duplicate:
  *top = top[-1], top++;
  DISPATCH;
multiply:
  top--, top[-1] *= *top;
  DISPATCH;
loop:
  code += --repeats ? *code : 1;
  DISPATCH;
halt:
  return top[-1] * 100 + executed;
}

static int by_offset(int index) {
  static const int offsets[] = {&&zero - &&zero, &&one - &&zero, &&two - &&zero};
  int result = 0;
  goto*(&&zero + offsets[index]);
zero:
  result += 1;
one:
  result += 10;
two:
  return result + 100;
}

static int as_subroutine(int value) {
  void* back = value > 0 ? &&positive : &&negative;
triple:
  value *= 3;
  goto* back;
positive:
  back = &&done;
  goto triple;
negative:
  value = -value;
done:
  return value;
}

static int address_without_jump(void) {
  void* volatile address = &&here;
here:
  return address != NULL;
}

int main(void) {
  static const signed char program[] = {PUSH, 1, PUSH, 1, ADD, DUPLICATE, MULTIPLY, LOOP, -6, HALT};
  printf("%ld %ld\n", interpret(program, 1), interpret(program, 4));
  printf("%d %d %d\n", by_offset(0), by_offset(1), by_offset(2));
  printf("%d %d %d\n", as_subroutine(2), as_subroutine(-2), address_without_jump());
}

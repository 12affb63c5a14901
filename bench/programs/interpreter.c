// A register machine dispatched by a switch, counting the steps of Collatz sequences.
#include <stdint.h>
#include <stdio.h>

enum { LAST_START = 250000 };
enum opcode { SET, MOVE, ADD, MULTIPLY, AND, SHIFT_RIGHT, JUMP, JUMP_IF_EQUAL, JUMP_IF_LESS, HALT };
enum { LIMIT, ONE, THREE, START, VALUE, PARITY, STEPS, REGISTERS };

struct instruction {
  uint8_t opcode, target, left, right;
};

// Not const and not static, so that the optimiser cannot specialise the machine to this program.
struct instruction program[] = {
    {SET, ONE, 1},
    {SET, THREE, 3},
    [2] = {ADD, START, START, ONE},
    {MOVE, VALUE, START},
    [4] = {JUMP_IF_EQUAL, 13, VALUE, ONE},
    {ADD, STEPS, STEPS, ONE},
    {AND, PARITY, VALUE, ONE},
    {JUMP_IF_EQUAL, 10, PARITY, ONE},
    {SHIFT_RIGHT, VALUE, VALUE, ONE},
    {JUMP, 4},
    [10] = {MULTIPLY, VALUE, VALUE, THREE},
    {ADD, VALUE, VALUE, ONE},
    {JUMP, 4},
    [13] = {JUMP_IF_LESS, 2, START, LIMIT},
    {HALT, STEPS},
};

static int64_t execute(const struct instruction* code, int64_t* registers) {
  for (const struct instruction* next = code;;) {
    struct instruction now = *next++;
    switch (now.opcode) {
    case SET: registers[now.target] = now.left; break;
    case MOVE: registers[now.target] = registers[now.left]; break;
    case ADD: registers[now.target] = registers[now.left] + registers[now.right]; break;
    case MULTIPLY: registers[now.target] = registers[now.left] * registers[now.right]; break;
    case AND: registers[now.target] = registers[now.left] & registers[now.right]; break;
    case SHIFT_RIGHT: registers[now.target] = registers[now.left] >> registers[now.right]; break;
    case JUMP: next = code + now.target; break;
    case JUMP_IF_EQUAL:
      if (registers[now.left] == registers[now.right]) next = code + now.target;
      break;
    case JUMP_IF_LESS:
      if (registers[now.left] < registers[now.right]) next = code + now.target;
      break;
    case HALT: return registers[now.target];
    }
  }
}

int main(void) {
  int64_t registers[REGISTERS] = {[LIMIT] = LAST_START};
  printf("%ld\n", execute(program, registers));
}

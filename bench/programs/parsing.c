// Scans and evaluates a long text of assignments by recursive descent.
#include "random.h"

#include <ctype.h>
#include <stdio.h>

enum { TEXT_SIZE = 1 << 20, LONGEST_LINE = 4096, DEEPEST = 6, ROUNDS = 65, VARIABLES = 256 };

struct parser {
  const char* cursor;
  uint32_t variables[VARIABLES];
};

static char* invent_name(char* out) {
  for (int letters = next_random() % 8 + 1; letters; letters--) *out++ = 'a' + next_random() % 26;
  return out;
}

static char* invent_expression(char* out, int depth) {
  uint32_t choice = next_random() % 8;
  if (!depth || choice < 2)
    return choice % 2 ? invent_name(out) : out + sprintf(out, "%u", next_random() % 100000);
  int bracketed = choice < 4;
  if (bracketed) *out++ = '(';
  out = invent_expression(out, depth - 1);
  out += sprintf(out, " %c ", "+-*"[next_random() % 3]);
  out = invent_expression(out, depth - 1);
  if (bracketed) *out++ = ')';
  return out;
}

static int peek(struct parser* parser) {
  while (*parser->cursor == ' ' || *parser->cursor == '\n') parser->cursor++;
  return (unsigned char)*parser->cursor;
}

static int accept(struct parser* parser, char wanted) {
  if (peek(parser) != wanted) return 0;
  parser->cursor++;
  return 1;
}

static uint32_t* variable(struct parser* parser) {
  uint32_t hash = 0;
  while (isalpha((unsigned char)*parser->cursor)) hash = hash * 31 + *parser->cursor++;
  return &parser->variables[hash % VARIABLES];
}

static uint32_t sum(struct parser* parser);

static uint32_t operand(struct parser* parser) {
  uint32_t value = 0;
  if (isalpha(peek(parser))) return *variable(parser);
  if (accept(parser, '(')) {
    value = sum(parser);
    accept(parser, ')');
    return value;
  }
  while (isdigit((unsigned char)*parser->cursor)) value = value * 10 + (*parser->cursor++ - '0');
  return value;
}

static uint32_t product(struct parser* parser) {
  uint32_t value = operand(parser);
  while (accept(parser, '*')) value *= operand(parser);
  return value;
}

static uint32_t sum(struct parser* parser) {
  for (uint32_t value = product(parser);;) {
    if (accept(parser, '+'))
      value += product(parser);
    else if (accept(parser, '-'))
      value -= product(parser);
    else
      return value;
  }
}

int main(void) {
  static char text[TEXT_SIZE + LONGEST_LINE];
  for (char* out = text; out < text + TEXT_SIZE; out += sprintf(out, ";\n")) {
    out = invent_name(out);
    out = invent_expression(out + sprintf(out, " = "), DEEPEST);
  }
  struct parser parser = {0};
  uint64_t checksum = 0;
  for (int round = 0; round < ROUNDS; round++)
    for (parser.cursor = text; peek(&parser);) {
      uint32_t* target = variable(&parser);
      if (!accept(&parser, '=')) return 1;
      *target = sum(&parser);
      if (!accept(&parser, ';')) return 1;
      checksum = checksum * 33 + *target;
    }
  printf("%lx\n", checksum);
}

// Tags are scoped and completed late, and an enumeration's type follows from its values or fixed base.
#include <stdio.h>

#define TYPE(x)                                                                                    \
  _Generic((x), int: "int", unsigned: "unsigned", long: "long", unsigned long: "unsigned long",    \
           unsigned char: "unsigned char", short: "short", default: "other")

typedef struct node node;
static node* head;
struct node {
  node* next;
  struct payload {
    enum colour { RED, GREEN = 5, BLUE, ALIAS = GREEN, NEXT, } colour;
  } payload;
};

enum signed_values { BELOW = -2, ALMOST, ZERO };
enum high_bit { HIGH = 0x80000000 };
enum wide { SMALL = 1, WIDE = 1L << 40, WIDER };
enum mixed { NEGATIVE = -1, BEYOND_INT = 0x80000000 };
enum __attribute__((packed)) tiny { TINY = 200 };
enum fixed : short { FIXED = -3, FIXED_NEXT };

static void inner_tags(void) {
  struct node* outer = head;
  // Without this declaration, the next one would point at the outer type.
  struct node;
  struct link {
    struct node* target;
  };
  struct node {
    char text[40];
  } inner = {"inner"};
  struct link link = {&inner};
  printf("%zu %zu %s\n", sizeof *outer, sizeof *link.target, link.target->text);
  union payload {
    char byte;
  };
  printf("%zu\n", sizeof(union payload));
}

int main(void) {
  struct payload payload = {BLUE};
  node last = {0, payload}, first = {&last, {NEXT}};
  head = &first;
  printf("%d %d %d %d\n", RED, head->next->payload.colour, ALIAS, ALMOST);
  inner_tags();

  enum colour colour = RED;
  enum signed_values sign = ZERO;
  printf("%d %d %d\n", colour - 1 < 0, RED - 1 < 0, sign - 1 < 0);
  printf("%s, %s, %s\n", TYPE(RED), TYPE(colour), TYPE(sign));
  printf("%s, %s, %s\n", TYPE(HIGH), TYPE(WIDE), TYPE((enum mixed)0));
  printf("%s, %s, %s\n", TYPE((enum tiny)0), TYPE(TINY), TYPE(FIXED));
  printf("%lu %ld %d %zu %zu\n", WIDER, BEYOND_INT, FIXED_NEXT, sizeof(enum wide), sizeof(enum fixed));
  colour += 6;
  printf("%d\n", ++colour);
}

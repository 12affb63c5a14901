// Members of anonymous structs and unions are reached and designated as the parent's own.
#include <stddef.h>
#include <stdio.h>

struct event {
  char kind;
  union {
    struct {
      short x, y;
      union {
        int buttons;
        struct {
          unsigned left : 1, right : 1;
        };
      };
    };
    struct {
      long code;
    } key;
  };
  struct {
    int serial;
  };
  int last;
};

static void print(const struct event* event) {
  printf("%d (%d,%d) %d %d %d\n", event->kind, event->x, event->y, event->buttons, event->serial,
         event->last);
}

static struct event elided = {1, 2, 3, 4, 5, 6};
static struct event braced = {1, {{2, 3, {4}}}, {5}, 6};
static struct event resumed = {.y = 7, 8, 9, 10};
static struct event scattered = {.serial = 1, .x = 2, .buttons = 3, .kind = 4, .y = 5};
static short* address = &scattered.y;

static struct event click(int right) { return (struct event){.right = right, .left = 1, .x = 30}; }

int main(void) {
  print(&elided);
  print(&braced);
  print(&resumed);
  print(&scattered);
  printf("%zu %zu %zu %zu\n", sizeof(struct event), offsetof(struct event, y),
         offsetof(struct event, buttons), offsetof(struct event, serial));
  printf("%d %d %d\n", *address, click(1).right, click(0).x);

  struct event local = {.key.code = 0x300020001, 11};
  print(&local);
  local.left = 0;
  (&local)->y += 40;
  printf("%lx\n", local.key.code);
}

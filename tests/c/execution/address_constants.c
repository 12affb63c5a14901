// Static initialisers may hold addresses with offsets, casts, members and references to themselves.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct record {
  char tag;
  int values[3];
  struct {
    short low, high;
  } range;
};

static struct record records[2] = {{'a', {1, 2, 3}, {4, 5}}, {'b', {6, 7, 8}, {9, 10}}};
extern int later[];

static int* decayed = records[1].values;
static int* offset = 2 + records[0].values - 1;
static int* through_pointers = &*&(&records[1])->values[2];
static short* nested = &(records + 1)->range.high;
static int* through_bytes = (int*)((char*)records + sizeof(struct record) + 8);
static struct record* past_end = records + 2;
static int* forward = &later[1];
static int* chosen = sizeof(int) == 4 ? later : 0;
static const char* inside_string = &"constant"[3];
static uintptr_t as_integer = (uintptr_t)&later[1] + sizeof(int);
static char* from_integer = (char*)0x1000 + 4;
static _Bool is_set = &records;
static void* itself = &itself;
static size_t (*library_function)(const char*) = strlen;
static FILE** library_object = &stdout;
int later[] = {11, 12, 13};

static const struct ring {
  const struct ring* next;
  const char* name;
} ring[] = {{ring + 2, "first"}, {&ring[0], "second"}, {&ring[1], "third"}};

static int next_ticket(void) {
  static int ticket = 40;
  static int* const address = &ticket;
  return ++*address;
}

int main(void) {
  printf("%d %d %d %d %d\n", *decayed, *offset, *through_pointers, *nested, *through_bytes);
  printf("%c %d %d %s\n", past_end[-1].tag, *forward, *chosen, inside_string);
  printf("%d %jx %d %d\n", *(int*)as_integer, (uintmax_t)(uintptr_t)from_integer, is_set, itself == &itself);
  fprintf(*library_object, "%zu %d\n", library_function("four"), library_function == strlen);
  printf("%s %s %s\n", ring->next->name, ring->next->next->name, ring[1].next->name);
  static const char* name = __func__;
  next_ticket();
  printf("%s %d\n", name, next_ticket());
}

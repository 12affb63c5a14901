// Insertions, look-ups and removals in a growing table with linear probing.
#include "random.h"

#include <stdio.h>
#include <stdlib.h>

enum { OPERATIONS = 12000000, KEYS = 60000, EMPTY = 0 };

struct entry {
  uint32_t key;
  uint32_t count;
};
struct table {
  struct entry* entries;
  size_t mask;
  size_t used;
};

static size_t home(const struct table* table, uint32_t key) {
  return (key * 0x9e3779b97f4a7c15 >> 32) & table->mask;
}

static struct entry* find(const struct table* table, uint32_t key) {
  size_t slot = home(table, key);
  while (table->entries[slot].key != key && table->entries[slot].key != EMPTY)
    slot = (slot + 1) & table->mask;
  return &table->entries[slot];
}

static struct table make_table(size_t capacity) {
  return (struct table){calloc(capacity, sizeof(struct entry)), capacity - 1, 0};
}

static void grow(struct table* table) {
  struct table larger = make_table(2 * (table->mask + 1));
  for (size_t slot = 0; slot <= table->mask; slot++)
    if (table->entries[slot].key != EMPTY) *find(&larger, table->entries[slot].key) = table->entries[slot];
  larger.used = table->used;
  free(table->entries);
  *table = larger;
}

static void increment(struct table* table, uint32_t key) {
  if (4 * table->used > 3 * table->mask) grow(table);
  struct entry* entry = find(table, key);
  table->used += entry->key == EMPTY;
  *entry = (struct entry){key, entry->count + 1};
}

// Moves later entries of the run into the gap, so that no tombstone is needed.
static void erase(struct table* table, uint32_t key) {
  struct entry* entries = table->entries;
  size_t gap = find(table, key) - entries;
  if (entries[gap].key == EMPTY) return;
  for (size_t slot = (gap + 1) & table->mask; entries[slot].key != EMPTY; slot = (slot + 1) & table->mask) {
    if (((slot - home(table, entries[slot].key)) & table->mask) < ((slot - gap) & table->mask)) continue;
    entries[gap] = entries[slot];
    gap = slot;
  }
  entries[gap] = (struct entry){EMPTY, 0};
  table->used--;
}

int main(void) {
  struct table table = make_table(16);
  uint64_t checksum = 0;
  for (int i = 0; i < OPERATIONS; i++) {
    uint32_t key = (next_random() % KEYS + 1) * 0x01000193;
    switch (next_random() % 4) {
    case 0: erase(&table, key); break;
    case 1: checksum = checksum * 31 + find(&table, key)->count; break;
    default: increment(&table, key);
    }
  }
  printf("%zu %lx\n", table.used, checksum);
  free(table.entries);
}

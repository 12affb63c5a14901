// Quicksort through a comparison callback, merge sort and radix sort, on small records.
#include "random.h"

#include <stdio.h>
#include <string.h>

enum { COUNT = 200000, ROUNDS = 7 };

struct record {
  uint32_t key;
  uint32_t origin;
};
typedef int precedes(const struct record*, const struct record*);

static struct record records[COUNT], scratch[COUNT];

static int by_key(const struct record* a, const struct record* b) { return a->key < b->key; }
static int by_origin(const struct record* a, const struct record* b) { return a->origin < b->origin; }

static void quicksort(struct record* items, long count, precedes* before) {
  while (count > 1) {
    struct record pivot = items[count / 2];
    long left = 0, right = count - 1;
    while (left <= right) {
      while (before(&items[left], &pivot)) left++;
      while (before(&pivot, &items[right])) right--;
      if (left > right) break;
      struct record moved = items[left];
      items[left++] = items[right];
      items[right--] = moved;
    }
    quicksort(items, right + 1, before);
    items += left;
    count -= left;
  }
}

static void merge_sort(struct record* items, int count, precedes* before) {
  if (count < 2) return;
  int half = count / 2, left = 0, right = half, out = 0;
  merge_sort(items, half, before);
  merge_sort(items + half, count - half, before);
  memcpy(scratch, items, half * sizeof *items);
  while (left < half)
    items[out++] = right < count && before(&items[right], &scratch[left]) ? items[right++] : scratch[left++];
}

static void radix_sort(void) {
  for (int shift = 0; shift < 32; shift += 8) {
    int starts[257] = {0};
    for (int i = 0; i < COUNT; i++) starts[(records[i].key >> shift & 255) + 1]++;
    for (int digit = 0; digit < 256; digit++) starts[digit + 1] += starts[digit];
    for (int i = 0; i < COUNT; i++) scratch[starts[records[i].key >> shift & 255]++] = records[i];
    memcpy(records, scratch, sizeof records);
  }
}

static uint64_t add_order(uint64_t checksum) {
  for (int i = 0; i < COUNT; i++) checksum = checksum * 33 + records[i].key;
  return checksum;
}

int main(void) {
  uint64_t checksum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < COUNT; i++) records[i] = (struct record){next_random(), i};
    quicksort(records, COUNT, by_key);
    checksum = add_order(checksum);
    merge_sort(records, COUNT, by_origin);
    checksum = add_order(checksum);
    radix_sort();
    checksum = add_order(checksum);
  }
  printf("%lx\n", checksum);
}

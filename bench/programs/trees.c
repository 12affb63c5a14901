// A treap under constant change: allocation, recursion and pointer chasing.
#include "random.h"

#include <stdio.h>
#include <stdlib.h>

enum { OPERATIONS = 1900000, KEYS = 20000 };

struct node {
  uint32_t key, priority;
  struct node* children[2];
};

// Every key of `low` is below every key of `high`.
static struct node* join(struct node* low, struct node* high) {
  if (!low || !high) return low ? low : high;
  if (low->priority > high->priority) {
    low->children[1] = join(low->children[1], high);
    return low;
  }
  high->children[0] = join(low, high->children[0]);
  return high;
}

// Removes the key if it is present and inserts it otherwise.
static struct node* toggle(struct node* root, uint32_t key) {
  if (!root) {
    struct node* leaf = malloc(sizeof *leaf);
    *leaf = (struct node){key, next_random(), {NULL, NULL}};
    return leaf;
  }
  if (root->key == key) {
    struct node* rest = join(root->children[0], root->children[1]);
    free(root);
    return rest;
  }
  int side = key > root->key;
  struct node* child = root->children[side] = toggle(root->children[side], key);
  if (!child || child->priority <= root->priority) return root;
  root->children[side] = child->children[!side];
  child->children[!side] = root;
  return child;
}

static uint64_t sum_and_free(struct node* root, uint64_t depth) {
  if (!root) return 0;
  uint64_t total = root->key * depth;
  for (int side = 0; side < 2; side++) total += sum_and_free(root->children[side], depth + 1);
  free(root);
  return total;
}

int main(void) {
  struct node* root = NULL;
  for (int i = 0; i < OPERATIONS; i++) root = toggle(root, next_random() % KEYS);
  printf("%lu\n", sum_and_free(root, 1));
}

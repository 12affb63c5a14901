// restrict and const promise no more than they say, and each volatile access really happens.
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#define NOINLINE __attribute__((noinline))

NOINLINE static void add(int count, int* restrict sum, const int* restrict a, const int* restrict b) {
  for (int i = 0; i < count; i++) sum[i] = a[i] + b[i];
}

NOINLINE static int through_derived_pointer(int* restrict cell, int offset) {
  int* derived = cell + offset;
  *cell = 1;
  *derived = 2;
  return *cell;
}

NOINLINE static int only_outer_is_restricted(int** restrict a, int** restrict b) {
  **a = 1;
  **b = 2;
  return **a;
}

NOINLINE static int const_may_change(const int* view, int* cell) {
  int before = *view;
  *cell += 5;
  return *view - before;
}

// A fresh page becomes resident when it is first touched, which shows whether an access was kept.
#define TOUCHES(statement)                                 \
  do {                                                     \
    unsigned char resident;                                \
    madvise(page, page_size, MADV_DONTNEED);               \
    statement;                                             \
    mincore(page, page_size, &resident);                   \
    printf("%s: %d\n", #statement, resident & 1);          \
  } while (0)

static void volatile_accesses(void) {
  size_t page_size = sysconf(_SC_PAGESIZE);
  void* page = mmap(NULL, page_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  volatile int* cell = page;
  volatile struct device { int status, cells[2]; unsigned ready : 1; }* device = page;
  TOUCHES(*cell);
  TOUCHES((void)cell[1]);
  TOUCHES(*cell * 0);
  TOUCHES(*cell |= 0);
  TOUCHES(int unused = device->status);
  TOUCHES(device->cells[1]);
  TOUCHES(device->ready);
  TOUCHES(struct device copy = *device);
  TOUCHES(*device = (struct device){0});
  TOUCHES(sizeof *cell);
  TOUCHES(&device->status);
}

int main(void) {
  int source[20], sum[20], cell = 0, *first = &cell, *second = &cell;
  for (int i = 0; i < 20; i++) source[i] = i * i;
  add(20, sum, source, source);
  printf("%d %d\n", sum[1], sum[19]);
  printf("%d\n", through_derived_pointer(&cell, sum[0]));
  printf("%d\n", only_outer_is_restricted(&first, &second));
  printf("%d\n", const_may_change(&cell, &cell));
  volatile_accesses();
}

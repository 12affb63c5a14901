// Pointer arithmetic scales by the pointee and extends each index type correctly; arrays and functions decay.
#include <stdint.h>
#include <stdio.h>

struct triple {
  char bytes[3];
};

static int twice(int value) { return 2 * value; }

int main(void) {
  int numbers[300];
  for (int i = 0; i < 300; i++) numbers[i] = i;
  int* middle = numbers + 20;
  volatile signed char back = -5;
  volatile unsigned char far = 200;
  volatile unsigned step = 3;
  volatile _Bool flag = 1;
  printf("%d %d %d %d\n", middle[back], middle[far], *(middle - step), middle[flag]);
  printf("%d %d %d\n", back[middle], *(2 + middle), *(middle - back));
  middle -= step;
  middle += back;
  int before = *middle++;
  int after = *++middle;
  printf("%d %d\n", before, after);

  struct triple triples[9];
  printf("%td %td %zu\n", &triples[7] - triples, triples - &triples[9], sizeof(triples - triples));
  printf("%d %d\n", triples + 9 > triples, &triples[2] <= &triples[1]);

  short grid[3][5] = {{1}, {2, 3}, {4, 5, 6}};
  short(*row)[5] = grid;
  row++;
  printf("%d %d %td\n", (*row)[1], row[1][2], (char*)(&grid + 1) - (char*)grid);
  printf("%zu %zu %zu %zu\n", sizeof grid, sizeof *grid, sizeof(grid + 0), sizeof *&grid);

  void* bytes = numbers;
  bytes += 2 * sizeof(int) - 1;
  bytes++;
  printf("%d %td\n", *(int*)bytes, bytes - (void*)numbers);

  int (*function)(int) = &twice;
  printf("%d %d %d\n", (***function)(1), (&*twice)(2), function == twice);

  int* null = 0;
  printf("%d %d %d %d\n", !null, &*null == 0, (_Bool)middle, middle && function);
  printf("%d %jx\n", *(int*)(uintptr_t)middle, (uintmax_t)(uintptr_t)(void*)(intptr_t)back);
  printf("%zu %zu\n", sizeof *(flag ? middle : (void*)0), sizeof *(flag ? middle : bytes));
}

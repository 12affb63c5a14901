// Variable sizes are evaluated once, where they are declared, and drive sizeof and pointer arithmetic.
#include <stdio.h>
#include <stdlib.h>

static int evaluations;

static int counted(int value) {
  evaluations++;
  return value;
}

static long trace(int size, long matrix[*][*]);
static long trace(int size, long matrix[size][size]) {
  long total = 0;
  for (int i = 0; i < size; i++) total += matrix[i][i];
  return total;
}

static size_t size_is_fixed_on_entry(int width, char (*rows)[width++][counted(2)]) {
  width *= 100;
  return sizeof *rows + width;
}

static void dimensions(int rows, unsigned char columns) {
  short cube[rows][3][columns];
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < 3; j++)
      for (int k = 0; k < columns; k++) cube[i][j][k] = i * 100 + j * 10 + k;
  rows = columns = 1;
  printf("%zu %zu %zu %zu\n", sizeof cube, sizeof *cube, sizeof **cube, _Alignof(short[rows]));
  __typeof__(cube[0])* plane = cube;
  plane += 3;
  plane--;
  printf("%d %d %td\n", (*plane)[1][4], plane[-1][2][0], plane - cube);
}

static void side_effects(void) {
  int length = 3;
  typedef int row[counted(length)];
  length = 50;
  row first, second[2];
  printf("%zu %zu %d\n", sizeof first, sizeof second, evaluations);

  size_t size = sizeof(char[counted(7)]);
  printf("%zu %d\n", size, evaluations);
  size = sizeof second[counted(1)];
  printf("%zu %d\n", size, evaluations);
  size = sizeof first[counted(1)];
  printf("%zu %d\n", size, evaluations);

  int flat[12] = {[9] = 9};
  int picked = ((int(*)[counted(4)])flat)[2][1];
  printf("%d %d\n", picked, evaluations);
}

int main(void) {
  dimensions(4, 5);
  side_effects();

  int size = 3;
  long(*matrix)[size] = malloc(sizeof(long[size][size]));
  for (int i = 0; i < size * size; i++) matrix[i / size][i % size] = i;
  printf("%ld\n", trace(size, matrix));
  printf("%zu\n", size_is_fixed_on_entry(5, (void*)matrix));
  free(matrix);

  for (int i = 1; i <= 3; i++) {
    typedef char growing[i * i];
    printf("%zu\n", sizeof(growing));
  }
}

#include <stdio.h>

static int square(int x) { return x * x; }

int sum_of_squares(int *values, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += square(values[i]);
  return sum;
}

int length(const char *text) {
  int n = 0;
  while (text[n] != '.')
    n++;
  return n;
}

int main(void) {
  int values[] = {1, 2, 3, 4};
  printf("%d\n", sum_of_squares(values, length("four.")));
}

// The loops of loops.scm, to show what the call alone costs.

#include "small.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main(int argumentCount, char** arguments) {
  if (argumentCount < 3) return 2;
  const int count = atoi(arguments[1]);
  const clock_t start = clock();
  int sum = 0;
  double mean = 0;
  if (strcmp(arguments[2], "add") == 0)
    for (int index = 0; index < count; ++index) sum = add(sum, index);
  else
    for (int index = 0; index < count; ++index) mean = blend(1.5, mean);
  fprintf(stderr, "%f s 0 kB\n", (double)(clock() - start) / CLOCKS_PER_SEC);
  printf("%.0f\n", sum + mean);
}

#include "runtime.h"

double printd(double value) {
  printf("%f\n", value);
  return 0;
}

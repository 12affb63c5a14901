#include "runtime.h"

void put_int(int value) { printf("put_int: %d\n", value); }

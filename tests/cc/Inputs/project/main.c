#include "shape.h"

int main(void) { return area(6, 7) != 42; }

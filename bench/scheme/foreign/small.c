#include "small.h"

int add(int left, int right) { return (left + right) & 0xffffff; }
double blend(double left, double right) { return left * 0.5 + right; }

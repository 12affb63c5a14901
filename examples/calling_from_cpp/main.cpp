// trefoil build -c loan.k --header loan.h
// c++ main.cpp loan.o -o loan

#include "loan.h"

#include <cstdio>

extern "C" double monthly_rate() { return 0.06 / 12; }

int main() { std::printf("%.2f a month\n", payment(10000, 36)); }

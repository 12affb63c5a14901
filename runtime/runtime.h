#pragma once

// What compiled programs may call without linking anything. Each function has a file of its own, so that a
// program which defines one of them can still take the others from the archive.

/// Prints "put_int: 42" and a newline.
void put_int(int value);

/// Prints the byte with this code, and returns 0.
double putchard(double code);

/// Prints as "%f" does, with a newline, and returns 0.
double printd(double value);

// Declared here because the library is also built for targets whose C headers are not installed. Kaleidoscope
// keeps programs from defining what is used here: see src/kaleidoscope/lower/symbols.cpp.
int printf(const char* format, ...);
int putchar(int byte);

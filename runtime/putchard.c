#include "runtime.h"

double putchard(double code) {
  // Converting NaN or a huge value to an integer is undefined, and processors disagree on the result.
  putchar(code > -0x1p63 && code < 0x1p63 ? (unsigned char)(long long)code : 0);
  return 0;
}

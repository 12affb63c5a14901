#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
  const char* name = "world";
  printf("Hello, %s (%zu letters)\n", name, strlen(name));
  return EXIT_SUCCESS;
}

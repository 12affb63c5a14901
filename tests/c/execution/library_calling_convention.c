// Structs by value and callbacks cross the boundary to the C library, which another compiler built.
#include <arpa/inet.h>
#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

static void library_results(void) {
  // Through pointers, so that the optimiser cannot fold the calls.
  div_t (*volatile divide)(int, int) = div;
  ldiv_t (*volatile divide_long)(long, long) = ldiv;
  imaxdiv_t (*volatile divide_widest)(intmax_t, intmax_t) = imaxdiv;
  div_t one_register = divide(-47, 5);
  ldiv_t two_registers = divide_long(1L << 50, 1000003);
  printf("%d %d\n", one_register.quot, one_register.rem);
  printf("%ld %ld\n", two_registers.quot, two_registers.rem);
  printf("%jd\n", divide_widest(INTMAX_MAX, 1000).rem);
}

static void library_arguments(void) {
  struct in_addr address = inet_makeaddr(10, 0x010203);
  printf("%s %u\n", inet_ntoa(address), inet_netof(address));

  static char* const keys[] = {"alpha", "beta", "gamma"};
  int values[] = {11, 22, 33};
  hcreate(8);
  for (int i = 0; i < 3; i++) hsearch((ENTRY){keys[i], &values[i]}, ENTER);
  for (int i = 2; i >= 0; i--) {
    ENTRY* found = hsearch((ENTRY){.key = keys[i]}, FIND);
    printf("%s %d\n", found->key, *(int*)found->data);
  }
  hdestroy();
}

static int descending(const void* a, const void* b) { return *(const short*)b - *(const short*)a; }

static void library_callbacks(void) {
  short numbers[] = {4, -9, 30, 0, 7};
  qsort(numbers, 5, sizeof *numbers, descending);
  for (int i = 0; i < 5; i++) printf("%d\n", numbers[i]);
  short* found = bsearch(&(short){0}, numbers, 5, sizeof *numbers, descending);
  printf("%td\n", found - numbers);
}

int main(void) {
  library_results();
  library_arguments();
  library_callbacks();
}

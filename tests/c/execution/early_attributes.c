// Attributes hold from the first declaration that has them.
#include <stdio.h>

typedef struct __attribute__((packed)) header header;
struct header { char kind; int length; };

union __attribute__((aligned(32))) cell;
union cell { char byte; };

// One that comes after the body is too late.
struct late { char kind; int length; };
struct __attribute__((packed)) late *unaffected;

int absent(void) __attribute__((weak_import));

int main(void) {
  printf("%zu %zu %zu\n", sizeof(header), sizeof(union cell), sizeof(struct late));
  printf("%d\n", absent == NULL);
}

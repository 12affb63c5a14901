// Long initializers are kept and laid out in other ways than short ones.
#include <stdio.h>

#define X4(f, n) f(n) f(n + 1) f(n + 2) f(n + 3)
#define X16(f, n) X4(f, n) X4(f, n + 4) X4(f, n + 8) X4(f, n + 12)
#define X64(f, n) X16(f, n) X16(f, n + 16) X16(f, n + 32) X16(f, n + 48)
#define X320(f, n) X64(f, n) X64(f, n + 64) X64(f, n + 128) X64(f, n + 192) X64(f, n + 256)
#define X1280(f) X320(f, 0) X320(f, 320) X320(f, 640) X320(f, 960)

#define COUNT(array) (sizeof array / sizeof *array)
#define SHOW(array, value)                                                                                   \
  do {                                                                                                       \
    unsigned long hash = 0;                                                                                  \
    for (size_t i = 0; i < COUNT(array); i++) hash = hash * 31 + (unsigned long)(value);                     \
    printf("%s: %zu %lx\n", #array, COUNT(array), hash);                                                     \
  } while (0)
#define SHOW_NUMBERS(array) SHOW(array, array[i])

#define NEXT(n) __COUNTER__,
#define MIXED(n) __COUNTER__, -__COUNTER__, 'a', {7},
#define BYTE(n) 0x80, 3,
#define WIDE(n) 0xfedcba9876543210,

const int plain[] = {X1280(NEXT)};
short mixed[] = {X1280(MIXED)};
signed char bytes[3000] = {X1280(BYTE)};
unsigned long wide[] = {X1280(WIDE) 1};
unsigned overridden[] = {X1280(NEXT)[5] = 1, 2, [1200] = 3, 4, [1270 ... 1290] = 5, 6, 7, [1300] = 8};
int sparse[] = {X1280(NEXT)[3000000] = 1};
long with_address[] = {X1280(NEXT)(long) plain, 9};
int nested[2][1300] = {{X1280(NEXT)}, {X1280(NEXT)}, [1][1299] = -1, [0][1100] = -2};
struct {
  int count;
  short items[];
} flexible = {1, {X1280(NEXT)}};
const int copied = plain[1200] + plain[3];

#define BACKWARDS(n) [1279 - (n)] = n,
#define SCATTERED(n) [(n) * 37 % 500].values[(n) % 3] = n,
#define INNER(n) .items[1279 - (n)] = n,
int backwards[] = {X1280(BACKWARDS)[7] = -1, -2};
struct {
  int values[3];
} scattered[] = {X1280(SCATTERED)};
struct {
  int items[1280];
} inner = {X1280(INNER)};

struct row {
  char tag;
  const char* name;
  double real;
  int low : 3, high : 11;
  const int* place;
  short pair[2];
  union {
    float part;
    long whole;
  };
  char text[6];
  _Bool flag;
  long double large;
};
#define ROW(n) {(n) % 100, "row" #n, (n) * 0.5, (n) % 4, -(n), plain + (n), {n}, {.part = n}, "abc", n, n},
#define GAPPED(n) [(n) * 9] = {.high = n, .pair[1] = 2},
const struct row rows[] = {X320(ROW, 0)};
struct row gapped[4000] = {X320(GAPPED, 1)};

static unsigned long hash_row(const struct row* row) {
  return row->tag + (row->name ? row->name[5] + *row->place : 0) + (long)(row->real * 2) * 3 + row->low * 5 +
         row->high * 7 + row->pair[0] * 11 + row->pair[1] * 13 + (long)row->part * 17 + row->text[2] +
         row->flag + (long)row->large * 19;
}

int main(int argc, char** argv) {
  SHOW_NUMBERS(plain);
  SHOW_NUMBERS(mixed);
  SHOW_NUMBERS(bytes);
  SHOW_NUMBERS(wide);
  SHOW_NUMBERS(overridden);
  SHOW_NUMBERS(sparse);
  SHOW_NUMBERS(nested[0]);
  SHOW_NUMBERS(nested[1]);
  SHOW_NUMBERS(backwards);
  SHOW_NUMBERS(inner.items);
  SHOW(with_address, with_address[i] == (long)plain ? 1 : with_address[i]);
  SHOW(scattered, scattered[i].values[0] + 3 * scattered[i].values[1] + 5 * scattered[i].values[2]);
  SHOW(rows, hash_row(&rows[i]));
  SHOW(gapped, hash_row(&gapped[i]));
  printf("%d %d %s\n", flexible.items[1279], copied, rows[300].text);

  short local[1400] = {X1280(NEXT)};
  signed char changing[] = {X1280(BYTE) argc, 4};
  SHOW_NUMBERS(local);
  SHOW_NUMBERS(changing);
}

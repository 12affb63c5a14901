// FLAGS: -std=c23
// constexpr, auto, nullptr, repeated tags, and C23's smaller changes.
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

#define KIND(x) _Generic(x, int: "int", long: "long", double: "double", char*: "char*", const int*: "const int*", \
                         int*: "int*", nullptr_t: "nullptr_t", unsigned char: "uchar", unsigned char*: "uchar*", bool: "bool", default: "?")

[[]];
constexpr int width = 3 * 4;
constexpr struct point { int x, y; } origin = {2, width};
constexpr double half = 0.5;
constexpr int* nowhere = nullptr;
constexpr char word[] = "word";
static auto inferred = 2L;
enum colour : unsigned char { red, green = width };
int sized[width + origin.x];
static_assert(sizeof sized == 14 * sizeof(int));

struct node { struct node* next; union { int value; float other; }; };
struct node { struct node* next; union { int value; float other; }; };
enum step { one = 1, two };
enum step { one = 1, two };
static int first(struct pair { int a, b; } p) { return p.a; }

static int total(...) {
  va_list list;
  va_start(list);
  int sum = va_arg(list, int);
  sum += va_arg(list, void*) == nullptr;
  va_end(list);
  return sum;
}

[[nodiscard]] static bool is_null(nullptr_t, [[maybe_unused]] int unused) { return true; }

int main(int argc, char**) {
  constexpr auto local = width + 1;
  int fixed[local] = {1};
  switch (argc + 11) {
  case width: puts("twelve"); [[fallthrough]];
  case local: puts("thirteen");
  }
  printf("%zu %g %d %s %d\n", sizeof fixed, half, *&origin.y, word, nowhere == nullptr);

  auto text = "text";
  auto sum = half + argc;
  const auto* view = fixed;
  auto *const pointer = fixed;
  auto int old = 1;
  printf("%s %s %s %s %s %s\n", KIND(inferred), KIND(text), KIND(sum), KIND(view), KIND(pointer), KIND(old));
  typeof_unqual(width) changing = 1;
  typeof_unqual(_Atomic int) plain = ++changing;
  printf("%s %s %s %s %s\n", KIND(&plain), KIND(&width), KIND(u8'a'), KIND(u8"a"), KIND(true));

  nullptr_t nothing = nullptr;
  int* target = nothing;
  printf("%s %s %d %d %d %d\n", KIND(nothing), KIND(argc ? nullptr : fixed), !nothing, target == nothing, nothing == 0, is_null(0, 1));

  struct pair { int a, b; } p = {4'000, 0b11};
  printf("%d %d %zu %d\n", first(p), total(two, nullptr), sizeof green, _Generic(const int, int: 1, const int: 2));
  {
  end:
  }
}

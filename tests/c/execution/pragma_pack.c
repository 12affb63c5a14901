// #pragma pack caps member alignment, nests with push and pop, and changes how bit-fields are placed.
#include <stddef.h>
#include <stdio.h>

#define MEMBERS { char first; long probe; char last; }
#define SHOW(tag) \
  printf("%s: %zu %zu %zu\n", #tag, sizeof(struct tag), _Alignof(struct tag), offsetof(struct tag, probe))

struct natural MEMBERS;
#pragma pack(2)
struct two MEMBERS;
struct holds_natural { char first; struct natural probe; };
struct caps_attribute { char first; int probe __attribute__((aligned(16))); };
struct __attribute__((aligned(8))) keeps_own_alignment MEMBERS;
struct bits { char first; int a : 30, b : 30; char probe; };
#pragma pack(push, 1)
struct one MEMBERS;
struct zero_width { char first : 1; int : 0; char probe; };
#pragma pack(push)
#pragma pack(4)
struct four MEMBERS;
#pragma pack(pop)
struct one_again MEMBERS;
#pragma pack(pop)
struct two_again MEMBERS;
#pragma pack()
struct reset MEMBERS;
struct holds_packed { char first; struct one probe; };
#pragma pack(push, outer, 16)
struct sixteen MEMBERS;
#pragma pack(push, 1)
#pragma pack(pop, outer)
struct popped_by_name MEMBERS;
#define TIGHT(declaration) _Pragma("pack(push, 1)") declaration; _Pragma("pack(pop)")
TIGHT(struct from_macro MEMBERS)

int main(void) {
  SHOW(natural);
  SHOW(two);
  SHOW(holds_natural);
  SHOW(caps_attribute);
  SHOW(keeps_own_alignment);
  SHOW(bits);
  SHOW(one);
  SHOW(zero_width);
  SHOW(four);
  SHOW(one_again);
  SHOW(two_again);
  SHOW(reset);
  SHOW(holds_packed);
  SHOW(sixteen);
  SHOW(popped_by_name);
  SHOW(from_macro);

#pragma pack(push, 2)
  struct in_block MEMBERS;
#pragma pack(pop)
  SHOW(in_block);

  static struct one records[] = {{1, 0x1122334455667788, 2}, {3, -4, 5}};
  struct bits bits = {1, -2, 3, 4};
  records[1].probe += records[0].probe;
  printf("%lx %d %d %d\n", records[1].probe, records[1].last, bits.a, bits.b);
}

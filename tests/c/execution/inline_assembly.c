// Every kind of operand, with the same results on both targets.
#include <stdio.h>

#ifdef __x86_64__
#define ON(x86, aarch64) x86
#else
#define ON(x86, aarch64) aarch64
#endif

__asm__(".text\n"
        ".globl seventeen\n"
        "seventeen:\n" ON("movl $17, %eax\n", "mov w0, 17\n") "ret");
int seventeen(void);

register unsigned long stackPointer __asm__(ON("rsp", "sp"));

static int jumpIfOdd(int number) {
  int doubled;
  __asm__ goto(ON("leal (%q1,%q1), %0; testl $1, %1; jnz %l[odd]", "add %w0, %w1, %w1; tbnz %w1, 0, %l[odd]")
               : "=&r"(doubled) : "r"(number) : "cc" : odd);
  return doubled;
odd:
  return -doubled;
}

static inline __attribute__((always_inline)) long countDown(long count) {
  long rounds = 0;
  __asm__(ON("again%=: incq %1; decq %0; jnz again%=", "again%=: add %1, %1, 1; subs %0, %0, 1; b.ne again%=")
          : "+r"(count), "+r"(rounds) : : "cc");
  return rounds;
}

int main(void) {
  long sum;
  __asm__(ON("add{q %[right], %[sum]| %[sum], %[right]}", "add %[sum], %[sum], %[right]")
          : [sum] "=r"(sum) : "[sum]"(40), [right] "r"(2l));
  int stored = 1, array[2] = {3, 4};
  __asm__(ON("movl %1, %0", "str %w1, %0") : "=m"(stored) : "r"(9));
  __asm__(ON("addl 4(%1), %0", "ldr w9, [%1, 4]; add %w0, %w0, w9")
          : "+r"(stored) : "r"(array), "m"(array) : ON("cc", "x9"));
  __asm__("" : "+r,m"(stored) : "r,m"(sum) : "memory");
  printf("%ld %d %d\n", sum, stored, seventeen());

  _Bool isBelow;
  int isEqual;
  __asm__(ON("cmpl %3, %2", "cmp %w2, %3")
          : ON("=@ccb", "=@cclo")(isBelow), ON("=@cce", "=@cceq")(isEqual) : "r"(stored), "I"(sizeof(int) * 5));
  printf("%d %d\n", isBelow, isEqual);

  struct { short low, high; } pair = {1, 2};
  struct { unsigned before : 3, field : 5; } bits = {7, 30};
  __asm__(ON("roll $16, %0", "ror %w0, %w0, 16") : "+r"(pair));
  __asm__(ON("addl $3, %0", "add %w0, %w0, 3") : "+r"(bits.field));
  printf("%d %d %d %d\n", pair.low, pair.high, bits.before, bits.field);

  double root = 6.25;
  __asm__(ON("sqrtsd %0, %0", "fsqrt %d0, %d0") : ON("+x", "+w")(root));
  register long pinned __asm__(ON("r10", "x10")) = 21;
  __asm__ volatile(ON("addq %%r10, %%r10", "add x10, x10, x10") : "+r"(pinned));
  printf("%g %ld\n", root, pinned);

  printf("%d\n", jumpIfOdd(4));
  printf("%d\n", jumpIfOdd(5));
  printf("%ld %d\n", countDown(3) + countDown(4), (unsigned long)&stored - stackPointer < 4096);
  __asm__ __inline__("nop");
}

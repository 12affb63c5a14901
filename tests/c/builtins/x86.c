// One intrinsic for each way of lowering, x86's own constraints, and its other builtins, against clang.
// RUN: %clang -w %s -o %t.clang && qemu-x86_64 -cpu max %t.clang > %t.expected
// RUN: %trefoil build -O0 %s -o %t.O0 && qemu-x86_64 -cpu max %t.O0 | diff %t.expected -
// RUN: %trefoil build -O2 %s -o %t.O2 && qemu-x86_64 -cpu max %t.O2 | diff %t.expected -
// RUN: FileCheck %s < %t.expected
// CHECK: jumped back
#include <cpuid.h>
#include <immintrin.h>
#include <stdio.h>

static void print(const char *text, const unsigned char *bytes, size_t size) {
  printf("%s: ", text);
  while (size--) printf("%02x", bytes[size]);
  puts("");
}
#define SHOW(call)                                  \
  do {                                              \
    const __auto_type result = call;                \
    print(#call, (const void *)&result, sizeof result); \
  } while (0)

union { unsigned char bytes[32]; __m256i whole; __m128i half; __m256 floats; __m256d doubles; } a, b;
int table[8] = {10, 11, 12, 13, 14, 15, 16, 17};

static void baseline(void) {
  SHOW(_mm_shuffle_epi32(a.half, 0x1b));
  SHOW(_mm_shufflehi_epi16(a.half, 0x93));
  SHOW(_mm_slli_si128(a.half, 3));
  SHOW(_mm_srli_si128(a.half, 16));
  SHOW(_mm_mul_epu32(a.half, b.half));
  SHOW(_mm_insert_epi16(a.half, -2, 5));
  SHOW(_mm_movemask_epi8(_mm_cmpgt_epi8(a.half, b.half)));
  SHOW(_mm_cmpnlt_ss(_mm_set1_ps(1), _mm_set1_ps(2)));
  _mm_stream_si32(table, 3);
  _mm_sfence();
  _mm_pause();
  _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
  SHOW(_MM_GET_ROUNDING_MODE());
  _MM_SET_ROUNDING_MODE(_MM_ROUND_NEAREST);
  unsigned long long sum;
  SHOW(_addcarry_u64(1, -2, 5, &sum));
  SHOW(sum);
}

__attribute__((target("avx2,fma,f16c,bmi,bmi2,lzcnt,aes,pclmul,rdrnd,xsave"))) static void wide(void) {
  const __m256 reals = _mm256_setr_ps(1.5, -2.5, 3, __builtin_nanf(""), 0, 7.25, -1, 8);
  SHOW(_mm256_blend_epi16(a.whole, b.whole, 0xa6));
  SHOW(_mm256_alignr_epi8(a.whole, b.whole, 5));
  SHOW(_mm256_alignr_epi8(a.whole, b.whole, 21));
  SHOW(_mm256_shuffle_pd(a.doubles, b.doubles, 9));
  SHOW(_mm256_permute4x64_epi64(a.whole, 0x4e));
  SHOW(_mm256_permute2x128_si256(a.whole, b.whole, 0x83));
  SHOW(_mm256_inserti128_si256(a.whole, _mm256_extracti128_si256(b.whole, 1), 0));
  SHOW(_mm256_extract_epi8(a.whole, 29));
  SHOW(_mm256_mul_epi32(a.whole, b.whole));
  SHOW(_mm256_shuffle_epi8(a.whole, b.whole));
  SHOW(_mm256_i32gather_epi32(table, _mm256_setr_epi32(7, 0, 1, 1, 5, 4, 3, 2), 4));
  SHOW(_mm256_cmp_ps(reals, _mm256_setzero_ps(), _CMP_NGE_UQ));
  SHOW(_mm256_round_ps(reals, _MM_FROUND_TO_NEG_INF));
  SHOW(_mm256_cvtps_ph(_mm256_fmadd_ps(reals, reals, reals), 0));
  SHOW(_mm256_cvtph_ps(_mm_set1_epi16(0x3e00)));
  SHOW(_mm_aesenc_si128(a.half, _mm_clmulepi64_si128(a.half, b.half, 0x10)));
  SHOW(_mm_crc32_u64(1, _pdep_u64(0xabc, 0xf0f0f0)));
  SHOW(_lzcnt_u32(0) + _tzcnt_u64(8));
  SHOW(_xgetbv(0) & 6);
  unsigned random;
  SHOW(_rdrand32_step(&random));
}

static void constraints(void) {
  unsigned long low, high;
  __asm__("mulq %3" : "=a"(low), "=d"(high) : "0"(-1ul), "rm"(5ul));
  char copy[4], *to = copy;
  const char *from = "abc";
  unsigned long count = sizeof copy;
  __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(count) : : "memory");
  unsigned short word = 0x1234;
  __asm__("xchgb %b0, %h0" : "+Q"(word));
  long double power;
  __asm__("fscale" : "=t"(power) : "0"(3.0L), "u"(4.0L));
  printf("%lx %lx %s %x %Lg\n", low, high, copy, word, power);
  unsigned narrow;
  __asm__("" : "=g"(narrow) : "0"(0x500000007));
  __asm__("incl %0" : "=rm"(narrow) : "0"(narrow));
  printf("%x\n", narrow);
}

static void *jumpBuffer[5];
// The buffer is in the frame that is being left.
__attribute__((noinline)) static void leave(void) {
  void *copy[5];
  __builtin_memcpy(copy, jumpBuffer, sizeof copy);
  __builtin_longjmp(copy, 1);
}

int main(void) {
  for (int i = 0; i < 32; ++i) a.bytes[i] = i * 37 + 1, b.bytes[i] = 250 - i * 11;
  baseline();
  wide();
  constraints();
  unsigned leaves, maker[4] = {0};
  __get_cpuid(0, &leaves, &maker[0], &maker[2], &maker[1]);
  __builtin_cpu_init();
  printf("%s %d %d %d %d %d\n", (char *)maker, __builtin_cpu_is("amd"), __builtin_cpu_is("intel"),
         __builtin_cpu_supports("avx2"), __builtin_cpu_supports("x86-64-v2"), __builtin_cpu_supports("avx512vp2intersect"));
  if (!__builtin_setjmp(jumpBuffer)) leave();
  puts("jumped back");
}

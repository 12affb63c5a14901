#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace trefoil {

/// Sixteen bytes of text, compared at once with the ordinary operators. The text must be padded, as source
/// files and Arena::copyText are.
using ByteVector = signed char __attribute__((vector_size(16)));
inline constexpr unsigned ByteVectorSize = sizeof(ByteVector);

inline ByteVector loadBytes(const char* text) {
  ByteVector bytes;
  std::memcpy(&bytes, text, sizeof bytes);
  return bytes;
}

/// Bit i is set where lane i of a comparison's result is true.
inline uint32_t laneMask(ByteVector comparison) {
#ifdef __SSE2__
  return _mm_movemask_epi8(std::bit_cast<__m128i>(comparison));
#else
  uint32_t mask = 0;
  for (unsigned i = 0; i < ByteVectorSize; ++i) mask |= uint32_t{comparison[i] < 0} << i;
  return mask;
#endif
}

/// The first byte at or after `text` that `matches` selects. It must select the terminating zero.
template <typename Predicate> const char* findByte(const char* text, Predicate matches) {
  for (;; text += ByteVectorSize)
    if (const uint32_t mask = laneMask(matches(loadBytes(text)))) return text + std::countr_zero(mask);
}

/// The first of `Wanted`, or the first zero byte.
template <char... Wanted> const char* findAnyOf(const char* text) {
  return findByte(text, [](ByteVector bytes) { return (bytes == 0) | (... | (bytes == Wanted)); });
}

} // namespace trefoil

#pragma once

#include <llvm/Support/AtomicOrdering.h>

#include <optional>

namespace trefoil::c {

/// What an atomic operation does to its object.
enum class AtomicEffect : uint8_t { Load, Store, Both };

/// What C's memory order of this number means to LLVM. Nothing if it does not suit the operation.
inline std::optional<llvm::AtomicOrdering> orderingFor(uint64_t order, AtomicEffect effect) {
  using enum llvm::AtomicOrdering;
  constexpr llvm::AtomicOrdering Orderings[] = {Monotonic, Acquire,        Acquire,
                                                Release,   AcquireRelease, SequentiallyConsistent};
  if (order >= std::size(Orderings)) return std::nullopt;
  const llvm::AtomicOrdering ordering = Orderings[order];
  const bool suits = effect == AtomicEffect::Both || ordering == Monotonic ||
                     ordering == SequentiallyConsistent ||
                     ordering == (effect == AtomicEffect::Load ? Acquire : Release);
  return suits ? std::optional(ordering) : std::nullopt;
}

} // namespace trefoil::c

#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace trefoil {

/// Finds the name that a misspelled one was most likely meant to be.
class NearestName {
public:
  explicit NearestName(llvm::StringRef misspelled)
      : misspelled_(misspelled), limit_((misspelled.size() + 1) / 3) {}

  void consider(llvm::StringRef candidate) {
    if (limit_ == 0 || candidate.empty() || candidate == misspelled_) return;
    const unsigned distance = misspelled_.edit_distance(candidate, /*AllowReplacements=*/true, limit_);
    // Ties go by spelling, so that the answer does not depend on the order of a hash table.
    if (distance > limit_ || (distance == limit_ && !best_.empty() && best_ < candidate)) return;
    best_ = candidate;
    limit_ = distance;
  }

  /// Empty when nothing is close.
  llvm::StringRef best() const { return best_; }

private:
  llvm::StringRef misspelled_;
  llvm::StringRef best_;
  unsigned limit_;
};

/// The same search over a ready list.
inline llvm::StringRef nearestAmong(llvm::StringRef misspelled, llvm::ArrayRef<llvm::StringRef> candidates) {
  NearestName nearest(misspelled);
  for (const llvm::StringRef candidate : candidates) nearest.consider(candidate);
  return nearest.best();
}

} // namespace trefoil

#pragma once

#include "c/lex/token.h"
#include "support/diagnostics.h"

namespace trefoil::c {

/// Stops a macro that doubles itself dozens of times, well before it has eaten much time or memory.
/// Everything is counted from the start of one use in the source.
class ExpansionBudget {
public:
  explicit ExpansionBudget(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void beginUse(const Token& name) {
    use_ = name.range();
    size = 0;
    expansions_ = work_ = 0;
  }

  // These return false past a limit, and have then given up.

  /// For a macro's name that gives way to its body.
  bool expand(size_t bodySize) {
    return (++expansions_ <= MaxExpansions ||
            refuse("macro expansions from one use of a macro", MaxExpansions)) &&
           replace(1, bodySize);
  }
  /// To be asked before the new tokens are made.
  bool replace(size_t oldCount, size_t newCount) {
    size += static_cast<int64_t>(newCount) - static_cast<int64_t>(oldCount);
    return (size <= MaxSize || refuse("tokens from one use of a macro", MaxSize)) && work(newCount);
  }
  /// For tokens that are copied, and characters that `#` and `##` write.
  bool work(size_t count) {
    return (work_ += count) <= MaxWork ||
           refuse("tokens and characters copied for one use of a macro", MaxWork);
  }

  /// By how many tokens the text has grown. Those take memory, here or in the tree, unlike the many that a
  /// macro hands on to the next.
  int64_t size = 0;

private:
  static constexpr int64_t MaxSize = 10'000'000;
  /// Each leaves a record, from which the locations of its tokens are found.
  static constexpr size_t MaxExpansions = 10'000'000;
  static constexpr size_t MaxWork = 100'000'000;

  bool refuse(llvm::StringRef what, size_t limit);

  Diagnostics& diagnostics_;
  SourceRange use_;
  size_t expansions_ = 0;
  size_t work_ = 0;
};

} // namespace trefoil::c
